"""Lays a world out in space: it makes a frame from a game, and finds the cell that a ray meets."""
