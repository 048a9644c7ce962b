"""Sockets, and the pushes that keep pages and programs up to date."""
