"""Finds how cells on the plane move: where they are again some generations later, and where not."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from life3d.engine import Box, Cell, Cells, Integers, World, as_cell, exactly
from life3d.jobs import Job, Progress

_HOP = 32
_TELLING_CELLS = 24  # of a shape; where so many are, the others most likely are too


@dataclass(frozen=True)
class Motion:
    """Something comes back after `period` generations, moved by `displacement`."""

    period: int
    displacement: Cell

    def keeps_pace_with(self, other: "Motion") -> bool:
        return not self.gain_on(other).any()

    def gain_on(self, other: "Motion") -> Integers:
        """The direction in which it draws away from `other`, in whole numbers."""
        ours, theirs = exactly(self.displacement), exactly(other.displacement)
        gain = ours * other.period - theirs * self.period
        return gain // max(np.gcd.reduce(gain), 1)


def later(world: World, generations: int) -> Job[World]:
    """Do `world.step` as a job."""
    goal = world.generation + generations
    while world.generation < goal:
        world = world.step(min(goal - world.generation, world.hop(_HOP)))
        yield Progress(effort=world.effort(_HOP))
    return world


def changes(before: World, after: World, displacement: Cell) -> Integers:
    """The places in `after` that differ from `before`, once that is moved."""
    was, now = before.cells().moved(displacement), after.cells()
    lost = after.states_at(was.xyz) == 0
    changed = before.states_at(now.xyz - displacement) != now.states
    return np.concatenate([was.xyz[lost], now.xyz[changed]])


def shifts(shape: Cells, world: World, reach: int) -> Integers:
    """The moves of up to `reach` cells that seem to bring `shape` onto cells of `world`."""
    first = shape.xyz[0]
    found = world.cells(around(first[None], reach)).xyz - first
    sample = shape.chosen(np.linspace(0, len(shape) - 1, _TELLING_CELLS).astype(np.int64))
    for some in np.split(np.arange(_TELLING_CELLS), [3]):  # the first few rule out nearly all
        states = world.states_at((found[:, None] + sample.xyz[some]).reshape(-1, 3))
        found = found[(states.reshape(-1, len(some)) == sample.states[some]).all(axis=1)]
    return found[np.argsort(np.abs(found).sum(axis=1), kind="stable")]


def motion_in(box: Box, world: World, periods: Iterable[int]) -> Job[Motion | None]:
    """The motion that brings back all that is in `box`, with the first of `periods` that does."""
    shape, start = world.cells(box), world.generation
    if not len(shape):
        return None
    for period in periods:
        if world.rule.blinks and period % 2:
            continue
        world = yield from later(world, start + period - world.generation)
        for shift in shifts(shape, world, period * world.rule.reach):
            there = Box(as_cell(shift + box.corner), box.size)
            if world.cells(there).same_as(shape.moved(shift)):
                return Motion(period, as_cell(shift))
    return None


def around(places: Integers, margin: int) -> Box:
    """The flat box round some places, with a margin."""
    rim = np.array([margin, margin, 0])
    return Box.between(places.min(axis=0) - rim, places.max(axis=0) + rim + 1)
