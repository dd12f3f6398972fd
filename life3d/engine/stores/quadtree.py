"""Stores cells on the plane, as a quadtree whose equal squares may be one node.

It is plain arrays, and every question is put to a whole level at once. So a world of any size
costs what its different parts cost, and needs no compiled code until it is stepped.
"""

import functools
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine import limits
from life3d.engine.cells import FAR, Box, Integers, States, distinct, exactly, sort_keys
from life3d.engine.stores import bits
from life3d.engine.stores.tiles import TILE_BYTES, Tiles, within_tiles

Nodes = NDArray[np.int32]

TILE_BITS = 6
QUARTER_X, QUARTER_Y = np.array([0, 1, 0, 1]), np.array([0, 0, 1, 1])
INNER = np.eye(4, dtype=bool)[::-1]  # of a node's sixteenths, those at its middle
_LONGEST_INT64_COUNT = 25  # levels; a larger square can hold 2**63 cells


class Quadtree:
    """A square of `64 << len(levels)` cells a side, with the origin at its middle.

    `leaves` are tiles, as `[layer, leaf, row]`. Each of `levels`, the lowest first, lists its
    nodes' quarters in reading order, as rows of the level below. Row 0, and no other, is always
    empty. The last row of the top level is the whole.
    """

    def __init__(self, leaves: bits.Words, levels: Sequence[Nodes]) -> None:
        self.leaves, self.levels = leaves, tuple(levels)
        self.root = len(levels[-1]) - 1

    @classmethod
    def pruned(cls, leaves: bits.Words, levels: Sequence[NDArray[Any]]) -> Self:
        """Make a tree from rows of which any may be empty. The top level has one."""
        used = bits.occupied(leaves).any(axis=1)
        leaves, renumbered = _after_empty(leaves.compress(used, axis=1)), _numbers(used)
        kept = []
        for level in levels:
            quarters, renumbered = _without_empties(renumbered[level])
            kept.append(quarters)
        while len(kept) > 1:
            sixteenths = kept[-2][kept[-1][-1]]
            if sixteenths[~INNER].any():
                break
            kept[-2:] = [_without_empties(sixteenths[INNER][None])[0]]
        return cls(leaves, kept)

    @classmethod
    def of(cls, tiles: Tiles) -> Self:
        places, levels = tiles.places, []
        leaves = _after_empty(tiles.words)
        is_top = False
        while not is_top:
            is_top = places.min(initial=0) >= -1 and places.max(initial=0) <= 0
            if is_top:
                places = places + 1
            parents, which = distinct(places >> 1)
            quarters = np.zeros((len(parents) + 1, 4), np.int32)
            x, y = (places & 1).astype(np.int64).T
            quarters[which + 1, x + 2 * y] = np.arange(1, len(places) + 1)
            places = exactly(parents)
            levels.append(quarters)
        return cls(leaves, levels)

    @property
    def half(self) -> int:
        """The distance from the origin to each side."""
        return 1 << (TILE_BITS + len(self.levels) - 1)

    @functools.cached_property
    def nbytes(self) -> int:
        return self.leaves.nbytes + sum(level.nbytes for level in self.levels)

    @functools.cached_property
    def population(self) -> int:
        return int(self._total(self._leaf_populations))

    @functools.cached_property
    def tile_count(self) -> int:
        return int(self._total(np.arange(self.leaves.shape[1], dtype=np.int64).clip(0, 1)))

    @property
    def packed_bytes(self) -> int:
        """What the cells would take as tiles."""
        return self.tile_count * len(self.leaves) * TILE_BYTES

    def state_counts(self, states: int) -> list[int]:
        return [int(count) for count in self._total(bits.state_counts(self.leaves, states))]

    def recoded(self, states: States, layers: int) -> Self:
        levels = *self.levels[:-1], self.levels[-1][-1:]
        return self.pruned(bits.recoded(self.leaves, states, layers), levels)

    @functools.cached_property
    def _occupied(self) -> bits.Words:
        return bits.occupied(self.leaves)

    @functools.cached_property
    def _leaf_populations(self) -> Integers:
        populations: Integers = np.bitwise_count(self._occupied).sum(axis=1, dtype=np.int64)
        return populations

    def _total(self, counts: Integers) -> Any:
        """Add up what `counts` gives for each leaf."""
        for height, level in enumerate(self.levels):
            counts = counts.astype(object) if height == _LONGEST_INT64_COUNT else counts
            counts = counts[level].sum(axis=1)
        return counts[self.root]

    @functools.cached_property
    def bounds(self) -> Box | None:
        if not self.root:
            return None
        (left, west), (right, east) = self._edge(QUARTER_X, 0), self._edge(QUARTER_X, 1)
        (top, north), (bottom, south) = self._edge(QUARTER_Y, 0), self._edge(QUARTER_Y, 1)
        left += bits.lowest_bit(np.bitwise_or.reduce(west))
        right += int(np.bitwise_or.reduce(east)).bit_length()
        top, bottom = top + int(north.nonzero()[0][0]), bottom + int(south.nonzero()[0][-1]) + 1
        return Box.between((left, top, 0), (right, bottom, 1))

    def _edge(self, axis: Integers, side: int) -> tuple[int, bits.Words]:
        """Where the outermost tiles on one side begin, and all their cells in one tile."""
        nodes, place = [self.root], 0
        outer, inner = np.flatnonzero(axis == side), np.flatnonzero(axis != side)
        for level in self.levels[::-1]:
            quarters = level.take(nodes, axis=0)
            found = {*quarters.take(outer, axis=1).ravel().tolist()} - {0}
            place = 2 * place + (side if found else 1 - side)
            nodes = [*(found or {*quarters.take(inner, axis=1).ravel().tolist()})]
        return (place << TILE_BITS) - self.half, np.bitwise_or.reduce(self._occupied[nodes])

    def tiles(self, box: Box) -> Tiles:
        """The tiles that reach into `box`, counted from the tile that holds its corner."""
        leaves, x, y = self._squares(box, 0)
        places = np.stack([x, y], axis=1)
        order = np.argsort(sort_keys(places))
        return Tiles(places[order], self.leaves.take(leaves[order], axis=1))

    def fullness(self, box: Box, pitch: int) -> NDArray[np.float32]:
        """See `World.fullness`. `pitch` is at least a tile's side."""
        height = pitch.bit_length() - 1 - TILE_BITS
        tree = self.grown(height + 1)
        shares = tree._leaf_populations / 64**2
        for level in tree.levels[:height]:
            shares = shares[level].sum(axis=1) / 4
        squares = np.zeros((box.size[1] // pitch, box.size[0] // pitch), np.float32)
        nodes, x, y = tree._squares(box, height)
        squares[y, x] = shares.clip(np.finfo(np.float32).tiny)[nodes]
        return squares

    def _squares(self, box: Box, height: int) -> tuple[Nodes, Integers, Integers]:
        """The nodes of one level that have cells and reach into `box`; their columns and rows."""
        (left, top, _z), (right, bottom, _z) = box.corner, box.end
        half, size = self.half, TILE_BITS + len(self.levels)
        kind = object if max(box.size) >> height > FAR else np.int64
        misses = not box.volume or min(right, bottom) <= -half or max(left, top) >= half
        left, top, right, bottom = left + half, top + half, right + half - 1, bottom + half - 1
        nodes = np.array([] if misses else [self.root], np.int32)
        x, y = (np.full(len(nodes), -(start >> size), kind) for start in (left, top))
        for level in self.levels[height:][::-1]:
            size -= 1
            quarters = level[nodes]
            parent, quarter = quarters.nonzero()
            x = 2 * x[parent] + (quarter & 1) - (left >> size & 1)
            y = 2 * y[parent] + (quarter >> 1) - (top >> size & 1)
            columns, rows = (right >> size) - (left >> size), (bottom >> size) - (top >> size)
            inside = (x >= 0) & (x <= columns) & (y >= 0) & (y <= rows)
            nodes, x, y = quarters[parent, quarter][inside], x[inside], y[inside]
            if not height:
                limits.check_plane_bytes(len(nodes) * len(self.leaves) * TILE_BYTES // 2)
        return nodes, x, y

    def leaves_at(self, places: Integers) -> Nodes:
        """The leaf of the tile at each of these places."""
        top = len(self.levels) - 1
        most = top if places.dtype == object else 63  # int64 cannot be shifted further
        sides = places >> min(top, most)
        nodes = self.root * ((sides == 0) | (sides == -1)).all(axis=1)
        for height in range(top, -1, -1):
            x, y = ((places >> min(height, most) & 1) ^ (height == top)).astype(np.int64).T
            nodes = self.levels[height][nodes, x + 2 * y]
        return nodes

    def states_at(self, xyz: Integers) -> States:
        x, y = within_tiles(xyz)
        index = self.leaves_at(xyz[:, :2] >> TILE_BITS).astype(np.int64) * 64 + y
        return bits.read(self.leaves, index, x) * (xyz[:, 2] == 0)

    def merged(self) -> Self:
        """The same cells, with equal squares as one node."""
        rows = np.ascontiguousarray(self.leaves.swapaxes(0, 1)).reshape(self.leaves.shape[1], -1)
        keys = rows.view(f"V{rows[0].nbytes}")[:, 0]
        _keys, first, renumbered = np.unique(keys, return_index=True, return_inverse=True)
        levels = []
        for level in self.levels:
            quarters, renumbered = distinct(renumbered[level])
            levels.append(quarters.astype(np.int32))
        return type(self)(self.leaves.take(first, axis=1), levels)

    def grown(self, height: int) -> Self:
        """The same cells, with at least so many levels."""
        levels = list(self.levels)
        while len(levels) < height:
            wrapped, quarters = _without_empties(levels[-1][-1][:, None] * INNER)
            levels[-1:] = wrapped, _without_empties(quarters[None])[0]
        return type(self)(self.leaves, levels) if len(levels) > len(self.levels) else self


def split_tiles(states: States, side: int) -> States:
    """Cut `[tile, y, x]` into squares of a `side`, of which each four make a larger one."""
    halvings = TILE_BITS - side.bit_length() + 1
    halves = states.reshape(-1, *(2,) * halvings, side, *(2,) * halvings, side)
    return np.ascontiguousarray(halves.transpose(_quarters_first(halvings))).reshape(-1, side, side)


def joined_tiles(squares: States, side: int) -> States:
    """Undo `split_tiles`."""
    halvings = TILE_BITS - side.bit_length() + 1
    quarters = squares.reshape(-1, *(2,) * (2 * halvings), side, side)
    return quarters.transpose(np.argsort(_quarters_first(halvings))).reshape(-1, 64, 64)


def _quarters_first(halvings: int) -> list[int]:
    """From all the axes of y and then all of x, to those of y and x by turns."""
    return [
        0,
        *(1 + axis + of_x * (halvings + 1) for axis in range(halvings + 1) for of_x in (0, 1)),
    ]


def _without_empties(rows: NDArray[Any]) -> tuple[NDArray[Any], Nodes]:
    """An empty row and then all others, and where each has gone."""
    used = rows.any(axis=1)
    kept = np.zeros((np.count_nonzero(used) + 1, rows.shape[1]), rows.dtype)
    rows.compress(used, axis=0, out=kept[1:])
    return kept, _numbers(used)


def _numbers(used: ArrayLike) -> Nodes:
    return np.cumsum(used, dtype=np.int32) * np.asarray(used)


def _after_empty(tiles: bits.Words) -> bits.Words:
    return np.concatenate([np.zeros((len(tiles), 1, 64), np.uint64), tiles], axis=1)
