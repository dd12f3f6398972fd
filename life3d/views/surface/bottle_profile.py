"""The outline of a Klein bottle: a tube that swells, narrows, and returns through its own wall."""

import functools
import math

import numpy as np

from life3d.game import Vectors

MEAN_RADIUS = 1.6

_RINGS, _THINNEST = 384, 0.4
# The middle of the tube, as x and y, and its radius: from the rim of the bottom, and back to it.
_CORNERS = (
    (0, 0, 1.65),
    (0.001, 0, 2.3),
    (1.3, 0, 2.95),
    (3.4, 0, 2.85),
    (5.2, 0, 1.75),
    (6.8, 0, 1.2),
    (8.5, -0.5, 1.1),
    (9.1, -2.2, 1.05),
    (8.1, -3.8, 1),
    (6.1, -3.9, 1),
    (4.8, -2.2, 0.95),
    (3.5, -0.3, 0.9),
    (2, 0, 0.9),
    (0.8, 0, 0.95),
    (0.001, 0, 1.15),
    (0, 0, 1.65),
)


@functools.lru_cache(maxsize=2)
def bottle_profile(slenderness: float) -> Vectors:
    """Rows of x, y and radius, for a board that is so many times as long as it is round.

    The rings are spaced in proportion to their radius, so that all cells have the same shape.
    """
    points = np.array(_CORNERS)
    for _round in range(5):  # Chaikin's corner cutting
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
        points = np.concatenate([points[:1], cuts.reshape(-1, 3), points[-1:]])
    points[:, 2] *= min(max(_turns_along(points)[-1] / slenderness, _THINNEST), 1)
    turns = _turns_along(points)
    even = np.linspace(0, turns[-1], _RINGS)
    return np.stack([np.interp(even, turns, values) for values in points.T])


def _turns_along(points: Vectors) -> Vectors:
    """The way to each point along the wall, where each stretch counts in its own girth."""
    stretches = np.linalg.norm(np.diff(points, axis=0), axis=1)
    return np.append(0, np.cumsum(stretches / points[1:, 2])) / math.tau
