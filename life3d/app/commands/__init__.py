"""Commands that ask, tell or offer something, beyond changing the game."""
