"""Makes the meshes that cells and marks are drawn with."""

import functools
from pathlib import Path
from typing import Any

import numpy as np
import pyvista as pv
from vtkmodules.vtkCommonCore import vtkObject

from life3d.errors import LifeError
from life3d.game.looks.look import MESH_ENDINGS
from life3d.i18n import _
from life3d.views.drawing.frame import RING_HEIGHT

RING_INNER, RING_OUTER = 0.25, 0.4
CROSS_WIDTH, CROSS_ARM = 0.075, 0.4  # from the middle of a stroke to its side, and to its end

_MOST_TRIANGLES = 600  # a mesh is drawn thousands of times a frame
_LARGEST_MESH_FILE = 100 * 2**20


@functools.lru_cache(maxsize=4)
def cell_mesh(shape: str) -> Any:
    """A mesh that fits a unit cube, with normals. `shape` is "cube", "sphere" or a file."""
    mesh: Any
    if shape == "cube":
        mesh = pv.Cube(clean=False)
        mesh.point_data.active_texture_coordinates_name = None
    elif shape == "sphere":
        mesh = pv.Sphere(radius=0.5, theta_resolution=14, phi_resolution=9)
    else:
        mesh = _read(Path(shape))
    # The camera mirrors y, since y runs down; so the mesh is mirrored beforehand.
    mirrored = pv.PolyData(np.array(mesh.points * (1, -1, 1), np.float32), faces=mesh.faces)
    mirrored.point_data.active_normals = np.array(mesh.active_normals * (1, -1, 1), np.float32)
    return mirrored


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


def ring_mesh() -> Any:
    """Make a ring whose top is at the origin."""
    disc: Any = pv.Disc(inner=RING_INNER, outer=RING_OUTER, c_res=20)
    return disc.extrude((0, 0, -RING_HEIGHT), capping=True).triangulate()


def cross_mesh(grown: float = 0) -> Any:
    corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
    stroke = corners * (CROSS_ARM + grown, CROSS_WIDTH + grown)
    points = np.concatenate([stroke, stroke[:, ::-1]]) @ np.array([[1, 1], [-1, 1]]) / np.sqrt(2)
    return pv.PolyData.from_regular_faces(np.pad(points, ((0, 0), (0, 1))), [range(4), range(4, 8)])
