"""A lattice is a box of shades, stored as small bricks so that empty space costs little."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Integers, Size, States, as_cell
from life3d.views.colours.shades import RING
from life3d.views.drawing.projection import Ray

BRICK_SIDE = 4


def _brick_for(stacked: bool) -> Integers:
    return np.array([BRICK_SIDE, BRICK_SIDE, BRICK_SIDE if stacked else 1])


@dataclass(frozen=True, eq=False)
class Lattice:
    size: Size
    directory: NDArray[np.int32]  # [z, y, x] of bricks -> a row of `bricks`; row 0 is empty
    bricks: States  # [row, z, y, x]

    @classmethod
    def from_array(cls, shades: States, *, stacked: bool = True) -> "Lattice":
        size = as_cell(shades.shape[::-1])
        brick = _brick_for(stacked)[::-1]
        spare = np.negative(shades.shape) % brick
        padded = np.pad(shades, [(0, n) for n in spare]) if spare.any() else shades
        counts = padded.shape // brick
        # A brick's row of four shades moves as one word.
        words = np.ascontiguousarray(padded).view(np.uint32)
        words = words.reshape(counts[0], brick[0], counts[1], brick[1], counts[2])
        used = np.bitwise_or.reduce(np.bitwise_or.reduce(words, axis=1), axis=2) != 0
        directory = _numbered(used)
        bricks = np.zeros((directory.size + 1, brick[0], brick[1]), np.uint32)
        bricks[1:].reshape(*counts, brick[0], brick[1])[:] = words.transpose(0, 2, 4, 1, 3)
        bricks = bricks.compress(np.append(True, used), axis=0)
        return cls(size, directory, bricks.view(np.uint8).reshape(-1, *brick))

    @classmethod
    def from_cells(cls, size: Size, xyz: Integers, shades: States) -> "Lattice":
        """Make a lattice from a list. Of two shades for one place, the later one stays."""
        brick = _brick_for(stacked=True)
        outer, inner = np.divmod(xyz.T[::-1], brick[::-1, None])
        used = np.zeros(-(np.negative(size) // brick)[::-1], bool)
        used[tuple(outer)] = True
        directory = _numbered(used)
        bricks = np.zeros((np.count_nonzero(used) + 1, *brick[::-1]), np.uint8)
        bricks[(directory[tuple(outer)], *inner)] = shades
        return cls(size, directory, bricks)

    @property
    def brick(self) -> Integers:
        return np.array(self.bricks.shape[:0:-1])

    @cached_property
    def count(self) -> int:
        return int(np.count_nonzero(self.bricks))

    @cached_property
    def cells(self) -> tuple[Integers, States]:
        """The places that are not empty, and their shades."""
        row, *inner = np.unravel_index(np.flatnonzero(self.bricks != 0), self.bricks.shape)
        outer = np.argwhere(self.directory != 0)[row - 1, ::-1]
        return outer * self.brick + np.stack(inner[::-1], axis=1), self.bricks[(row, *inner)]

    @property
    def brick_middles(self) -> Integers:
        """A place in each brick that is in use."""
        return np.argwhere(self.directory != 0)[:, ::-1] * self.brick + self.brick // 2

    @cached_property
    def columns(self) -> tuple[Integers, Integers]:
        """For each column of bricks in use: the middle of its foot, and how many bricks it has."""
        counts = np.count_nonzero(self.directory, axis=0)
        y, x = np.nonzero(counts)
        middles = np.column_stack([x, y]) * BRICK_SIDE + BRICK_SIDE // 2
        return np.pad(middles, ((0, 0), (0, 1))), counts[y, x]

    @cached_property
    def used_box(self) -> tuple[Integers, Integers]:
        """The low and high corners of the bricks in use, of which there must be one."""
        used = self.directory != 0
        spans = [np.flatnonzero(used.any(axis=others)) for others in ((0, 1), (0, 2), (1, 2))]
        low, high = np.array([(span[0], span[-1] + 1) for span in spans]).T * self.brick
        return low, np.minimum(high, self.size)

    @cached_property
    def array(self) -> States:
        """As a `[z, y, x]` array, a whole number of bricks in size."""
        rows = self.bricks.view(np.uint32)[..., 0].take(self.directory, axis=0)
        words = np.ascontiguousarray(rows.transpose(0, 3, 1, 4, 2))
        return words.view(np.uint8).reshape(self.directory.shape * self.brick[::-1])

    @cached_property
    def solid(self) -> NDArray[np.bool_]:
        """Where the cubes are, as `array` lays them out."""
        return (self.array != 0) & (self.array != RING)

    @property
    def fullness(self) -> States:
        """How many places of each brick are in use."""
        marks = (self.bricks != 0).reshape(len(self.bricks), -1).view(np.uint64)
        return np.bitwise_count(marks).sum(axis=1, dtype=np.uint8).take(self.directory)

    def shades_at(self, xyz: Integers) -> States:
        inside = ((xyz >= 0) & (xyz < self.size)).all(axis=1)
        outer, inner = np.divmod(xyz[inside].T[::-1], self.brick[::-1, None])
        shades = np.zeros(len(xyz), np.uint8)
        shades[inside] = self.bricks[(self.directory[tuple(outer)], *inner)]
        return shades

    def places_along(self, ray: Ray) -> Integers:
        """The used places that a ray, in the lattice's units, passes through, in order."""
        enter, leave = ray.crossing((0, 0, 0), self.size)
        near, far = max(enter.max(), 0), leave.min()
        if near >= far:
            return np.zeros((0, 3), np.int64)
        ends = np.sort(ray.at([near, far]), axis=0)
        walls = [
            (np.arange(np.ceil(low), high) - start) / direction
            for low, high, start, direction in zip(*ends, ray.start, ray.direction, strict=True)
            if direction
        ]
        cuts = np.unique(np.concatenate([[near, far], *walls]))
        places = np.floor(ray.at((cuts[1:] + cuts[:-1]) / 2)).astype(np.int64)
        return places[self.shades_at(places) != 0]


def _numbered(used: NDArray[np.bool_]) -> NDArray[np.int32]:
    return np.cumsum(used, dtype=np.int32).reshape(used.shape) * used
