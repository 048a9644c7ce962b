"""Editions as tables: how a game lays its own out, and how any are read and written."""
