"""Takes a world apart into groups of cells that keep clear of each other, and runs each alone."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from life3d.analysis.needs import can_analyse
from life3d.analysis.shapes import Shapes
from life3d.engine import (
    MAX_VOLUME_SIDE,
    PLANE,
    Box,
    Cell,
    Cells,
    Grid,
    Integers,
    Rule,
    World,
    as_cell,
    exactly,
)
from life3d.engine.cells import distinct, find, minus
from life3d.engine.worlds.create import unchecked_world
from life3d.jobs import Job, Progress, finish

_EFFORT_A_CELL = 100
_WIDEST = 2**24


@dataclass(frozen=True)
class Parts:
    """The parts that have one shape: `shape` moved to each of `corners`."""

    shape: Cells
    corners: Integers


@dataclass(frozen=True)
class Cycle:
    """One period of something that comes back, moved by `displacement`."""

    phases: tuple[Cells, ...]
    displacement: Cell

    @property
    def period(self) -> int:
        return len(self.phases)

    def at(self, age: int) -> Cells:
        """Its cells so many generations on, or back."""
        laps, phase = divmod(age, self.period)
        return self.phases[phase].moved(np.multiply(laps, self.displacement))

    @property
    def is_still(self) -> bool:
        """Under a rule that blinks, even a still life has two phases."""
        first, *others = self.phases
        return not any(self.displacement) and all(phase.same_as(first) for phase in others)


def trails_of(world: World, span: int) -> Job[World]:
    """Every place that has a cell now or in the next `span` generations."""
    trails, recent = world, [world]
    for left in reversed(range(span)):
        recent.append(recent[-1].step())
        if len(recent) > 8 or not left:
            trails, recent = trails.overlaid(recent), recent[-1:]
        yield Progress(effort=2 * world.effort(1))
    return trails


def separate(world: World, trails: World) -> Job[list[Parts]]:
    """The parts of `world` whose trails keep clear of each other, the largest first."""
    cells = world.cells()
    labels = yield from group_by_trails(cells, trails.cells(), world.rule, world.grid)
    return (yield from _by_shape(Shapes.of(cells, labels, world.grid)))


def islands_of(world: World) -> Job[list[Parts]]:
    """The groups of cells that touch, the largest first."""
    cells = world.cells().in_reading_order()
    labels = yield from connect(cells.xyz, world.rule.offsets, world.grid)
    return (yield from _by_shape(Shapes.of(cells, labels, world.grid)))


def is_touched(cells: Cells, world: World) -> bool:
    """Whether some cells of `world` have a neighbour that is not one of them."""
    around = world.grid.locate((cells.xyz[:, None] + world.rule.offsets).reshape(-1, 3))
    places, _which = distinct(np.concatenate([cells.xyz, around]))
    return int(np.count_nonzero(world.states_at(places))) > len(cells)


def is_cut(parts: Parts, rule: Rule, grid: Grid) -> bool:
    """Whether a group that goes round the grid was laid flat by a cut through an island."""

    def islands(places: Integers, grid: Grid) -> int:
        return len(np.unique(finish(connect(distinct(places)[0], rule.offsets, grid))))

    xyz, corners = parts.shape.xyz, parts.corners
    if not grid.seams:
        return False
    if grid.wraps:
        goes_round = (np.ptp(xyz, axis=0) + 1 == grid.size)[: rule.dimensions].any()
        if not goes_round:
            return False
        corners = corners[:1]  # on a torus, one place is like another
    placed = grid.locate(corners[:, None] + xyz)
    reach = np.full(3, rule.reach)
    touching = grid.near_seam(placed.reshape(-1, 3), reach).reshape(len(placed), -1)
    return any(islands(cells, grid) < islands(xyz, PLANE) for cells in placed[touching.any(axis=1)])


def group_by_trails(cells: Cells, trails: Cells, rule: Rule, grid: Grid) -> Job[Integers]:
    """Give each cell a number, shared by those whose trails come within twice the rule's reach.

    Cells that are further apart share no neighbour, so these groups evolve as if each were alone.
    """
    places = trails.in_reading_order().xyz
    near = range(-2 * rule.reach, 2 * rule.reach + 1)
    offsets = list(itertools.product(near, near, near if rule.dimensions == 3 else [0]))
    labels = yield from connect(places, offsets, grid)
    return labels[find(places, cells.xyz)]


def connect(places: Integers, offsets: Sequence[Cell], grid: Grid) -> Job[Integers]:
    """Give each place a number, shared by those that a chain of `offsets` joins.

    The places are in reading order, and the number is that of the chain's first place.
    """
    roots = np.arange(len(places))
    if not len(places):
        return roots
    onward = np.array(sorted(offset[::-1] for offset in offsets if offset[::-1] > (0, 0, 0)))
    onward = onward[:, ::-1]
    reach = np.abs(onward).max(axis=0)
    keys, weights = _numbered(places, reach)
    for step in (onward @ weights).tolist():
        others = np.searchsorted(keys[:-1], keys + step)
        linked = np.flatnonzero(keys[others] == keys + step)
        roots = join(roots, linked, others[linked])
        yield Progress(effort=_EFFORT_A_CELL * len(places))
    rim = np.flatnonzero(grid.near_seam(places, reach))
    if len(rim):
        ways = np.concatenate([onward, -onward])  # past a twist, the way back may be onward too
        others = find(places[rim], grid.locate(places[rim, None] + ways).reshape(-1, 3))
        linked = np.flatnonzero(others >= 0)
        roots = join(roots, rim[linked // len(ways)], rim[others[linked]])
    return roots


def _numbered(places: Integers, reach: Integers) -> tuple[Integers, Integers]:
    """A rising key for each place, and what a step within `reach` along each axis adds to it."""
    keys, weights = np.zeros(len(places), np.int64), [1]
    for column, most in zip(places.T, reach.tolist(), strict=True):
        digits = column - column.min()
        if digits.max() >= _WIDEST:  # Closing up the gaps keeps far-flung keys from overflowing.
            used, which = np.unique(digits, return_inverse=True)
            digits = np.diff(used, prepend=0).clip(max=most + 1).cumsum()[which]
        keys += digits * weights[-1]
        weights.append(weights[-1] * (int(digits.max()) + most + 1))
    return keys, exactly(weights[:3])


def join(roots: Integers, a: Integers, b: Integers) -> Integers:
    """Union-find: the lowest member of each item's group, once each `a` is joined to its `b`."""
    while True:
        apart = roots[a] != roots[b]
        if not apart.any():
            return roots
        a, b = roots[a[apart]], roots[b[apart]]
        roots[np.maximum(a, b)] = np.minimum(a, b)
        higher = roots[roots]
        while not np.array_equal(higher, roots):
            roots, higher = higher, higher[higher]


def _by_shape(shapes: Shapes) -> Job[list[Parts]]:
    rows = np.column_stack([shapes.cells.xyz, shapes.cells.states])
    corners, starts, ends = shapes.corners, shapes.starts, shapes.starts + shapes.sizes
    alike: dict[bytes, list[int]] = {}
    for part, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
        alike.setdefault(rows[start:end].tobytes(), []).append(part)
        if part % 1000 == 0:
            yield Progress(effort=10_000 * _EFFORT_A_CELL)
    found = []
    for key in sorted(alike, key=len, reverse=True):
        shape = np.frombuffer(key, np.int64).reshape(-1, 4)
        found.append(Parts(Cells(shape[:, :3], shape[:, 3].astype(np.uint8)), corners[alike[key]]))
    return found


def ship_cycle(cells: Cells, rule: Rule, longest: int) -> Cycle | None:
    """The cycle of `cells` if they are a spaceship, with a period of at most `longest`."""
    if not (can_analyse(rule) and len(cells)):
        return None
    cycle = finish(cycle_alone(cells, rule, 0, longest))
    return cycle if cycle and any(cycle.displacement) else None


def cycle_alone(cells: Cells, rule: Rule, generation: int, longest: int) -> Job[Cycle | None]:
    """The cycle that `cells` are already in, with nothing round them, if at most `longest`."""
    bounds = cells.bounds
    assert bounds
    room = longest // 2 + 2
    margin = (room if rule.dimensions == 3 else 0) - exactly(bounds.corner)
    size = as_cell(np.add(bounds.end, margin) + room)
    grid = PLANE
    if rule.dimensions == 3:  # a volume is never endless, so it gets a box with room to move
        if max(size) > MAX_VOLUME_SIDE:
            return None
        grid = Grid("dead", size)
    start = unchecked_world(cells.moved(margin), rule, grid, generation)
    shift, period = yield from _first_return(start, longest)
    if not period:
        return None
    inside = Box.between((1, 1, 1), np.subtract(size, 1))
    phases = [cells]
    world = start
    while len(phases) < period:
        world = world.step()
        phases.append(world.cells().moved(-margin))
        if grid.size and not inside.holds(world.cells().xyz).all():
            return None  # It leans on a wall, like a gun whose ships die there.
        yield Progress(effort=2 * world.effort(1))
    return Cycle(tuple(phases), shift)


def _first_return(start: World, longest: int) -> Job[tuple[Cell, int]]:
    """How far the cells have moved when they first come back, and when. A period of 0 is never."""
    ahead = candidate = start
    while ahead.population and ahead.generation < start.generation + longest:
        age = ahead.generation - start.generation
        behind = ahead
        ahead, populations = behind.trace(min(max(age, 2), behind.hop(32), longest - age))
        yield Progress(effort=ahead.effort(len(populations)))
        for period in (np.flatnonzero(populations == start.population) + age + 1).tolist():
            while left := start.generation + period - candidate.generation:
                candidate = candidate.step(min(left, candidate.hop(1024)))
                yield Progress(effort=candidate.effort(1))
            if candidate.extent == start.extent and not (start.rule.blinks and period % 2):
                assert start.bounds and candidate.bounds
                shift = minus(candidate.bounds.corner, start.bounds.corner)
                if start.cells().moved(shift).same_as(candidate.cells()):
                    return shift, period
        if ahead.same_cells(behind):  # It has settled into a cycle that leaves the start out.
            break
    return (0, 0, 0), 0
