"""What players see and read of 7 familles."""
