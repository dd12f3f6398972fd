"""What is being played, with no window. Only this package changes a game."""
