"""What players see and read of the plain bank."""
