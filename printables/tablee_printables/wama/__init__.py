"""Our edition of WAMA. It is model-written, and is not the authors'."""
