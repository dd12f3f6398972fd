"""Tracks the objects of a run as it plays: which cells form what, and from when to when."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.census.naming import Named
from life3d.analysis.components import is_touched
from life3d.analysis.needs import can_analyse
from life3d.analysis.shapes import any_by
from life3d.analysis.tracking.cycle_search import glance, learn_large_ships, survey
from life3d.analysis.tracking.cycle_table import CycleTable, ObjectKind, Placed
from life3d.analysis.tracking.lookahead import Lookahead, grown
from life3d.analysis.tracking.matching import SHORTEST_LIFE, Matching, lasting
from life3d.engine import LIFE, PLANE, Box, Cell, Cells, Integers, Trail, World, unmarked
from life3d.jobs import Job, Progress

_SLACK = 16  # cells round the box, at least, so that a small move of it redoes nothing
_SURVEY_INTERVAL = SHORTEST_LIFE - 1  # a prime, so that surveys meet each phase of a cycle in turn
_LONGEST_JUMP = 2**32  # generations over which an object is still looked for
_LARGE_SHIPS_AMONG = range(150, 5000)  # cells
_MOST_DATING_EFFORT = 2_000_000_000  # about 20,000 generations of a small world


@dataclass(eq=False)
class LiveObject:
    """An object in a run. One instance stands for it until it is disturbed."""

    kind: ObjectKind
    period: int
    displacement: Cell
    code: str  # equal for objects of one sort
    name: str | None  # catalog id
    since: int  # the first generation in which it is known to have been there
    until: int | None = None  # its last generation, once it has ended
    may_be_older: bool = True  # whether it may have begun before `since`


@dataclass(frozen=True, eq=False)
class ObjectLayer:
    """The objects of one generation. It never changes, so views may cache by identity."""

    cells: Cells  # those that belong to objects; the others are unsettled
    owners: Integers  # for each cell, an index into `objects`
    objects: tuple[LiveObject, ...]


@dataclass(frozen=True, eq=False)
class _Record:
    """A layer, and what it takes to go on from it."""

    world: World
    layer: ObjectLayer
    placed: Placed
    touched: Integers  # for each object, for how many generations other cells have touched it


class ObjectTracker:
    """Makes a layer of objects for each generation of a trail.

    One thread may follow a trail while another reads, since the layers change in one assignment.
    """

    def __init__(self, named: Sequence[Named]) -> None:
        self._named = named
        self._records: dict[int, _Record] = {}
        self._done = range(0)  # the generations whose records are good for the view
        self._latest: _Record | None = None
        self._view: Box | None = None
        self._cycle_table: CycleTable | None = None
        self._lookahead: Lookahead | None = None
        self._surveyed = range(0)  # the generations whose new objects the cycle table has learnt
        self._has_sought_large_ships = False
        self._task: tuple[World, Job[None]] | None = None

    def layer(self, world: World) -> ObjectLayer | None:
        record = self._records.get(world.generation)
        return record.layer if record else None

    def follow(self, trail: Trail, box: Box | None = None) -> Job[None]:
        """Make a layer for each world of the trail. A new job goes on where the last one stopped.

        With a `box`, objects that do not reach into it may be left out.
        """
        trail = tuple(map(unmarked, trail))
        self._keep_only(trail)
        if not trail or not all(can_analyse(world.rule) for world in trail):
            return
        self._look_at(box, trail[0])
        for world in trail[len(self._done) :]:
            if not self._task or not _same(self._task[0], world):
                self._task = world, self._trace(world)
            try:
                # Not `yield from`, which would close the task along with this job.
                for _progress in self._task[1]:
                    yield Progress(len(self._done) / len(trail))
            except Exception:
                self._task = None  # A task that raises cannot be taken up again.
                raise
            self._task = None
            if world is not trail[-1]:
                yield Progress(len(self._done) / len(trail))

    def dating(self, live: LiveObject, start: World) -> Job[None]:
        """Find the beginning of an object that was there already when it was first seen."""
        for generation, record in sorted(self._records.items()):
            if live in record.layer.objects:
                placed = record.placed.chosen(np.array([record.layer.objects.index(live)]))
                birth = yield from _birth_of(placed, generation, unmarked(start))
                if birth is not None:
                    live.since, live.may_be_older = birth, False
                return

    def _keep_only(self, trail: Trail) -> None:
        """Forget the records that are not of this trail."""
        old = self._records
        first = trail[0].generation if trail else 0
        shared = [world for world in trail if world.generation in old]
        if not all(_same(old[world.generation].world, world) for world in shared):  # another run
            shared = []
            self._latest = self._task = self._lookahead = None
        self._records = {world.generation: old[world.generation] for world in shared}
        stop = first
        if shared and first in self._done:
            stop = min(self._done.stop, first + len(trail))
        went_back = first < stop < self._done.stop
        self._done = range(first, stop)
        if went_back:
            for live in self._records[stop - 1].layer.objects:
                live.until = None

    def _look_at(self, box: Box | None, world: World) -> None:
        view, wanted = self._view, box and grown(box, 0, world.rule)
        covered = not view or (wanted is not None and wanted & view == wanted)
        wider = wanted and grown(wanted, _SLACK + max(wanted.size) // 8, world.rule)
        if not covered:
            self._done = range(world.generation, world.generation)
        if not covered or (wider and (not view or view.volume > 4 * wider.volume)):
            self._view = wider
            self._lookahead = self._task = None

    def _trace(self, world: World) -> Job[None]:
        generation, before = world.generation, self._nearest(world)
        cycle_table = yield from self._cycle_table_for(world)
        lookahead = self._lookahead_for(world)
        gap = generation - before.world.generation if before else 0
        expected, carried = Placed.nothing(cycle_table, world.grid), np.zeros(0, np.int64)
        if before and before.placed.cycle_table is cycle_table:
            # What other cells touch for long, as in a maze, is a part of something larger.
            carried = np.flatnonzero(before.touched < SHORTEST_LIFE)
            expected = before.placed.chosen(carried).later(gap)
            if gap not in (0, 1):  # After a jump, the cells may be there by chance.
                sure = yield from lasting(expected, lookahead, generation)
                expected, carried = expected.chosen(sure), carried[sure]

        found = Matching(lookahead, generation, expected)
        if found.loose.any():
            if generation not in self._surveyed:
                yield from self._survey(found)
            yield from glance(found)
            yield from found.admit()
        if not self._has_sought_large_ships and _may_hold_large_ships(world, found):
            yield from learn_large_ships(cycle_table, world)
            yield from found.admit()
            self._has_sought_large_ships = True
        self._record(world, found, before, np.append(carried, -1)[found.sources])

    def _survey(self, found: Matching) -> Job[None]:
        """Learn new cycles, ahead of time, so that an object is known from its first generation.

        No object is so short-lived that it falls between two surveys.
        """
        generation = found.generation
        lead = _SURVEY_INTERVAL - 1 if self._surveyed and generation == self._surveyed.stop else 0
        yield from found.lookahead.reach(generation + lead)
        ahead = Matching(found.lookahead, generation + lead, found.placed.later(lead))
        yield from survey(ahead)
        if not ahead.loose.any():  # One phase of an oscillator may look like known objects.
            after = Matching(found.lookahead, ahead.generation + 1, ahead.placed.later(1))
            if after.loose.any():
                yield from survey(after)
        self._surveyed = range(generation, generation + lead + 1)

    def _record(
        self, world: World, found: Matching, before: _Record | None, sources: Integers
    ) -> None:
        """`sources` has each object's place in the record `before`, or -1 if it is new."""
        generation, placed = world.generation, found.placed
        old = before.layer.objects if before else ()
        objects = tuple(
            old[source]
            if source >= 0
            else LiveObject(*placed.cycle_table.describe(cycle), generation)
            for source, cycle in zip(sources.tolist(), placed.column("cycle").tolist(), strict=True)
        )
        touched = found.touched().astype(np.int64)
        if before:
            touched *= np.append(before.touched, 0)[sources] + 1
            self._date(objects, before, sources, found)
        owned = np.flatnonzero(found.owners >= 0)
        layer = ObjectLayer(found.cells.chosen(owned), found.owners[owned], objects)
        self._latest = _Record(world, layer, placed, touched)
        self._records = self._records | {generation: self._latest}
        self._done = range(self._done.start, generation + 1)

    def _date(
        self,
        objects: tuple[LiveObject, ...],
        before: _Record,
        sources: Integers,
        found: Matching,
    ) -> None:
        last = before.world.generation
        if found.generation - last != 1:
            for live in objects:
                live.until = None
                if found.generation < live.since:
                    live.since, live.may_be_older = found.generation, True
        elif before.placed.cycle_table is found.placed.cycle_table:
            # A ship that flies into sight has not just begun.
            new = np.flatnonzero(sources < 0)
            for index in new[
                _in_view(found.placed.chosen(new).later(-1), found.lookahead)
            ].tolist():
                objects[index].may_be_older = False
        if found.generation > last:
            gone = np.flatnonzero(~np.isin(np.arange(len(before.placed)), sources))
            # A ship that flies out of sight has not ended.
            for index in gone[_in_view(before.placed.chosen(gone), found.lookahead)].tolist():
                before.layer.objects[index].until = last

    def _nearest(self, world: World) -> _Record | None:
        """The record to take objects over from: the one before, unless the trail has jumped."""
        if self._done:
            return self._records[world.generation - 1]
        record = self._records[min(self._records)] if self._records else self._latest
        if not record or (record.world.rule, record.world.grid) != (world.rule, world.grid):
            return None
        return record if abs(world.generation - record.world.generation) <= _LONGEST_JUMP else None

    def _cycle_table_for(self, world: World) -> Job[CycleTable]:
        table = self._cycle_table
        if not table or table.rule != world.rule or table.is_full:
            table = self._cycle_table = yield from CycleTable.starting(world.rule, self._named)
            self._surveyed = range(0)
        return table

    def _lookahead_for(self, world: World) -> Lookahead:
        lookahead = self._lookahead
        if not lookahead or not lookahead.move_to(world.generation):
            if not (lookahead and self._done):
                self._surveyed = range(0)
            lookahead = Lookahead(world, self._view)
        elif not self._done and not lookahead.agrees_with(world):
            self._surveyed = range(0)
            lookahead = Lookahead(world, self._view)
        self._lookahead = lookahead
        return lookahead


def _may_hold_large_ships(world: World, found: Matching) -> bool:
    counts = world.population, int(found.loose.sum())
    is_usual = (world.rule, world.grid) == (LIFE, PLANE)  # other rules may explode meanwhile
    return is_usual and all(count in _LARGE_SHIPS_AMONG for count in counts)


def _in_view(placed: Placed, lookahead: Lookahead) -> NDArray[np.bool_]:
    cells, owners = placed.cells()
    return any_by(owners, lookahead.in_view(cells.xyz), len(placed))


def _same(world: World, other: World) -> bool:
    setting = world.generation, world.rule, world.grid
    return world is other or (
        setting == (other.generation, other.rule, other.grid) and world.same_cells(other)
    )


def _birth_of(placed: Placed, generation: int, start: World) -> Job[int | None]:
    """The generation in which an object, which is `placed` in `generation`, first stood free.

    It has had all its cells ever since. None if the run is too long to be gone through.
    """
    world = start
    birth = None
    allowance = _MOST_DATING_EFFORT
    while left := generation - world.generation:
        cost = world.effort(1)
        if left * cost > allowance:
            return None
        cells, _owners = placed.later(-left).cells()
        if (world.states_at(cells.xyz) != cells.states).any():
            birth = None
        elif birth is None and not is_touched(cells, world):
            birth = world.generation
        world = world.step()
        allowance -= cost
        yield Progress(effort=cost)
    return generation if birth is None else birth
