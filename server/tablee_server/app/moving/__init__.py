"""Moving a space: all that it holds goes into one file, and such a file is added to a space."""
