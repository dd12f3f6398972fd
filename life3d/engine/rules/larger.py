"""Larger than Life and HROT, in which a cell counts the live cells within a range."""

import functools
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine.cells import Cell, Integers, States
from life3d.engine.rules.rule import LocalRule, Mask, State, aging_state, check_state_count
from life3d.engine.rules.sums import Totals, WeightedSums
from life3d.errors import LifeError
from life3d.i18n import _

Ranges = tuple[tuple[int, int], ...]  # each with both of its ends

_FEW_RANGES = 8  # more are looked up in a table


@dataclass(frozen=True, repr=False)
class LargerRule(LocalRule):
    """State 1 is alive, and the others are dying. `larger_notation.py` makes one from its text."""

    text: str
    states: int = field(compare=False)
    weights: Integers = field(compare=False)  # [y, x], with the cell itself in the middle
    born_on: Ranges = field(compare=False)
    survives_on: Ranges = field(compare=False)
    lattice: str = field(default="", compare=False)  # "H" for hexagons, "L" for triangles
    values: tuple[int, ...] = field(default=(), compare=False)  # by state; else only 1 counts

    def __post_init__(self) -> None:
        check_state_count(self.states)
        is_full = np.array(self.values[0] * self.weights.sum() if self.values else 0)
        if _within(is_full, self.born_on) and (self.states > 2 or self.values):
            raise LifeError(_("Birth on 0 neighbours works only in two-state 2D rules."))

    def __str__(self) -> str:
        return self.text

    @property
    def reach(self) -> int:  # type: ignore[override]
        return len(self.weights) // 2

    def state(self, number: int) -> State:
        return aging_state(number)

    def is_alive(self, states: ArrayLike) -> Mask:
        return np.equal(states, 1)

    @property
    def neighbours(self) -> Mask:
        """Of a triangle, those that it may have, whichever way it points."""
        mask = self.weights != 0
        mask[self.reach, self.reach] = False
        return mask | mask[::-1] if self.lattice == "L" else mask

    @property
    def offsets(self) -> tuple[Cell, ...]:
        return tuple((x, y, 0) for y, x in (np.argwhere(self.neighbours) - self.reach).tolist())

    @property
    def is_hexagonal(self) -> bool:
        return self.lattice == "H"

    def slides(self, way: Cell) -> bool:
        return self.lattice != "L" or sum(way) % 2 == 0

    @property
    def _has_b0(self) -> bool:
        return not self.values and bool(_within(np.array(0), self.born_on))

    @property
    def blinks(self) -> bool:
        return self._has_b0 and not _within(self.weights.sum(), self.survives_on)

    def next_states(self, padded: States, corner: Cell, generation: int) -> States:
        """Under B0 a world holds the cells that differ from the background, as in Golly."""
        is_negative = self._has_b0 and (not self.blinks or generation % 2 == 1)
        later = self._literally(padded ^ np.uint8(1) if is_negative else padded, corner)
        return later ^ np.uint8(1) if self._has_b0 and not (self.blinks and is_negative) else later

    def _literally(self, padded: States, corner: Cell) -> States:
        states = padded[self.reach : -self.reach, self.reach : -self.reach]
        totals = self._totals(padded, corner)
        lives = (states == 0) & _within(totals, self.born_on)
        lives |= (states == 1) & _within(totals, self.survives_on)
        if self.states == 2:
            return lives.view(np.uint8)
        is_aging = (states != 0) & (states != self.states - 1) & ~lives
        return (states + np.uint8(1)) * is_aging + lives

    def _totals(self, padded: States, corner: Cell) -> Totals:
        if self.values:
            values = np.array(self.values, np.uint8).take(padded)
        else:
            values = padded if self.states == 2 else (padded == 1).view(np.uint8)
        totals = self._sums[0].of(values)
        if self.lattice != "L":
            return totals
        y, x = np.arange(len(totals))[:, None], np.arange(totals.shape[1])
        return np.where((x + y + sum(corner) % 2) % 2, self._sums[1].of(values), totals)

    @functools.cached_property
    def _sums(self) -> list[WeightedSums]:
        """Those of a triangle that points the other way come second."""
        both = [self.weights, self.weights[::-1]] if self.lattice == "L" else [self.weights]
        return [WeightedSums(weights, max(self.values, default=1)) for weights in both]


def _within(totals: Totals, ranges: Ranges) -> Mask:
    if len(ranges) > _FEW_RANGES:
        edges = [edge for low, high in ranges for edge in (low, high + 1)]
        return np.searchsorted(edges, totals, "right") % 2 == 1
    found = np.zeros(np.shape(totals), np.bool_)
    for low, high in ranges:
        found |= (totals >= low) & (totals <= high)
    return found
