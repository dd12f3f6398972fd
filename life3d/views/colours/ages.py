"""How long each cell has lived, for its colour."""

import numpy as np

from life3d.engine import Box, States, Trail, World
from life3d.game import OLDEST_AGE

_RECOUNT_CELLS = 12_000_000  # a recount after a jump reads no more, so large worlds look younger


class Ages:
    """Counts over a trail, and carries its count on when the trail only gains a generation."""

    def __init__(self) -> None:
        self._last: tuple[World, Box, States] | None = None

    def of(self, trail: Trail, box: Box) -> States:
        ages = np.zeros(box.size[::-1], np.uint8)
        fresh = trail[-max(2, min(OLDEST_AGE, _RECOUNT_CELLS // box.volume)) :]
        if self._last and self._last[0] in fresh and self._last[1] == box:
            ages, fresh = self._last[2], fresh[fresh.index(self._last[0]) + 1 :]
        for world in fresh:
            ages = (ages + (ages < OLDEST_AGE)) * (world.window(box) == 1)
        self._last = trail[-1], box, ages
        return ages
