"""Keeps the cycles that are known under one rule in flat tables, and objects as rows of them."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.census.naming import Named, name_by_code
from life3d.analysis.codes import code_of, shape_hash, symmetries
from life3d.analysis.components import Cycle, connect, cycle_alone, is_touched, separate
from life3d.analysis.shapes import Shapes, spans
from life3d.engine import PLANE, Cell, Cells, Grid, Integers, Rule, as_cell, make_world
from life3d.engine.stepping.numpy_step import step_cells
from life3d.jobs import Job, Progress, finish

ObjectKind = Literal["still", "oscillator", "spaceship", "gun"]

# A row for each phase of each cycle. A phase is looked up by its largest island, its anchor.
_PHASE = np.dtype(
    [
        ("cycle", np.int64),
        ("age", np.int64),  # the phase's place in its cycle
        ("period", np.int64),
        ("displacement", np.int64, 3),
        ("rank", np.int64),  # the cycle's greatest population
        ("start", np.int64),  # of the phase's cells in the cycle table's list
        ("size", np.int64),
        ("contacts", np.int64),  # the size of each cell's island, summed
        ("anchor", np.int64),  # the key of the island's shape
        ("corner", np.int64, 3),  # of the island
    ]
)
_MOST_CELLS = 1_000_000
_MOST_STOCKED = 8  # rules
_MOST_TRIED = 100_000


class Description(NamedTuple):
    """What the objects of one cycle have in common."""

    kind: ObjectKind
    period: int
    displacement: Cell
    code: str
    name: str | None


class CycleTable:
    """The known cycles: first the named ones that are hard to find in a crowd, then those met."""

    def __init__(self, rule: Rule, named: Sequence[Named]) -> None:
        self.rule, self._named = rule, named
        self.phases, self.cells = np.zeros(0, _PHASE), Cells.at([])
        self._cycles: list[tuple[Cycle, Cell, Named | None]] = []  # each with its way of travel
        self._described: dict[int, Description] = {}
        self._known: set[int] = set()
        self._tried: set[tuple[int, int]] = set()
        self._by_anchor = self._anchors = np.zeros(0, np.int64)

    @staticmethod
    def starting(rule: Rule, named: Sequence[Named]) -> Job["CycleTable"]:
        key = rule, tuple(named)
        if (stocked := _stocked.get(key)) is None:
            stocked = yield from _stocking(*key)
            if len(_stocked) >= _MOST_STOCKED:
                _stocked.clear()
            _stocked[key] = stocked
        cycle_table = copy.copy(stocked)
        cycle_table._cycles, cycle_table._known = list(stocked._cycles), set(stocked._known)
        cycle_table._described, cycle_table._tried = {}, set()
        return cycle_table

    @property
    def is_full(self) -> bool:
        return len(self.cells) > _MOST_CELLS

    def keys(self, shapes: Shapes, generation: int | Integers) -> Integers:
        """A number for each shape. Under a rule that blinks, it has two by turns."""
        return shapes.hashes + generation % 2 if self.rule.blinks else shapes.hashes

    def knows(self, cells: Cells, generation: int) -> bool:
        return int(self.keys(Shapes.listed([cells]), generation)[0]) in self._known

    def is_new(self, key: int, longest: int) -> bool:
        """Whether a shape is neither known nor yet tried for a period up to `longest`."""
        return key not in self._known and (key, longest) not in self._tried

    def mark_tried(self, keys: Sequence[int], longest: int) -> None:
        if len(self._tried) > _MOST_TRIED:
            self._tried.clear()
        self._tried.update((key, longest) for key in keys)

    def add(self, cycle: Cycle, generation: int) -> None:
        """Learn a cycle whose first phase is at `generation`."""
        self._add_turned(cycle, generation, None, [np.identity(3, np.int64)])

    def add_every_way(self, cycle: Cycle, generation: int, gun: Named | None = None) -> None:
        """Learn a cycle in each of its orientations."""
        self._add_turned(cycle, generation, gun, list(symmetries(self.rule)))

    def _add_turned(
        self, cycle: Cycle, generation: int, gun: Named | None, ways: list[Integers]
    ) -> None:
        """Turning a cycle leaves its islands whole, so they are found only once."""
        phases, ages = Shapes.listed(cycle.phases), np.arange(cycle.period)
        age_of_cell, turns = ages.repeat(phases.sizes), ages + generation % 2
        apart, _pitch = phases.stacked(ages, self.rule.dimensions - 1, 1)
        labels = finish(connect(apart.xyz, self.rule.offsets, PLANE))
        places, states = phases.cells.xyz + phases.corners[age_of_cell], phases.cells.states
        first = Cells(places, states).chosen(age_of_cell == 0)
        for way in ways:
            if len(ways) > 1 and self.knows(Cells(first.xyz @ way, first.states), generation):
                continue
            cells, displacement = Cells(places @ way, states), as_cell(cycle.displacement @ way)
            islands = Shapes.of(cells, labels)
            age_of = np.empty(len(islands), np.intp)
            age_of[islands.groups] = age_of_cell
            largest = np.lexsort((islands.sizes, age_of))[np.bincount(age_of).cumsum() - 1]

            rows = np.zeros(cycle.period, _PHASE)
            rows["cycle"], rows["age"], rows["period"] = len(self._cycles), ages, cycle.period
            rows["displacement"], rows["rank"] = displacement, phases.sizes.max()
            rows["start"], rows["size"] = len(self.cells) + phases.starts, phases.sizes
            rows["contacts"] = np.bincount(age_of, islands.sizes**2)
            rows["anchor"] = self.keys(islands, turns[age_of])[largest]
            rows["corner"] = islands.corners[largest]

            self._cycles.append((cycle, displacement, gun))
            self._known.update(self.keys(Shapes.of(cells, age_of_cell), turns).tolist())
            self.cells = Cells.joined([self.cells, cells])
            self.phases = np.concatenate([self.phases, rows])
        self._by_anchor = np.argsort(self.phases["anchor"], kind="stable")
        self._anchors = self.phases["anchor"][self._by_anchor]

    def suggested_by(self, islands: Shapes, generation: int, grid: Grid) -> "Placed":
        """Every phase that has one of `islands` as its anchor, in the place that this implies."""
        placed = self._anchored_on(islands, generation, grid)
        if grid.is_classic:
            return placed
        # The anchor of an object that lies across a twist may be on the mirrored side.
        labels = np.arange(len(islands)).repeat(islands.sizes)
        for xyz in grid.images(islands.cells.xyz + islands.corners[labels]):
            mirrored = Shapes.of(Cells(xyz, islands.cells.states), labels)
            more = self._anchored_on(mirrored, generation, grid)
            has_several_islands = more.column("contacts") < more.column("size") ** 2
            placed += more.chosen(has_several_islands)
        return placed

    def _anchored_on(self, islands: Shapes, generation: int, grid: Grid) -> "Placed":
        keys = self.keys(islands, generation)
        first = np.searchsorted(self._anchors, keys)
        rows, island = spans(first, np.searchsorted(self._anchors, keys, "right") - first)
        phases = self._by_anchor[rows]
        return Placed(self, grid, phases, islands.corners[island] - self.phases["corner"][phases])

    def describe(self, number: int) -> Description:
        if number not in self._described:
            self._described[number] = self._description(*self._cycles[number])
        return self._described[number]

    def _description(self, cycle: Cycle, displacement: Cell, gun: Named | None) -> Description:
        if gun:
            code = f"zz_g{cycle.period}_{shape_hash([gun.cells], self.rule)}"
            return Description("gun", cycle.period, displacement, code, gun.id)
        code = code_of(cycle, self.rule)
        name = name_by_code(code, cycle, self.rule, self._named)
        if cycle.is_still:
            return Description("still", 1, displacement, code, name)
        kind: ObjectKind = "spaceship" if any(displacement) else "oscillator"
        return Description(kind, cycle.period, displacement, code, name)


@dataclass(frozen=True, eq=False)
class Placed:
    """Objects in one generation: each a row of the cycle table's phases, moved to an origin."""

    cycle_table: CycleTable
    grid: Grid
    phases: Integers
    origins: Integers

    @classmethod
    def nothing(cls, cycle_table: CycleTable, grid: Grid) -> "Placed":
        return cls(cycle_table, grid, np.zeros(0, np.int64), np.zeros((0, 3), np.int64))

    def __len__(self) -> int:
        return len(self.phases)

    def __add__(self, other: "Placed") -> "Placed":
        phases = np.concatenate([self.phases, other.phases])
        return replace(self, phases=phases, origins=np.concatenate([self.origins, other.origins]))

    def column(self, name: str) -> Integers:
        return self.cycle_table.phases[name][self.phases]

    def chosen(self, which: NDArray[np.bool_] | Integers) -> "Placed":
        return replace(self, phases=self.phases[which], origins=self.origins[which])

    def later(self, generations: int) -> "Placed":
        """Where their cycles take them. `generations` may be negative."""
        ages = self.column("age")
        laps, age = np.divmod(ages + generations, self.column("period"))
        origins = np.add(self.origins, laps[:, None] * self.column("displacement"))
        return replace(self, phases=self.phases - ages + age, origins=origins)

    def cells(self) -> tuple[Cells, Integers]:
        """All their cells, and whose each one is."""
        rows, owners = spans(self.column("start"), self.column("size"))
        known = self.cycle_table.cells
        xyz = known.xyz.take(rows, axis=0) + self.origins.take(owners, axis=0)
        return Cells(self.grid.locate(xyz), known.states[rows]), owners


_stocked: dict[tuple[Rule, tuple[Named, ...]], CycleTable] = {}


def _stocking(rule: Rule, named: tuple[Named, ...]) -> Job[CycleTable]:
    cycle_table = CycleTable(rule, named)
    for entry in named:
        if entry.rule != rule or not entry.period or entry.period <= 2:
            continue
        yield Progress()
        if entry.is_gun:
            cycle_table.add_every_way(_gun_cycle(entry.cells, rule, entry.period), 0, entry)
        elif cycle := _cycle_of(entry.cells, rule, entry.period):
            cycle_table.add_every_way(cycle, 0)
    return cycle_table


def _cycle_of(cells: Cells, rule: Rule, period: int) -> Cycle | None:
    """With the period known, this takes a third of the steps that a search for it would."""
    phases = [cells.in_reading_order()]
    for generation in range(period):
        phases.append(step_cells(phases[-1], rule, generation))
    again = phases.pop()
    displacement = as_cell(again.xyz[0] - phases[0].xyz[0])
    return Cycle(tuple(phases), displacement) if again.same_as(cells.moved(displacement)) else None


def _gun_cycle(cells: Cells, rule: Rule, period: int) -> Cycle:
    """What is left of a gun in each generation, without the ships that have come free of it."""
    worlds = [make_world(cells, rule, PLANE)]
    while len(worlds) <= period:
        worlds.append(worlds[-1].step())
    fired = worlds.pop().edited(Cells.at(cells.xyz, 0))
    for parts in finish(separate(fired, fired)):
        ship = finish(cycle_alone(parts.shape, rule, period, period))
        assert ship
        for corner in parts.corners:
            # Follow the ship back to the generation in which it came free.
            for generation in reversed(range(period)):
                laps, phase = divmod(generation - period, ship.period)
                then = ship.phases[phase].moved(corner + np.multiply(laps, ship.displacement))
                world = worlds[generation]
                if (world.states_at(then.xyz) != then.states).any() or is_touched(then, world):
                    break
                worlds[generation] = world.edited(Cells.at(then.xyz, 0))
    return Cycle(tuple(world.cells() for world in worlds), (0, 0, 0))
