"""The census: which objects a world holds, and how many of each."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from life3d.analysis.codes import code_of
from life3d.analysis.components import Cycle, Parts, cycle_alone, separate, trails_of
from life3d.analysis.naming import Named, name_by_code, name_by_shape
from life3d.analysis.splitting import objects_in
from life3d.analysis.work import Progress, finish
from life3d.engine import Cells, Integers, World
from life3d.engine.cells import find
from life3d.errors import LimitError
from life3d.i18n import _

UNIDENTIFIED = "zz_unidentified"
MAX_CENSUS_POPULATION = 2_000_000

# How far each round looks ahead, which is also the longest period that it finds. The long look
# keeps a shuttle with its blocks; the short one still knows a glider that is about to crash.
_SPANS = {2: (256, 32, 16, 4), 3: (16, 4)}
_MOST_CELL_GENERATIONS = 30_000_000
_MOST_CELLS_OF_A_WHOLE = 5000


@dataclass(frozen=True)
class CensusRow:
    code: str
    name: str | None
    count: int
    objects: tuple[Cells, ...]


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
    for parts in count.take_objects(count.parts(shortest), shortest):
        count.add(UNIDENTIFIED, None, parts.shape, parts.corners)
    rows = [CensusRow(*kind, len(found), tuple(found)) for kind, found in count.found.items()]
    return sorted(rows, key=lambda row: (-row.count, len(row.code), row.code, row.name or ""))


class _Count:
    """The objects found so far, and the `rest` of the world without them."""

    def __init__(self, world: World, named: Sequence[Named], progress: Progress | None) -> None:
        self.rest, self._named, self._progress = world, named, progress
        self.found: dict[tuple[str, str | None], list[Cells]] = {}
        self._total = 0

    def parts(self, span: int) -> list[Parts]:
        if not self.rest.population:
            return []
        trails = finish(trails_of(self.rest, span), self._pause)
        return finish(separate(self.rest, trails), self._pause)

    def take_objects(self, candidates: list[Parts], longest: int) -> list[Parts]:
        """Count the candidates that repeat or that the catalog knows, and give back the others."""
        rest = self.rest
        later = functools.cache(lambda period: rest.step(period).cells().in_reading_order())
        others, taken = [], [np.zeros((0, 3), np.int64)]
        for shape, corners in ((parts.shape, parts.corners) for parts in candidates):
            known = np.zeros(len(corners), np.bool_)
            if cycle := self._cycle(shape, longest):
                # A dead edge, or a torus too small for it, can spoil what repeats on the plane.
                due = self._placed(shape.moved(cycle.displacement), corners)
                there = find(later(cycle.period).xyz, due.reshape(-1, 3)) >= 0
                known[:] = there.reshape(len(due), -1).all(axis=1)
                self._add_cycle(cycle, corners[known])
            elif name := name_by_shape(shape, rest.rule, self._named):
                known[:] = True
                self.add(UNIDENTIFIED, name, shape, corners)
            taken.append(self._placed(shape, corners[known]).reshape(-1, 3))
            if not known.all():
                others.append(Parts(shape, corners[~known]))
        self.rest = rest.edited(Cells.at(np.concatenate(taken), 0)).at_generation(rest.generation)
        return others

    def add(self, code: str, name: str | None, shape: Cells, corners: Integers) -> None:
        for xyz in self._placed(shape, corners):
            self.found.setdefault((code, name), []).append(Cells(xyz, shape.states))
        self._total += len(corners)

    def _cycle(self, cells: Cells, longest: int) -> Cycle | None:
        task = cycle_alone(cells, self.rest.rule, self.rest.generation, longest)
        return finish(task, self._pause)

    def _add_cycle(self, cycle: Cycle, corners: Integers) -> None:
        rule = self.rest.rule
        for piece in objects_in(cycle, rule, self.rest.generation, self._pause):
            own = cycle if len(piece) == len(cycle.phases[0]) else self._cycle(piece, cycle.period)
            assert own
            code = code_of(own, rule)
            self.add(code, name_by_code(code, own, rule, self._named), piece, corners)

    def _placed(self, shape: Cells, corners: Integers) -> Integers:
        return self.rest.grid.locate(corners[:, None] + shape.xyz)

    def _pause(self) -> None:
        if self._progress:
            self._progress(self._total)
