"""The light on the cubes, which both drawers share."""

import math
from dataclasses import dataclass

from life3d.game import Point
from life3d.views.lens import Lens


@dataclass(frozen=True)
class Lighting:
    key: Point  # toward the light
    bevel: float  # from 0, where cubes are too few pixels to show one, to 1

    @classmethod
    def seen_through(cls, lens: Lens, cube_size: float) -> "Lighting":
        """The light stands high over the viewer's left shoulder, so no side is ever in the dark."""
        turn, height = math.radians(lens.pose.azimuth - 42), math.radians(58)
        across = math.cos(height)
        key = math.sin(turn) * across, math.cos(turn) * across, math.sin(height)
        return cls(key, min(max((cube_size / lens.cells_per_pixel - 5) / 9, 0.0), 1.0))
