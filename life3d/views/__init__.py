"""How a world is laid out in space: game to frame, and ray to cell."""
