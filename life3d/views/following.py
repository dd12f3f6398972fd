"""What a following camera keeps in view."""

import functools

import numpy as np

from life3d.engine import Box, Cells, Trail

_MOST_CELLS = 200_000  # beyond this the main body is as good as the whole
_BODY_MARGIN = np.array([20, 20, 0])


@functools.lru_cache(maxsize=1)
def main_body(trail: Trail) -> Box | None:
    """The box round what stays put. A passing ship holds no cell through all of the trail."""
    world = trail[-1]
    if world.population > _MOST_CELLS or world.bounds is None:
        return world.bounds
    stayed = world
    for earlier in trail[-3::-2]:  # every other generation, so that blinkers count as staying
        gone = stayed.edited(Cells.at(earlier.cells().xyz, 0))
        stayed = stayed.edited(Cells.at(gone.cells().xyz, 0))
    if (core := stayed.bounds) is None:
        return world.bounds
    return Box.between(core.corner - _BODY_MARGIN, core.end + _BODY_MARGIN) & world.bounds
