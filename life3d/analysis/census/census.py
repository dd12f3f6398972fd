"""Takes a census: which objects a world holds, and how many of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.census.large import gun_in, large_ships
from life3d.analysis.census.naming import Named, name_by_code, name_by_shape
from life3d.analysis.census.splitting import PlainGroup, objects_in, parted_later, plain_groups
from life3d.analysis.codes import code_of
from life3d.analysis.components import (
    Cycle,
    Parts,
    cycle_alone,
    is_cut,
    islands_of,
    separate,
    trails_of,
)
from life3d.analysis.motion import Motion, later
from life3d.analysis.needs import analysable
from life3d.engine import PLANE, Cells, Integers, World, as_cell, unmarked
from life3d.engine.cells import distinct
from life3d.engine.stepping.numpy_step import step_cells
from life3d.errors import LimitError
from life3d.i18n import _
from life3d.jobs import Job, Progress, relabelled

UNIDENTIFIED = "zz_unidentified"
MAX_CENSUS_POPULATION = 2_000_000

# How far each round looks ahead, which is also the longest period that it finds. The long look
# keeps a shuttle with its blocks; the short one still knows a glider that is about to crash.
_SPANS = {2: (256, 32, 16, 4), 3: (16, 4)}
_MOST_CELL_GENERATIONS = 30_000_000
_MOST_CELLS_OF_A_WHOLE = 5000
_MOST_CELLS_IF_PLAIN = 200
_MOST_CELLS_IF_LARGE = 20_000
_MOST_GUNS_TRIED = 40


class _Sort(NamedTuple):
    code: str
    name: str | None
    shape: Cells
    motion: Motion | None = None


@dataclass(frozen=True)
class CensusRow:
    """All the objects of one sort."""

    code: str
    name: str | None
    count: int
    objects: tuple[Cells, ...]
    motions: tuple[Motion | None, ...]  # of each object; None if it does not repeat alone
    example: Cells  # the first object, whole even if it lies across a joined edge


def take_census(world: World, named: Sequence[Named]) -> Job[list[CensusRow]]:
    """Put every cell of `world` in exactly one object, and list the commonest kind first.

    The job tells how many objects it has found.
    """
    world = unmarked(world)
    if world.population > MAX_CENSUS_POPULATION:
        message = _("A census can count up to {limit:,} cells.")
        raise LimitError(message.format(limit=MAX_CENSUS_POPULATION))
    count = _Count(world, named)
    yield from relabelled(count.take_all(), lambda _progress: Progress(reached=count.total))
    rows = map(_row, count.found.values())
    return sorted(rows, key=lambda row: (-row.count, len(row.code), row.code, row.name or ""))


def _row(found: list[tuple[_Sort, Cells]]) -> CensusRow:
    sorts, objects = zip(*found, strict=True)
    code, name, example, _motion = sorts[0]
    return CensusRow(code, name, len(found), objects, tuple(s.motion for s in sorts), example)


class _Count:
    """The objects found so far, and the `rest` of the world without them."""

    def __init__(self, world: World, named: Sequence[Named]) -> None:
        self.rest = world
        self.found: dict[tuple[str, str | None], list[tuple[_Sort, Cells]]] = {}
        self.total = 0
        self._rule = analysable(world.rule)
        self._generation, self._named = world.generation, named
        self._early = world, world.step(), world.step(2)  # all that most objects need
        self._sorts: dict[bytes, list[_Sort]] = {}  # by shape
        self._ahead: World | None = None
        self._horizon = 0  # generations for which what stays in place must be seen to last

    def take_all(self) -> Job[None]:
        *longer, shortest = _SPANS[self._rule.dimensions]
        for span in longer:
            if self.rest.population * span <= _MOST_CELL_GENERATIONS:
                groups = yield from self._parts(span)
                if span == longer[0] and (yield from self._take_large(groups, span)):
                    groups = yield from self._parts(span)
                yield from self._take_objects(groups, span)
            self._horizon = longer[0]  # the shorter looks cannot see what is about to be hit
            if span == longer[0] and 0 < self.rest.population <= _MOST_CELLS_OF_A_WHOLE:
                # What is left may repeat only as a whole, like a ship that sheds sparks.
                whole = Parts(self.rest.cells(), np.zeros((1, 3), np.int64))
                yield from self._take_objects([whole], 4 * span)
        others = yield from self._take_objects((yield from self._parts(shortest)), shortest)
        is_small = 0 < self.rest.population <= _MOST_CELLS_OF_A_WHOLE
        if is_small and (yield from self._take_islands(longer[0])):
            others = yield from self._parts(shortest)
        for parts in others:
            self._add(_Sort(UNIDENTIFIED, None, parts.shape), parts.corners)

    def _parts(self, span: int) -> Job[list[Parts]]:
        if not self.rest.population:
            return []
        if self.rest.population <= _MOST_CELLS_IF_PLAIN:
            parts = yield from separate(self.rest, self.rest)
            if len(parts) == len(parts[0].corners) == 1:  # trails could only join them more
                return parts
        trails = yield from trails_of(self.rest, span)
        return (yield from separate(self.rest, trails))

    def _take_objects(self, candidates: list[Parts], longest: int) -> Job[list[Parts]]:
        """Count the candidates that repeat or that the catalog knows, and give back the others."""
        plain = self._plain(candidates)
        others = []
        taken = [np.zeros((0, 3), np.int64)]
        for index, parts in enumerate(candidates):
            shape, corners = parts.shape, parts.corners
            known = np.zeros(len(corners), np.bool_)
            if is_cut(parts, self._rule, self.rest.grid):
                others.append(parts)
                continue
            if group := plain.get(index):
                known[:] = True
                if self._horizon or not self._has_room_for(shape):
                    plain_cycle = self._plain_cycle(shape, group.period)
                    known = yield from self._following(plain_cycle, corners)
                yield from self._add_objects(group.islands, longest, corners[known])
            elif cycle := (yield from cycle_alone(shape, self._rule, self._generation, longest)):
                known = yield from self._following(cycle, corners)
                objects = yield from objects_in(cycle, self._rule, self._generation)
                yield from self._add_objects(objects, longest, corners[known])
            elif name := name_by_shape(shape, self._rule, self._named):
                known[:] = True
                self._add(_Sort(UNIDENTIFIED, name, shape), corners)
            taken.append(self._placed(shape, corners[known]).reshape(-1, 3))
            if not known.all():
                others.append(Parts(shape, corners[~known]))
        self._remove(taken)
        return others

    def _take_large(self, groups: list[Parts], span: int) -> Job[bool]:
        """Count the guns and the large ships, if some group does not repeat; tell if any.

        They come first, or the gliders and blocks within them would be counted on their own.
        """
        rule, generation, before = self._rule, self._generation, self.total
        if rule.dimensions == 3 or self.rest.population > _MOST_CELLS_IF_LARGE:
            return False
        plain, restless = self._plain(groups), []
        for index, parts in enumerate(groups):
            if index not in plain and not (
                yield from cycle_alone(parts.shape, rule, generation, span)
            ):
                restless.append(parts)
        for parts in restless[:_MOST_GUNS_TRIED]:
            if gun := (yield from gun_in(parts.shape, rule, generation, self._named)):
                motion = Motion(gun.period, (0, 0, 0))
                self._add(_Sort(gun.code, gun.name, gun.cells, motion), parts.corners)
                self._remove(list(self._placed(gun.cells, parts.corners)))
        is_worthwhile = restless and self.rest.grid == PLANE and self.rest.population
        for ship in (yield from large_ships(self.rest, span)) if is_worthwhile else ():
            objects = yield from objects_in(ship, rule, generation)
            yield from self._add_objects(objects, span, np.zeros((1, 3), np.int64))
            self._remove([ship.phases[0].xyz])
        return self.total > before

    def _take_islands(self, span: int) -> Job[bool]:
        """Count the islands that keep their cycle, untouched, for `span` generations; tell if any.

        Their group may not repeat on the plane, if it goes round a torus or leans on a dead edge.
        """
        taken: list[Integers] = []
        for parts in (yield from islands_of(self.rest)):
            cycle = yield from cycle_alone(parts.shape, self._rule, self._generation, span)
            if cycle:
                alone = Cycle(tuple(map(self._with_empty_rim, cycle.phases)), cycle.displacement)
                following = yield from self._following(alone, parts.corners, span)
                corners = parts.corners[following]
                yield from self._add_objects([parts.shape], span, corners)
                taken.extend(self._placed(parts.shape, corners))
        if taken:
            self._remove(taken)
        return bool(taken)

    def _add(self, sort: _Sort, corners: Integers) -> None:
        sorts = [sort] * len(corners)
        if sort.motion and any(sort.motion.displacement):
            # A ship that was found past a twisted seam flies the mirrored way.
            ways = np.tile(sort.motion.displacement, (len(corners), 1))
            ways = self.rest.grid.turned(ways, corners + sort.shape.xyz[0])
            sorts = [sort._replace(motion=Motion(sort.motion.period, as_cell(way))) for way in ways]
        for own, xyz in zip(sorts, self._placed(sort.shape, corners), strict=True):
            found = own, Cells(xyz, sort.shape.states)
            self.found.setdefault((sort.code, sort.name), []).append(found)
        self.total += len(corners)

    def _plain(self, candidates: list[Parts]) -> dict[int, PlainGroup]:
        """Find the plain groups in one batch. Large ones come first, and are left to the jobs."""
        small = [parts.shape for parts in candidates if len(parts.shape) <= _MOST_CELLS_IF_PLAIN]
        if not small or self._rule.dimensions == 3:
            return {}
        plain = plain_groups(small, self._rule, self._generation)
        return {index + len(candidates) - len(small): group for index, group in plain.items()}

    def _has_room_for(self, shape: Cells) -> bool:
        """Whether it lives on this grid as on the plane, wherever it lies."""
        grid = self.rest.grid
        return grid == PLANE or (grid.wraps and int(shape.xyz.max()) + 8 < min(grid.sides))

    def _plain_cycle(self, shape: Cells, period: int) -> Cycle:
        others = [step_cells(shape, self._rule, self._generation)] if period == 2 else []
        return Cycle((shape, *others), (0, 0, 0))

    def _with_empty_rim(self, cells: Cells) -> Cells:
        around = (cells.xyz[:, None] + self._rule.offsets).reshape(-1, 3)
        grid, places = self.rest.grid, np.concatenate([cells.xyz, around])
        # On a narrow torus or tube, the rim on one side may be the cells of the other.
        places, which = distinct(grid.locate(places) if grid.slides((1, 1, 1)) else places)
        states = np.zeros(len(places), np.uint8)
        states[which[: len(cells)]] = cells.states
        return Cells(places, states)

    def _following(self, cycle: Cycle, corners: Integers, span: int = 0) -> Job[NDArray[np.bool_]]:
        """At which corners the world follows a cycle, once round or for `span` generations.

        A dead edge, or a torus too small for it, can spoil any phase of what repeats on the plane.
        """
        world, following = self._early[0], np.ones(len(corners), np.bool_)
        if self._horizon and not (span or any(cycle.displacement)):
            due = self._with_empty_rim(cycle.at(self._horizon))
            states = (yield from self._future()).states_at(
                self._placed(due, corners).reshape(-1, 3)
            )
            following = (states.reshape(len(corners), -1) == due.states).all(axis=1)
        if world.grid == PLANE and not span:
            return following
        for age in range(1, max(cycle.period, span) + 1):
            due = cycle.at(age)
            world = self._early[age] if age < len(self._early) else world.step()
            states = world.states_at(self._placed(due, corners).reshape(-1, 3))
            following &= (states.reshape(len(corners), -1) == due.states).all(axis=1)
            if not following.any():
                break
            yield Progress()
        return following

    def _future(self) -> Job[World]:
        self._ahead = self._ahead or (yield from later(self._early[0], self._horizon))
        return self._ahead

    def _add_objects(self, objects: list[Cells], longest: int, corners: Integers) -> Job[None]:
        if not len(corners):
            return
        for cells in objects:
            for sort in (yield from self._sorts_of(cells.moved(-cells.xyz[0]), longest)):
                self._add(sort, corners + cells.xyz[0])
        yield Progress()

    def _sorts_of(self, cells: Cells, longest: int) -> Job[list[_Sort]]:
        """The one object that `cells` are, or the several that they are in another phase."""
        shape = cells.xyz.tobytes() + cells.states.tobytes()
        if shape in self._sorts:
            return self._sorts[shape]
        cycle = yield from cycle_alone(cells, self._rule, self._generation, longest)
        assert cycle
        sorts = []
        for part in (yield from parted_later(cycle, self._rule, self._generation)):
            sorts += yield from self._sorts_of(part, longest)
        if not sorts:
            code = code_of(cycle, self._rule)
            name = name_by_code(code, cycle, self._rule, self._named)
            motion = Motion(1 if cycle.is_still else cycle.period, cycle.displacement)
            sorts = [_Sort(code, name, cells, motion)]
        self._sorts[shape] = sorts
        return sorts

    def _remove(self, places: list[Integers]) -> None:
        rest = self.rest
        self.rest = rest.edited(Cells.at(np.concatenate(places), 0)).at_generation(rest.generation)

    def _placed(self, shape: Cells, corners: Integers) -> Integers:
        return self.rest.grid.locate(corners[:, None] + shape.xyz)
