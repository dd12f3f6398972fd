"""Tidying a closed surface, so that a printer gets plain pieces."""

from typing import Any

import numpy as np
from manifold3d import Manifold, Mesh, OpType
from numpy.typing import NDArray

Vertices = NDArray[np.float64]
Indices = NDArray[np.int64]


def merge_flat_faces(vertices: Vertices, triangles: Indices) -> tuple[Vertices, Indices]:
    return _arrays(_solid(vertices, triangles).simplify())


def fill_hollows(vertices: Vertices, triangles: Indices) -> tuple[Vertices, Indices, int]:
    """The surface without its closed hollows and whatever floats in them, and how many pieces."""
    shell = _shells(len(vertices), triangles)[triangles[:, 0]]
    a, b, c = vertices[triangles.T]
    volumes = np.bincount(shell, weights=(a * np.cross(b, c)).sum(axis=1))
    # The wall of a hollow has negative volume. Without it, a union swallows what was inside.
    outsides = _solid(vertices, triangles[volumes[shell] > 0]).decompose()
    whole = Manifold.batch_boolean(outsides, OpType.Add)
    return *_arrays(whole), len(whole.decompose())


def _shells(vertex_count: int, triangles: Indices) -> Indices:
    """For each vertex, the lowest-numbered one that it is connected to."""
    lowest = np.arange(vertex_count)
    while (np.diff(corners := lowest[triangles]) != 0).any():
        np.minimum.at(lowest, corners, corners.min(axis=1, keepdims=True))
        while (lowest != lowest[lowest]).any():
            lowest = lowest[lowest]
    return lowest


def _solid(vertices: Vertices, triangles: Indices) -> Any:
    return Manifold(Mesh(vertices.astype(np.float32), triangles.astype(np.uint32)))


def _arrays(solid: Any) -> tuple[Vertices, Indices]:
    mesh = solid.to_mesh()
    # Simplifying leaves rounding dust, which would put the base a hair below the print bed.
    return mesh.vert_properties.astype(np.float64).round(4), mesh.tri_verts.astype(np.int64)
