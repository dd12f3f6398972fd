"""Adds a pattern to a world that is playing, where it disturbs nothing."""

import numpy as np

from life3d.engine import Box, Cell, Cells, World, make_world
from life3d.engine.editing.move_rotate import added

_FARTHEST = 64  # cells from the place that was asked for
_STEP = 4


def released(world: World, cells: Cells, near: Cell) -> World:
    """Use the nearest place that is out of all others' reach. In a full world, it is left alone."""
    assert cells.bounds
    offsets = np.argwhere(np.ones((2 * _FARTHEST // _STEP + 1,) * 2)) * _STEP - _FARTHEST
    others, sides = world.cells().xyz[:, :2], np.array(world.grid.sides)
    room = max(cells.bounds.size) / 2 + world.rule.reach + 1
    board: Box | None = world.grid.box
    for offset in offsets[np.hypot(*offsets.T).argsort(kind="stable")]:
        x, y = np.add(near[:2], offset).tolist()
        moved, gaps = cells.centred_on((x, y, near[2])), abs(others - (x, y))
        gaps = np.where(sides, np.minimum(gaps, sides - gaps), gaps)  # also across joined edges
        if (np.hypot(*gaps.T) > room).all() and (board is None or board.holds(moved.xyz).all()):
            return added(world, moved)
    return make_world(
        cells.centred_on(board.middle if board else near), world.rule, world.grid, world.generation
    )
