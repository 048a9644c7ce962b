"""Our edition of 7 familles. It is model-written, and is not the authors'."""
