"""Things to take home, built from cells with no OpenGL: STL to print, and GLB to look at."""

import json
import math
import struct
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Integers, World
from life3d.errors import LifeError, LimitError
from life3d.export.settings import Steps
from life3d.export.solids import shells, struts
from life3d.i18n import _
from life3d.storage import replacing

Floats = NDArray[np.floating]

MAX_CUBES = 1_000_000
MAX_CELL_MM = 100.0
MIN_CELL_MM = 0.1
_MAX_QUADS = 2_000_000  # before flat faces are merged; a bare side of a cube is nine
_BASE_MARGIN = 1
_SAFE_TILT = math.tan(math.radians(15))  # a print that is tipped this far falls back on its base
_THINNEST_BASE_MM = 1.0
_BASE_SLENDERNESS = 60  # its width over its thickness; a thinner plate warps and flexes
_CHUNK = 50_000

_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("spare", "<u2")])
_CUBE_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) / 2
_CUBE_SIDES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)
_CUBE_TRIANGLES = _CUBE_SIDES[:, [0, 1, 2, 0, 2, 3]].ravel()


def write_stl(
    layers: Sequence[World], path: Path, cell_mm: float = 2.0, report: Steps = lambda *_steps: None
) -> int:
    """Write `layers`, bottom first, as a watertight solid on a base. Returns its number of pieces.

    Cubes that touch in any way are joined, and closed hollows are filled.
    """
    if not MIN_CELL_MM <= cell_mm <= MAX_CELL_MM:
        message = _("The size of a cell must be from {low:g} to {high:g} mm.")
        raise LifeError(message.format(low=MIN_CELL_MM, high=MAX_CELL_MM))
    _check_count(sum(layer.population for layer in layers))
    with replacing(path) as file:
        report(0, 5)
        points, masks = struts.lattice_points(_on_base(stacked(layers), cell_mm))
        if struts.count_quads(masks) > _MAX_QUADS:
            raise _too_large_to_print()
        report(1, 5)
        vertices, triangles = struts.surface(points, masks)
        report(2, 5)
        vertices, triangles = shells.merge_flat_faces(vertices, triangles)
        report(3, 5)
        vertices, triangles, pieces = shells.fill_hollows(vertices, triangles)
        report(4, 5)
        _write_facets(file, vertices[triangles], cell_mm / struts.UNITS)
        report(5, 5)
    return pieces


def stacked(layers: Sequence[World]) -> Integers:
    cubes = np.concatenate([layer.cells().moved((0, 0, z)).xyz for z, layer in enumerate(layers)])
    cubes[:, 1] *= -1  # y runs down the board; unflipped, the print is a mirror image
    return cubes


def _on_base(cubes: Integers, cell_mm: float) -> Integers:
    """`cubes` on a slab that is wider than all of them, stiff, and hard to tip over."""
    cubes = cubes - cubes.min(axis=0)
    low, high = np.full(2, -_BASE_MARGIN), cubes.max(axis=0)[:2] + 1 + _BASE_MARGIN
    if math.prod((high - low).tolist()) > MAX_CUBES:
        raise _too_large_to_print()
    while True:  # a wider base also lowers the centre of mass, so it grows a cell at a time
        area, span = int((high - low).prod()), (high - low).max()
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


def _too_large_to_print() -> LimitError:
    return LimitError(
        _("This is too wide or too intricate to print. Try fewer layers or a smaller pattern.")
    )


def _write_facets(file: BinaryIO, corners: Floats, scale: float) -> None:
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    facets = np.zeros(len(corners), _FACET)
    facets["normal"] = normals / np.linalg.norm(normals, axis=1, keepdims=True).clip(min=1e-9)
    facets["corners"] = corners * scale
    file.write(struct.pack("<80sI", b"life3d, in millimetres", len(facets)))
    file.write(facets.tobytes())


class Sheet(NamedTuple):
    """What the boxes stand on. It is seen from both sides."""

    points: Floats
    quads: Integers
    colour: NDArray[np.uint8]
    opacity: float


class _Mesh(NamedTuple):
    name: str
    positions: Floats
    colours: Floats
    indices: NDArray[np.unsignedinteger]
    opacity: float | None = None  # of a sheet


def write_glb(
    centres: Floats,
    sizes: Floats,
    colours: NDArray[np.uint8],
    axes: Floats | None,
    path: Path,
    report: Steps = lambda *_steps: None,
    sheet: Sheet | None = None,
) -> None:
    """Write boxes as one glTF mesh. They come with z up, sRGB colours, and any turned axes."""
    count = len(centres)
    _check_count(count)
    with replacing(path) as file:
        positions = np.empty((count, 8, 3), "<f4")
        for start in range(0, count, _CHUNK):
            report(start, count)
            part = slice(start, start + _CHUNK)
            corners = _CUBE_CORNERS * sizes[part, None]
            if axes is not None:
                corners = corners @ axes[part]
            positions[part] = _y_up(corners + centres[part, None])
        first_corners = np.arange(0, 8 * count, 8, dtype="<u4")
        indices = first_corners[:, None] + _CUBE_TRIANGLES.astype("<u4")
        meshes = [_Mesh("life3d", positions.reshape(-1, 3), _linear(colours).repeat(8, 0), indices)]
        if sheet:
            tints = _linear(np.tile(sheet.colour, (len(sheet.points), 1)))
            triangles = sheet.quads[:, [0, 1, 2, 0, 2, 3]].astype("<u4", order="C")
            meshes.append(_Mesh("floor", _y_up(sheet.points), tints, triangles, sheet.opacity))
        _write_gltf(file, meshes)
        report(count, count)


def _y_up(points: Floats) -> Floats:
    x, y, z = np.moveaxis(points, -1, 0)
    return np.stack([x, z, -y], axis=-1).astype("<f4")


def _linear(srgb: NDArray[np.uint8]) -> Floats:
    """glTF takes vertex colours as linear light; sRGB numbers would look washed out."""
    shade = srgb / 255
    return np.where(shade <= 0.04045, shade / 12.92, ((shade + 0.055) / 1.055) ** 2.4).astype("<f4")


def _write_gltf(file: BinaryIO, meshes: list[_Mesh]) -> None:
    """trimesh would need 2.6 times the memory, and cannot write float colours with a material."""
    float32, uint32, vertex_data, index_data = 5126, 5125, 34962, 34963
    arrays = [array for mesh in meshes for array in (mesh.positions, mesh.colours, mesh.indices)]
    starts = np.cumsum([0, *(array.nbytes for array in arrays)]).tolist()
    accessors: list[dict[str, object]] = []
    for _name, positions, _colours, indices, _opacity in meshes:
        vectors = {"componentType": float32, "type": "VEC3", "count": len(positions)}
        bounds = {"min": positions.min(axis=0).tolist(), "max": positions.max(axis=0).tolist()}
        corners = {"componentType": uint32, "type": "SCALAR", "count": indices.size}
        accessors += [vectors | bounds, vectors, corners]
    # With no normals, a viewer must shade each face flat, which is how a cube should look.
    primitives = [
        {
            "attributes": {"POSITION": 3 * i, "COLOR_0": 3 * i + 1},
            "indices": 3 * i + 2,
            "material": i,
        }
        for i in range(len(meshes))
    ]
    document = {
        "asset": {"version": "2.0", "generator": "life3d"},
        "scene": 0,
        "scenes": [{"nodes": list(range(len(meshes)))}],
        "nodes": [{"name": mesh.name, "mesh": i} for i, mesh in enumerate(meshes)],
        "meshes": [{"primitives": [primitive]} for primitive in primitives],
        "materials": [_material(mesh.opacity) for mesh in meshes],
        "accessors": [{"bufferView": i, **accessor} for i, accessor in enumerate(accessors)],
        "bufferViews": [
            {"buffer": 0, "byteOffset": starts[i], "byteLength": arrays[i].nbytes, "target": target}
            for i, target in enumerate((vertex_data, vertex_data, index_data) * len(meshes))
        ],
        "buffers": [{"byteLength": starts[-1]}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    file.write(struct.pack("<4sII", b"glTF", 2, 28 + len(text) + starts[-1]))
    file.write(struct.pack("<I4s", len(text), b"JSON") + text)
    file.write(struct.pack("<I4s", starts[-1], b"BIN"))
    file.writelines(array.data for array in arrays)


def _material(opacity: float | None) -> dict[str, object]:
    matt = {"metallicFactor": 0, "roughnessFactor": 0.6}
    if opacity is None:
        return {"pbrMetallicRoughness": matt}
    return {
        "pbrMetallicRoughness": {**matt, "baseColorFactor": [1, 1, 1, opacity]},
        "alphaMode": "BLEND" if opacity < 1 else "OPAQUE",
        "doubleSided": True,
    }


def _check_count(cubes: int) -> None:
    if not cubes:
        raise LifeError(_("There are no cells to make a solid of."))
    if cubes > MAX_CUBES:
        message = _("A solid can have up to {limit:,} cubes, and this one would have {count:,}.")
        raise LimitError(message.format(limit=MAX_CUBES, count=cubes))
