"""Monovide: its state, its view, its sentences and the teacher's report."""
