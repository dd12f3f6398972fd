"""Finds which part of a large world the camera sees, and how finely it is worth drawing."""

import itertools
import math

import numpy as np

from life3d.engine import Box, Cell, World, plus
from life3d.game import Vectors
from life3d.game.looks.hexagons import SQUARE, unslanted
from life3d.views.drawing.floors import SIGHT
from life3d.views.drawing.projection import Projection

MOST_VOXELS = 1536 * 1536
_SNAP = 32  # voxels; a small move of the camera then needs no new lattice
_WITHIN_REACH = 2**20, 2**20, 0  # cells out of sight
_ORIGIN_SNAP = 8**4  # a multiple of the floor's grid


def origin_for(world: World, projection: Projection, slant: Vectors) -> Cell:
    """Choose a cell near the camera, from which a frame's coordinates count."""
    if world.size:
        return 0, 0, 0
    snap = max(_ORIGIN_SNAP, 8 ** math.ceil(math.log(projection.pose.distance, 8)))
    x, y = (
        round(value / snap) * snap
        for value in unslanted(projection.pose.target, slant)[:2].tolist()
    )
    width, height = world.grid.sides
    return 0 if width else x, 0 if height else y, 0


def in_sight(projection: Projection, top: float = 1, slant: Vectors = SQUARE) -> Box:
    """The cells that may show in the picture, for cubes between the floor and height `top`."""
    pose, points = projection.pose, []
    farthest = (SIGHT + 2) * pose.distance + top
    for x, y in itertools.product((0, projection.width), (0, projection.height)):
        ray = projection.ray(x, y)
        for height in (0, top):
            distance = (height - ray.start[2]) / min(ray.direction[2], -1e-9)
            points.append(unslanted(ray.at(min(max(distance, 0), farthest)), slant)[:2])
    low = pose.coordinates.cell((*np.min(points, 0), 0))
    high = pose.coordinates.cell((*np.max(points, 0), 0))
    return Box.between(low, plus(high, (1, 1, 1))).grown((1, 1, 0))


def around_target(projection: Projection) -> Box:
    """The cells that may show on a curved surface, which is seen from below as well."""
    reach = math.ceil(SIGHT * projection.pose.distance)
    return Box(projection.pose.cell, (1, 1, 1)).grown((reach, reach, 0)).snapped(_SNAP)


def coarsened(
    contents: Box, sight: Box, most: int = MOST_VOXELS, least: float = 1
) -> tuple[Box, int]:
    """A box round the visible contents, and the finest pitch that cuts it into `most` voxels."""
    if contents.volume <= most // 16 and contents & sight.grown(_WITHIN_REACH) == contents:
        return contents, 1  # cheaper to draw whole than to rebuild as the camera moves
    pitch = 2 ** max(0, math.ceil(math.log2(least)))
    while True:
        box = contents.snapped(pitch) & sight.snapped(pitch * _SNAP)
        if not box.volume:
            return Box(sight.corner, (1, 1, 1)), 1
        if box.volume <= most * pitch**2 and max(box.size) <= 8192 * pitch:
            return box, pitch
        pitch *= 2
