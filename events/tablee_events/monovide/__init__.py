"""Monovide: its edition, its sums and its events."""
