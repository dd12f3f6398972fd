"""Describes cells and boxes on the lattice: x runs right, y down, z up from the board."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

Cell = tuple[int, int, int]
Size = tuple[int, int, int]
States = NDArray[np.uint8]
Integers = NDArray[np.int64]


ORIGIN: Cell = 0, 0, 0
FAR = 2**61  # Beyond this, arrays hold Python's own integers, so that sums stay exact.


def as_cell(xyz: ArrayLike) -> Cell:
    x, y, z = xyz if isinstance(xyz, tuple | list) else np.asarray(xyz).tolist()
    return int(x), int(y), int(z)


def plus(one: ArrayLike, other: ArrayLike) -> Cell:
    (x, y, z), (dx, dy, dz) = as_cell(one), as_cell(other)
    return x + dx, y + dy, z + dz


def minus(one: ArrayLike, other: ArrayLike) -> Cell:
    (x, y, z), (dx, dy, dz) = as_cell(one), as_cell(other)
    return x - dx, y - dy, z - dz


def exactly(numbers: ArrayLike) -> Integers:
    """Whole numbers as int64, or as Python's own if any is far.

    In a browser, numpy's indices and its arrays of plain numbers are int32, and can wrap.
    """
    if isinstance(numbers, np.ndarray) and numbers.dtype != object:
        return numbers.astype(np.int64, copy=False)
    if isinstance(numbers, list) and numbers and isinstance(numbers[0], np.ndarray):
        return exactly(np.array(numbers))
    exact = np.array(numbers, object)
    return exact if np.abs(exact).max(initial=0) > FAR else exact.astype(np.int64)


def size_text(size: Size, dimensions: int, times: str = "x") -> str:
    return times.join(map(str, size[:dimensions]))


def sort_keys(places: Integers) -> Integers:
    """A number for each row of coordinates: equal for equal rows, and rising in reading order."""
    keys, room = np.zeros(len(places), np.int64), 1
    if not len(places):
        return keys
    for column in places.T[::-1]:
        digits = column - column.min()
        if room * (int(digits.max()) + 1) >= 2**63:
            # Far-flung cells overflow a plain numbering, but their ranks cannot.
            keys, digits = (exactly(np.unique(a, return_inverse=True)[1]) for a in (keys, digits))
            room = int(keys.max()) + 1
        base = int(digits.max()) + 1
        keys, room = keys * base + digits.astype(np.int64, copy=False), room * base
    return keys


def find(places: Integers, wanted: Integers) -> Integers:
    """Where each wanted row is among `places`, which are in reading order; -1 if it is not."""
    if not len(places):
        return np.full(len(wanted), -1)
    keys = sort_keys(np.concatenate([places, wanted]))
    known, sought = keys[: len(places)], keys[len(places) :]
    index = np.searchsorted(known, sought) % len(known)
    return np.where(known[index] == sought, index, -1)


def distinct(places: Integers) -> tuple[Integers, Integers]:
    """The different rows of coordinates in reading order, and which of them each row is."""
    keys = sort_keys(places)
    if len(keys) and keys.max() < 4 * len(keys):  # Close together, they need no sorting.
        which = (np.cumsum(np.bincount(keys.astype(np.intp, copy=False)) > 0) - 1)[keys]
    else:
        which = np.unique(keys, return_inverse=True)[1]
    example = np.empty(which.max(initial=-1) + 1, np.int64)
    example[which] = np.arange(len(places))
    return places[example], which


@dataclass(frozen=True)
class Box:
    """A block of places. `corner` is its lowest x, y and z."""

    corner: Cell
    size: Size

    @classmethod
    def between(cls, low: ArrayLike, high: ArrayLike) -> Self:
        """The box from `low` up to, but without, `high`."""
        width, height, depth = minus(high, low)
        return cls(as_cell(low), (max(width, 0), max(height, 0), max(depth, 0)))

    @property
    def end(self) -> Cell:
        return plus(self.corner, self.size)

    @property
    def middle(self) -> Cell:
        return plus(self.corner, [side // 2 for side in self.size])

    @property
    def volume(self) -> int:
        return self.size[0] * self.size[1] * self.size[2]

    def __and__(self, other: "Box") -> "Box":
        return Box.between([*map(max, self.corner, other.corner)], [*map(min, self.end, other.end)])

    def __or__(self, other: "Box") -> "Box":
        return Box.between([*map(min, self.corner, other.corner)], [*map(max, self.end, other.end)])

    def holds(self, xyz: ArrayLike) -> NDArray[np.bool_]:
        places, (low, high) = exactly(xyz), exactly([self.corner, self.end])
        return np.asarray(((places >= low) & (places < high)).all(axis=-1))

    def moved(self, by: ArrayLike) -> "Box":
        return Box(plus(self.corner, by), self.size)

    def grown(self, margin: ArrayLike) -> "Box":
        return Box.between(minus(self.corner, margin), plus(self.end, margin))

    def snapped(self, step: int) -> "Box":
        """Grown outward, along x and y, to multiples of `step`."""
        (left, top, bottom), (right, end, lid) = self.corner, self.end
        low = left - left % step, top - top % step, bottom
        return Box.between(low, (right + -right % step, end + -end % step, lid))

    @property
    def reach(self) -> int:
        """How far its farthest cell is from the origin, along an axis."""
        return max(-min(self.corner), max(self.end) - 1)


@dataclass(frozen=True, eq=False)
class Cells:
    """A list of cells in no special order, each with a state. State 0 is empty."""

    xyz: NDArray[np.int64]
    states: States

    @classmethod
    def at(cls, xyz: ArrayLike, state: int = 1) -> Self:
        places = exactly(xyz).reshape(-1, 3)
        return cls(places, np.full(len(places), state, np.uint8))

    @classmethod
    def from_array(cls, states: States, corner: Cell = (0, 0, 0)) -> Self:
        """The cells of a `[z, y, x]` array that are not empty."""
        z, y, x = np.nonzero(states)
        return cls(np.stack([x, y, z], axis=1) + exactly(corner), states[z, y, x])

    @classmethod
    def joined(cls, lists: Sequence["Cells"]) -> Self:
        lists = lists or [cls.at([])]
        xyz, states = [cells.xyz for cells in lists], [cells.states for cells in lists]
        return cls(np.concatenate(xyz), np.concatenate(states))

    def __len__(self) -> int:
        return len(self.states)

    @property
    def bounds(self) -> Box | None:
        if not len(self):
            return None
        columns = self.xyz.T
        return Box.between([c.min() for c in columns], [c.max() + 1 for c in columns])

    @property
    def places(self) -> frozenset[Cell]:
        """The places as a set. It makes a Python object of each, so it suits only a few."""
        return frozenset(map(tuple, self.xyz.tolist()))

    def moved(self, by: ArrayLike) -> "Cells":
        return Cells(exactly(self.xyz + exactly(by)), self.states)

    def chosen(self, which: NDArray[np.bool_] | Integers) -> "Cells":
        return Cells(self.xyz[which], self.states[which])

    def recoded(self, states: States) -> "Cells":
        """Replace each state by its entry in `states`, and leave out what becomes empty."""
        new = states.take(self.states)
        return Cells(self.xyz, new).chosen(new != 0)

    def in_reading_order(self) -> "Cells":
        return self.chosen(np.argsort(sort_keys(self.xyz)))

    def same_as(self, other: "Cells") -> bool:
        if len(self) != len(other):
            return False
        a, b = self.in_reading_order(), other.in_reading_order()
        return np.array_equal(a.xyz, b.xyz) and np.array_equal(a.states, b.states)

    def within(self, box: Box) -> "Cells":
        bounds = self.bounds
        return self if bounds and bounds & box == bounds else self.chosen(box.holds(self.xyz))

    def centred_on(self, cell: Cell) -> "Cells":
        bounds = self.bounds
        return self.moved(minus(cell, bounds.middle)) if bounds else self

    def transformed(self, matrix: Integers, box: Box) -> "Cells":
        """Turned or flipped by `matrix` together with `box`, whose first corner stays."""
        ends = exactly([box.corner, minus(box.end, (1, 1, 1))]) @ matrix
        return Cells(self.xyz @ matrix, self.states).moved(minus(box.corner, ends.min(axis=0)))

    def rotated(self) -> "Cells":
        """A quarter turn clockwise about the origin, seen from above."""
        return Cells(self.xyz[:, [1, 0, 2]] * np.array([-1, 1, 1]), self.states)

    def flipped(self) -> "Cells":
        """Left and right exchanged, about the origin."""
        return Cells(self.xyz * np.array([-1, 1, 1]), self.states)


def overlap(box: Box, other: Box) -> Iterator[tuple[slice, ...]]:
    """The part that two boxes share, as `[z, y, x]` slices of the one and of the other."""
    shared = box & other
    for whole in (box, other):
        starts = [low - origin for low, origin in zip(shared.corner, whole.corner, strict=True)]
        yield tuple(slice(a, a + n) for a, n in zip(starts[::-1], shared.size[::-1], strict=True))
