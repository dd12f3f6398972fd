"""Draws a small flat picture of a world from above, for a notebook. It needs no OpenGL."""

import io

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from life3d.engine import Box, World
from life3d.views.colours.theme import DARK, ramp, rgb

_SIDE = 480  # pixels, at most
_MOST_SQUARES = 234  # a side, so that with the rim each still has two pixels
_LARGEST_CELL = 16  # pixels
_RIM = 2  # squares, on the plane
_FAINTEST = 0.45  # so that a lone glider shows in a square of a million cells


def sketch(world: World) -> bytes:
    """A PNG of the board, or on the plane of the extent."""
    strength = _heights(world) if world.rule.dimensions == 3 else _fullness(world)
    if not world.size:
        strength = np.pad(strength, _RIM)
    colours = ramp((DARK.slab, DARK.trail, DARK.ages[1]), strength)
    scale = min(max(_SIDE // max(strength.shape), 1), _LARGEST_CELL)
    pixels = colours.repeat(scale, axis=0).repeat(scale, axis=1)
    if scale >= 5:
        pixels[::scale] = pixels[:, ::scale] = rgb(DARK.panel)
    file = io.BytesIO()
    Image.fromarray(np.rint(pixels * 255).astype(np.uint8)).save(file, "PNG")
    return file.getvalue()


def _fullness(world: World) -> NDArray[np.floating]:
    box = world.grid.box or world.bounds or Box((0, 0, 0), (1, 1, 1))
    pitch = 1 << ((max(box.size) - 1) // _MOST_SQUARES).bit_length()
    if pitch == 1:
        states = world.window(box)[0]
        return np.select([states == 1, states > 1], [1, _FAINTEST])
    return _brightened(world.density(box.snapped(pitch), pitch)[0])


def _heights(world: World) -> NDArray[np.floating]:
    filled = world.to_array() > 0
    return _brightened((len(filled) - filled[::-1].argmax(axis=0)) * filled.any(axis=0))


def _brightened(amounts: NDArray[np.integer]) -> NDArray[np.floating]:
    return (amounts > 0) * (_FAINTEST + (1 - _FAINTEST) * (amounts / max(amounts.max(), 1)))
