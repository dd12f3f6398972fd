"""Reads a mesh file that the user has chosen as the shape of a cell."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
import pyvista as pv
from vtkmodules.vtkCommonCore import vtkObject

from life3d.errors import LifeError
from life3d.game.looks.look import MESH_ENDINGS, SHAPES
from life3d.i18n import _
from life3d.shading.meshes import CELLS
from life3d.shading.parts import Mesh

_MOST_TRIANGLES = 600  # a mesh is drawn thousands of times a frame
_LARGEST_MESH_FILE = 100 * 2**20


@functools.lru_cache(maxsize=4)
def cell_mesh(shape: str) -> Mesh:
    """A mesh that fits a unit cube, with normals. `shape` is a name or a file."""
    if shape in CELLS or shape in SHAPES:
        return CELLS.get(shape, CELLS["cube"])
    mesh, mirror = _read(Path(shape)), (1, -1, 1)  # since our y runs down
    points, normals = np.array(mesh.points) * mirror, np.array(mesh.active_normals) * mirror
    return Mesh(points, np.array(mesh.regular_faces), {"normalMC": normals})


def _read(path: Path) -> Any:
    message = _("{file} cannot be used as a cell's shape: {cause}")

    def refusal(cause: str) -> LifeError:
        return LifeError(message.format(file=path.name, cause=cause))

    if path.suffix.lower() not in MESH_ENDINGS:
        raise refusal(_("it must end in one of {endings}.").format(endings=" ".join(MESH_ENDINGS)))
    if not path.is_file():
        raise refusal(_("there is no such file."))
    if path.stat().st_size > _LARGEST_MESH_FILE:
        raise refusal(_("it is larger than 100 MB."))
    warning = vtkObject.GetGlobalWarningDisplay()
    vtkObject.GlobalWarningDisplayOff()
    try:
        data: Any = pv.get_reader(path).read()
        mesh = data.extract_surface(algorithm=None).triangulate().clean()
    except Exception as error:  # each of VTK's readers fails in its own way
        raise refusal(_("it holds no surface that can be read.")) from error
    finally:
        vtkObject.SetGlobalWarningDisplay(warning)
    side = np.ptp(mesh.points, axis=0).max() if mesh.GetNumberOfPolys() else 0
    if not 0 < side < np.inf:
        raise refusal(_("it holds no surface that can be read."))
    mesh = pv.PolyData((mesh.points - mesh.center) / side, faces=mesh.faces)
    if mesh.n_cells > _MOST_TRIANGLES:
        mesh = mesh.decimate(1 - _MOST_TRIANGLES / mesh.n_cells)
    return mesh.compute_normals(cell_normals=False, split_vertices=True, auto_orient_normals=True)
