"""Whether a print would snap: each part of it as a beam, on the section that carries it.

The figures are for solid PLA. Lengths are in cells until a cell's size is given.
"""

import functools
import itertools
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.components import join
from life3d.engine import Integers
from life3d.export.solids import struts

Floats = NDArray[np.float64]

_STRENGTH = 20.0  # N/mm², across the printer's layers, where a print is weakest
_WEIGHT = 1.24e-6 * 9.81  # N/mm³
_JOLT = 2  # times its weight, when it is picked up and turned on its side
_TOUCH = 0.5  # N, sideways at the very top
_LEAST_SHARE = 0.05  # of all cubes; a smaller part is a twig, and the print stands without it
_AROUND = np.array(list(itertools.product((-1, 0, 1), (-1, 0, 1), (0, 1))))


@dataclass(frozen=True)
class Necks:
    """For each part that stands on a cut between two layers, what strains that cut."""

    layers: Integers  # the part's lowest
    areas: Floats
    by_weight: Floats  # stress with cells of 1 mm; it grows with their size
    by_touch: Floats  # the same; it falls with the square of their size

    def strain(self, cell_mm: float) -> Floats:
        """A neck snaps above 1."""
        return (self.by_weight * cell_mm + self.by_touch / cell_mm**2) / _STRENGTH

    def hold(self, cell_mm: float) -> bool:
        return bool((self.strain(cell_mm) <= 1).all())


def necks_of(cubes: Integers) -> Necks:
    """The lowest of `cubes` stand on the base."""
    floor = cubes[:, 2].min()
    cubes = cubes - cubes.min(axis=0) + 1
    rows = np.concatenate([np.zeros((0, 4)), *_cuts(cubes)])
    return Necks(rows[:, 0].astype(np.int64) - 1 + floor, rows[:, 1], rows[:, 2], rows[:, 3])


def _cuts(cubes: Integers) -> Iterator[Floats]:
    """Rows of layer, area and the two stresses."""
    feet = cubes[cubes[:, 2] == 1] - (0, 0, 1)  # the base, as far as it is touched
    points, masks = struts.lattice_points(np.concatenate([cubes, feet]))
    order = np.argsort(points[:, 2], kind="stable")
    points, masks = points[order], masks[order]
    sections, holders = _sections()
    width = int(cubes[:, 0].max()) + 2
    for z, keys, part, sums, tops in _parts(cubes, width):
        level = slice(*np.searchsorted(points[:, 2], (z, z + 1)))
        touching = sections[masks[level], 0] > 0
        xy, mask = points[level][touching, :2], masks[level][touching]
        owner = part[np.searchsorted(keys, (xy + holders[mask]) @ (1, width))]
        moments = _summed(owner, _moved(sections[mask], xy), len(sums))
        carried = (moments[:, 0] > 0) & (sums[:, 0] >= _LEAST_SHARE * len(cubes))
        area, count = moments[carried, 0], sums[carried, 0]
        x, y, xx, xy_, yy = moments[carried, 1:].T / area
        xx, xy_, yy = xx - x * x, xy_ - x * y, yy - y * y
        thinnest = (xx + yy) / 2 - np.hypot((xx - yy) / 2, xy_)
        modulus = area * np.sqrt(thinnest / 3)  # exact for a rectangle: area x depth / 6
        neck = np.stack([x, y, np.full_like(x, z)], axis=1)
        lever = np.linalg.norm(sums[carried, 1:] / count[:, None] - neck, axis=1)
        by_weight = _JOLT * _WEIGHT * count * (lever / modulus + 1 / area)
        by_touch = _TOUCH * (tops[carried] - z) / modulus
        yield np.stack([neck[:, 2], area, by_weight, by_touch], axis=1)


def _parts(cubes: Integers, width: int) -> Iterator[tuple[int, Integers, Integers, Floats, Floats]]:
    """From the top down, the parts that a cut under each layer would set free.

    Yields the layer, its cubes' sorted keys, each cube's part, and for each part its count of
    cubes with the sums of their middles, and its top.
    """
    cubes = cubes[np.lexsort(cubes.T)]
    above = part = np.zeros(0, np.int64)
    sums, tops = np.zeros((0, 4)), np.zeros(0)
    for z in range(cubes[-1, 2], 0, -1):
        layer = cubes[slice(*np.searchsorted(cubes[:, 2], (z, z + 1)))]
        keys, own = layer[:, :2] @ (1, width), np.arange(len(layer))
        roots = np.arange(len(layer) + len(sums))  # these cubes, then the parts above
        for dx, dy, up in _AROUND:
            others, members = (above, part + len(layer)) if up else (keys, own)
            if len(others):
                found = np.searchsorted(others, keys + dx + dy * width) % len(others)
                meets = others[found] == keys + dx + dy * width
                roots = join(roots, own[meets], members[found[meets]])
        distinct, merged = np.unique(roots, return_inverse=True)
        singles = np.column_stack([np.ones(len(layer)), layer + 0.5])
        sums = _summed(merged, np.concatenate([singles, sums]), len(distinct))
        heights, tops = np.append(np.full(len(layer), z + 1), tops), np.zeros(len(distinct))
        np.maximum.at(tops, merged, heights)
        above, part = keys, merged[: len(layer)]
        count = part.max(initial=-1) + 1  # the later ones do not reach down to here: they float
        sums, tops = sums[:count], tops[:count]
        yield z, keys, part, sums, tops


def _summed(groups: Integers, rows: Floats, count: int) -> Floats:
    return np.stack([np.bincount(groups, column, count) for column in rows.T], axis=1, dtype=float)


def _moved(moments: Floats, by: NDArray[np.number]) -> Floats:
    """Integrals of 1, x, y, xx, xy and yy over a shape, once it has been moved."""
    (area, x, y, xx, xy, yy), (dx, dy) = moments.T, by.T
    second = xx + (2 * x + area * dx) * dx, xy + x * dy + y * dx + area * dx * dy
    return np.stack([area, x + area * dx, y + area * dy, *second, yy + (2 * y + area * dy) * dy], 1)


@functools.cache
def _sections() -> tuple[Floats, Integers]:
    """For each mask: the moments of its section, and the way to one of the cubes that it holds."""
    moments, holders = np.zeros((256, 6)), np.zeros((256, 2), np.int64)
    for mask in range(256):
        middles, sides = struts.level_section(mask)
        area, none = sides.prod(axis=1), np.zeros(len(sides))
        xx, yy = area * sides.T**2 / 12
        moments[mask] = _moved(np.stack([area, none, none, xx, none, yy], 1), middles).sum(axis=0)
        upper = np.argwhere((mask >> np.arange(8) & 1).reshape(2, 2, 2)[:, :, 1])
        holders[mask] = upper[0] - 1 if len(upper) else 0
    return moments, holders
