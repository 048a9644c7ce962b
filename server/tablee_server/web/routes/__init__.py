"""One module for each resource. The application serves the blueprint `routes` of each."""
