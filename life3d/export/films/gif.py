"""Writes a GIF frame by frame, so that a long film takes no more memory than a short one."""

from collections.abc import Iterable
from typing import BinaryIO

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from life3d.export.settings import Export
from life3d.jobs import Job, Progress

_CLEAR = 255  # the index that lets the frame before show through
_UNSEEN = 3  # of 255: a pixel that has changed by no more is not written again
_KEEP = 1  # GIF's disposal method


def export_gif(pictures: Iterable[Image.Image], file: BinaryIO, export: Export) -> Job[None]:
    shown: NDArray[np.int16] | None = None
    for index, picture in enumerate(pictures):
        pixels = np.asarray(picture, np.int16)
        if shown is None:
            shown = np.full_like(pixels, -255)
            file.writelines(
                GifImagePlugin.getheader(Image.new("P", picture.size), info={"loop": 0})[0]
            )
        changed = np.abs(pixels - shown).max(axis=2) > _UNSEEN
        changed[0, 0] = True  # a frame cannot be empty
        shown[changed] = pixels[changed]
        # GIF counts in hundredths of a second. Rounding the sum keeps the film's length.
        hundredths = round((index + 1) * 100 / export.fps) - round(index * 100 / export.fps)
        file.writelines(
            GifImagePlugin.getdata(
                _paletted(pixels, changed),
                duration=10 * hundredths,
                transparency=_CLEAR,
                disposal=_KEEP,
                include_color_table=True,
            )
        )
        yield Progress((index + 1) / export.frames)
    file.write(b";")


def _paletted(pixels: NDArray[np.int16], changed: NDArray[np.bool_]) -> Image.Image:
    """The changed pixels, with a palette of their own."""
    colours = pixels[changed]
    # Median cut favours common colours, so each hue is added again to keep small marks' colours.
    hues = colours[np.unique(colours // 16 @ (256, 16, 1), return_index=True)[1]]
    votes = hues.repeat(len(colours) // len(hues), axis=0)
    strip = Image.fromarray(np.concatenate([colours, votes]).astype(np.uint8)[None])
    strip = strip.quantize(_CLEAR, Image.Quantize.MEDIANCUT)
    indices = np.full(changed.shape, _CLEAR, np.uint8)
    indices[changed] = np.asarray(strip)[0, : len(colours)]
    frame = Image.fromarray(indices)
    frame.putpalette(bytes(strip.getpalette() or []).ljust(768, b"\0"))
    return frame
