"""The rules, the command pipeline, the store, the web, the simulator and the command line."""
