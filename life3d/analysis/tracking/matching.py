"""Finds the objects that a cycle table knows among the cells of one generation."""

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.components import connect
from life3d.analysis.shapes import Shapes, any_by
from life3d.analysis.tracking.cycle_table import Placed
from life3d.analysis.tracking.lookahead import Lookahead
from life3d.engine import Integers
from life3d.engine.cells import find
from life3d.jobs import Job, Progress

SHORTEST_LIFE = 12  # generations; a shape that lasts less is only a moment of chaos


class Matching:
    """One generation's cells, and the objects that account for some of them."""

    def __init__(self, lookahead: Lookahead, generation: int, expected: Placed) -> None:
        self.lookahead, self.generation = lookahead, generation
        self.cells = lookahead.cells(generation)
        self.placed = expected
        self.sources = np.arange(len(expected))  # each object's place in `expected`, or -1 if new
        self._in_view = lookahead.in_view(self.cells.xyz)
        self._islands: Shapes | None = None
        self._settle()

    @property
    def loose(self) -> NDArray[np.bool_]:
        """Which cells are in view and belong to no object."""
        return (self.owners < 0) & self._in_view

    def islands(self) -> Job[Shapes]:
        """The groups of cells that touch."""
        if self._islands is None:
            labels = yield from connect(
                self.cells.xyz, self.lookahead.rule.offsets, self.lookahead.grid
            )
            self._islands = Shapes.of(self.cells, labels, self.lookahead.grid)
        return self._islands

    def touched(self) -> NDArray[np.bool_]:
        """Which objects touch a loose cell."""
        if self._islands is None:
            return np.zeros(len(self.placed), np.bool_)
        mixed = self._islands.having(self.loose)[self._islands.groups]
        return any_by(self.owners, mixed & (self.owners >= 0), len(self.placed))

    def admit(self) -> Job[None]:
        """Add the known objects that have a loose cell, touch nothing, and are going to last."""
        lookahead, islands = self.lookahead, (yield from self.islands())
        new = self.placed.cycle_table.suggested_by(islands, self.generation, lookahead.grid)
        new = new.chosen(present(new, lookahead, self.generation))
        cells, owners = new.cells()
        index = find(self.cells.xyz, cells.xyz)
        contacts = np.bincount(owners, islands.sizes[islands.groups[index]], len(new))
        free = (contacts == new.column("contacts")) & ~any_by(owners, index < 0, len(new))
        new = new.chosen(free & any_by(owners, self.loose[index], len(new)))
        new = new.chosen((yield from lasting(new, lookahead, self.generation)))
        if len(new):
            self.placed += new
            self.sources = np.append(self.sources, np.full(len(new), -1))
            self._settle()

    def _settle(self) -> None:
        """Keep the objects whose cells are all there.

        If two claim one cell, the larger stays, as a shuttle takes over its blocks. Of two that
        are as large, the older stays.
        """
        count = len(self.placed)
        cells, claimants = self.placed.cells()
        index = find(self.cells.xyz, cells.xyz)
        states = np.concatenate([self.cells.states, np.zeros(1, np.uint8)])[index]
        kept = ~any_by(claimants, states != cells.states, count)
        claims = (self.placed.column("rank") * count - np.arange(count)) * kept
        strongest = np.zeros(len(self.cells) + 1, np.int64)
        np.maximum.at(strongest, index, claims[claimants])
        kept &= ~any_by(claimants, strongest[index] > claims[claimants], count)

        self.placed, self.sources = self.placed.chosen(kept), self.sources[kept]
        self.owners = np.full(len(self.cells), -1)
        self.owners[index[kept[claimants]]] = (kept.cumsum() - 1)[claimants[kept[claimants]]]


def present(placed: Placed, lookahead: Lookahead, generation: int) -> NDArray[np.bool_]:
    """Which objects have all their cells."""
    cells, owners = placed.cells()
    return ~any_by(owners, ~lookahead.holds(generation, cells), len(placed))


def lasting(placed: Placed, lookahead: Lookahead, generation: int) -> Job[Integers]:
    """The objects that will follow their cycles for long enough, and come round once."""
    needed = placed.column("period").clip(SHORTEST_LIFE - 1, lookahead.horizon)
    left = np.arange(len(placed))
    for age in range(1, lookahead.horizon + 1):
        if not (needed[left] >= age).any():
            break
        there = present(placed.chosen(left).later(age), lookahead, generation + age)
        left = left[there | (needed[left] < age)]
        yield Progress(effort=len(left))
    return left
