"""What players see and read of Frustration Rummy."""
