"""A game's record: verifying it, importing it, its timeline and its audit."""
