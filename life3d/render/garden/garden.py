"""Lays out the garden. The camera moves along its rows, so a tower's picture never changes."""

import functools
import itertools
import random
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from PIL import Image

from life3d.render.garden.portraits import MIST, cut_out
from life3d.render.garden.seeds import own_tower
from life3d.render.stage import Stage
from life3d.render.words.captions import Plate
from life3d.saves.visitor_towers import HEIGHT, VisitorTower
from life3d.views.colours.theme import ramp


class _Row(NamedTuple):
    towers: int
    scale: float
    gap: float  # from one tower to the next, in their heights
    haze: float


class _Plot(NamedTuple):
    row: _Row
    across: float  # in the heights of its row's towers
    seed: int  # of the tower that stands there until a visitor's does


_ROWS = (
    _Row(8, 1, 0.8, 0),
    _Row(14, 0.72, 0.68, 0.2),
    _Row(20, 0.52, 0.56, 0.42),
    _Row(26, 0.38, 0.5, 0.6),
    _Row(32, 0.27, 0.48, 0.74),
)
_SIZES = 1.08, 0.93, 1.02, 0.88, 1.05, 0.96, 0.9, 1
_KINDS = 8  # of the garden's own towers, which repeat along a row
_HORIZON, _NEAREST_FOOT, _NEAREST_HEIGHT = 0.43, 0.9, 0.74  # shares of the picture's height
_DRIFT = 0.065  # of the nearest towers' height, each second
_SKY = "#03040e", "#0b0a2c", "#231763", "#6a2f8f"
_WATER = "#6a2f8f", MIST, "#141245", "#0a0a2a", "#05061a"


def _plots() -> list[_Plot]:
    """The nearest come first, and in each row those that the camera meets first."""
    chance, plots = random.Random(1), []
    for number, row in enumerate(_ROWS):
        for place in (0, 1, -1, *range(2, row.towers - 1)):
            across = (place + chance.uniform(-0.15, 0.15) + 0.45 * bool(number)) * row.gap
            seed = (place + 3 * number) % _KINDS + _KINDS * (number % 2)
            plots.append(_Plot(row, across, seed))
    plots[0] = plots[0]._replace(across=0)
    return plots


_PLOTS = _plots()


class Garden:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.towers: Sequence[VisitorTower] = ()  # the visitors', the latest first
        self._cut_outs: dict[tuple[VisitorTower, float], Plate] = {}
        self._shown: list[tuple[Plate, VisitorTower]] = []

    def plates(
        self, size: tuple[int, int], seconds: float, *, is_dimmed: bool = False
    ) -> list[Plate]:
        """List what is in sight, the farthest first. A tower is drawn when it is first seen."""
        width, height = size
        # In steps, so that a window that is being resized seldom draws them all again.
        tallest = 1.1 ** round(np.log(_NEAREST_HEIGHT * min(height, 1.5 * width)) / np.log(1.1))
        known, self._cut_outs, self._shown = self._cut_outs, {}, []
        for plot, visitors in itertools.zip_longest(_PLOTS, self.towers):
            tower = visitors or own_tower(plot.seed)
            row, unit = plot.row, tallest * plot.row.scale
            length = max(row.towers * row.gap * unit, width + 2 * unit)
            x = (plot.across * unit - seconds * _DRIFT * unit + length / 2) % length - length / 2
            # Its size is its own, so that it is not drawn again when a newer tower moves it on.
            scale = row.scale * _SIZES[zlib.crc32(tower.drawing.encode()) % len(_SIZES)]
            key = tower, tallest * scale / HEIGHT
            is_in_sight = abs(x) < width / 2 + 0.8 * unit
            if key in known or is_in_sight:
                plate = known.get(key) or cut_out(self._stage, *key, row.haze)
                self._cut_outs[key] = known[key] = plate
            if is_in_sight:
                y = height * (_HORIZON + (_NEAREST_FOOT - _HORIZON) * scale)
                left, top = round(width / 2 + x) + plate.left, round(y) + plate.top
                self._shown.append((Plate(plate.image, left, top), tower))
        towers = [plate for plate, _tower in reversed(self._shown)]
        return [_sky_and_water(size), *towers, *([_veil(size)] if is_dimmed else [])]

    def tower_at(self, x: float, y: float) -> VisitorTower | None:
        """Find the nearest tower that covers a pixel of the last picture."""
        for plate, tower in self._shown:
            left, top, right, bottom = plate.box
            is_inside = left <= x < right and top <= y < bottom
            if (
                is_inside
                and plate.image.getchannel("A").getpixel((int(x - left), int(y - top))) == 255
            ):
                return tower
        return None


@functools.lru_cache(maxsize=1)
def _sky_and_water(size: tuple[int, int]) -> Plate:
    width, height = size
    horizon, chance = round(height * (_HORIZON + 0.06)), np.random.default_rng(1)
    sky, water = np.linspace(0, 1, horizon), np.linspace(0, 1, height - horizon) ** 0.7
    column = np.vstack([ramp(_SKY, sky), ramp(_WATER, water)]).astype(np.float32)
    pixels = 255 * column[:, None] + chance.random((height, width, 1), np.float32)  # against bands
    side = max(1, min(size) // 400)
    for x, y, brightness in chance.random((260, 3)):
        left, top = int(x * width), int(y * horizon)
        pixels[top : top + side, left : left + side] += 230 * brightness**3 * (1 - y)
    return Plate(Image.fromarray(pixels.clip(0, 255).astype(np.uint8)).convert("RGBA"), 0, 0)


@functools.lru_cache(maxsize=1)
def _veil(size: tuple[int, int]) -> Plate:
    """It lets the cells in front of the garden stand out."""
    return Plate(Image.new("RGBA", size, (4, 5, 20, 140)), 0, 0)
