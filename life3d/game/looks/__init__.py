"""How a game is shown: its view, options and camera."""
