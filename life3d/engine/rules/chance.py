"""Rules that are a list of transitions, each of which applies with some chance.

Chance is a hash of the seed, the generation and the place, so a world always has the same future.
"""

import functools
from abc import abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine.cells import States
from life3d.engine.grids.grid import Grid
from life3d.engine.rules.rule import ArrayRule, Mask
from life3d.errors import LifeError
from life3d.i18n import _

_WORD = 2**64 - 1
_GOLDEN = 0x9E3779B97F4A7C15
_ROUNDS = (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1)  # of SplitMix64


class Transition(NamedTuple):
    cell: int
    becomes: int
    chance: float = 1
    beside: int | None = None  # a state that one neighbour at least must have
    moves: bool = False  # to the right, which must be empty


class ChanceRule(ArrayRule):
    """For each cell, the first transition that applies counts. With none, it stays as it is."""

    reach, has_chance = 1, True
    seed: int

    @property
    @abstractmethod
    def transitions(self) -> tuple[Transition, ...]: ...

    def is_alive(self, states: ArrayLike) -> Mask:
        return np.not_equal(states, 0)

    def check_grid(self, grid: Grid) -> None:
        if grid.size is None:
            raise LifeError(_("A model needs a board with four edges."))

    def next_board(self, states: States, grid: Grid, generation: int) -> States:
        later, arriving = states.copy(), np.zeros_like(states)
        is_open, padded = np.ones(states.shape, np.bool_), _padded(states, grid)
        for number, transition in enumerate(self.transitions):
            if not transition.chance:
                continue
            places = np.flatnonzero(is_open & self._applies(transition, padded))
            if transition.chance < 1:
                places = places[draws(places, self.seed, generation, number) < transition.chance]
            is_open.put(places, False)
            later.put(places, 0 if transition.moves else transition.becomes)
            if transition.moves:
                arriving.put(places, transition.becomes)
        if arriving.any():
            arriving = _padded(arriving, grid)[1:-1, :-2]
            later = np.where((arriving != 0) & (states == 0), arriving, later)
        return later

    def is_at_rest(self, states: States, grid: Grid) -> bool:
        if any((states == each.cell).any() for each in self._changes if _needs_nothing(each)):
            return False
        padded = _padded(states, grid)
        return not any(self._applies(each, padded).any() for each in self._changes)

    @functools.cached_property
    def _changes(self) -> list[Transition]:
        return [t for t in self.transitions if t.chance and (t.moves or t.becomes != t.cell)]

    def _applies(self, transition: Transition, padded: States) -> Mask:
        applies: Mask = padded[1:-1, 1:-1] == transition.cell
        if transition.moves:
            applies &= padded[1:-1, 2:] == 0
        if transition.beside is not None:
            (height, width), is_it = applies.shape, padded == transition.beside
            shifted = (is_it[1 + y :, 1 + x :][:height, :width] for x, y, _z in self.offsets)
            applies &= functools.reduce(np.logical_or, shifted)
        return applies


def draws(places: NDArray[np.integer], *keys: int) -> NDArray[np.float64]:
    """A number from 0 to 1 for each place, which depends on that and the keys alone."""
    key = 0
    for each in keys:
        key = (key + each + 1) * _GOLDEN & _WORD
        for shift, factor in _ROUNDS:
            key = (key ^ key >> shift) * factor & _WORD
    mixed = places.astype(np.uint64) * np.uint64(_GOLDEN) + np.uint64(key)
    for shift, factor in _ROUNDS:
        mixed = (mixed ^ mixed >> np.uint64(shift)) * np.uint64(factor)
    return (mixed >> np.uint64(11)) / 2.0**53


def _needs_nothing(transition: Transition) -> bool:
    return transition.beside is None and not transition.moves


def _padded(states: States, grid: Grid) -> States:
    padded: States = grid.padded(states[None], 2)[0]
    return padded
