"""Our edition of Monovide. It is model-written, and is not the authors'."""
