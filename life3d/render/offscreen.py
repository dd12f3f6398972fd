"""Pictures of frames without a window."""

from typing import Any, Self

import numpy as np
import pyvista as pv
from PIL import Image
from vtkmodules.util.numpy_support import vtk_to_numpy
from vtkmodules.vtkCommonCore import vtkUnsignedCharArray

from life3d.render.stage import Stage
from life3d.views.frame import Frame

_LARGEST_SMOOTHED = 4096  # pixels a side; a larger picture is not also drawn at twice its size


class Offscreen:
    """Call `diagnosis.require_offscreen` first: without any OpenGL, VTK crashes."""

    def __init__(self, width: int, height: int, *, smooth: bool = True) -> None:
        self._size = width, height
        self._scale = 2 if smooth and max(width, height) <= _LARGEST_SMOOTHED else 1
        window_size = [width * self._scale, height * self._scale]
        self._plotter: Any = pv.Plotter(off_screen=True, lighting="none", window_size=window_size)
        self._plotter.render_window.SetMultiSamples(0)
        self.stage = Stage(self._plotter)

    def picture(self, frame: Frame) -> Image.Image:
        self.stage.draw(frame, *self._size, self._scale)
        window, pixels = self._plotter.render_window, vtkUnsignedCharArray()
        width, height = window.GetSize()
        window.GetPixelData(0, 0, width - 1, height - 1, True, pixels, False)
        rows = np.ascontiguousarray(vtk_to_numpy(pixels).reshape(height, width, 3)[::-1])
        return Image.fromarray(rows).reduce(self._scale)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stage.close()
        self._plotter.close()
