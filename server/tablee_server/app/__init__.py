"""The services, which `space` wires together. Nothing here knows of HTTP."""
