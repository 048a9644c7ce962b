"""Telling senders apart, and holding each to a share of the server's time and of guesses."""
