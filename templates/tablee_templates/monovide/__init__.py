"""What players see and read of Monovide."""
