"""Works out the geometry of joined edges.

Copies of a grid, turned or mirrored as its seams say, tile the plane. So every place on the plane
stands for a cell, and a shape that lies across a seam is whole in that tiling.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from life3d.engine.cells import Integers

SideName = Literal["left", "right", "top", "bottom"]
Sides = tuple[int, int]  # a width and a height, 0 where endless


@dataclass(frozen=True)
class Seam:
    """What leaves by `one` at p enters by `other` at p + shift, or if reversed n - 1 - p - shift.

    p counts along x on the top and bottom, along y on the left and right, and wraps round.
    """

    one: SideName
    other: SideName
    reversed: bool = False
    shift: int = 0

    @property
    def crossed(self) -> int:
        """The axis along which a cell leaves by `one`."""
        return int(self.one in ("top", "bottom"))

    @property
    def is_plain(self) -> bool:
        return not (self.reversed or self.shift or self.turns)

    @property
    def turns(self) -> bool:
        """Whether it joins two sides that meet at a corner."""
        return self.crossed != (self.other in ("top", "bottom"))


def located(xyz: Integers, seams: Sequence[Seam], sides: Sides) -> Integers:
    """The cells that these places of the tiling stand for."""
    x, y, z = np.moveaxis(xyz, -1, 0)
    place, n = [x, y], sides[0]
    if seams[0].turns:
        # Four copies lie round the first corner, and that square repeats.
        x, y = (x + n) % (2 * n) - n, (y + n) % (2 * n) - n
        across, down, swaps = np.maximum(x, -1 - x), np.maximum(y, -1 - y), (x < 0) != (y < 0)
        return np.stack([np.where(swaps, down, across), np.where(swaps, across, down), z], axis=-1)
    for seam in _plain_last(seams):
        crossed, along = seam.crossed, 1 - seam.crossed
        laps, place[crossed] = place[crossed] // sides[crossed], place[crossed] % sides[crossed]
        if seam.reversed:
            mirrored = sides[along] - 1 - seam.shift - place[along]
            place[along] = np.where(laps % 2 == 1, mirrored, place[along])
        elif seam.shift:
            place[along] = place[along] + laps * seam.shift
    return np.stack([*place, z], axis=-1)


def turned(ways: Integers, xyz: Integers, seams: Sequence[Seam], sides: Sides) -> Integers:
    """Directions at places of the tiling, as they point on the grid."""
    ways = ways.copy()
    for seam in seams:
        if seam.reversed:
            ways[xyz[:, seam.crossed] // sides[seam.crossed] % 2 == 1, 1 - seam.crossed] *= -1
    if seams and seams[0].turns:
        is_odd = xyz[:, :2] // sides % 2 == 1
        ways[:, :2] *= np.where(is_odd, -1, 1)
        swaps = is_odd[:, 0] != is_odd[:, 1]
        ways[swaps, :2] = ways[swaps, 1::-1]
    return ways


def unwrapped(xyz: Integers, seams: Sequence[Seam], sides: Sides) -> Integers:
    """The same cells as places of the tiling that lie together."""
    if sum(not seam.is_plain for seam in seams) == 2:
        # Joining up across one seam would part what the other has joined, so only one is chosen.
        choices = [xyz, *(_joined_up(xyz, seam, sides) for seam in seams)]
        return min(choices, key=lambda places: int(np.ptp(places, axis=0).sum()))
    for seam in _plain_last(seams):
        xyz = _joined_up(xyz, seam, sides)
    return xyz


def before_widest_gap(column: np.ndarray, period: float) -> np.ndarray:
    """Which of these numbers on a circle must go once round for all to lie together."""
    used = np.unique(column)
    return np.asarray(column < used[np.diff(used, prepend=used[-1] - period).argmax()])


def beyond(xyz: Integers, seam: Seam, sides: Sides, way: int = 1) -> Integers:
    """The same cells in the copy of the grid past one side of a seam, or with -1 the other."""
    xyz, along = xyz.copy(), 1 - seam.crossed
    if seam.turns:
        pivot = _pivot(seam, sides)
        x, y = way * (xyz[:, :2] - pivot).T
        xyz[:, 0], xyz[:, 1] = pivot - y, pivot + x
        return xyz
    xyz[:, seam.crossed] += way * sides[seam.crossed]
    if seam.reversed:
        xyz[:, along] = sides[along] - 1 - seam.shift - xyz[:, along]
    else:
        xyz[:, along] -= way * seam.shift
    return xyz


def _joined_up(xyz: Integers, seam: Seam, sides: Sides) -> Integers:
    """Cut the grid at the cells' widest gap, and lay the part before it beyond the seam."""
    xyz = xyz.copy()
    if seam.turns:  # the gap is one of angle
        x, y = (xyz[:, :2] - _pivot(seam, sides)).T
        moved = before_widest_gap(np.arctan(y / x), np.pi / 2)
    else:
        if seam.is_plain:
            xyz[:, seam.crossed] %= sides[seam.crossed]  # which a shift may have left outside
        moved = before_widest_gap(xyz[:, seam.crossed], sides[seam.crossed])
    xyz[moved] = beyond(xyz[moved], seam, sides)
    return xyz


def _pivot(seam: Seam, sides: Sides) -> float:
    """The x and y of the corner where the two sides meet."""
    return -0.5 if "top" in (seam.one, seam.other) else sides[0] - 0.5


def _plain_last(seams: Sequence[Seam]) -> list[Seam]:
    """A twist or a shift can carry a place past the other edges."""
    return sorted(seams, key=lambda seam: seam.is_plain)
