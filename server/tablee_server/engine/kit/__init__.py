"""Rules that a game may take as they are: a board, money, turns."""
