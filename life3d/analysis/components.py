"""Taking a world apart: groups of cells that keep clear of each other, and what each does alone."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from life3d.analysis.work import Work, effort
from life3d.engine import (
    MAX_VOLUME_SIDE,
    PLANE,
    Cell,
    Cells,
    Grid,
    Integers,
    Rule,
    World,
    as_cell,
    make_world,
)
from life3d.engine.cells import sort_keys

_EFFORT_A_CELL = 100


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


def trails_of(world: World, span: int) -> Work[World]:
    """Every place that has a cell now or in the next `span` generations."""
    trails, recent = world, [world]
    for left in reversed(range(span)):
        recent.append(recent[-1].step())
        if len(recent) > 8 or not left:
            trails, recent = trails.overlaid(recent), recent[-1:]
        yield 2 * effort(world, 1)
    return trails


def separate(world: World, trails: World) -> Work[list[Parts]]:
    """The parts of `world` whose trails keep clear of each other, the largest first.

    Cells more than two apart share no neighbour, so these parts evolve as if each were alone.
    """
    places = trails.cells().in_reading_order().xyz
    reach = [range(-2, 3) if axis < world.rule.dimensions else [0] for axis in range(3)]
    offsets = [as_cell(offset) for offset in itertools.product(*reach)]
    groups = yield from connect(places, offsets, world.grid)
    cells = world.cells()
    return (yield from _by_shape(cells, groups[find(places, cells.xyz)], world.grid))


def find(places: Integers, wanted: Integers) -> Integers:
    """Where each wanted row is among `places`, which are in reading order; -1 if it is not."""
    if not len(places):
        return np.full(len(wanted), -1)
    keys = sort_keys(np.concatenate([places, wanted]))
    known, sought = keys[: len(places)], keys[len(places) :]
    index = np.searchsorted(known, sought) % len(known)
    return np.where(known[index] == sought, index, -1)


def connect(places: Integers, offsets: Sequence[Cell], grid: Grid) -> Work[Integers]:
    """A number for each place, shared by those that a chain of `offsets` joins."""
    roots = np.arange(len(places))
    for offset in (offset for offset in offsets if offset > (0, 0, 0)):
        others = find(places, grid.locate(places + offset))
        roots = join(roots, np.flatnonzero(others >= 0), others[others >= 0])
        yield _EFFORT_A_CELL * len(places)
    return roots


def join(roots: Integers, a: Integers, b: Integers) -> Integers:
    """Union-find: the lowest member of each item's group, once each `a` is joined to its `b`."""
    while (apart := roots[a] != roots[b]).any():
        a, b = roots[a[apart]], roots[b[apart]]
        roots[np.maximum(a, b)] = np.minimum(a, b)
        while not np.array_equal(higher := roots[roots], roots):
            roots = higher
    return roots


def _by_shape(cells: Cells, groups: Integers, grid: Grid) -> Work[list[Parts]]:
    if not len(cells):
        return []
    order = np.argsort(sort_keys(np.column_stack([cells.xyz, groups])))
    xyz, states = cells.xyz[order], cells.states[order]
    starts = np.flatnonzero(np.diff(groups[order], prepend=-1))
    ends = np.append(starts[1:], len(xyz))
    widths = np.maximum.reduceat(xyz, starts) - np.minimum.reduceat(xyz, starts)
    for wide in np.flatnonzero(grid.across_seam(widths)):
        grid.unwrap(xyz[starts[wide] : ends[wide]])
    corners = np.minimum.reduceat(xyz, starts)
    rows = np.column_stack([xyz - corners.repeat(ends - starts, axis=0), states])
    alike: dict[bytes, list[int]] = {}
    for part, (start, end) in enumerate(zip(starts.tolist(), ends.tolist(), strict=True)):
        alike.setdefault(rows[start:end].tobytes(), []).append(part)
        if part % 1000 == 0:
            yield 10_000 * _EFFORT_A_CELL
    found = []
    for key in sorted(alike, key=len, reverse=True):
        shape = np.frombuffer(key, np.int64).reshape(-1, 4)
        found.append(Parts(Cells(shape[:, :3], shape[:, 3].astype(np.uint8)), corners[alike[key]]))
    return found


def cycle_alone(cells: Cells, rule: Rule, generation: int, longest: int) -> Work[Cycle | None]:
    """The cycle that `cells` are already in, with nothing round them, if at most `longest`."""
    bounds = cells.bounds
    assert bounds
    margin = np.subtract(longest // 2 + 2 if rule.dimensions == 3 else 0, bounds.corner)
    size = as_cell(np.add(bounds.end, margin) + longest // 2 + 2)
    if rule.dimensions == 3 and max(size) > MAX_VOLUME_SIDE:
        return None
    grid = Grid("dead", size) if rule.dimensions == 3 else PLANE
    start = make_world(cells.moved(margin), rule, grid, generation)
    shift, period = yield from _first_return(start, longest)
    if not period:
        return None
    phases, world = [cells], start
    while len(phases) < period:
        world = world.step()
        phases.append(world.cells().moved(-margin))
        yield 2 * effort(world, 1)
    return Cycle(tuple(phases), shift)


def _first_return(start: World, longest: int) -> Work[tuple[Cell, int]]:
    ahead = candidate = start
    while ahead.population and (age := ahead.generation - start.generation) < longest:
        ahead, populations = ahead.trace(min(max(age, 2), 32, longest - age))
        yield effort(ahead, len(populations))
        for period in (np.flatnonzero(populations == start.population) + age + 1).tolist():
            candidate = candidate.step(start.generation + period - candidate.generation)
            yield effort(candidate, 1)
            if candidate.extent == start.extent and not (start.rule.blinks and period % 2):
                assert start.bounds and candidate.bounds
                shift = as_cell(np.subtract(candidate.bounds.corner, start.bounds.corner))
                if start.cells().moved(shift).same_as(candidate.cells()):
                    return shift, period
    return (0, 0, 0), 0
