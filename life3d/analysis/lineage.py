"""Cause and effect in a run: a cell's ancestors and descendants, and futures that might be."""

from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from life3d.engine import PLANE, Box, Cell, Cells, Trail, World, state_at
from life3d.engine.numpy_step import tallies


@dataclass(eq=False)
class Lineage:
    """A cell's parents are itself and its live neighbours, one generation earlier."""

    cell: Cell
    generation: int
    upward: bool
    _found: dict[int, Cells] = field(default_factory=dict)

    def through(self, trail: Trail) -> dict[int, Cells]:
        """The relatives in each generation of the trail."""
        found = {self.generation: Cells.at(self.cell)} | self._found
        for one, other in pairwise(trail if self.upward else trail[::-1]):
            if one.generation in found and other.generation not in found:
                found[other.generation] = _relatives(found[one.generation], one, other)
        self._found = {w.generation: found[w.generation] for w in trail if w.generation in found}
        return self._found


def _relatives(cells: Cells, world: World, other: World) -> Cells:
    """The cells of `other`, a generation before or after `world`, that `cells` are linked to."""
    if (bounds := cells.bounds) is None:
        return cells
    box = world.grid.reach(bounds, 1)
    grid = world.grid if box == world.grid.box else PLANE
    known = np.zeros(box.size[::-1], bool)
    known[tuple((cells.xyz - box.corner).T[::-1])] = True
    here, there = world.window(box), other.window(box)
    # Only live cells act on their neighbours, and only those that are not dying are acted on.
    if other.generation > world.generation:
        linked = (tallies(known & (here == 1), world.rule, grid) > 0) & (there <= 2)
    else:
        linked = (tallies(known & (here <= 2), world.rule, grid) > 0) & (there == 1)
    return Cells.from_array(there * (linked | known), box.corner)


@dataclass(frozen=True)
class Difference:
    world: World  # the changed future at this generation
    lost: Cells  # only in the real future
    gained: Cells  # only in the changed one

    @property
    def count(self) -> int:
        return len(self.lost) + len(self.gained)


class WhatIf:
    """The future that follows if one cell of a past generation is flipped."""

    def __init__(self, world: World, cell: Cell) -> None:
        flipped = Cells.at(cell, int(not state_at(world, cell)))
        self.cell = cell
        self.generation = world.generation
        self.changed = world.edited(flipped).at_generation(world.generation)
        self._found: dict[int, Difference] = {}

    def through(self, trail: Trail) -> dict[int, Difference]:
        found: dict[int, Difference] = {}
        future = self.changed
        for real in trail:
            if real.generation < self.generation:
                continue
            known = self._found.get(real.generation)
            if known is None:
                near = real.grid.reach(Box(self.cell, (1, 1, 1)), real.generation - self.generation)
                known = _compare(real, future.step(real.generation - future.generation), near)
            found[real.generation], future = known, known.world
        self._found = found
        return found


def _compare(real: World, changed: World, near: Box) -> Difference:
    """The two can differ only `near` the cell that was flipped."""
    one, other = real.window(near), changed.window(near)
    lost, gained = one * (other == 0), other * (one == 0)
    return Difference(changed, *(Cells.from_array(only, near.corner) for only in (lost, gained)))
