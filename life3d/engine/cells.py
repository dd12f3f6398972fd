"""Places on the lattice: x runs right, y down, z up from the board."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell = tuple[int, int, int]
Size = tuple[int, int, int]
States = NDArray[np.uint8]


def as_cell(xyz: ArrayLike) -> Cell:
    x, y, z = np.asarray(xyz).tolist()
    return int(x), int(y), int(z)


@dataclass(frozen=True)
class Box:
    corner: Cell
    size: Size

    @classmethod
    def between(cls, low: ArrayLike, high: ArrayLike) -> Self:
        """The box from `low` up to, but without, `high`."""
        return cls(as_cell(low), as_cell(np.maximum(np.subtract(high, low), 0)))

    @property
    def end(self) -> Cell:
        return as_cell(np.add(self.corner, self.size))

    @property
    def middle(self) -> Cell:
        return as_cell(np.add(self.corner, np.floor_divide(self.size, 2)))

    @property
    def volume(self) -> int:
        return self.size[0] * self.size[1] * self.size[2]

    def __and__(self, other: "Box") -> "Box":
        return Box.between(np.maximum(self.corner, other.corner), np.minimum(self.end, other.end))

    def __or__(self, other: "Box") -> "Box":
        return Box.between(np.minimum(self.corner, other.corner), np.maximum(self.end, other.end))

    def holds(self, xyz: ArrayLike) -> NDArray[np.bool_]:
        places = np.asarray(xyz)
        return np.asarray(((places >= self.corner) & (places < self.end)).all(axis=-1))


@dataclass(frozen=True, eq=False)
class Cells:
    """A list of cells in no special order, each with a state: 0 empty, 1 alive, 2 and up dying."""

    xyz: NDArray[np.int64]
    states: States

    @classmethod
    def at(cls, xyz: ArrayLike, state: int = 1) -> Self:
        places = np.asarray(xyz, np.int64).reshape(-1, 3)
        return cls(places, np.full(len(places), state, np.uint8))

    @classmethod
    def from_array(cls, states: States, corner: Cell = (0, 0, 0)) -> Self:
        """The cells of a `[z, y, x]` array that are not empty."""
        z, y, x = np.nonzero(states)
        return cls(np.stack([x, y, z], axis=1) + np.array(corner, np.int64), states[z, y, x])

    def __len__(self) -> int:
        return len(self.states)

    @property
    def bounds(self) -> Box | None:
        if not len(self):
            return None
        columns = self.xyz.T
        return Box.between([c.min() for c in columns], [c.max() + 1 for c in columns])

    def moved(self, by: ArrayLike) -> "Cells":
        return Cells(self.xyz + np.asarray(by, np.int64), self.states)

    def within(self, box: Box) -> "Cells":
        inside = box.holds(self.xyz)
        return Cells(self.xyz[inside], self.states[inside])

    def centred_on(self, cell: Cell) -> "Cells":
        bounds = self.bounds
        return self.moved(np.subtract(cell, bounds.middle)) if bounds else self

    def rotated(self) -> "Cells":
        """A quarter turn clockwise about the origin, seen from above."""
        return Cells(self.xyz[:, [1, 0, 2]] * np.array([-1, 1, 1]), self.states)

    def flipped(self) -> "Cells":
        """Left and right exchanged, about the origin."""
        return Cells(self.xyz * np.array([-1, 1, 1]), self.states)
