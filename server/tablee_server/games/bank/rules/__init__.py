"""The rules of the plain bank."""
