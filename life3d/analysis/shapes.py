"""Holds many groups of cells in flat arrays, so that numpy can compare their shapes at once."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from life3d.engine import PLANE, Cells, Grid, Integers, exactly
from life3d.engine.cells import sort_keys

_WEIGHTS = 0x1E3779B97F4A7C15, 0x42B2AE3D27D4EB4F, 0x165667B19E3779F9, 0x27D4EB2F165667C5


@dataclass(frozen=True, eq=False)
class Shapes:
    """`cells` holds one group after another, each relative to its own corner."""

    cells: Cells
    sizes: Integers
    corners: Integers
    groups: Integers  # for each cell in the order given, which group it is in

    @classmethod
    def of(cls, cells: Cells, labels: Integers, grid: Grid = PLANE) -> Self:
        """The groups of cells with equal labels, the lowest label first."""
        order = np.argsort(sort_keys(np.column_stack([cells.xyz, labels])))
        xyz = cells.xyz.take(order, axis=0)
        starts = np.flatnonzero(np.diff(labels[order], prepend=-1))
        sizes = np.diff(starts, append=len(xyz))
        corners = np.minimum.reduceat(xyz, starts)
        if grid.seams:
            for wide in np.flatnonzero(grid.may_part(corners, np.maximum.reduceat(xyz, starts))):
                group = xyz[starts[wide] : starts[wide] + sizes[wide]]
                grid.unwrap(group)
                corners[wide] = group.min(axis=0)
        groups = np.empty_like(order)
        groups[order] = np.arange(len(sizes)).repeat(sizes)
        relative = Cells(xyz - corners.repeat(sizes, axis=0), cells.states[order])
        return cls(relative, sizes, corners, groups)

    @classmethod
    def listed(cls, lists: Sequence[Cells]) -> Self:
        labels = np.arange(len(lists)).repeat([len(cells) for cells in lists])
        return cls.of(Cells.joined(lists), labels)

    def __len__(self) -> int:
        return len(self.sizes)

    def __getitem__(self, group: int) -> Cells:
        rows = slice(self.starts[group], self.starts[group] + self.sizes[group])
        return Cells(self.cells.xyz[rows].copy(), self.cells.states[rows].copy())

    @functools.cached_property
    def starts(self) -> Integers:
        return self.sizes.cumsum() - self.sizes

    @functools.cached_property
    def hashes(self) -> Integers:
        """A number for each group: equal for groups that differ only in place."""
        columns = *self.cells.xyz.T, self.cells.states.astype(np.int64)
        mixed = np.sum([c * weight for c, weight in zip(columns, _WEIGHTS, strict=True)], axis=0)
        for weight in _WEIGHTS[:2]:
            mixed = (mixed ^ mixed >> 29) * weight
        return np.add.reduceat(mixed ^ mixed >> 32, self.starts)

    def having(self, marked: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Which groups have a marked cell. The marks are for the cells in the order given."""
        return any_by(self.groups, marked, len(self))

    def stacked(self, chosen: Integers, axis: int, gap: int) -> tuple[Cells, int]:
        """The chosen groups in a line along `axis`, and the distance from each to the next."""
        rows, slots = spans(self.starts[chosen], self.sizes[chosen])
        cells = self.cells.chosen(rows)
        pitch = int(cells.xyz[:, axis].max(initial=0)) + gap + 1
        cells.xyz[:, axis] += exactly(slots) * pitch
        return cells, pitch


def spans(starts: Integers, sizes: Integers) -> tuple[Integers, Integers]:
    """The indices in several ranges, one range after another, and which range each is in."""
    which = np.arange(len(sizes)).repeat(sizes.astype(np.intp, copy=False))
    return np.arange(len(which)) + (starts + sizes - sizes.cumsum())[which], which


def any_by(groups: Integers, marked: NDArray[np.bool_], count: int) -> NDArray[np.bool_]:
    """For each of `count` groups, whether one of its members is marked."""
    found = np.zeros(count, np.bool_)
    found[groups[marked]] = True
    return found
