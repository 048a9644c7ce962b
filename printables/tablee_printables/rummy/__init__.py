"""Our edition of Frustration Rummy: the 14 steps that Canadian board makers list."""
