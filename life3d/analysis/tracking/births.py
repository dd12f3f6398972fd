"""Finds when an object began, by running its world again from the start."""

import numpy as np

from life3d.analysis.tracking.cycle_table import Placed
from life3d.engine import Cells, World
from life3d.engine.cells import distinct
from life3d.jobs import Job, Progress

_MOST_EFFORT = 2_000_000_000  # about 20,000 generations of a small world


def birth_of(placed: Placed, generation: int, start: World) -> Job[int | None]:
    """The generation in which an object, which is `placed` in `generation`, first stood free.

    It has had all its cells ever since. None if the run is too long to be gone through.
    """
    world, birth, allowance = start, None, _MOST_EFFORT
    while left := generation - world.generation:
        cost = world.effort(1)
        if left * cost > allowance:
            return None
        cells, _owners = placed.later(-left).cells()
        if (world.states_at(cells.xyz) != cells.states).any():
            birth = None
        elif birth is None and not _is_touched(cells, world):
            birth = world.generation
        world, allowance = world.step(), allowance - cost
        yield Progress(effort=cost)
    return generation if birth is None else birth


def _is_touched(cells: Cells, world: World) -> bool:
    around = world.grid.locate((cells.xyz[:, None] + world.rule.offsets).reshape(-1, 3))
    places, _which = distinct(np.concatenate([cells.xyz, around]))
    return int(np.count_nonzero(world.states_at(places))) > len(cells)
