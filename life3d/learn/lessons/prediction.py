"""Makes small shapes whose next generation a pupil works out, on the screen or on paper."""

import random

from life3d.analysis import explain
from life3d.engine import LIFE, Cell, Cells, Grid, World, make_world

SIDE = 6
_INNER = [(x, y, 0) for y in range(1, SIDE - 1) for x in range(1, SIDE - 1)]


def changes(world: World) -> tuple[frozenset[Cell], frozenset[Cell]]:
    """The cells that are about to be born, and those about to die."""
    now, then = world.cells().places, world.step().cells().places
    return then - now, now - then


def small_shape(chance: random.Random, count: int) -> World:
    """Make 3 to 7 cells with a birth, a death and a survivor; from 6 on, one is overcrowded."""
    while True:
        cells = Cells.at(chance.sample(_INNER, count))
        world = make_world(cells, LIFE, Grid("dead", (SIDE, SIDE, 1)))
        births, deaths = changes(world)
        is_brief = births and 0 < len(deaths) < count and len(births | deaths) <= count + 1
        if is_brief and (count < 6 or any(explain(world, cell).count > 3 for cell in deaths)):
            return world
