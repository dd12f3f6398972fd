"""Bert Chan's Lenia, in whole numbers, so that every machine gets the same cells.

A cell's state is its density, with 255 for 1. It grows where a ring round it has about the right
density, and shrinks elsewhere.
"""

import functools
import re
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine import limits
from life3d.engine.cells import Cell, Integers, States
from life3d.engine.rules.rule import LocalRule, Mask, State
from life3d.engine.rules.sums import WeightedSums
from life3d.errors import LifeError
from life3d.i18n import _

_FULL = 255
_DECIMAL = r"(\d?\.\d{1,6})"
_SPELLING = re.compile(rf"lenia,r(\d{{1,9}}),t(\d{{1,3}}),m{_DECIMAL},s{_DECIMAL}")
_COLOURS = np.array(
    [(58, 47, 168), (40, 140, 235), (47, 220, 174), (255, 224, 102), (255, 250, 235)]
)


@functools.cache
def _colour_of(state: int) -> str:
    stops = np.linspace(0, _FULL, len(_COLOURS))
    return "#" + bytes(round(np.interp(state, stops, channel)) for channel in _COLOURS.T).hex()


@dataclass(frozen=True, repr=False)
class LeniaRule(LocalRule):
    """Its usual values are those of Orbium."""

    states, usual_state = _FULL + 1, _FULL

    reach: int = 13
    pace: int = 10  # generations in which a cell can grow from empty to full
    best: float = 0.15  # the ring's density at which a cell grows fastest
    width: float = 0.015

    @classmethod
    def parse(cls, text: str) -> "LeniaRule":
        if text == "lenia":
            return cls()
        if not (parts := _SPELLING.fullmatch(text)):
            raise LifeError(_("Write it like Lenia or Lenia,R13,T10,M0.15,S0.015."))
        rule = cls(int(parts[1]), int(parts[2]), float(parts[3]), float(parts[4]))
        limits.check_rule_reach(rule.reach)
        if rule.reach < 2 or not (rule.pace and rule.width) or rule._growth(np.zeros(1))[0] > 0:
            raise LifeError(_("With these numbers, nothing would live, or empty space would fill."))
        return rule

    def __str__(self) -> str:
        if self == LeniaRule():
            return "Lenia"
        best, width = (np.format_float_positional(each) for each in (self.best, self.width))
        return f"Lenia,R{self.reach},T{self.pace},M{best},S{width}"

    def state(self, number: int) -> State:
        size = 0.3 + 0.7 * (number / _FULL) ** 0.5
        return State(_("Density") if number else _("Empty"), _colour_of(number), size)

    def is_alive(self, states: ArrayLike) -> Mask:
        return np.not_equal(states, 0)

    @property
    def neighbours(self) -> Mask:
        return self._ring != 0

    @property
    def offsets(self) -> tuple[Cell, ...]:
        return tuple((x, y, 0) for y, x in (np.argwhere(self._ring) - self.reach).tolist())

    @property
    def soup_states(self) -> range:
        return range(1, self.states)

    @functools.cached_property
    def _ring(self) -> Integers:
        y, x = np.indices((2 * self.reach + 1,) * 2) - self.reach
        r = (np.sqrt(x * x + y * y) / self.reach).clip(0, 1)
        return np.rint(_FULL * np.square(np.square(4 * r * (1 - r)))).astype(np.int64)

    @functools.cached_property
    def _sums(self) -> WeightedSums:
        return WeightedSums(self._ring, _FULL)

    def _growth(self, density: ArrayLike) -> Integers:
        """It uses only operations that every processor rounds alike."""
        near = (
            1 - np.square(np.subtract(density, self.best)) / (9 * self.width * self.width)
        ).clip(0)
        return np.rint((2 * np.square(np.square(near)) - 1) * _FULL / self.pace).astype(np.int16)

    def next_states(self, padded: States, _corner: Cell, _generation: int) -> States:
        states = padded[self.reach : -self.reach, self.reach : -self.reach]
        density = self._sums.of(padded) / (_FULL * int(self._ring.sum()))
        return (states + self._growth(density)).clip(0, _FULL).astype(np.uint8)
