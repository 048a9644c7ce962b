"""The rules. They are pure: a command gives events or a refusal, with no clock and no I/O."""
