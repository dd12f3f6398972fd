"""Conway's Game of Life as a 3D scene."""
