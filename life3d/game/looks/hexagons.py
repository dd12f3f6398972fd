"""Places the cells of a hexagonal rule in the scene. Each row lies half a cell left of the last."""

import numpy as np
from numpy.typing import ArrayLike

from life3d.game.looks.coordinate_frame import Vectors

# Rows of x, y and z are multiplied by these.
SQUARE = np.eye(3)
SLANT = np.array([(1, 0, 0), (-0.5, 3**0.5 / 2, 0), (0, 0, 1)])
# Before the slant, a point is in the hexagon round the origin if each product is within a half.
ACROSS = np.array([(1, -0.5, 0), (-0.5, 1, 0), (0.5, 0.5, 0)]).T
CORNERS = np.array([(2, 1, 0), (1, 2, 0), (-1, 1, 0), (-2, -1, 0), (-1, -2, 0), (1, -1, 0)]) / 3


def unslanted(points: ArrayLike, slant: Vectors) -> Vectors:
    return np.asarray(points if slant is SQUARE else np.asarray(points) @ np.linalg.inv(slant))


def nearest_middle(point: Vectors) -> Vectors:
    """Find the middle of the hexagon that holds an unslanted point."""
    middles = np.floor(point - 0.5) + 0.5 + [(0, 0, 0), (1, 0, 0), (0, 1, 0), (1, 1, 0)]
    return np.asarray(middles[np.abs((point - middles) @ ACROSS).max(axis=1).argmin()])
