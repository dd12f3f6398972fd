"""Writes coloured cubes, or a smooth surface, as a GLB file, for 3D viewers and web pages."""

import json
import struct
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Integers
from life3d.export.settings import check_cube_count
from life3d.jobs import Job, Progress
from life3d.storage import replacing

Floats = NDArray[np.floating]

_CHUNK = 50_000  # cubes
_CUBE_CORNERS = np.array([(x, y, z) for x in (-1, 1) for y in (-1, 1) for z in (-1, 1)]) / 2
_CUBE_SIDES = np.array(
    [(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)]
)
_CUBE_TRIANGLES = _CUBE_SIDES[:, [0, 1, 2, 0, 2, 3]].ravel()


class FloorMesh(NamedTuple):
    """The board or surface that the cubes stand on. It is seen from both sides."""

    points: Floats
    quads: Integers
    colour: NDArray[np.uint8]
    opacity: float


class _Mesh(NamedTuple):
    name: str
    positions: Floats
    colours: Floats
    indices: NDArray[np.unsignedinteger]
    opacity: float | None = None  # only a floor has one
    normals: Floats | None = None  # with none, a viewer shades each face flat, as suits a cube


def export_glb(
    centres: Floats,
    sizes: Floats,
    colours: NDArray[np.uint8],
    axes: Floats | None,
    path: Path,
    floor: FloorMesh | None = None,
) -> Job[None]:
    """Write boxes as one mesh. They come with z up and sRGB colours; `axes` turns each one."""
    count = len(centres)
    check_cube_count(count)
    with replacing(path) as file:
        positions = np.empty((count, 8, 3), "<f4")
        for start in range(0, count, _CHUNK):
            yield Progress(start / count)
            part = slice(start, start + _CHUNK)
            corners = _CUBE_CORNERS * sizes[part, None]
            if axes is not None:
                corners = corners @ axes[part]
            positions[part] = _y_up(corners + centres[part, None])
        first_corners = np.arange(0, 8 * count, 8, dtype="<u4")
        indices = first_corners[:, None] + _CUBE_TRIANGLES.astype("<u4")
        mesh = _Mesh("life3d", positions.reshape(-1, 3), _linear(colours).repeat(8, 0), indices)
        _write_gltf(file, [mesh, *_floor_meshes(floor)])
        yield Progress(1)


def export_surface(
    points: Floats,
    triangles: Integers,
    normals: Floats,
    colours: Floats,
    path: Path,
    floor: FloorMesh | None,
) -> None:
    indices = triangles.astype("<u4", order="C")
    mesh = _Mesh("life3d", _y_up(points), _linear(colours), indices, normals=_y_up(normals))
    with replacing(path) as file:
        _write_gltf(file, [mesh, *_floor_meshes(floor)])


def _floor_meshes(floor: FloorMesh | None) -> list[_Mesh]:
    if floor is None:
        return []
    tints = _linear(np.tile(floor.colour, (len(floor.points), 1)))
    triangles = floor.quads[:, [0, 1, 2, 0, 2, 3]].astype("<u4", order="C")
    return [_Mesh("floor", _y_up(floor.points), tints, triangles, floor.opacity)]


def _y_up(points: Floats) -> Floats:
    x, y, z = np.moveaxis(points, -1, 0)
    return np.stack([x, z, -y], axis=-1).astype("<f4")


def _linear(srgb: NDArray[np.uint8] | Floats) -> Floats:
    """Convert to linear light, which glTF expects. sRGB numbers would look washed out."""
    shade = srgb / 255
    return np.where(shade <= 0.04045, shade / 12.92, ((shade + 0.055) / 1.055) ** 2.4).astype("<f4")


def _write_gltf(file: BinaryIO, meshes: list[_Mesh]) -> None:
    """Write the file directly: trimesh needs 2.6 times the memory, and loses float colours."""
    float32, uint32, vertex_data, index_data = 5126, 5125, 34962, 34963
    arrays: list[NDArray[Any]] = []
    accessors: list[dict[str, object]] = []
    primitives = []
    for index, mesh in enumerate(meshes):
        attributes, named = (
            {},
            {"POSITION": mesh.positions, "COLOR_0": mesh.colours, "NORMAL": mesh.normals},
        )
        for name, array in named.items():
            if array is not None:
                attributes[name] = len(arrays)
                arrays.append(array)
                bounds = {"min": array.min(axis=0).tolist(), "max": array.max(axis=0).tolist()}
                accessors.append(
                    {"componentType": float32, "type": "VEC3", "count": len(array), **bounds}
                )
        primitives.append({"attributes": attributes, "indices": len(arrays), "material": index})
        arrays.append(mesh.indices)
        accessors.append({"componentType": uint32, "type": "SCALAR", "count": mesh.indices.size})
    starts = np.cumsum([0, *(array.nbytes for array in arrays)]).tolist()
    targets = [index_data if array.dtype.kind == "u" else vertex_data for array in arrays]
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
            for i, target in enumerate(targets)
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
