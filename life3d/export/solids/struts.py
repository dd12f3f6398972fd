"""Builds the surface of a set of cubes, with a strut wherever two meet only at an edge or corner.

Each cube is cut in three along every axis, and the thin outer slices are where struts go. The
surface near a lattice point then depends only on the eight cubes around it, so it is worked out
once for each of the 256 arrangements. None of them leaves a pinch, so it is always a manifold.
"""

import functools
from itertools import product

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Integers

UNITS = 10  # to the side of a cube
_REACH = 3  # of a strut, from its lattice line

# Where the slices around a lattice point begin: a cube's middle, two thin ones, the next middle.
_CUTS = np.array([_REACH - UNITS, -_REACH, 0, _REACH])
_OCTANTS = np.array(list(product((0, 1), repeat=3)))


def lattice_points(cubes: Integers) -> tuple[Integers, Integers]:
    """The corners of `cubes` (none negative), and for each a bit mask of the cubes around it."""
    shape = cubes.max(axis=0) + 2
    keys = [np.ravel_multi_index(tuple((cubes + 1 - octant).T), shape) for octant in _OCTANTS]
    distinct, which = np.unique(np.concatenate(keys), return_inverse=True)
    masks = np.bincount(which, weights=np.repeat(1 << np.arange(8), len(cubes)))
    return np.stack(np.unravel_index(distinct, shape), axis=1), masks.astype(np.int64)


def count_quads(masks: Integers) -> int:
    """Count the faces that `surface` would make, without making them."""
    counts = np.bincount(masks)
    return sum(int(counts[mask]) * len(_quads(int(mask))) for mask in np.flatnonzero(counts))


def surface(points: Integers, masks: Integers) -> tuple[NDArray[np.float64], Integers]:
    """Vertices in `UNITS`, each listed once, and triangles that run anticlockwise from outside."""
    shape = (points.max(axis=0) + 2) * UNITS
    strides = np.array([shape[1] * shape[2], shape[2], 1])
    origins = (points + 1) * UNITS @ strides
    keys = [
        (origins[masks == mask, None, None] + _quads(mask) @ strides).ravel()
        for mask in np.unique(masks).tolist()
    ]
    distinct, corners = np.unique(np.concatenate(keys), return_inverse=True)
    vertices = np.stack(np.unravel_index(distinct, shape), axis=1).astype(np.float64) - UNITS
    return vertices, corners.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


@functools.cache
def _quads(mask: int) -> Integers:
    """The faces that a lattice point owns: those on the far sides of its first three slices."""
    filled = _slices((mask >> np.arange(8) & 1).astype(bool).reshape(2, 2, 2))
    quads = []
    for axis in range(3):
        along, across, up = np.roll(np.eye(3, dtype=int), -axis, 0)
        change = np.diff(filled.astype(int), axis=axis)[:3, :3, :3]
        square = along + np.array([0 * up, across, across + up, up])
        quads.append(np.argwhere(change < 0)[:, None] + square)
        quads.append(np.argwhere(change > 0)[:, None] + square[::-1])
    return np.asarray(_CUTS[np.concatenate(quads)], np.int64)


def _slices(cubes: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which of the 4x4x4 slices around a lattice point are filled, given its 2x2x2 cubes."""
    filled = cubes.repeat(2, 0).repeat(2, 1).repeat(2, 2)
    for axis, side in product(range(3), (0, 1)):
        a, b, c, d = np.moveaxis(cubes, axis, 0)[side].ravel()
        if a == d and b == c and a != b:  # two cubes share only this edge: put a bar along it
            np.moveaxis(filled, axis, 0)[2 * side : 2 * side + 2, 1:3, 1:3] = True
    for kind in (cubes, ~cubes):  # two cubes, or two gaps, share only this point: a knot round it
        if kind.sum() == 2 and (kind == np.flip(kind)).all():
            filled[1:3, 1:3, 1:3] = True
    return filled
