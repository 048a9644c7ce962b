"""Our editions: a folder of CSV tables per game, each with the code that reads it."""
