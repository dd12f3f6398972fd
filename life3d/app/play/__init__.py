"""Playing in real time: a game, or a scene."""
