"""Guesses that a world is a gun or a puffer, and has `growth_proof` check the guess."""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np

from life3d.analysis.components import connect, cycle_alone
from life3d.analysis.fate.fate import Growth
from life3d.analysis.fate.growth_proof import End, margin_for, prove_growth
from life3d.analysis.motion import Motion, around, changes, later, motion_in, shifts
from life3d.analysis.needs import can_analyse
from life3d.engine import LIFE, PLANE, Cell, Integers, World, as_cell
from life3d.engine.cells import distinct
from life3d.jobs import Job, Progress

HISTORY = 3 * 8192  # populations; three times the longest period that can be found
_MOST_CELLS = 500_000
_FARTHEST = 2**40
# The periods that are tried for ships and debris. Each serves for its divisors too.
_END_PERIODS = (*range(1, 17), 20, 24, 30, 60, 96, 120, 168, 180, 240)
_SYMMETRIES = (1, 2, 4)  # the population repeats sooner than an engine that flips or turns
_PROBES, _PROBE_CELLS = 16, 24
_MOST_ENDS = 64


def find_growth(world: World, populations: Integers) -> Job[Growth | None]:
    """Prove `world` a gun or a puffer. `populations` are those of the generations up to it."""
    if not can_analyse(world.rule) or world.grid != PLANE:
        return None
    if world.population > _MOST_CELLS or not world.bounds:
        return None
    if max(map(abs, world.bounds.corner + world.bounds.size)) > _FARTHEST:
        return None
    lag = _steady_lag(populations)
    if not lag:
        return None
    unfed = []
    for turns in _SYMMETRIES:
        period = lag * turns
        if period > len(populations) // 2 or (world.rule.blinks and period % 2):
            continue
        after = yield from later(world, period)
        for displacement, places in (yield from _likely_moves(world, after, period)):
            engine = Motion(period, displacement)
            ends = yield from _ends(after, engine, places)
            if ends and (yield from _is_fed(after, ends)):
                if shortest := (yield from prove_growth(after, engine, ends)):
                    return Growth("puffer" if any(displacement) else "gun", shortest)
            elif ends and len(ends) > 1 and not any(displacement):
                unfed.append((after, engine, ends))
    # Puffers that fly apart are the ends of a trail that stands still.
    for after, trail, ends in unfed:
        if not (yield from _has_mere_ship(after, ends)) and (
            yield from prove_growth(after, trail, ends)
        ):
            return Growth("puffer", math.lcm(*(end.motion.period for end in ends)))
    return None


def _has_mere_ship(world: World, ends: Sequence[End]) -> Job[bool]:
    """Such as the first glider of a gun, which no stream follows yet."""
    for end in ends:
        cells = world.cells().within(around(end.places, 1))
        if (yield from cycle_alone(cells, world.rule, world.generation, end.motion.period)):
            return True
    return False


def _steady_lag(populations: Integers) -> int:
    """The shortest lag over which the population has twice risen by as much, in each phase."""
    back = populations[::-1]
    lags = np.arange(1, len(back) // 3)
    for age in range(min(len(lags), 64)):
        lags = lags[back[age] + back[age + 2 * lags] == 2 * back[age + lags]]
    for lag in lags[back[0] > back[lags]].tolist():
        rises = back[:-lag] - back[lag:]
        if np.array_equal(rises[:lag], rises[lag : 2 * lag]):
            return lag
    return 0


def _likely_moves(before: World, after: World, period: int) -> Job[list[tuple[Cell, Integers]]]:
    """The few moves that leave the fewest changes unexplained, each with those changes."""
    cells, votes = before.cells(), Counter[Cell]()
    for place in cells.xyz[:: -(-len(cells) // _PROBES)]:
        probe = cells.chosen(_nearest(cells.xyz, place))
        votes.update(map(as_cell, shifts(probe, after, period * after.rule.reach)[:_PROBES]))
        yield Progress(effort=after.effort(1))
    moves = {}
    likely = {(0, 0, 0), *(move for move, _count in votes.most_common(_PROBES))}
    for move in sorted(likely, reverse=True):  # a set's own order differs on 32 bits
        moves[move] = changes(before, after, move)
        yield Progress(effort=after.effort(1))
    return sorted(moves.items(), key=lambda item: len(item[1]))[:3]


def _ends(world: World, engine: Motion, places: Integers) -> Job[list[End] | None]:
    """The changes, grouped by how they move; None if some have no motion, or the engine's."""
    squares, which = distinct(places // max(engine.period, 16))
    labels = (yield from connect(squares, LIFE.offsets, PLANE))[which]
    groups = np.unique(labels)
    if len(groups) > _MOST_ENDS:
        return None
    ends: list[End] = []
    for label in groups:
        group = places[labels == label]
        box = around(group, margin_for(engine.period))
        motion = yield from motion_in(box, world, _END_PERIODS)
        if not motion or motion.keeps_pace_with(engine):
            return None
        end = End(motion, group)
        if twin := next((e for e in ends if e.motion.keeps_pace_with(motion)), None):
            ends.remove(twin)
            end = _joined(twin, end)
        ends.append(end)
    return ends


def _joined(one: End, other: End) -> End:
    period = math.lcm(one.motion.period, other.motion.period)
    displacement = as_cell(np.multiply(one.motion.displacement, period // one.motion.period))
    return End(Motion(period, displacement), np.concatenate([one.places, other.places]))


def _is_fed(world: World, ends: Sequence[End]) -> Job[bool]:
    """Whether a stream follows some end, at that end's own pace.

    A stream repeats with what is at either end of it. This tells the gun from its first glider.
    """
    xyz = world.cells().xyz
    for end in ends:
        box = around(end.places, margin_for(end.motion.period))
        outside = xyz[~box.holds(xyz)]
        if len(outside):
            behind = around(outside[_nearest(outside, np.array(box.middle))], 4)
            whole = end.motion.period
            periods = (period for period in range(1, whole + 1) if whole % period == 0)
            motion = yield from motion_in(behind, world, periods)
            if motion and motion.keeps_pace_with(end.motion):
                return True
    return False


def _nearest(places: Integers, to: Integers) -> Integers:
    return np.argsort(np.abs(places - to).max(axis=1), kind="stable")[:_PROBE_CELLS]
