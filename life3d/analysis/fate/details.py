"""Measures a world that repeats: its heat, volatility and mod, its range of rules and its code."""

from dataclasses import replace

import numpy as np

from life3d.analysis.codes import code_of, shape_hash, symmetries
from life3d.analysis.components import Cycle
from life3d.analysis.fate.fate import Fate
from life3d.engine import PLANE, Cells, Integers, LifeLikeRule, World
from life3d.engine.cells import distinct
from life3d.engine.rules.neighbourhoods import LETTER_OF
from life3d.jobs import Job, Progress

_MOST_CELLS = 3_000_000  # in all phases together
_LONGEST_PERIOD = 10_000
_MOST_CELLS_OF_A_CODE = 200_000


def with_details(fate: Fate, first: World) -> Job[Fate]:
    """`first` is the world at which the fate begins."""
    period = fate.period or 0
    if not 0 < period <= _LONGEST_PERIOD or period * first.population > _MOST_CELLS:
        return fate
    rule, worlds = first.rule, [first]
    for _age in range(period):
        worlds.append(worlds[-1].step())
        yield Progress(effort=first.effort(1))
    *phases, again = [world.cells() for world in worlds]
    changes = []
    for world, now, then in zip(worlds, phases, [*phases[1:], again], strict=False):
        lost = len(now) + len(then) - len(distinct(np.vstack([now.xyz, then.xyz]))[0])
        changed = then.xyz[world.states_at(then.xyz) != then.states]
        changes.append(len(changed) + len(now) - lost)
        yield Progress()
    fate = replace(fate, heat=sum(changes) / period)
    if not fate.displacement:
        fate = replace(fate, volatility=_volatility(phases))
    if not isinstance(rule, LifeLikeRule):
        return fate
    fate = replace(fate, mod=_mod(phases, rule), rules=(yield from _rules(worlds, phases, rule)))
    is_small = sum(map(len, phases)) * len(symmetries(rule)) <= 8 * _MOST_CELLS_OF_A_CODE
    box = first.bounds
    if is_small and box and max(box.size) < 4096 and (first.grid == PLANE or _is_inside(worlds)):
        fate = replace(
            fate, code=code_of(Cycle(tuple(phases), fate.displacement or (0, 0, 0)), rule)
        )
    return fate


def _is_inside(worlds: list[World]) -> bool:
    """Whether no edge takes part."""
    room, rim = worlds[0].grid.box, (1, 1, int(worlds[0].rule.dimensions == 3))
    boxes = (world.bounds.grown(rim) for world in worlds if world.bounds)
    return room is not None and all(box & room == box for box in boxes)


def _volatility(phases: list[Cells]) -> float:
    """The share of the cells that ever live which are not always in the same state."""
    cells = Cells.joined(phases)
    steady = np.bincount(distinct(np.column_stack([cells.xyz, cells.states]))[1]) == len(phases)
    return 1 - int(steady.sum()) / len(distinct(cells.xyz)[0])


def _mod(phases: list[Cells], rule: LifeLikeRule) -> int:
    """After how many generations it is first itself again, if it may be turned or mirrored."""
    period, shape = len(phases), shape_hash(phases[:1], rule)
    ages = (age for age in range(1, period) if period % age == 0)
    return next((age for age in ages if shape_hash([phases[age]], rule) == shape), period)


def _rules(
    worlds: list[World], phases: list[Cells], rule: LifeLikeRule
) -> Job[tuple[str, str] | None]:
    """The least and the greatest isotropic rule under which it does just the same."""
    if rule.dimensions == 3 or rule.map or rule.has_b0 or rule.neighbourhood not in LETTER_OF:
        return None
    letters = LETTER_OF[rule.neighbourhood]
    names = [(arrangement.bit_count(), letter) for arrangement, letter in enumerate(letters)]
    kinds = np.array([names.index(name) for name in names])
    is_met = np.zeros((2, len(names)), np.bool_)
    is_met[0, 0] = True  # empty space stays empty
    for world, cells in zip(worlds, phases, strict=False):
        states, arrangements = _neighbourhoods(world, cells)
        is_met[states[states < 2], kinds[arrangements[states < 2]]] = True
        yield Progress()
    lives, is_met = rule.by_arrangement(rule.table(0)), is_met[:, kinds]
    least, greatest = (
        str(LifeLikeRule.of_table(table, rule.states, rule.neighbourhood))
        for table in (lives & is_met, lives | ~is_met)
    )
    return least, greatest


def _neighbourhoods(world: World, cells: Cells) -> tuple[Integers, Integers]:
    """The state of each cell that is or has a neighbour, and the arrangement round it."""
    grid, offsets = world.grid, np.array(world.rule.offsets)
    around = (cells.xyz[:, None] + np.vstack([offsets, (0, 0, 0)])).reshape(-1, 3)
    places = distinct(grid.locate(around))[0]
    places = places[grid.holds(places)]
    alive = [world.states_at(grid.locate(places + offset)) == 1 for offset in offsets]
    return world.states_at(places).astype(np.int64), (1 << np.arange(len(offsets))) @ np.array(
        alive
    )
