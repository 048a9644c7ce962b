"""Our own games. Each is reached only through its entry point, like anyone else's."""
