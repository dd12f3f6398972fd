"""Writes cells as an STL file: one watertight solid on a base, ready to print."""

import math
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np
from manifold3d import Manifold, Mesh, OpType
from numpy.typing import NDArray

from life3d.analysis.components import join
from life3d.engine import Integers, World
from life3d.errors import LifeError, LimitError
from life3d.export.settings import MAX_CELL_MM, MAX_CUBES, MIN_CELL_MM, check_cube_count
from life3d.export.solids import struts
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.storage import replacing

Vertices = NDArray[np.float64]

_MAX_QUADS = 2_000_000  # before flat faces are merged; a bare side of a cube is nine
_BASE_MARGIN = 1
_SAFE_TILT = math.tan(math.radians(15))  # a print that is tipped this far falls back on its base
_THINNEST_BASE_MM = 1.0
_BASE_SLENDERNESS = 60  # its width over its thickness; a thinner plate warps and flexes
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])


def export_stl(
    layers: Sequence[World], path: Path, cell_mm: float = 2.0, *, is_smooth: bool = False
) -> Job[int]:
    """Write `layers`, bottom first, as a solid on a base, and return how many bodies it has.

    Cubes that touch in any way are joined, and closed hollows are filled.
    """
    if not MIN_CELL_MM <= cell_mm <= MAX_CELL_MM:
        message = _("The size of a cell must be from {low:g} to {high:g} mm.")
        raise LifeError(message.format(low=MIN_CELL_MM, high=MAX_CELL_MM))
    check_cube_count(sum(layer.population for layer in layers))
    with replacing(path) as file:
        yield Progress(0)
        cubes = _stacked(layers)
        with_base = _on_base(cubes, cell_mm)
        yield Progress(0.2)
        solid = _smooth(*np.split(with_base, [len(cubes)])) if is_smooth else _of_cubes(with_base)
        yield Progress(0.4)
        solid = solid.simplify()  # merges the flat faces
        yield Progress(0.6)
        solid = _without_hollows(solid)
        yield Progress(0.8)
        vertices, triangles = _arrays(solid)
        _write_facets(file, vertices[triangles], cell_mm / struts.UNITS)
        yield Progress(1)
    return len(solid.decompose())


def _of_cubes(cubes: Integers) -> Any:
    points, masks = struts.lattice_points(cubes)
    if struts.count_quads(masks) > _MAX_QUADS:
        raise _too_large_to_print()
    return _solid(*struts.surface(points, masks))


def _smooth(cubes: Integers, base: Integers) -> Any:
    from life3d.render.smooth import MOST_VOXELS, contour  # VTK is slow to import

    low = cubes.min(axis=0)
    if math.prod(size := (np.ptp(cubes, axis=0) + 1).tolist()) > MOST_VOXELS:
        raise _too_large_to_print()
    field = np.zeros(size[::-1], np.float32)
    field[tuple((cubes - low).T[::-1])] = 1
    points, triangles, _normals = contour(field, is_fine=True)
    body = _solid(np.add(points, low) * struts.UNITS, triangles).trim_by_plane((0, 0, 1), 0.5)
    return body + Manifold.cube((base.max(axis=0) + 1) * struts.UNITS)


def _stacked(layers: Sequence[World]) -> Integers:
    cubes = np.concatenate([layer.cells().moved((0, 0, z)).xyz for z, layer in enumerate(layers)])
    cubes[:, 1] *= -1  # y runs down the board; unflipped, the print is a mirror image
    return cubes


def _on_base(cubes: Integers, cell_mm: float) -> Integers:
    """Put `cubes` on a slab that is wider than all of them, stiff, and hard to tip over."""
    cubes = cubes - cubes.min(axis=0)
    low, high = np.full(2, -_BASE_MARGIN), cubes.max(axis=0)[:2] + 1 + _BASE_MARGIN
    if math.prod((high - low).tolist()) > MAX_CUBES:
        raise _too_large_to_print()
    while True:  # a wider base also lowers the centre of mass, so it grows a cell at a time
        area = int((high - low).prod())
        span = (high - low).max()
        thickness = math.ceil(max(_THINNEST_BASE_MM / cell_mm, span / _BASE_SLENDERNESS) - 1e-9)
        thickness = max(1, min(thickness, MAX_CUBES // area))
        middles = np.append((low + high) / 2, -thickness / 2), cubes.mean(axis=0) + 0.5
        centre = np.average(middles, axis=0, weights=(area * thickness, len(cubes)))
        reach = (centre[2] + thickness) * _SAFE_TILT
        short_low, short_high = centre[:2] - low < reach, high - centre[:2] < reach
        if not (short_low.any() or short_high.any()):
            break
        low, high = low - short_low, high + short_high
    base = np.argwhere(np.ones((*(high - low), thickness)))
    return np.concatenate([cubes + np.append(-low, thickness), base])


def _without_hollows(solid: Any) -> Any:
    """Fill the closed hollows of `solid`, along with whatever floats in them."""
    vertices, triangles = _arrays(solid)
    first = triangles[:, 0]
    shell = join(np.arange(len(vertices)), first.repeat(2), triangles[:, 1:].ravel())[first]
    a, b, c = vertices[triangles.T]
    volumes = np.bincount(shell, weights=(a * np.cross(b, c)).sum(axis=1))
    # The wall of a hollow has negative volume. Without it, a union swallows what was inside.
    outsides = _solid(vertices, triangles[volumes[shell] > 0]).decompose()
    return Manifold.batch_boolean(outsides, OpType.Add)


def _solid(vertices: Vertices, triangles: Integers) -> Any:
    return Manifold(Mesh(vertices.astype(np.float32), triangles.astype(np.uint32)))


def _arrays(solid: Any) -> tuple[Vertices, Integers]:
    mesh = solid.to_mesh()
    # Simplifying leaves rounding dust, which would put the base a hair below the print bed.
    return mesh.vert_properties.astype(np.float64).round(4), mesh.tri_verts.astype(np.int64)


def _too_large_to_print() -> LimitError:
    return LimitError(
        _("This is too wide or too intricate to print. Try fewer layers or a smaller pattern.")
    )


def _write_facets(file: BinaryIO, corners: Vertices, scale: float) -> None:
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _FACET)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-9)
    facets["corners"] = corners * scale
    file.write(struct.pack("<80sI", b"life3d, in millimetres", len(facets)))
    file.write(facets.tobytes())
