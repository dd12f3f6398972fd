"""The infinite plane, kept as the tiles of 64x64 cells that are not empty."""

import functools
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from life3d.engine import bits, kernels, limits, numpy_step
from life3d.engine.cells import Box, Cells, Integers, States, distinct, find
from life3d.engine.grid import PLANE
from life3d.engine.rule import Rule
from life3d.engine.world import World, check_states, overlap


class Plane(World):
    """`words` is indexed `[layer, tile, row]`; `tiles` has each tile's (x, y), in reading order."""

    def __init__(self, tiles: Integers, words: bits.Words, rule: Rule, generation: int) -> None:
        used = bits.occupied(words).any(axis=1)
        if not used.all():
            tiles, words = tiles[used], words.compress(used, axis=1)
        super().__init__(rule, PLANE, generation)
        words.flags.writeable = False
        self.tiles, self.words = tiles, words

    @classmethod
    def empty(cls, rule: Rule) -> Self:
        words = np.zeros((bits.layers_for(rule.states), 0, 64), np.uint64)
        return cls(np.zeros((0, 2), np.int64), words, rule, 0)

    @functools.cached_property
    def bounds(self) -> Box | None:
        if not len(self.tiles):
            return None
        occupied = bits.occupied(self.words)
        x, y = self.tiles.T
        left, right, top, bottom = int(x.min()), int(x.max()), int(y[0]), int(y[-1])
        west, east = (np.bitwise_or.reduce(occupied[x == end], axis=None) for end in (left, right))
        north, south = (occupied[y == end].any(axis=0).nonzero()[0] for end in (top, bottom))
        return Box.between(
            (left * 64 + bits.lowest_bit(west), top * 64 + north[0], 0),
            (right * 64 + int(east).bit_length(), bottom * 64 + south[-1] + 1, 1),
        )

    def cells(self, box: Box | None = None) -> Cells:
        tiles, words = self._around(box) if box else (self.tiles, self.words)
        index, bit, states = bits.find(words)
        xyz = np.zeros((len(index), 3), np.int64)
        xyz[:, 0] = tiles[index >> 6, 0] * 64 + bit
        xyz[:, 1] = tiles[index >> 6, 1] * 64 + (index & 63)
        return Cells(xyz, states).within(box) if box else Cells(xyz, states)

    def window(self, box: Box) -> States:
        limits.check_array(box.size)
        states = np.zeros(box.size[::-1], np.uint8)
        tiles, words = self._around(box)
        if min(box.size[:2]) < 32 and box.volume > 2**16:  # whole tiles would dwarf so thin a box
            cells = self.cells(box)
            states[tuple((cells.xyz - box.corner).T[::-1])] = cells.states
        elif len(tiles):
            mosaic, (x, y) = _mosaic(tiles, words[..., None])
            whole = bits.unpack(mosaic)[None]
            into, out_of = overlap(box, Box((x * 64, y * 64, 0), whole.shape[::-1]))
            states[into] = whole[out_of]
        return states

    def states_at(self, xyz: Integers) -> States:
        if not len(self.tiles):
            return np.zeros(len(xyz), np.uint8)
        x, y, z = xyz.T
        tile = find(self.tiles, xyz[:, :2] >> 6)
        return bits.read(self.words, tile * 64 + (y & 63), x & 63) * ((tile >= 0) & (z == 0))

    def edited(self, cells: Cells) -> Self:
        check_states(cells.states, self.rule)
        if cells.xyz[:, 2].any():
            cells = cells.chosen(cells.xyz[:, 2] == 0)
        limits.check_reach(cells.xyz)
        tiles, which = distinct(np.concatenate([self.tiles, cells.xyz[:, :2] >> 6]))
        limits.check_plane_bytes(len(self.words) * len(tiles) * 512)
        words = np.zeros((len(self.words), len(tiles), 64), np.uint64)
        words[:, which[: len(self.tiles)]] = self.words
        x, y, _z = cells.xyz.T
        bits.write(words, which[len(self.tiles) :] * 64 + (y & 63), x & 63, cells.states)
        edited = type(self)(tiles, words, self.rule, 0)
        limits.check_population(edited.population)
        return edited

    def same_shape(self, other: World) -> bool:
        if not self.bounds or not other.bounds or self.bounds == other.bounds:
            return self.same_cells(other)
        shift = np.subtract(other.bounds.corner, self.bounds.corner)
        return self.extent == other.extent and self.cells().moved(shift).same_as(other.cells())

    def fingerprint(self) -> tuple[int, ...]:
        if not self.bounds:
            return ()
        # Cut the words as if the tiles began at the corner of the bounds, and sum the pieces,
        # each times a weight for its place. Swapping bytes lets the high bits count too.
        left, top, _z = self.bounds.corner
        used = np.flatnonzero(self.words != 0)
        layer, tile = np.divmod(used >> 6, len(self.tiles))
        x, y = self.tiles[:, 0][tile] - (left >> 6), self.tiles[:, 1][tile] * 64 + (used & 63) - top
        place = y * 0x1E3779B97F4A7C15 + layer * 0x42B2AE3D27D4EB4F + x
        words, shift = self.words.ravel()[used], np.uint64(left & 63)
        pieces = np.concatenate([words >> shift, words << (np.uint64(64) - shift)])
        weights = _weights(np.concatenate([place, place - 1]))
        return self.population, int(pieces @ weights), int(pieces.byteswap() @ weights)

    def overlaid(self, others: Sequence[Self]) -> Self:
        worlds = [self, *others]
        tiles, which = distinct(np.concatenate([world.tiles for world in worlds]))
        words = np.zeros((len(self.words), len(tiles), 64), np.uint64)
        for world in worlds:
            words[:, which[: len(world.tiles)]] |= world.words
            which = which[len(world.tiles) :]
        return type(self)(tiles, bits.all_alive(words), self.rule, self.generation)

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    def _count(self) -> int:
        return bits.count(self.words)

    def _same_storage(self, other: Self) -> bool:
        return np.array_equal(self.tiles, other.tiles) and np.array_equal(self.words, other.words)

    def _around(self, box: Box) -> tuple[Integers, bits.Words]:
        corners = self.tiles * 64
        near = ((corners + 64 > box.corner[:2]) & (corners < box.end[:2])).all(axis=1)
        return self.tiles[near], self.words.compress(near, axis=1)

    def _counts(self, box: Box, pitch: int) -> NDArray[np.integer]:
        left, top = box.corner[0] // pitch, box.corner[1] // pitch
        shape = (1, box.size[1] // pitch, box.size[0] // pitch)
        squares = np.zeros(shape, np.uint16 if pitch < 64 else np.int64)
        tiles, words = self._around(box)
        if len(tiles) and squares.size:
            counts = bits.block_counts(bits.occupied(words)[..., None], min(pitch, 64))
            if pitch < 64:
                mosaic, (x, y) = _mosaic(tiles, counts[None])
                covered = Box((x * 64 // pitch, y * 64 // pitch, 0), mosaic.shape[::-1])
                into, out_of = overlap(Box((left, top, 0), shape[::-1]), covered)
                squares[into] = mosaic[out_of]
            else:
                columns, rows = (tiles // (pitch // 64) - (left, top)).T
                np.add.at(squares[0], (rows, columns), counts.ravel().astype(np.int64))
        return squares.reshape(shape[1:])

    def _run(self, n: int, populations: Integers | None) -> Self:
        if kernels.take_over(n, numpy_step.cells_seconds(self.population)):
            from life3d.engine.kernels.drivers import run_plane

            tiles, words = run_plane(
                self.tiles, self.words, self.rule, self.generation, n, populations
            )
            later = type(self)(tiles, words, self.rule, self.generation + n)
            if np.abs(tiles).max(initial=0) >= limits.MAX_COORDINATE // 64:
                limits.check_reach(later.cells().xyz)
            return later
        cells, done = self.cells(), 0
        # A pattern that explodes is weighed again for the kernels.
        while done < n and len(cells) <= 2 * self.population + 100:
            cells = numpy_step.step_cells(cells, self.rule, self.generation + done)
            if populations is not None:
                populations[done] = len(cells)
            done += 1
        later = self.empty(self.rule).edited(cells).at_generation(self.generation + done)
        rest = None if populations is None else populations[done:]
        return later._run(n - done, rest) if done < n else later


def _mosaic(tiles: Integers, pieces: NDArray[Any]) -> tuple[NDArray[Any], list[int]]:
    """Pieces `[layer, tile, y, x]` laid out as `[layer, y, x]`, and the top left tile's place."""
    first = tiles.min(axis=0)
    x, y = (tiles - first).T
    layers, _tiles, height, width = pieces.shape
    mosaic = np.zeros((layers, y.max() + 1, height, x.max() + 1, width), pieces.dtype)
    mosaic[:, y, :, x] = pieces.swapaxes(0, 1)
    return mosaic.reshape(layers, (y.max() + 1) * height, -1), first.tolist()


def _weights(places: Integers) -> bits.Words:
    mixed = (places.view(np.uint64) + np.uint64(2**60 + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) | np.uint64(1)
