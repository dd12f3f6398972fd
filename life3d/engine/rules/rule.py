"""What every rule says about itself, whatever its family."""

import functools
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine.cells import Cell, States
from life3d.engine.grids.grid import Grid
from life3d.errors import LifeError
from life3d.i18n import _

MAX_STATES = 256
_STRIP = 2**17  # cells that are stepped at a time, so that numpy's arrays stay in the cache

Mask = NDArray[np.bool_]


class State(NamedTuple):
    name: str  # in the user's language
    colour: str | None = None  # such as "#ffcc00"; with None, the theme chooses
    size: float = 1  # of its cube


class Rule(ABC):
    """Decides a cell's next state. A rule never changes, and state 0 is always empty."""

    states: int  # how many there are
    dimensions: int  # of its lattice: 2 or 3
    usual_state = 1  # that a pencil draws until another is picked
    has_chance = False  # so cells that come back need not have the same future again
    has_ground = False  # that would hide a tower, if its top layer showed it
    reach: int  # how far off a neighbour can be along an axis, and so how fast anything can move

    @abstractmethod
    def __str__(self) -> str:
        """Its usual spelling, which `parse_rule` reads back, or else the name of its file."""

    @abstractmethod
    def state(self, number: int) -> State: ...

    @abstractmethod
    def is_alive(self, states: ArrayLike) -> Mask:
        """Which of these states count as alive."""

    @property
    @abstractmethod
    def offsets(self) -> tuple[Cell, ...]:
        """Where a cell's neighbours lie on the lattice."""

    @property
    def neighbours(self) -> Mask:
        """The `offsets` of a flat rule as `[y, x]`, with the cell itself in the middle."""
        mask = np.zeros((2 * self.reach + 1,) * 2, np.bool_)
        for x, y, _z in self.offsets:
            mask[y + self.reach, x + self.reach] = True
        return mask

    @property
    def is_hexagonal(self) -> bool:
        """Whether its cells are hexagons, each row half a cell to the left of the one before."""
        return False

    @property
    def blinks(self) -> bool:
        """Whether empty space flashes, so that odd and even generations step differently."""
        return False

    @property
    def can_leap(self) -> bool:
        """Whether HashLife can run it."""
        return False

    def check_grid(self, _grid: Grid) -> None:  # noqa: B027
        """Refuse a grid on which it cannot run."""

    def is_at_rest(self, states: States, _grid: Grid) -> bool:
        """Whether it is plain, without a step, that these `[y, x]` cells will never change."""
        return not states.any()

    def slides(self, way: Cell) -> bool:
        """Whether cells that are moved this way live as they did."""
        return True

    def is_counted(self, states: ArrayLike) -> Mask:
        """Which of these states belong to the population that users are told."""
        return np.not_equal(states, 0)

    @functools.cached_property
    def counts_all(self) -> bool:
        return bool(self.is_counted(range(1, self.states)).all())

    def count(self, states: States) -> int:
        return int(np.count_nonzero(states if self.counts_all else self.is_counted(states)))

    def is_active(self, states: States, _before: States) -> Mask:
        """Which cells take part in what happens. The others are a background, such as a wire."""
        return np.not_equal(states, 0)

    @property
    def soup_states(self) -> range:
        """Those from which a random start picks."""
        return range(1, 2)

    @property
    def has_colours(self) -> bool:
        return self.state(1).colour is not None

    @property
    def definition(self) -> str:
        """The text that must travel with a pattern, if the rule's spelling is only a name."""
        return ""

    @property
    def abridged(self) -> str:
        """Its spelling for a label or a notice, which could not break one long word."""
        text = str(self)
        return text if len(text) <= 32 else text[:31] + "…"

    def __repr__(self) -> str:
        return f"<Rule {self}>"


class ArrayRule(Rule):
    """A flat rule that steps an array of states by itself. Only Life-like rules do not."""

    dimensions = 2

    @abstractmethod
    def next_board(self, states: States, grid: Grid, generation: int) -> States:
        """Step the `[y, x]` cells of a whole grid."""


class LocalRule(ArrayRule):
    """It can step any part of a world, given a rim of the cells round that part."""

    @abstractmethod
    def next_states(self, padded: States, corner: Cell, generation: int) -> States:
        """Step the `[y, x]` cells that lie inside a rim of `reach`. The first is at `corner`."""

    def next_board(self, states: States, grid: Grid, generation: int) -> States:
        padded = grid.padded(states[None], 2, self.reach)[0]
        rim, rows = 2 * self.reach, max(_STRIP // padded.shape[1], 20 * self.reach)
        strips = [
            self.next_states(padded[top : top + rows + rim], (0, top, 0), generation)
            for top in range(0, len(states), rows)
        ]
        return np.concatenate(strips) if len(strips) > 1 else strips[0]


def check_state_count(states: int) -> None:
    if not 2 <= states <= MAX_STATES:
        raise LifeError(_("A rule has from 2 to {limit} states.").format(limit=MAX_STATES))


def aging_state(number: int) -> State:
    """A state of a rule under which 1 is alive, and a dying cell goes through the others."""
    return State(_("Empty") if number == 0 else _("Alive") if number == 1 else _("Dying"))


def aging_outcomes(born: Mask, survives: Mask, states: int) -> States:
    """The next state under such a rule, as `[state, tally]`."""
    older = ((np.arange(states) + 1) % states).astype(np.uint8)
    outcome = np.repeat(older[:, None], len(born), axis=1)
    outcome[0] = born
    outcome[1, survives] = 1
    return outcome
