"""Everything on disk: the event log, its caches, and what is not an event."""
