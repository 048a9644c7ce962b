"""How a route of the API is declared, described, and opened to other origins."""
