"""What players see and read of WAMA."""
