"""Draws thin lines and tinted patches: a volume's box, the ruler, and the highlights."""

from typing import Any

import numpy as np
import pyvista as pv
from vtkmodules.vtkRenderingOpenGL2 import vtkOpenGLPolyDataMapper

from life3d.game import Vectors
from life3d.render.shader_actor import POINT_DATA, ShaderActor, vtk_array
from life3d.views.colours.theme import rgb
from life3d.views.drawing.frame import Frame
from life3d.views.drawing.projection import Projection


class Guides:
    """Draws after all else, so that guides blend over it, but hide behind what is in front."""

    def __init__(self, renderer: Any) -> None:
        self._mesh = pv.PolyData()
        mapper = vtkOpenGLPolyDataMapper()
        mapper.SetInputData(self._mesh)
        mapper.ScalarVisibilityOff()
        mapper.SetVBOShiftScaleMethod(0)
        mapper.MapDataArrayToVertexAttribute("tintMC", "tint", POINT_DATA, -1)
        self._actor = ShaderActor("mark", mapper, renderer)
        self._actor.define()

    def show(self, frame: Frame, projection: Projection) -> None:
        width = max(1.1, min(projection.width, projection.height) / 650)
        parts = [(_ribbons(frame.lines, projection, width), frame.theme.rim, 1.0)]
        for mark in frame.highlights:
            edges = np.stack([mark.faces, np.roll(mark.faces, 1, axis=1)], axis=2).reshape(-1, 2, 3)
            if mark.width:
                parts.append((_ribbons(edges, projection, width * mark.width), mark.colour, 1.0))
            if mark.opacity:
                parts.append((mark.faces, mark.colour, mark.opacity))
        points = np.concatenate([quads.reshape(-1, 3) for quads, *_tint in parts])
        self._actor.actor.SetVisibility(len(points) > 0)
        if len(points):
            tints = [
                np.tile([*rgb(c), opacity], (4 * len(quads), 1)) for quads, c, opacity in parts
            ]
            # A little toward the eye, or the surface that they lie on would show through.
            self._load(points + (projection.pose.eye - points) * 3e-4, np.concatenate(tints))

    def _load(self, points: Vectors, tints: Vectors) -> None:
        if len(points) != self._mesh.n_points:
            self._mesh.clear_data()
            self._mesh.points = points.astype(np.float32)
            self._mesh.regular_faces = np.arange(len(points)).reshape(-1, 4)
        else:
            self._mesh.GetPoints().SetData(vtk_array(points.astype(np.float32)))
        array = vtk_array(tints.astype(np.float32))
        array.SetName("tint")
        self._mesh.GetPointData().AddArray(array)
        self._mesh.Modified()


def _ribbons(lines: Vectors, projection: Projection, pixels: float) -> Vectors:
    """Lines as quads that face the eye, since drivers need not draw wide lines."""
    to_eye = projection.pose.eye - lines
    sideways = np.cross(lines[:, 1:] - lines[:, :1], to_eye)
    sideways /= np.linalg.norm(sideways, axis=2, keepdims=True).clip(min=1e-12)
    width = pixels * projection.cells_per_pixel / projection.pose.distance
    sideways *= np.linalg.norm(to_eye, axis=2, keepdims=True) * width / 2
    lines = lines + to_eye * width * 1.5  # so that half of the width is not sunk in the floor
    return np.concatenate([lines - sideways, (lines + sideways)[:, ::-1]], axis=1)
