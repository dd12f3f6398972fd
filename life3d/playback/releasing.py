"""Adds a pattern to a world that is playing, where it disturbs nothing."""

import numpy as np

from life3d.engine import Cell, Cells, World, as_cell, make_world
from life3d.engine.editing.move_rotate import added

_FARTHEST, _STEP = 64, 4  # cells from the place that was asked for, and between two that are tried


def released(world: World, cells: Cells, near: Cell) -> World:
    """Use the nearest place that is out of all others' reach. A full world begins again."""
    assert cells.bounds
    board, sides = world.grid.box, np.array(world.grid.sides)
    if board:
        near = as_cell(np.clip(near, board.corner, np.subtract(board.end, 1)))
    steps = np.arange(-_FARTHEST, _FARTHEST + 1, _STEP)
    offsets = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    others, room = world.cells().xyz[:, :2], 0.7 * max(cells.bounds.size) + world.rule.reach + 2
    for x, y in (offsets[np.hypot(*offsets.T).argsort(kind="stable")] + near[:2]).tolist():
        gaps = abs(others - (x, y))
        gaps = np.where(sides, np.minimum(gaps, sides - gaps), gaps)  # also across joined edges
        if (np.square(gaps).sum(axis=1) > room**2).all():
            moved = cells.centred_on((x, y, near[2]))
            if board is None or board.holds(moved.xyz).all():
                return added(world, moved)
    alone = cells.centred_on(board.middle if board else near)
    return make_world(alone, world.rule, world.grid, world.generation)
