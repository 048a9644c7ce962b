"""The services, which `services` wires together. Nothing here knows of HTTP."""
