"""The meshes that cells and marks are drawn with. Cells fit a unit cube round the origin.

Since y runs down, a face that is seen from outside has its corners clockwise in these numbers.
"""

import numpy as np

from life3d.engine import Integers
from life3d.game import Vectors
from life3d.game.looks.hexagons import CORNERS, SLANT
from life3d.shading.parts import Mesh
from life3d.views.drawing.frame import RING_HEIGHT
from life3d.views.drawing.projection import corners_of

RING_INNER, RING_OUTER = 0.25, 0.4
CROSS_WIDTH, CROSS_ARM = 0.075, 0.4  # from the middle of a stroke to its side, and to its end
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def separate_quads(corners: Vectors, **attributes: Vectors) -> Mesh:
    """Make a mesh of `[quad, corner, xyz]`, in which no two faces share a point."""
    points = corners.reshape(-1, 3)
    return Mesh(points, np.arange(len(points)).reshape(-1, 4), attributes)


def _cube() -> Mesh:
    faces = [(0, 2, 3, 1), (4, 5, 7, 6), (0, 1, 5, 4), (2, 6, 7, 3), (0, 4, 6, 2), (1, 3, 7, 5)]
    corners = corners_of((-0.5,) * 3, (0.5,) * 3)[np.array(faces)]
    return separate_quads(corners, normalMC=2 * corners.mean(axis=1).repeat(4, axis=0))


def _revolved(radii: Vectors, heights: Vectors, sides: int) -> tuple[Vectors, Integers]:
    """Turn an outline, given from its top down, about the z axis."""
    turns = np.linspace(0, 2 * np.pi, sides, endpoint=False)
    x, y = np.outer(radii, np.cos(turns)), np.outer(radii, np.sin(turns))
    points = np.column_stack([x.ravel(), y.ravel(), heights.repeat(sides)])
    here = np.arange(len(points)).reshape(-1, sides)
    beside = np.roll(here, -1, axis=1)
    return points, np.stack([here[:-1], beside[:-1], beside[1:], here[1:]], -1).reshape(-1, 4)


def _sphere() -> Mesh:
    latitudes = np.linspace(0, np.pi, 9)
    points, faces = _revolved(np.sin(latitudes) / 2, np.cos(latitudes) / 2, 14)
    return Mesh(points, faces, {"normalMC": 2 * points})


def _hexagon() -> Mesh:
    """It is one unit across its flat sides, which face along x."""
    corners = CORNERS @ SLANT
    top, bottom = np.add(corners, (0, 0, 0.5)), np.add(corners, (0, 0, -0.5))
    walls = np.stack([top, bottom, np.roll(bottom, -1, 0), np.roll(top, -1, 0)], axis=1)
    halves = np.array([(0, 1, 2, 3), (3, 4, 5, 0)])
    quads = np.concatenate([walls, top[halves], bottom[halves[:, ::-1]]])
    normals = np.vstack([2 * walls.mean(axis=1), [(0, 0, 1)] * 2, [(0, 0, -1)] * 2])
    return separate_quads(quads[:, ::-1], normalMC=normals.repeat(4, axis=0))


def _ring() -> Mesh:
    """Its top is at the origin."""
    radii = np.array([RING_INNER, RING_OUTER, RING_OUTER, RING_INNER, RING_INNER])
    points, faces = _revolved(radii, np.array([0, 0, -RING_HEIGHT, -RING_HEIGHT, 0]), 20)
    return Mesh(points, faces, {"normalMC": points})


def cross(axes: Vectors, grown: float = 0) -> Mesh:
    """Make a flat cross that faces a camera with these axes, so it reads the same at any angle."""
    stroke = _SQUARE * (CROSS_ARM + grown, CROSS_WIDTH + grown)
    flat = np.concatenate([stroke, stroke[:, ::-1]]) @ np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    return separate_quads(flat @ axes[:2], normalMC=np.tile(axes[2], (8, 1)))


CELLS = {"cube": _cube(), "hexagon": _hexagon(), "sphere": _sphere()}
RING = _ring()
SCREEN = separate_quads(np.pad(_SQUARE / 2, ((0, 0), (0, 1))))
