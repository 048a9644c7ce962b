"""The facts: event types with permanent names, their hash chain and the record file."""
