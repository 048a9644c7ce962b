"""What all games share. It is pure: a command gives events or a refusal, with no I/O."""
