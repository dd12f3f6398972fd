"""The two ways of drawing cubes."""
