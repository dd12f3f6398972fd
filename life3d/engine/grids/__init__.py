"""Grids: a world's size, and how its edges are joined."""
