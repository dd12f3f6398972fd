"""The garden's own towers, which stand wherever no visitor's does."""

import functools
import random

import numpy as np

from life3d.engine import LIFE, PLANE, Cells, make_world
from life3d.saves.visitor_towers import HEIGHT, VisitorTower
from life3d.views.colours.theme import PALETTES

_POPULATIONS = range(70, 260)  # at the top, of a tower that has a crown and is no thicket


@functools.cache
def own_tower(number: int) -> VisitorTower:
    """A scribble that flourishes. Two in three are mirrored, and grow like vases and trees."""
    chance = random.Random(number)
    while True:
        half = np.array([[chance.random() < 0.45 for _x in range(4)] for _y in range(6)], np.uint8)
        cells = np.hstack([half, half[:, ::-1]]) if number % 3 else half
        world = make_world(Cells.from_array(cells[None]), LIFE, PLANE)
        if world.step(HEIGHT).population in _POPULATIONS:
            return VisitorTower.of(
                world, list(PALETTES)[(number * 5 + number // 6) % len(PALETTES)]
            )
