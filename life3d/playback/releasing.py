"""Adds a pattern to a world that is playing, where it disturbs nothing."""

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Cell, Cells, Integers, World
from life3d.engine.editing.move_rotate import added

_ROUNDS = 3
_FARTHEST, _STEP = 64, 4  # cells from the place that was asked for, and between two that are tried


def released(world: World, cells: Cells, near: Cell) -> World:
    """Use the nearest place that is out of all others' reach. If there is none, make room."""
    assert cells.bounds
    board, others = world.grid.box, world.cells()
    room = 0.7 * max(cells.bounds.size) + world.rule.reach + 2
    centre = np.array(near[:2])
    if board:
        centre = centre.clip(0, np.subtract(board.size[:2], 1))
    steps = np.arange(-_FARTHEST, _FARTHEST + 1, _STEP)
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    places = offsets[np.hypot(*offsets.T).argsort(kind="stable")] + centre
    if board:
        margin = np.add(cells.bounds.size[:2], 1) // 2
        places = places[((places >= margin) & (places < board.size[:2] - margin)).all(axis=1)]
    if not len(places):
        return world
    free = (each for each in places if not _within(room, each[None], world).any())
    x, y = next(free, places[0])
    in_the_way = _within(room, np.array([(x, y)]), world)
    for _round in range(_ROUNDS if in_the_way.any() else 0):  # a part of a creature might explode
        in_the_way = _within(world.rule.reach, others.xyz[in_the_way][::7, :2], world) | in_the_way
    cleared = world.edited(Cells.at(others.xyz[in_the_way], 0)).at_generation(world.generation)
    return added(cleared, cells.centred_on((int(x), int(y), board.middle[2] if board else 0)))


def _within(reach: float, places: Integers, world: World) -> NDArray[np.bool_]:
    """Which of the world's cells are so near to one of the places, also across joined edges."""
    gaps, sides = abs(world.cells().xyz[:, None, :2] - places), np.array(world.grid.sides)
    gaps = np.where(sides, np.minimum(gaps, sides - gaps), gaps)
    return np.asarray((np.square(gaps).sum(axis=2) <= reach**2).any(axis=1))
