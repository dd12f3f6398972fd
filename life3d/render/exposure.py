"""Refines a picture by averaging its samples, and adds a glow round its brightest parts."""

from typing import Literal

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageFilter

Quality = Literal["draft", "normal", "studio"]

SAMPLES: dict[Quality, int] = {"draft": 1, "normal": 8, "studio": 48}
_GLOWS = ((0.005, 0.3), (0.022, 0.4), (0.07, 0.55))  # radius as a share of the height, and strength


class Exposure:
    def __init__(self, first: NDArray[np.uint8]) -> None:
        self._sum, self.count = first.astype(np.uint16), 1

    def add(self, pixels: NDArray[np.uint8]) -> None:
        self._sum += pixels
        self.count += 1

    @property
    def mean(self) -> NDArray[np.uint8]:
        return ((self._sum + self.count // 2) // self.count).astype(np.uint8)


def bloomed(picture: Image.Image) -> Image.Image:
    bright = picture.point([max(0, round((level - 150) * 255 / 105)) for level in range(256)] * 3)
    small = bright.reduce(max(1, picture.height // 360))
    for radius, strength in _GLOWS:
        glow = small.filter(ImageFilter.GaussianBlur(radius * small.height))
        glow = glow.resize(picture.size, Image.Resampling.BICUBIC)
        dimmed = glow.point([round(level * strength) for level in range(256)] * 3)
        picture = ImageChops.screen(picture, dimmed)
    return picture
