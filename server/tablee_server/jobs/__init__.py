"""Long work: in worker processes, or in slices between moves."""
