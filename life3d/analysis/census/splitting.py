"""Splits a cycle into objects: groups of cells that evolve the same alone as they do together.

Cells that touch in every phase stay together, as is the custom, so a ship-tie is one object.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from life3d.analysis.components import Cycle, connect, cycle_alone
from life3d.analysis.shapes import Shapes
from life3d.engine import PLANE, Cells, Rule, exactly
from life3d.engine.cells import distinct
from life3d.engine.stepping.numpy_step import step_cells
from life3d.jobs import Job, Progress, finish

# Cells as (x, y, z, state). Sets make the unions and differences here plain to read.
CellSet = frozenset[tuple[int, ...]]

_MOST_ISLANDS_TO_TRY = 8
_LONGEST_TO_PART = 8  # period; each phase costs a whole splitting


def objects_in(cycle: Cycle, rule: Rule, generation: int) -> Job[list[Cells]]:
    """Find the objects of the cycle's first phase, which is at `generation`."""
    cells = cycle.phases[0].in_reading_order()
    labels = yield from connect(cells.xyz, rule.offsets, PLANE)
    islands = [_picture(cells.chosen(labels == label)) for label in np.unique(labels)]
    if len(islands) == 1:
        return [cells]
    splitter = _Splitter(cycle, rule, generation)
    objects = []
    for group in (yield from splitter.join_interacting(islands)):
        objects += yield from splitter.finest(group)
    return [_cells(picture) for picture in objects]


def cycles_in(cycle: Cycle, rule: Rule, generation: int) -> Job[list[Cycle]]:
    """Give the cycle of each object."""
    parts = yield from objects_in(cycle, rule, generation)
    parts = parts if len(parts) > 1 else (yield from parted_later(cycle, rule, generation))
    found = []
    for part in parts:
        its = yield from cycle_alone(part, rule, generation, cycle.period)
        assert its
        found += yield from cycles_in(its, rule, generation)
    return found or [cycle]


def parted_later(cycle: Cycle, rule: Rule, generation: int) -> Job[list[Cells]]:
    """Split the first phase, if the cycle is several objects in a later one. Else give nothing."""
    if cycle.period > _LONGEST_TO_PART:
        return []
    for age in range(1, cycle.period):
        again = [phase.moved(cycle.displacement) for phase in cycle.phases[:age]]
        later = Cycle((*cycle.phases[age:], *again), cycle.displacement)
        parts = yield from objects_in(later, rule, generation + age)
        if len(parts) > 1:
            for now in range(generation + age, generation + cycle.period):
                parts = [step_cells(part, rule, now) for part in parts]
            return [part.moved(np.negative(cycle.displacement)) for part in parts]
    return []


class PlainGroup(NamedTuple):
    """Islands that are each a whole object of period 1 or 2, and do nothing to each other."""

    period: int
    islands: list[Cells]


def plain_groups(groups: Sequence[Cells], rule: Rule, generation: int) -> dict[int, PlainGroup]:
    """The plain ones among flat `groups`, by their place in the list. Nearly all ash is plain.

    The groups are stepped all at once in a column, and again with each island moved to a lane of
    its own. In a plain group both come out the same, and every island is back in two steps.
    """
    shapes = Shapes.listed(groups)
    margin = 2 * rule.reach  # how far cells can spread in two steps
    column, pitch = shapes.stacked(np.arange(len(groups)), 1, 2 * margin)
    labels = finish(connect(column.xyz, rule.offsets, PLANE))
    lane = int(column.xyz[:, 0].max()) + 1 + 2 * margin
    together = [column.moved((margin, margin, 0))]
    apart = [together[0].moved(np.outer(exactly(labels), (lane, 0, 0)))]
    for film, age in itertools.product((together, apart), range(2)):
        film.append(step_cells(film[-1], rule, generation + age))

    def differing(one: Cells, other: Cells) -> set[int]:
        both = Cells.joined([one, other])
        rows, which = distinct(np.column_stack([both.xyz, both.states]))
        surplus = np.bincount(which, np.repeat([1, -1], [len(one), len(other)]))
        return set((rows[surplus != 0, 1] // pitch).tolist())

    unfit = differing(apart[0], apart[2])
    for whole, spread in zip(together[1:], apart[1:], strict=True):
        gathered = Cells(spread.xyz - spread.xyz // lane * (lane, 0, 0), spread.states)
        unfit.update(differing(whole, gathered))
    blinking = differing(together[0], together[1])

    plain = {
        group: PlainGroup(2 if group in blinking or rule.blinks else 1, [])
        for group in range(len(groups))
        if group not in unfit
    }
    islands = Shapes.of(column, labels)
    for island, (x, y, _z) in enumerate(islands.corners.tolist()):
        group = y // pitch
        if group in plain:
            corner = np.add(shapes.corners[group], (x, y % pitch, 0))
            plain[group].islands.append(islands[island].moved(corner))
    return plain


class _Splitter:
    """Finds which islands of one cycle need each other."""

    def __init__(self, cycle: Cycle, rule: Rule, generation: int) -> None:
        self.cycle, self.rule, self.generation = cycle, rule, generation
        last = cycle.phases[0].moved(cycle.displacement)
        self.together = [_picture(phase) for phase in (*cycle.phases[1:], last)]
        self._steps: dict[tuple[CellSet, int], CellSet] = {}

    def join_interacting(self, islands: list[CellSet]) -> Job[list[list[CellSet]]]:
        """Step each island alone, and join those round any cell that then comes out wrong."""
        groups: dict[tuple[CellSet, ...], CellSet] = {(island,): island for island in islands}
        around = [(0, 0, 0), *self.rule.offsets]
        for age, whole in enumerate(self.together):
            while True:
                later = {}
                for members, now in groups.items():
                    later[members] = yield from self._step(now, age)
                votes = Counter(cell for picture in later.values() for cell in picture)
                wrong = (whole ^ votes.keys()) | {cell for cell, n in votes.items() if n > 1}
                if not wrong:
                    break
                x, y, z, _state = min(wrong)
                near = {(x + dx, y + dy, z + dz) for dx, dy, dz in around}
                _join(groups, [m for m, now in groups.items() if any(c[:3] in near for c in now)])
            groups = later
        # A group that ends where another began belongs with it: a glider in a loop, or a spark.
        while stray := next((m for m, now in groups.items() if now != self._moved(m)), None):
            due, ended = self._moved(stray), groups[stray]
            linked = (m for m in groups if self._moved(m) & ended or groups[m] & due)
            _join(groups, list(dict.fromkeys([stray, *linked])))
        return [list(members) for members in groups]

    def finest(self, islands: list[CellSet]) -> Job[list[CellSet]]:
        """A group may hold islands that need no other, so try every split of a small one."""
        whole = frozenset().union(*islands)
        if not 2 < len(islands) <= _MOST_ISLANDS_TO_TRY:
            return [whole]
        films = {}
        for size in range(1, len(islands) + 1):
            for members in itertools.combinations(islands, size):
                film = yield from self._film(members)
                if film:
                    films[frozenset(members)] = film
        target = [sorted(picture) for picture in films[frozenset(islands)]]
        for parting in sorted(_partings(frozenset(islands), list(films)), key=len, reverse=True):
            frames = zip(*(films[members] for members in parting), strict=True)
            if [sorted(itertools.chain(*pictures)) for pictures in frames] == target:
                return [frozenset().union(*members) for members in parting]
        return [whole]

    def _film(self, members: tuple[CellSet, ...]) -> Job[list[CellSet] | None]:
        """One period of these islands alone, unless they stray from the whole or do not return."""
        film = [frozenset().union(*members)]
        for age, whole in enumerate(self.together):
            film.append((yield from self._step(film[-1], age)))
            if not film[-1] <= whole:
                return None
        return film if film[-1] == self._moved(members) else None

    def _step(self, picture: CellSet, age: int) -> Job[CellSet]:
        key = picture, (self.generation + age) % 2
        if key not in self._steps:
            yield Progress()
            self._steps[key] = _picture(step_cells(_cells(picture), self.rule, key[1]))
        return self._steps[key]

    def _moved(self, members: tuple[CellSet, ...]) -> CellSet:
        return _picture(_cells(frozenset().union(*members)).moved(self.cycle.displacement))


def _join(groups: dict[tuple[CellSet, ...], CellSet], chosen: list[tuple[CellSet, ...]]) -> None:
    joined = frozenset().union(*(groups.pop(members) for members in chosen))
    groups[tuple(itertools.chain(*chosen))] = joined


def _partings(
    rest: frozenset[CellSet], groups: list[frozenset[CellSet]]
) -> Iterator[list[frozenset[CellSet]]]:
    if not rest:
        yield []
        return
    first = min(rest, key=min)
    for group in groups:
        if first in group and group <= rest:
            yield from ([group, *others] for others in _partings(rest - group, groups))


def _picture(cells: Cells) -> CellSet:
    return frozenset(map(tuple, np.column_stack([cells.xyz, cells.states]).tolist()))


def _cells(picture: CellSet) -> Cells:
    rows = np.array(sorted(picture), np.int64).reshape(-1, 4)
    return Cells(rows[:, :3], rows[:, 3].astype(np.uint8))
