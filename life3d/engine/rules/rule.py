"""What every rule says about itself, whatever its family."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine.cells import Cell


class State(NamedTuple):
    name: str  # in the user's language
    colour: str | None = None  # such as "#ffcc00"; with None, the theme chooses


class Rule(ABC):
    """Decides a cell's next state. A rule never changes, and state 0 is always empty."""

    states: int  # how many there are
    dimensions: int  # of its lattice: 2 or 3
    reach: int  # how far off a neighbour can be along an axis, and so how fast anything can move

    @abstractmethod
    def __str__(self) -> str:
        """Its usual spelling, which `parse_rule` reads back."""

    @abstractmethod
    def state(self, number: int) -> State: ...

    @abstractmethod
    def is_alive(self, states: ArrayLike) -> NDArray[np.bool_]:
        """Which of these states count as alive."""

    @property
    @abstractmethod
    def offsets(self) -> tuple[Cell, ...]:
        """Where a cell's neighbours lie on the lattice."""

    @property
    def blinks(self) -> bool:
        """Whether empty space flashes, so that odd and even generations step differently."""
        return False

    @property
    def abridged(self) -> str:
        """Its spelling for a label or a notice, which could not break one long word."""
        text = str(self)
        return text if len(text) <= 32 else text[:31] + "…"

    def __repr__(self) -> str:
        return f"<Rule {self}>"
