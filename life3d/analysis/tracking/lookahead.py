"""Works out what lies ahead of a world, in and round the part of it that is in view."""

import math

import numpy as np
from numpy.typing import NDArray

from life3d.engine import (
    PLANE,
    Box,
    Cells,
    Grid,
    Integers,
    Rule,
    World,
    as_cell,
    exactly,
    make_world,
)
from life3d.jobs import Job, Progress

# How far to look ahead, by dimensions. It is also how far past the view an object may reach.
HORIZON = {2: 64, 3: 32}


class Lookahead:
    """The generations from a world on.

    With a `view`, they are worked out on a cutting of the world. It is so wide that nothing from
    its rim arrives in time to matter.
    """

    def __init__(self, world: World, view: Box | None) -> None:
        self.rule, self.grid, self.view = world.rule, world.grid, view
        self.horizon = HORIZON[world.rule.dimensions]
        self._area = view and grown(view, self.horizon, self.rule)
        self._corner, self._first = np.zeros(3, np.int64), world.generation
        self._frame = self.grid if self.grid.wraps else PLANE  # only a torus is cut across seams
        self._worlds, self._last_exact = [world], math.inf
        if self._area:
            self._cut(world, grown(self._area, 3 * self.horizon, self.rule))

    def move_to(self, generation: int) -> bool:
        """Forget what came before `generation`, and tell whether it can go on from there."""
        age = generation - self._first
        if not 0 <= age <= len(self._worlds) or generation > self._last_exact:
            return False
        self._at(generation)
        self._worlds, self._first = self._worlds[age:], generation
        return True

    def agrees_with(self, world: World) -> bool:
        """Whether `world` is of this run, as far as can be seen."""
        if (world.rule, world.grid) != (self.rule, self.grid):
            return False
        cells = _cells_in(world, self._area) if self._area else world.cells()
        return cells.same_as(self._listed(self._at(world.generation)))

    def reach(self, generation: int) -> Job[None]:
        """Step as far as `generation` as a job, where the other methods would do it at once."""
        for missing in range(self._first + len(self._worlds), generation + 1):
            yield Progress(effort=self._at(missing).effort(1))

    def cells(self, generation: int) -> Cells:
        """The cells in and round the view, in reading order."""
        return self._listed(self._at(generation)).in_reading_order()

    def trails(self, generation: int, span: int) -> Cells:
        """The places in and round the view that have a cell at some time in the span."""
        later = [self._at(generation + age) for age in range(1, span + 1)]
        return self._listed(self._at(generation).overlaid(later))

    def holds(self, generation: int, cells: Cells) -> NDArray[np.bool_]:
        """Whether each of `cells` is there, in its state."""
        xyz = self._frame.locate(cells.xyz - self._corner) if self._corner.any() else cells.xyz
        return self._at(generation).states_at(xyz) == cells.states

    def in_view(self, xyz: Integers) -> NDArray[np.bool_]:
        if not self.view:
            return np.ones(len(xyz), np.bool_)
        return Box((0, 0, 0), self.view.size).holds(self._frame.locate(xyz - self.view.corner))

    def _at(self, generation: int) -> World:
        while self._first + len(self._worlds) <= generation:
            self._worlds.append(self._worlds[-1].step())
        return self._worlds[generation - self._first]

    def _cut(self, world: World, box: Box) -> None:
        if self.grid.breadth:  # a stretch of a tube or a strip, which stays in its place
            self._worlds = [make_world(_cells_in(world, box), self.rule, self.grid, self._first)]
            self._last_exact = world.generation + self.horizon
            return
        if self.grid.overhang(box) and not self.grid.wraps:
            return
        if whole := self.grid.box:
            # An axis that is kept whole keeps its edges, joined or dead.
            box = box if self.grid.wraps else box & whole
            kept = np.greater_equal(box.size, whole.size)
            size = as_cell(np.clip(box.size, 1, whole.size))
            box = Box(as_cell(np.where(kept, 0, box.corner)), size)
        if box == whole:
            return
        self._corner = exactly(box.corner)
        cells = _cells_in(world, box)
        cells = Cells(self._frame.locate(cells.xyz - self._corner), cells.states)
        grid = Grid.of("dead" if whole and not self.grid.wraps else self.grid, box.size)
        self._worlds = [make_world(cells, self.rule, grid, world.generation)]
        self._last_exact = world.generation + self.horizon

    def _listed(self, world: World) -> Cells:
        if not self._area:
            return world.cells()
        cells = _cells_in(world, Box(as_cell(self._area.corner - self._corner), self._area.size))
        return Cells(self._frame.locate(cells.xyz + self._corner), cells.states)


def grown(box: Box, margin: int, rule: Rule) -> Box:
    """`box` with a margin round it. Under a 2D rule it is the one layer that has cells."""
    box = box.grown((margin, margin, margin))
    return box if rule.dimensions == 3 else Box((*box.corner[:2], 0), (*box.size[:2], 1))


def _cells_in(world: World, box: Box) -> Cells:
    return Cells.joined([world.cells(part) for part in world.grid.boxes_for(box)])
