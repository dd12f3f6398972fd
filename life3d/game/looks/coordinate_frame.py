"""Places the plane's cells in the scene, whose floats could not hold a far cell's coordinates."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine import Box, Cell, as_cell, exactly, plus

Vectors = NDArray[np.float64]

NEAR_ORIGIN = 2**42  # cells, within which floats are exact enough
_ANCHOR_STEP = 8**4  # a multiple of the floor's grid
_LARGEST = 2**900  # what is further out is drawn as if it were there


@dataclass(frozen=True)
class CoordinateFrame:
    """Shifts and scales x and y. The plain frame changes nothing, and serves most worlds."""

    anchor: Cell = (0, 0, 0)  # the cell at the scene's origin
    scale: float = 1.0  # cells to one of the scene's units

    @classmethod
    def at(cls, cell: Cell, scale: float) -> "CoordinateFrame":
        """A frame that is exact near `cell`."""
        if max(map(abs, cell)) < NEAR_ORIGIN:
            return cls(scale=scale)
        x, y = (value // _ANCHOR_STEP * _ANCHOR_STEP for value in cell[:2])
        return cls((x, y, 0), scale)

    @classmethod
    def around(cls, box: Box, widest: float) -> "CoordinateFrame":
        """A frame in which `box` is no wider than `widest`."""
        return cls.at(box.middle, max(1.0, min(max(box.size[:2]), _LARGEST) / widest))

    @property
    def is_plain(self) -> bool:
        return self.scale == 1 and not any(self.anchor)

    def offsets(self, cells: ArrayLike) -> Vectors:
        """How far these cells are from the anchor, in cells."""
        offsets = exactly(cells) - exactly(self.anchor)
        if offsets.dtype == object:
            offsets = offsets.clip(-_LARGEST, _LARGEST)
        return offsets.astype(float)

    def scaled(self, offsets: ArrayLike) -> Vectors:
        return np.divide(offsets, (self.scale, self.scale, 1))

    def points(self, cells: ArrayLike) -> Vectors:
        return self.scaled(self.offsets(cells))

    def cell(self, point: ArrayLike) -> Cell:
        offset = np.multiply(point, (self.scale, self.scale, 1)).tolist()
        return plus(self.anchor, as_cell([*map(math.floor, offset)]))

    def carried(self, point: ArrayLike, other: "CoordinateFrame") -> Vectors:
        """Where a point of this frame lies in the other."""
        offset = np.multiply(point, (self.scale, self.scale, 1))
        return other.scaled(offset + other.offsets(self.anchor))


PLAIN = CoordinateFrame()
