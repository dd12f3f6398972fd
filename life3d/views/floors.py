"""The floor under the cubes: a slab for a board, a sheet without end for the plane."""

import functools

import numpy as np

from life3d.engine import Box, World
from life3d.game import Pose
from life3d.views.frame import Floor, Glow
from life3d.views.lens import corners_of

SIGHT = 3.0  # how far the plane is drawn, in camera distances from the target

_GLOWING_CELLS = 300 * 300  # blurring more would slow each frame
_SIDES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6)])


@functools.lru_cache(maxsize=1)
def slab(width: int, height: int, glow: Glow | None) -> Floor:
    corners = corners_of((0, 0, -0.3 - max(width, height) / 70), (width, height, 0))
    points = np.concatenate([corners[[1, 5, 7, 3]], corners[_SIDES].reshape(-1, 3)])
    light = np.repeat([1, -0.7, -0.7, -1, -1], 4)
    places = np.column_stack([points[:, :2], light])
    return Floor(points, places, np.arange(20).reshape(5, 4), (width, height), glow)


def sheet(pose: Pose, glow: Glow | None) -> Floor:
    reach = np.array([1, 1, 0]) * SIGHT * pose.distance
    centre = np.multiply(pose.target, (1, 1, 0))
    points = corners_of(centre - reach, centre + reach)[[1, 5, 7, 3]]
    return Floor(points, np.add(points, (0, 0, 1)), np.arange(4).reshape(1, 4), None, glow)


@functools.lru_cache(maxsize=1)
def glow_of(world: World, box: Box) -> Glow | None:
    if not 0 < box.volume <= _GLOWING_CELLS:
        return None
    margin = (8, 8, 0)
    box = Box.between(np.subtract(box.corner, margin), np.add(box.end, margin))
    alive = (world.window(box)[0] == 1).astype(np.float32)
    glow = alive
    for reach in (1, 1, 2):
        for axis in (0, 1):
            glow = (glow + np.roll(glow, reach, axis) + np.roll(glow, -reach, axis)) / 3
    texels = np.stack([alive, 1 - np.exp(-4 * glow)], axis=-1)
    return Glow(box, (texels * 255).astype(np.uint8))
