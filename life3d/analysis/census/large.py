"""Finds the objects that no short look at one group of cells can: large ships, and guns."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from life3d.analysis.census.naming import Named
from life3d.analysis.codes import shape_hash
from life3d.analysis.components import Cycle, cycle_alone, separate, trails_of
from life3d.analysis.fate.growth import find_growth
from life3d.analysis.motion import later
from life3d.engine import PLANE, Cells, Rule, World, make_world
from life3d.jobs import Job, Progress

_GUN_GENERATIONS, _HOP = 1280, 64
_SHIP_PERIOD = 4


class Gun(NamedTuple):
    cells: Cells  # without the ships that have left it
    period: int
    code: str
    name: str | None


def large_ships(world: World, span: int) -> Job[list[Cycle]]:
    """The ships that have all their cells in `world`, each in its place."""
    ships = yield from ships_to_come(world, span)
    return [ship for ship in ships if (world.states_at(ship.at(0).xyz) == ship.at(0).states).all()]


def ships_to_come(world: World, span: int) -> Job[list[Cycle]]:
    """A ship's sparks lie clear of its future. So find it later on, and follow it back to now."""
    trails = yield from trails_of(world, 2 * span)
    ahead, ships = (yield from later(world, span)), []
    for parts in (yield from separate(ahead, trails)) if ahead.population else ():
        cycle = yield from cycle_alone(parts.shape, world.rule, ahead.generation, span)
        if cycle is None or not any(cycle.displacement):
            continue
        for corner in parts.corners:
            phases = tuple(cycle.at(age - span).moved(corner) for age in range(cycle.period))
            ships.append(Cycle(phases, cycle.displacement))
    return ships


def gun_in(cells: Cells, rule: Rule, generation: int, named: Sequence[Named]) -> Job[Gun | None]:
    """The gun among some cells, if they are proved to be one when they run alone."""
    world = start = make_world(cells, rule, PLANE, generation)
    traced = []
    while world.generation < generation + _GUN_GENERATIONS:
        world, populations = world.trace(_HOP)
        traced.append(populations)
        yield Progress()
        if not 0 < world.population <= 4 * len(cells) + 2000:
            return None
    growth = yield from find_growth(world, np.concatenate(traced))
    if growth is None or growth.kind != "gun":
        return None
    lasting = yield from _lasting(start, range(growth.period, 4 * growth.period, growth.period))
    body = yield from _without_ships(make_world(lasting, rule, PLANE, generation))
    stator = yield from _lasting(start, range(1, 2 * growth.period))
    if not len(stator):  # then it is not yet the gun that it will become
        return None
    signature, name = shape_hash([stator], rule), None
    for entry in named:
        if entry.is_gun and (entry.rule, entry.period) == (rule, growth.period):
            its = yield from _lasting(
                make_world(entry.cells, rule, PLANE), range(1, 2 * growth.period)
            )
            if shape_hash([its], rule) == signature:
                signature, name = shape_hash([entry.cells], rule), entry.id
                break
    if not len(body) or (yield from _is_mere_ash(body, rule, generation, growth.period)):
        return None
    return Gun(body, growth.period, f"zz_g{growth.period}_{signature}", name)


def _is_mere_ash(body: Cells, rule: Rule, generation: int, period: int) -> Job[bool]:
    """What lasts of a gun that is still being built is only some blocks, which fire nothing."""
    alone = make_world(body, rule, PLANE, generation)
    ahead = yield from later(alone, 2 * period)
    is_back = (ahead.states_at(body.xyz) == body.states).all()
    return not (is_back and ahead.population > len(body))


def _lasting(start: World, ages: range) -> Job[Cells]:
    """The cells of `start` that are there at each of these ages."""
    cells, world = start.cells(), start
    for age in ages:
        world = yield from later(world, start.generation + age - world.generation)
        cells = cells.chosen(world.states_at(cells.xyz) == cells.states)
    return cells


def _without_ships(world: World) -> Job[Cells]:
    kept = [Cells.at([])]
    for parts in (yield from separate(world, world)) if world.population else ():
        cycle = yield from cycle_alone(parts.shape, world.rule, world.generation, _SHIP_PERIOD)
        if cycle is None or not any(cycle.displacement):
            kept += map(parts.shape.moved, parts.corners)
    return Cells.joined(kept)
