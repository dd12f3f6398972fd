"""Learns new cycles from the cells that no known object accounts for."""

import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.census.large import ships_to_come
from life3d.analysis.census.splitting import objects_in, parted_later
from life3d.analysis.components import cycle_alone, group_by_trails
from life3d.analysis.shapes import Shapes
from life3d.analysis.tracking.cycle_table import CycleTable
from life3d.analysis.tracking.matching import Matching
from life3d.engine import PLANE, Cells, Integers, Rule, World, make_world
from life3d.engine.stepping.numpy_step import step_cells
from life3d.jobs import Job, Progress


class _Trial(NamedTuple):
    """Which groups to run alone, and for how long."""

    most_cells: int
    ages: tuple[int, ...]  # at which to look for the shape again; each serves its divisors too
    at_once: bool = True


# By dimensions. Chaos is full of small groups, so those are only tried for short periods.
_GLANCE = {2: _Trial(24, (12,)), 3: _Trial(12, (1, 2, 3, 4))}
_IN_A_CROWD = {2: _Trial(100, (5, 6, 7, 8)), 3: _Trial(100, (1, 2, 3, 4, 5, 6, 7, 8))}
_IN_THE_CLEAR = {2: _Trial(5000, (256,), at_once=False), 3: _Trial(5000, (32,), at_once=False)}


def glance(found: Matching) -> Job[None]:
    """Try the small loose islands, cheaply: an object may stand free for one generation only."""
    cycle_table = found.placed.cycle_table
    islands = yield from found.islands()
    trial = _GLANCE[cycle_table.rule.dimensions]
    yield from _try(cycle_table, islands, islands.having(found.loose), found.generation, trial)


def survey(found: Matching) -> Job[None]:
    """Try ever wider groups of loose cells: that touch, share a neighbour, or have trails meet."""
    lookahead, generation, cycle_table = found.lookahead, found.generation, found.placed.cycle_table
    yield from found.admit()
    shapes = yield from found.islands()
    crowded = _IN_A_CROWD[cycle_table.rule.dimensions]
    clear = _IN_THE_CLEAR[cycle_table.rule.dimensions]
    for span in (None, 0, lookahead.horizon // 4, lookahead.horizon):
        if not (shapes.having(found.loose) & (shapes.sizes <= clear.most_cells)).any():
            return
        if span is not None:
            yield from lookahead.reach(generation + span)
            trails = lookahead.trails(generation, span)
            labels = yield from group_by_trails(found.cells, trails, lookahead.rule, lookahead.grid)
            shapes = Shapes.of(found.cells, labels, lookahead.grid)
        known = len(cycle_table.phases)
        trial = clear if span else crowded
        yield from _try(cycle_table, shapes, shapes.having(found.loose), generation, trial)
        if len(cycle_table.phases) > known:
            yield from found.admit()


def learn_large_ships(cycle_table: CycleTable, world: World) -> Job[None]:
    """Look far ahead, or the blocks and gliders within a Cordership would each get a name."""
    generation, (longest,) = world.generation, _IN_THE_CLEAR[2].ages
    for ship in (yield from ships_to_come(world, longest)):
        if not cycle_table.knows(ship.phases[0], generation):
            yield from _learn(cycle_table, ship.phases[0], generation, longest)


def _try(
    cycle_table: CycleTable,
    shapes: Shapes,
    wanted: NDArray[np.bool_],
    generation: int,
    trial: _Trial,
) -> Job[None]:
    longest, keys = trial.ages[-1], cycle_table.keys(shapes, generation)
    groups = np.flatnonzero(wanted & (shapes.sizes <= trial.most_cells))
    examples = dict(zip(keys[groups].tolist(), groups.tolist(), strict=True))
    groups = np.array(
        [g for key, g in examples.items() if cycle_table.is_new(key, longest)], np.int64
    )
    hopeful = groups
    if trial.at_once and len(groups):
        hopeful = yield from _coming_back(shapes, groups, cycle_table.rule, generation, trial.ages)
    for group in hopeful.tolist():
        yield from _learn(cycle_table, shapes[group], generation, longest)
    cycle_table.mark_tried(keys[groups].tolist(), longest)


def _coming_back(
    shapes: Shapes, groups: Integers, rule: Rule, generation: int, ages: tuple[int, ...]
) -> Job[Integers]:
    """Those of `groups` that, alone, have their shape again at one of `ages`."""
    axis, back = rule.dimensions - 1, np.zeros(len(groups), np.bool_)
    cells, pitch = shapes.stacked(groups, axis, 2 * ages[-1] + 2)
    for before, age in itertools.pairwise((0, *ages)):
        if not len(cells):
            break
        if age == before + 1:
            cells = step_cells(cells, rule, generation + before)
        else:  # The plane leaps quickly, but no volume is tall enough for the stack.
            cells = make_world(cells, rule, PLANE, generation + before).step(age - before).cells()
        slots = (cells.xyz[:, axis] + ages[-1]) // pitch
        later, used = Shapes.of(cells, slots), np.unique(slots)
        back[used] |= later.hashes == shapes.hashes[groups[used]]
        exploded = later.sizes > 3 * shapes.sizes[groups[used]] + 8
        cells = cells.chosen(~exploded[later.groups])
        yield Progress(effort=len(cells))
    return groups[back]


def _learn(cycle_table: CycleTable, cells: Cells, generation: int, longest: int) -> Job[None]:
    rule = cycle_table.rule
    cycle = yield from cycle_alone(cells, rule, generation, longest)
    if not cycle:
        return
    objects = yield from objects_in(cycle, rule, generation)
    for shape in objects:  # which may grow meanwhile
        if cycle_table.knows(shape, generation):
            continue
        own = yield from cycle_alone(shape, rule, generation, longest)
        if not own:
            continue
        parts = yield from parted_later(own, rule, generation)
        if parts:
            objects.extend(parts)
        elif any(own.displacement):
            # A ship is often seen for too short a time to be learnt again in each direction.
            cycle_table.add_every_way(own, generation)
        else:
            cycle_table.add(own, generation)
