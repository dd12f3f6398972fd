"""Turns the cubes of a tower or a volume into one smooth surface."""

import functools
import math
from typing import NamedTuple

import numpy as np
import pyvista as pv
from numpy.typing import NDArray

from life3d.engine import Integers, States
from life3d.game import Vectors
from life3d.shading.parts import Mesh
from life3d.views.colours.shades import CROSSED
from life3d.views.drawing.frame import Voxels
from life3d.views.drawing.lattice import BRICK_SIDE, Lattice

Field = NDArray[np.float32]  # [z, y, x]

_LEVEL = 0.2  # low enough for a lone cell to show, and for cells that touch to join
_MARGIN = 2
MOST_VOXELS, _MOST_CUBES = 8_000_000, 600_000  # beyond which each brick is one sample
_FEW_CUBES, _FEW_VOXELS = 9000, 300_000  # up to which there are eight samples to a cell
_SMALLEST = 0.3  # the size of a cube that has no substance


class _Surface(NamedTuple):
    points: Vectors
    triangles: Integers
    normals: Vectors
    openness: Vectors  # how much light reaches each point
    layers: Integers  # of the cube that each point belongs to
    shades: States


def smooth_mesh(voxels: Voxels) -> Mesh:
    """Its points are in the lattice's units. The voxels must hold a cube."""
    sizes = voxels.palette[..., 3].astype(np.float32)
    bell = voxels.bell
    surface = _surface(
        voxels.lattice, sizes.tobytes(), 0 if bell is None else len(bell), voxels.soft_rim
    )
    tints = voxels.palette[np.minimum(surface.layers, len(sizes) - 1), surface.shades]
    tints[:, 3] = 1
    if bell is not None:  # a tail is the clearer the older it is
        top, heights = voxels.lattice.size[2] - 1, surface.points[:, 2]
        tints[:, 3] = np.interp(heights, (-1, top - 1, top), (0.03, 0.6, 0.92))
        in_bell = heights > top
        for channel, levels in enumerate(bell.T):
            tints[in_bell, channel] = np.interp(
                heights[in_bell] - top - 1, range(len(bell)), levels
            )
    attributes = {"normalMC": surface.normals, "tintMC": tints, "openMC": surface.openness}
    return Mesh(surface.points, surface.triangles, attributes)


@functools.lru_cache(maxsize=1)
def _surface(lattice: Lattice, sizes: bytes, bell: int, soft_rim: int) -> _Surface:
    low, high = lattice.used_box
    if bell:  # which overhangs
        low, high = (
            np.maximum(low - (4, 4, 0), 0),
            np.minimum(np.add(high, (4, 4, 0)), lattice.size),
        )
    is_affordable = math.prod(high - low) <= MOST_VOXELS and lattice.count <= _MOST_CUBES
    side = 1 if is_affordable else BRICK_SIDE
    box = tuple(map(slice, low[::-1] // side, -(-high[::-1] // side)))
    if side == 1:
        shades: States = lattice.array[box] & np.uint8(CROSSED - 1)
        field = _substance(shades, np.frombuffer(sizes, np.float32).reshape(-1, CROSSED), low[2])
    else:
        shades = (lattice.bricks & (CROSSED - 1)).max(axis=(1, 2, 3)).take(lattice.directory[box])
        field = np.sqrt(lattice.fullness[box] / np.float32(BRICK_SIDE**3))
    if bell:
        field = np.concatenate([field, _bell_over(field[-1], bell)])
    if soft_rim and side == 1:
        x, y = (np.minimum(np.arange(n), np.arange(n)[::-1]) / soft_rim for n in lattice.size[:2])
        field *= np.outer(y.clip(0, 1), x.clip(0, 1))[box[1:]].astype(np.float32)
    points, triangles, normals = contour(field, lattice.count <= _FEW_CUBES and side == 1)
    x, y, z = np.clip(points.astype(np.int64), 0, np.subtract(shades.shape[::-1], 1)).T
    layers = np.minimum(z * side + low[2], lattice.size[2] - 1)
    openness = np.ones(len(points)) if bell else _openness(field, points + 3 * normals)
    return _Surface(
        points * side + low, triangles, normals, openness, layers, _spread(shades)[z, y, x]
    )


def _openness(field: Field, places: Vectors) -> Vectors:
    """Less light reaches a place that has much round it."""
    margin = 6
    coarse = np.pad(_blurred(np.pad(field, margin), 1)[::2, ::2, ::2], 1)
    crowding = _blurred(_blurred(coarse, 1), 1)
    x, y, z = np.rint((places + margin - 0.5) / 2).astype(np.int64).T + 1
    return np.asarray((1.12 - 1.9 * crowding[z, y, x]).clip(0.25, 1))


def _substance(shades: States, sizes: Field, first_layer: int) -> Field:
    """How much there is of each cube, from 0 to 1."""
    amounts = ((sizes - _SMALLEST).clip(0) / (1 - _SMALLEST)) ** 1.5
    amounts[:, 0] = 0
    layers = np.minimum(np.arange(len(shades)) + first_layer, len(sizes) - 1)
    return np.stack([amounts[z].take(layer) for z, layer in zip(layers, shades, strict=True)])


def _bell_over(layer: Field, height: int) -> Field:
    """A dome over each creature, wider than its body."""
    gaps = [np.subtract.outer(*2 * [np.arange(side, dtype=np.float32)]) for side in layer.shape]
    down, across = (np.exp(-np.square(gap * 1.7 / height)) / height for gap in gaps)
    heights = np.linspace(0, 1, height, dtype=np.float32)[:, None, None]
    return np.asarray((2.4 * down @ layer @ across - 0.85 * heights**2).clip(0), np.float32)


def contour(field: Field, is_fine: bool) -> tuple[Vectors, Integers, Vectors]:
    """The points, triangles and normals of the closed surface round a field's cells."""
    field, spacing = np.pad(field, _MARGIN), 1.0
    if is_fine and field.size <= _FEW_VOXELS:
        field, spacing = field.repeat(2, 0).repeat(2, 1).repeat(2, 2), 0.5
        field = _blurred(_blurred(field, 1), 2)
    else:
        field = _blurred(field, 4)
    origin = (spacing / 2 - _MARGIN,) * 3
    grid = pv.ImageData(dimensions=field.shape[::-1], spacing=(spacing,) * 3, origin=origin)
    grid.point_data["field"] = field.ravel()
    mesh = grid.contour(
        [_LEVEL], method="flying_edges", compute_normals=True, compute_scalars=False
    )
    if not mesh.n_points:
        return np.zeros((0, 3)), np.zeros((0, 3), np.int64), np.zeros((0, 3))
    return np.array(mesh.points), np.array(mesh.regular_faces), np.array(mesh["Normals"])


def _blurred(field: Field, own: int) -> Field:
    """Mix each sample, counted `own` times, with those beside it. The margins must be empty."""
    flat = field.ravel()
    for step in (1, field.shape[2], field.shape[2] * field.shape[1]):
        mixed = flat * np.float32(own)
        mixed[step:] += flat[:-step]
        mixed[:-step] += flat[step:]
        flat = mixed
    flat *= np.float32((own + 2) ** -3)
    return flat.reshape(field.shape)


def _spread(shades: States) -> States:
    """Give each empty place beside a cube that cube's shade, since the surface runs there."""
    shades = shades.copy()
    for axis in range(3):
        along = np.moveaxis(shades, axis, 0)
        along[1:] += along[:-1] * (along[1:] == 0)
        along[:-1] += along[1:] * (along[:-1] == 0)
    return np.maximum(shades, 1)
