"""The census: which objects a world holds, and how many of each."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.census.codes import code_of
from life3d.analysis.census.naming import Named, name_by_code, name_by_shape
from life3d.analysis.census.splitting import PlainGroup, objects_in, parted_later, plain_groups
from life3d.analysis.components import (
    Cycle,
    Parts,
    cycle_alone,
    is_cut,
    islands_of,
    separate,
    trails_of,
)
from life3d.analysis.motion import Motion
from life3d.analysis.progress import Progress, finish
from life3d.engine import PLANE, Cells, Integers, World, as_cell
from life3d.engine.cells import distinct
from life3d.engine.stepping.numpy_step import step_cells
from life3d.errors import LimitError
from life3d.i18n import _

UNIDENTIFIED = "zz_unidentified"
MAX_CENSUS_POPULATION = 2_000_000

# How far each round looks ahead, which is also the longest period that it finds. The long look
# keeps a shuttle with its blocks; the short one still knows a glider that is about to crash.
_SPANS = {2: (256, 32, 16, 4), 3: (16, 4)}
_MOST_CELL_GENERATIONS = 30_000_000
_MOST_CELLS_OF_A_WHOLE = 5000
_MOST_CELLS_IF_PLAIN = 200


class _Sort(NamedTuple):
    code: str
    name: str | None
    shape: Cells
    motion: Motion | None = None


@dataclass(frozen=True)
class CensusRow:
    code: str
    name: str | None
    count: int
    objects: tuple[Cells, ...]
    motions: tuple[Motion | None, ...]  # of each object; None if it does not repeat alone
    example: Cells  # the first object, in one piece even if it lies across a joined edge


def take_census(
    world: World, named: Sequence[Named], progress: Progress | None = None
) -> list[CensusRow]:
    """Every cell of `world` in exactly one object, the commonest kind first.

    `progress` is told often how many objects have been found, and may raise to cancel.
    """
    if world.population > MAX_CENSUS_POPULATION:
        message = _("A census can count up to {limit:,} cells.")
        raise LimitError(message.format(limit=MAX_CENSUS_POPULATION))
    count = _Count(world, named, progress)
    *longer, shortest = _SPANS[world.rule.dimensions]
    for span in longer:
        if count.rest.population * span <= _MOST_CELL_GENERATIONS:
            count.take_objects(count.parts(span), span)
        if span == longer[0] and 0 < count.rest.population <= _MOST_CELLS_OF_A_WHOLE:
            # What is left may repeat only as a whole, like a ship that sheds sparks.
            whole = Parts(count.rest.cells(), np.zeros((1, 3), np.int64))
            count.take_objects([whole], 4 * span)
    others = count.take_objects(count.parts(shortest), shortest)
    if 0 < count.rest.population <= _MOST_CELLS_OF_A_WHOLE and count.take_islands(longer[0]):
        others = count.parts(shortest)
    for parts in others:
        count.add(_Sort(UNIDENTIFIED, None, parts.shape), parts.corners)
    rows = map(_row, count.found.values())
    return sorted(rows, key=lambda row: (-row.count, len(row.code), row.code, row.name or ""))


def _row(found: list[tuple[_Sort, Cells]]) -> CensusRow:
    sorts, objects = zip(*found, strict=True)
    code, name, example, _motion = sorts[0]
    return CensusRow(code, name, len(found), objects, tuple(s.motion for s in sorts), example)


class _Count:
    """The objects found so far, and the `rest` of the world without them."""

    def __init__(self, world: World, named: Sequence[Named], progress: Progress | None) -> None:
        self.rest, self._named, self._progress = world, named, progress
        self._early = world, world.step(), world.step(2)  # all that most objects need
        self.found: dict[tuple[str, str | None], list[tuple[_Sort, Cells]]] = {}
        self._sorts: dict[bytes, list[_Sort]] = {}  # by shape
        self._total = 0

    def parts(self, span: int) -> list[Parts]:
        if not self.rest.population:
            return []
        if self.rest.population <= _MOST_CELLS_IF_PLAIN:
            parts = finish(separate(self.rest, self.rest))
            if len(parts) == len(parts[0].corners) == 1:  # trails could only join them more
                return parts
        trails = finish(trails_of(self.rest, span), self._pause)
        return finish(separate(self.rest, trails), self._pause)

    def take_objects(self, candidates: list[Parts], longest: int) -> list[Parts]:
        """Count the candidates that repeat or that the catalog knows, and give back the others."""
        rest = self.rest
        plain = self._plain(candidates)
        others, taken = [], [np.zeros((0, 3), np.int64)]
        for index, parts in enumerate(candidates):
            shape, corners = parts.shape, parts.corners
            known = np.zeros(len(corners), np.bool_)
            if is_cut(parts, rest.rule, rest.grid):
                others.append(parts)
                continue
            if group := plain.get(index):
                known = self._following(self._plain_cycle(shape, group.period), corners)
                self._add_objects(group.islands, longest, corners[known])
            elif cycle := self._cycle(shape, longest):
                known = self._following(cycle, corners)
                pieces = objects_in(cycle, rest.rule, rest.generation, self._pause)
                self._add_objects(pieces, longest, corners[known])
            elif name := name_by_shape(shape, rest.rule, self._named):
                known[:] = True
                self.add(_Sort(UNIDENTIFIED, name, shape), corners)
            taken.append(self._placed(shape, corners[known]).reshape(-1, 3))
            if not known.all():
                others.append(Parts(shape, corners[~known]))
        self._remove(taken)
        return others

    def take_islands(self, span: int) -> bool:
        """Count the islands that keep their cycle, untouched, for `span` generations; tell if any.

        Their group may not repeat on the plane, if it goes round a torus or leans on a dead edge.
        """
        taken: list[Integers] = []
        for parts in finish(islands_of(self.rest), self._pause):
            if cycle := self._cycle(parts.shape, span):
                alone = Cycle(tuple(map(self._with_empty_rim, cycle.phases)), cycle.displacement)
                corners = parts.corners[self._following(alone, parts.corners, span)]
                self._add_objects([parts.shape], span, corners)
                taken.extend(self._placed(parts.shape, corners))
        if taken:
            self._remove(taken)
        return bool(taken)

    def add(self, sort: _Sort, corners: Integers) -> None:
        sorts = [sort] * len(corners)
        if sort.motion and any(sort.motion.displacement):
            # A ship that was found past a twisted seam flies the mirrored way.
            ways = np.tile(sort.motion.displacement, (len(corners), 1))
            ways = self.rest.grid.turned(ways, corners + sort.shape.xyz[0])
            sorts = [sort._replace(motion=Motion(sort.motion.period, as_cell(way))) for way in ways]
        for own, xyz in zip(sorts, self._placed(sort.shape, corners), strict=True):
            found = own, Cells(xyz, sort.shape.states)
            self.found.setdefault((sort.code, sort.name), []).append(found)
        self._total += len(corners)

    def _cycle(self, cells: Cells, longest: int) -> Cycle | None:
        task = cycle_alone(cells, self.rest.rule, self.rest.generation, longest)
        return finish(task, self._pause)

    def _plain(self, candidates: list[Parts]) -> dict[int, PlainGroup]:
        """The largest come first, and those are left to the way that can be cancelled."""
        small = [parts.shape for parts in candidates if len(parts.shape) <= _MOST_CELLS_IF_PLAIN]
        if not small or self.rest.rule.dimensions == 3:
            return {}
        plain = plain_groups(small, self.rest.rule, self.rest.generation)
        return {index + len(candidates) - len(small): group for index, group in plain.items()}

    def _plain_cycle(self, shape: Cells, period: int) -> Cycle:
        others = [step_cells(shape, self.rest.rule, self.rest.generation)] if period == 2 else []
        return Cycle((shape, *others), (0, 0, 0))

    def _with_empty_rim(self, cells: Cells) -> Cells:
        around = (cells.xyz[:, None] + self.rest.rule.offsets).reshape(-1, 3)
        grid, places = self.rest.grid, np.concatenate([cells.xyz, around])
        # On a narrow torus or tube, the rim on one side may be the cells of the other.
        places, which = distinct(grid.locate(places) if grid.slides((1, 1, 1)) else places)
        states = np.zeros(len(places), np.uint8)
        states[which[: len(cells)]] = cells.states
        return Cells(places, states)

    def _following(self, cycle: Cycle, corners: Integers, span: int = 0) -> NDArray[np.bool_]:
        """At which corners the world follows a cycle, once round or for `span` generations.

        A dead edge, or a torus too small for it, can spoil any phase of what repeats on the plane.
        """
        world, following = self._early[0], np.ones(len(corners), np.bool_)
        if world.grid == PLANE and not span:
            return following
        for age in range(1, max(cycle.period, span) + 1):
            laps, phase = divmod(age, cycle.period)
            due = cycle.phases[phase].moved(np.multiply(laps, cycle.displacement))
            world = self._early[age] if age < len(self._early) else world.step()
            states = world.states_at(self._placed(due, corners).reshape(-1, 3))
            following &= (states.reshape(len(corners), -1) == due.states).all(axis=1)
            if not following.any():
                break
            self._pause()
        return following

    def _add_objects(self, objects: list[Cells], longest: int, corners: Integers) -> None:
        for cells in objects if len(corners) else ():
            for sort in self._sorted(cells.moved(-cells.xyz[0]), longest):
                self.add(sort, corners + cells.xyz[0])
        self._pause()

    def _sorted(self, cells: Cells, longest: int) -> list[_Sort]:
        """The one object that `cells` are, or the several that they are in another phase."""
        rule, shape = self.rest.rule, cells.xyz.tobytes() + cells.states.tobytes()
        if shape not in self._sorts:
            cycle = self._cycle(cells, longest)
            assert cycle
            if pieces := parted_later(cycle, rule, self.rest.generation, self._pause):
                self._sorts[shape] = [s for piece in pieces for s in self._sorted(piece, longest)]
            else:
                code = code_of(cycle, rule)
                name = name_by_code(code, cycle, rule, self._named)
                motion = Motion(1 if cycle.is_still else cycle.period, cycle.displacement)
                self._sorts[shape] = [_Sort(code, name, cells, motion)]
        return self._sorts[shape]

    def _remove(self, places: list[Integers]) -> None:
        rest = self.rest
        self.rest = rest.edited(Cells.at(np.concatenate(places), 0)).at_generation(rest.generation)

    def _placed(self, shape: Cells, corners: Integers) -> Integers:
        return self.rest.grid.locate(corners[:, None] + shape.xyz)

    def _pause(self) -> None:
        if self._progress:
            self._progress(self._total)
