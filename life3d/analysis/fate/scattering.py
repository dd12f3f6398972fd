"""Proves that a pattern on the plane has scattered.

Every part must repeat alone, and no two may ever come within reach of each other.
"""

import math

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.checkpoints import Checkpoints
from life3d.analysis.components import Cycle, cycle_alone, separate, trails_of
from life3d.analysis.fate.fate import Fate, prove_cycle
from life3d.engine import Integers, World
from life3d.jobs import Job, Progress

_LONGEST_CYCLE = 1 << 16


def prove_scattered(checkpoints: Checkpoints, world: World, span: int) -> Job[Fate | None]:
    """The fate, if `world` comes to parts with periods up to `span` that never meet."""
    found: list[tuple[Cycle, Integers]] = []
    # Trails from before the moment judged tie a ship to the sparks that it has just shed.
    trails = yield from trails_of(world, 2 * span)
    world = yield from checkpoints.at(world.generation + span)
    for parts in (yield from separate(world, trails)):
        cycle = yield from cycle_alone(parts.shape, world.rule, world.generation, span)
        if not cycle:
            return None
        found.append((cycle, parts.corners))
    if len({tuple(_velocity(cycle)) for cycle, _corners in found}) <= 1:
        lag = math.lcm(*(cycle.period for cycle, _corners in found))
        if lag > _LONGEST_CYCLE:
            return None
        return (yield from prove_cycle(checkpoints, world.generation, lag))
    if not (yield from _never_meet(found, span, world.rule.reach)):
        return None
    return Fate("scattered", (yield from _periodic_since(checkpoints, world.generation, found)))


def _velocity(cycle: Cycle) -> NDArray[np.float64]:
    return np.array(cycle.displacement[:2]) / cycle.period


def _never_meet(found: list[tuple[Cycle, Integers]], span: int, reach: int) -> Job[bool]:
    """Give each part a box that glides along with it, and ask when two boxes would touch."""
    clearance = 2 * reach + 0.5  # cells affect each other within two reaches; the half is rounding
    rows = []
    for cycle, corners in found:
        velocity = _velocity(cycle)
        at_rest = np.concatenate([p.xyz[:, :2] - t * velocity for t, p in enumerate(cycle.phases)])
        low, high = corners[:, :2] + at_rest.min(axis=0), corners[:, :2] + at_rest.max(axis=0)
        rows.append(np.hstack([low, high, np.tile([*velocity, cycle.period], (len(corners), 1))]))
    table = np.concatenate(rows).T.copy()
    lows, highs, velocities, periods = table[:2], table[2:4], table[4:6], table[6].astype(np.int64)
    for ship in np.flatnonzero(velocities.any(axis=0)):
        closing = velocities[:, ship, None] - velocities
        nearest = lows - highs[:, ship, None] - clearance
        furthest = highs - lows[:, ship, None] + clearance
        # On an axis with no closing speed, the boxes overlap either always or never.
        speed = np.where(closing == 0, 1e-100, closing)
        times = np.stack([nearest / speed, furthest / speed])
        touch = times.min(axis=0).max(axis=0).clip(0) <= times.max(axis=0).min(axis=0)
        # Parts that fly together were seen to keep clear for a whole common period.
        together = ~closing[:, touch].any(axis=0) & (np.lcm(periods[touch], periods[ship]) <= span)
        if not together.all():
            return False
        yield Progress(effort=100_000 + 100 * len(periods))
    return True


def _periodic_since(
    checkpoints: Checkpoints, now: int, found: list[tuple[Cycle, Integers]]
) -> Job[int]:
    """Go back while the population was what the parts' cycles, run backwards, would make it."""
    by_period: dict[int, Integers] = {}
    for cycle, corners in found:
        populations = len(corners) * np.array([len(phase) for phase in cycle.phases])
        by_period[cycle.period] = by_period.get(cycle.period, 0) + populations
    since = now
    while length := min(since - checkpoints.start.generation, 64):
        world = yield from checkpoints.at(since - length)
        actual = np.append(world.population, world.trace(length - 1)[1])
        ages = np.arange(length) + (world.generation - now)
        expected = sum(cells[ages % period] for period, cells in by_period.items())
        wrong = np.flatnonzero(actual != expected)
        if len(wrong):
            return world.generation + int(wrong[-1]) + 1
        since = world.generation
        yield Progress(effort=world.effort(length))
    return since
