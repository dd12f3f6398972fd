"""Proves that an engine, which is a gun or a puffer, repeats for ever.

After each period of the engine, the world is as it was, moved along with the engine. It differs
only at its *ends*: the first ships that were fired, the start of a trail, stray gliders. An end has
a motion of its own, and its *lane* is the end with all the space that lies ahead of it, as seen
from the engine. Three things are checked, over the longest of the periods:

1. Outside the ends, every cell repeats with the engine's motion.
2. Inside each lane, every cell repeats with that end's motion.
3. No end ever enters the lane of another.

Then 1 and 2 hold for ever, by induction on the generation. Away from a border, a cell repeats
because its neighbours did. At a border it lies well inside the other region, so it repeats with the
other motion; and since the two motions commute, that carries over what held a period earlier.
"""

import functools
import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.motion import Motion, changes, later
from life3d.engine import Cells, Integers, World, make_world
from life3d.jobs import Job, Progress

Floats = NDArray[np.float64]

_COMPASS = [(x, y, 0) for x in (-1, 0, 1) for y in (-1, 0, 1) if x or y]
_SAMPLES = 32
_LONGEST_COMMON_PERIOD = 2**14


@dataclass(frozen=True, eq=False)
class End:
    """A part of the world that moves in its own way, and not with the engine."""

    motion: Motion
    places: Integers  # where the world fails to repeat with the engine


def margin_for(period: int) -> int:
    """How far a change and an end can part between two samples, and some to spare."""
    return 2 * _sample_gap(period) + 4


def _sample_gap(period: int) -> int:
    return max(2, period // _SAMPLES)


def prove_growth(world: World, engine: Motion, ends: Sequence[End]) -> Job[int | None]:
    """The engine's shortest period, if it repeats for ever and the population has no bound."""
    motions = [engine, *(end.motion for end in ends)]
    longest, common = max(m.period for m in motions), math.lcm(*(m.period for m in motions))
    if common > _LONGEST_COMMON_PERIOD:
        return None
    world, ends = yield from _without_runaways(world, ends, motions, 4 * longest)
    along_lanes = [end.motion.gain_on(engine) for end in ends]
    across = [(y * side, -x * side, 0) for x, y, _z in along_lanes for side in (1, -1)]
    normals, margin = np.array([*_COMPASS, *across]), margin_for(longest)
    outlines = [
        _Outline(end, world.generation, normals, normals @ onward <= 0, margin)
        for end, onward in zip(ends, along_lanes, strict=True)
    ]
    if not all(one.is_safe_from(other.end) for one, other in itertools.permutations(outlines, 2)):
        return None

    now = yield from later(world, longest)
    pasts = []
    for motion in (engine, *(end.motion for end in ends)):
        pasts.append((yield from later(world, longest - motion.period)))
    gap = _sample_gap(longest)
    for _age in range(0, longest + 1, gap):
        if not _is_confined(changes(pasts[0], now, engine.displacement), now, outlines):
            return None
        for outline, past in zip(outlines, pasts[1:], strict=True):
            yield Progress(effort=now.effort(gap))
            if outline.in_lane(changes(past, now, outline.end.motion.displacement), now).any():
                return None
        now, *pasts = (each.step(gap) for each in (now, *pasts))

    # From here on, the population gains as much in each common period.
    if (yield from later(now, common)).population <= now.population:
        return None
    return (yield from _shortest_period(now, engine, outlines))


@dataclass(frozen=True, eq=False)
class _Outline:
    """A convex polygon round an end, which glides along with it.

    In samples, changes must be within one margin of it, so that between samples they are within
    two. The lane has three margins in samples, and so always reaches well past the changes.
    """

    end: End
    generation: int  # of the end's places
    normals: Integers  # of the sides; the same for all outlines, each with its opposite
    closes_lane: NDArray[np.bool_]  # for each side
    margin: int

    def holds(self, places: Integers, now: World) -> NDArray[np.bool_]:
        return self._past_sides(places, now.generation).max(axis=0) <= self.margin

    def in_lane(self, places: Integers, now: World) -> NDArray[np.bool_]:
        past = self._past_sides(places, now.generation)[self.closes_lane]
        return past.max(axis=0) <= 3 * self.margin

    def is_safe_from(self, other: End) -> bool:
        """Whether the other end is beyond a side of the lane, and comes no nearer to it."""
        beyond = self._past_sides(other.places, self.generation).min(axis=1) > 5 * self.margin
        parting = self.normals @ other.motion.gain_on(self.end.motion) >= 0
        return bool((self.closes_lane & beyond & parting).any())

    def _past_sides(self, places: Integers, generation: int) -> Floats:
        laps = (generation - self.generation) / self.end.motion.period
        return self._along_normals(places, laps) - self._sides

    @functools.cached_property
    def _sides(self) -> Floats:
        return self._along_normals(self.end.places, 0).max(axis=1, keepdims=True)

    def _along_normals(self, places: Integers, laps: float) -> Floats:
        """`[side, place]`, in units such that a step to any neighbour counts one at most."""
        along = self.normals @ (places - self.end.places[0]).T
        glided = laps * (self.normals @ self.end.motion.displacement)
        return (along - glided[:, None]) / np.abs(self.normals).sum(axis=1, keepdims=True)


def _is_confined(places: Integers, now: World, outlines: Sequence[_Outline]) -> bool:
    for outline in outlines:
        places = places[~outline.holds(places, now)]
    return not len(places)


def _without_runaways(
    world: World, ends: Sequence[End], motions: Sequence[Motion], lead: int
) -> Job[tuple[World, list[End]]]:
    """Leave out ships that nothing can catch, since they may be flying down another end's lane.

    They are further ahead than light goes while the proof looks on, and nothing is quicker.
    """
    kept = []
    for end in ends:
        motion, cells = end.motion, world.cells()
        way = np.sign(motion.displacement)
        ahead = cells.xyz @ way - (end.places @ way).min()
        ships = cells.chosen(ahead >= 0)
        is_quickest = all(motion.gain_on(other) @ way >= 0 for other in motions)
        is_clear = not ((ahead < 0) & (ahead >= -(lead + 8) * np.abs(way).sum())).any()
        if way.any() and is_quickest and is_clear:
            alone = make_world(ships, world.rule, world.grid, world.generation)
            flown = yield from later(alone, motion.period)
            if not len(changes(alone, flown, motion.displacement)):
                world = world.edited(Cells.at(ships.xyz, 0)).at_generation(world.generation)
                continue
        kept.append(end)
    return world, kept


def _shortest_period(world: World, engine: Motion, outlines: Sequence[_Outline]) -> Job[int]:
    whole = math.gcd(engine.period, *engine.displacement)
    for parts in range(whole, 1, -1):
        period = engine.period // parts
        if whole % parts or (world.rule.blinks and period % 2):
            continue
        x, y, z = (step // parts for step in engine.displacement)
        again = yield from later(world, period)
        if _is_confined(changes(world, again, (x, y, z)), again, outlines):
            return period
    return engine.period
