"""Hides the thinner parts of a crowded tower, which would otherwise be one blank block."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Box, World
from life3d.game import Look

_USUAL_SQUARES, _MOST_SQUARES = 16, 512  # across the tower


@dataclass(frozen=True)
class Threshold:
    """The plane is cut into squares, and a square is shown if it is full enough."""

    share: float  # of the cells in the same layer's fullest square
    grain: int  # a square's side

    def passing(self, world: World, box: Box, pitch: int) -> NDArray[np.bool_]:
        """Say whether each cube of `pitch` cells a side in `box` is shown, as `[y, x]`."""
        grain = max(self.grain, pitch)
        around = box.snapped(grain)
        passes = world.fullness(around, grain) >= self.share * _fullest(world, grain)
        cubes = grain // pitch  # along a square
        columns, rows = (
            [((low - start) // pitch + cube) // cubes for cube in range(side // pitch)]
            for low, start, side in zip(box.corner[:2], around.corner, box.size, strict=False)
        )
        return passes[np.ix_(rows, columns)]


def threshold_of(look: Look, footprint: Box) -> Threshold | None:
    return Threshold(look.threshold, grain_of(look, footprint)) if look.threshold else None


def grain_of(look: Look, footprint: Box) -> int:
    """Return the side of the squares: the power of two nearest to what the look asks for."""
    width = max(footprint.size[:2])
    wanted = min(max(look.grain or width // _USUAL_SQUARES, width // _MOST_SQUARES, 1), width)
    return 1 << round(math.log2(wanted))


def _fullest(world: World, grain: int) -> float:
    return float(world.fullness(world.bounds.snapped(grain), grain).max()) if world.bounds else 0
