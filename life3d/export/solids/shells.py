"""Tidying a closed surface, so that a printer gets plain pieces."""

from typing import Any

import numpy as np
from manifold3d import Manifold, Mesh, OpType
from numpy.typing import NDArray

from life3d.analysis.components import join
from life3d.engine import Integers

Vertices = NDArray[np.float64]


def merge_flat_faces(vertices: Vertices, triangles: Integers) -> tuple[Vertices, Integers]:
    return _arrays(_solid(vertices, triangles).simplify())


def fill_hollows(vertices: Vertices, triangles: Integers) -> tuple[Vertices, Integers, int]:
    """The surface without its closed hollows and whatever floats in them, and how many pieces."""
    first = triangles[:, 0]
    shell = join(np.arange(len(vertices)), first.repeat(2), triangles[:, 1:].ravel())[first]
    a, b, c = vertices[triangles.T]
    volumes = np.bincount(shell, weights=(a * np.cross(b, c)).sum(axis=1))
    # The wall of a hollow has negative volume. Without it, a union swallows what was inside.
    outsides = _solid(vertices, triangles[volumes[shell] > 0]).decompose()
    whole = Manifold.batch_boolean(outsides, OpType.Add)
    return *_arrays(whole), len(whole.decompose())


def _solid(vertices: Vertices, triangles: Integers) -> Any:
    return Manifold(Mesh(vertices.astype(np.float32), triangles.astype(np.uint32)))


def _arrays(solid: Any) -> tuple[Vertices, Integers]:
    mesh = solid.to_mesh()
    # Simplifying leaves rounding dust, which would put the base a hair below the print bed.
    return mesh.vert_properties.astype(np.float64).round(4), mesh.tri_verts.astype(np.int64)
