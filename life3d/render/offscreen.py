"""Makes pictures of frames without a window."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np
import pyvista as pv
from PIL import Image

from life3d.render.exposure import SAMPLES, Exposure, Quality, bloomed
from life3d.render.stage import Stage
from life3d.render.words.captions import Plate, captioned
from life3d.render.words.labels import plates_of
from life3d.views.drawing.frame import Frame


class Offscreen:
    """Draws frames into images. Call `require_offscreen` first: with no OpenGL, VTK crashes."""

    def __init__(self, width: int, height: int, quality: Quality = "normal") -> None:
        self._size, self._quality = (width, height), quality
        self._plotter: Any = pv.Plotter(
            off_screen=True, lighting="none", window_size=[width, height]
        )
        self._plotter.render_window.SetMultiSamples(0)
        self.stage = Stage(self._plotter)

    def picture(self, frame: Frame, backdrop: Sequence[Plate] = ()) -> Image.Image:
        self.stage.draw(frame, *self._size)
        exposure = Exposure(self.stage.pixels())
        while exposure.count < SAMPLES[self._quality]:
            self.stage.draw(frame, *self._size, sample=exposure.count)
            exposure.add(self.stage.pixels())
        picture = Image.fromarray(np.ascontiguousarray(exposure.mean[::-1, :, :3]))
        if backdrop:
            front = Image.frombytes("RGBa", self._size, exposure.mean[::-1].tobytes()).convert(
                "RGBA"
            )
            picture = captioned(picture, dict.fromkeys([*backdrop, Plate(front, 0, 0)], 1))
        if self._quality == "studio" and not frame.theme.is_pale:
            picture = bloomed(picture)
        for plate in plates_of(frame, self._size):
            picture.paste(plate.image, (plate.left, plate.top), plate.image)
        return picture

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.stage.close()
        self._plotter.close()
