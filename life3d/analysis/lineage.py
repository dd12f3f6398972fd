"""Traces cause and effect in a run: a cell's ancestors and descendants, and other futures."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np

from life3d.engine import (
    PLANE,
    Box,
    Cell,
    Cells,
    Grid,
    Rule,
    States,
    Trail,
    World,
    make_world,
    world_from_array,
)
from life3d.engine.rules.rule import ArrayRule, Mask
from life3d.engine.rules.sums import WeightedSums
from life3d.engine.stepping.numpy_step import neighbours_of, tallies
from life3d.i18n import _, ngettext
from life3d.jobs import Job, Progress

Found = TypeVar("Found")


class _Trace(ABC, Generic[Found]):
    """Finds something in each generation in turn, beginning with one cell and any `others`.

    One thread may add to it while another reads, since its state changes in one assignment.
    """

    def __init__(
        self, cell: Cell, generation: int, upward: bool, others: Sequence[Cell] = ()
    ) -> None:
        self._cells = Cells.at(sorted({cell, *others}))
        self.cell, self.generation, self.upward = cell, generation, upward
        self._found: dict[int, Found] = {}

    def through(self, trail: Trail) -> dict[int, Found]:
        """What has been found so far in the generations of the trail."""
        found = self._found
        return {w.generation: found[w.generation] for w in trail if w.generation in found}

    def share(self, trail: Trail) -> float:
        """How much of the trail has been traced."""
        return len(self.through(trail)) / max(1, len(self._way(trail)))

    def follow(self, trail: Trail) -> Job[None]:
        """Trace the generations of the trail that are not traced yet."""
        way, found = self._way(trail), self.through(trail)
        for index, world in enumerate(way):
            if world.generation in found:
                continue
            if index == 0:
                finding = self._first(world)
            else:
                last = way[index - 1]
                finding = self._next(found[last.generation], last, world)
            self._found = found = found | {world.generation: finding}
            yield Progress(index / len(way))

    def _way(self, trail: Trail) -> Trail:
        layer = self.generation - trail[0].generation
        if not 0 <= layer < len(trail):
            return ()
        return trail[layer:] if self.upward else trail[layer::-1]

    @abstractmethod
    def _first(self, world: World) -> Found: ...

    @abstractmethod
    def _next(self, found: Found, last: World, world: World) -> Found: ...


class Lineage(_Trace[World]):
    """The relatives in each generation. A cell's parents are itself and its live neighbours."""

    def _first(self, world: World) -> World:
        return make_world(self._cells, world.rule, PLANE)

    def _next(self, found: World, last: World, world: World) -> World:
        if found.bounds is None:
            return found
        rule = world.rule
        box = world.grid.reach(found.bounds, rule.reach)
        grid = world.grid.part(box)
        known, here, there = found.window(box) != 0, last.window(box), world.window(box)
        if isinstance(rule, ArrayRule):
            linked = _within_reach(known & rule.is_alive(here), rule, grid, upward=self.upward)
            linked &= rule.is_alive(there)
            return _on_plane(there * ((linked | known) & rule.is_active(there, here)), box, rule)
        # Only live cells act on their neighbours, and only those that were not dying are acted on.
        if self.upward:
            linked = (tallies(known & rule.is_alive(here), rule, grid) > 0) & (there <= 2)
        else:
            linked = neighbours_of(known & (here <= 2), rule, grid) & rule.is_alive(there)
        return _on_plane(there * (linked | known), box, rule)


def _within_reach(chosen: Mask, rule: Rule, grid: Grid, *, upward: bool) -> Mask:
    """Find the cells that count the chosen ones, or else those that the chosen ones count."""
    neighbours = rule.neighbours if upward else rule.neighbours[::-1, ::-1]
    padded = grid.padded(chosen.view(np.uint8), 2, rule.reach)[0]
    return WeightedSums(neighbours.astype(np.int64)).of(padded)[None] > 0


@dataclass(frozen=True)
class Difference:
    """How a changed future differs from the real one, in one generation."""

    world: World  # the changed future at this generation
    lost: World  # the cells that are only in the real future
    gained: World  # only in the changed one

    @property
    def count(self) -> int:
        return self.lost.population + self.gained.population


class WhatIf(_Trace[Difference]):
    """The future that follows if some cells of a past generation are flipped."""

    def __init__(self, cell: Cell, generation: int, others: Sequence[Cell] = ()) -> None:
        super().__init__(cell, generation, True, others)

    def verdict(self, trail: Trail) -> str:
        """What has come of the change so far, in a sentence."""
        found = list(self.through(trail).values())
        for age, difference in enumerate(found):
            if not difference.count:
                return ngettext(
                    "The change heals after one generation.",
                    "The change heals after {age:,} generations.",
                    age,
                ).format(age=age)
            if not difference.world.live_population:
                return ngettext(
                    "With the change, all cells are gone one generation on.",
                    "With the change, all cells are gone {age:,} generations on.",
                    age,
                ).format(age=age)
        if len(found) < 2:
            return _("Step on to see what comes of it.")
        age, count = len(found) - 1, found[-1].count
        differ = ngettext("{count:,} cell differs", "{count:,} cells differ", count)
        words = ngettext(
            "After one generation, {differ}.", "After {age:,} generations, {differ}.", age
        )
        return words.format(age=age, differ=differ.format(count=count))

    def _first(self, world: World) -> Difference:
        xyz = self._cells.xyz
        flipped = Cells(xyz, (~world.rule.is_counted(world.states_at(xyz))).astype(np.uint8))
        return self._compare(world, world.edited(flipped).at_generation(world.generation))

    def _next(self, found: Difference, last: World, world: World) -> Difference:
        return self._compare(world, found.world.step())

    def _compare(self, real: World, changed: World) -> Difference:
        spread = (real.generation - self.generation) * real.rule.reach
        near = real.grid.reach(self._cells.bounds or Box(self.cell, (1, 1, 1)), spread)
        one, other = real.window(near), changed.window(near)
        in_one, in_other = real.rule.is_counted(one), real.rule.is_counted(other)
        only = one * (in_one & ~in_other), other * (in_other & (one != other))
        return Difference(changed, *(_on_plane(states, near, real.rule) for states in only))


def _on_plane(states: States, box: Box, rule: Rule) -> World:
    """The cells of an array that covers `box`. A world holds them in a bit each."""
    if not any(box.corner):
        return world_from_array(states, rule, "infinite")
    return make_world(Cells.from_array(states, box.corner), rule, PLANE)
