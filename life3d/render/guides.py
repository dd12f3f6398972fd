"""Thin lines and small numbers: a volume's box and slice, the tower's generation marks."""

from typing import Any

import numpy as np
import pyvista as pv
import vtkmodules.vtkRenderingFreeType  # noqa: F401  (registers the text renderer)
from vtkmodules.vtkRenderingCore import vtkActor, vtkPolyDataMapper, vtkTextActor

from life3d.views.frame import Frame
from life3d.views.lens import Lens
from life3d.views.theme import rgb


class Guides:
    def __init__(self, renderer: Any) -> None:
        self._renderer = renderer
        self._mesh = pv.PolyData()
        mapper = vtkPolyDataMapper()
        mapper.SetInputData(self._mesh)
        self._lines = vtkActor(mapper=mapper)
        self._lines.GetProperty().LightingOff()
        renderer.AddActor(self._lines)
        self._labels: list[Any] = []

    def show(self, frame: Frame, lens: Lens, scale: float) -> None:
        size = scale * max(0.65, min(lens.width, lens.height) / 750)
        self._lines.SetVisibility(len(frame.lines) > 0)
        if count := len(frame.lines):
            self._mesh.points = frame.lines.reshape(-1, 3).astype(np.float32)
            self._mesh.lines = pv.CellArray.from_regular_cells(np.arange(2 * count).reshape(-1, 2))
            self._lines.GetProperty().SetColor(*rgb(frame.theme.rim))
            self._lines.GetProperty().SetLineWidth(max(1, size))

        pixels = lens.project(np.reshape([label.at for label in frame.labels], (-1, 3)))
        seen = np.flatnonzero(((pixels > 0) & (pixels < (lens.width, lens.height))).all(axis=1))
        while len(self._labels) < len(seen):
            self._labels.append(self._new_label())
        for actor in self._labels[len(seen) :]:
            actor.VisibilityOff()
        dots_per_point = self._renderer.GetRenderWindow().GetDPI() / 72
        for actor, index in zip(self._labels, seen, strict=False):
            x, y = pixels[index]
            actor.SetInput(frame.labels[index].text)
            actor.SetPosition(round(x * scale), round((lens.height - y) * scale))
            actor.GetTextProperty().SetFontSize(round(13 * size / dots_per_point))
            actor.GetTextProperty().SetColor(*rgb(frame.theme.muted))
            actor.VisibilityOn()

    def _new_label(self) -> Any:
        actor = vtkTextActor()
        actor.GetTextProperty().SetJustificationToRight()
        actor.GetTextProperty().SetVerticalJustificationToCentered()
        self._renderer.AddViewProp(actor)
        return actor
