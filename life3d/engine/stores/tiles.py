"""Stores cells on the plane as the tiles of 64x64 that are not empty."""

import functools
from collections.abc import Sequence
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from life3d.engine import limits
from life3d.engine.cells import (
    Box,
    Cell,
    Cells,
    Integers,
    States,
    distinct,
    exactly,
    find,
    overlap,
    sort_keys,
)
from life3d.engine.stores import bits

TILE_BYTES = 512  # of each layer


class Tiles:
    """`words` is `[layer, tile, row]`; `places` has each tile's (x, y), in reading order."""

    def __init__(self, places: Integers, words: bits.Words) -> None:
        used = bits.occupied(words).any(axis=1)
        if not used.all():
            places, words = places[used], words.compress(used, axis=1)
        words.flags.writeable = False
        self.places, self.words = places, words

    @classmethod
    def empty(cls, layers: int = 1) -> Self:
        return cls(np.zeros((0, 2), np.int64), np.zeros((layers, 0, 64), np.uint64))

    @classmethod
    def cut(cls, words: bits.Words) -> Self:
        """From `[layer, y, word]`, whose first cell is at the origin."""
        layers, height, across = words.shape
        down = -(-height // 64)
        words = np.pad(words, ((0, 0), (0, -height % 64), (0, 0)))
        words = words.reshape(layers, down, 64, across).swapaxes(2, 3).reshape(layers, -1, 64)
        places = np.indices((down, across), np.int64).reshape(2, -1)[::-1].T
        return cls(np.ascontiguousarray(places), np.ascontiguousarray(words))

    @classmethod
    def of_patch(cls, states: States, corner: Cell, layers: int) -> Self:
        """From `[y, x]` states, of which the first is at `corner`."""
        x, y, _z = corner
        tiles = cls.cut(bits.pack(np.pad(states, ((y % 64, 0), (x % 64, 0))), layers))
        return cls(tiles.places + exactly([x // 64, y // 64]), tiles.words)

    @property
    def tile_count(self) -> int:
        return len(self.places)

    def state_counts(self, states: int) -> list[int]:
        flat = self.words.reshape(len(self.words), -1)
        return bits.state_counts(flat, states).tolist() if flat.size else [0] * states

    def recoded(self, states: States, layers: int) -> Self:
        return type(self)(self.places, bits.recoded(self.words, states, layers))

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    @functools.cached_property
    def population(self) -> int:
        return bits.count(self.words)

    @functools.cached_property
    def bounds(self) -> Box | None:
        if not len(self.places):
            return None
        occupied = bits.occupied(self.words)
        x, y = self.places.T
        left, right, top, bottom = int(x.min()), int(x.max()), int(y[0]), int(y[-1])
        west, east = (np.bitwise_or.reduce(occupied[x == end], axis=None) for end in (left, right))
        north, south = (occupied[y == end].any(axis=0).nonzero()[0] for end in (top, bottom))
        return Box.between(
            (left * 64 + bits.lowest_bit(west), top * 64 + int(north[0]), 0),
            (right * 64 + int(east).bit_length(), bottom * 64 + int(south[-1]) + 1, 1),
        )

    def near(self, box: Box) -> Self:
        """The tiles that reach into `box`."""
        corners, (low, high) = self.places * 64, exactly([box.corner[:2], box.end[:2]])
        near = ((corners + 64 > low) & (corners < high)).all(axis=1)
        return self.chosen(near)

    def chosen(self, which: NDArray[np.bool_]) -> Self:
        return type(self)(self.places[which], self.words.compress(which, axis=1))

    def joined(self, other: "Tiles") -> Self:
        """Add tiles that lie in other places."""
        places = np.concatenate([self.places, other.places])
        order = np.argsort(sort_keys(places), kind="stable")
        return type(self)(places[order], np.hstack([self.words, other.words]).take(order, axis=1))

    def cells(self) -> Cells:
        index, bit, states = bits.find(self.words)
        xyz = np.zeros((len(index), 3), self.places.dtype)
        xyz[:, 0] = self.places[index >> 6, 0] * 64 + bit
        xyz[:, 1] = self.places[index >> 6, 1] * 64 + (index & 63)
        return Cells(xyz, states)

    def window(self, box: Box) -> States:
        """The states in `box`, which all the tiles must be near."""
        states = np.zeros(box.size[::-1], np.uint8)
        if not len(self.places):
            return states
        if min(box.size[:2]) < 32 and box.volume > 2**16:  # whole tiles would dwarf so thin a box
            cells = self.cells().within(box)
            states[tuple((cells.xyz - box.corner).T[::-1])] = cells.states
        else:
            mosaic, (x, y) = _mosaic(self.places, self.words[..., None])
            whole = bits.unpack(mosaic)[None]
            into, out_of = overlap(box, Box((x * 64, y * 64, 0), whole.shape[::-1]))
            states[into] = whole[out_of]
        return states

    def counts(self, box: Box, pitch: int) -> NDArray[Any]:
        """The cells in each square of `box`, which all the tiles must be near."""
        left, top = box.corner[0] // pitch, box.corner[1] // pitch
        shape = (1, box.size[1] // pitch, box.size[0] // pitch)
        squares = np.zeros(shape, np.uint16 if pitch < 64 else np.int64)
        if len(self.places) and squares.size:
            counts = bits.block_counts(bits.occupied(self.words)[..., None], min(pitch, 64))
            if pitch < 64:
                mosaic, (x, y) = _mosaic(self.places, counts[None])
                covered = Box((x * 64 // pitch, y * 64 // pitch, 0), mosaic.shape[::-1])
                into, out_of = overlap(Box((left, top, 0), shape[::-1]), covered)
                squares[into] = mosaic[out_of]
            else:
                shift = min(pitch.bit_length() - 7, 63)
                columns, rows = ((self.places >> shift) - (left, top)).T
                np.add.at(squares[0], (rows, columns), counts.ravel().astype(np.int64))
        return squares.reshape(shape[1:])

    def states_at(self, xyz: Integers) -> States:
        if not len(self.places):
            return np.zeros(len(xyz), np.uint8)
        tile, (x, y) = find(self.places, xyz[:, :2] >> 6), within_tiles(xyz)
        return bits.read(self.words, tile * 64 + y, x) * ((tile >= 0) & (xyz[:, 2] == 0))

    def edited(self, cells: Cells) -> Self:
        places, which = distinct(np.concatenate([self.places, cells.xyz[:, :2] >> 6]))
        limits.check_plane_bytes(len(self.words) * len(places) * TILE_BYTES)
        words = np.zeros((len(self.words), len(places), 64), np.uint64)
        words[:, which[: len(self.places)]] = self.words
        x, y = within_tiles(cells.xyz)
        bits.write(words, which[len(self.places) :] * 64 + y, x, cells.states)
        return type(self)(places, words)

    def same_as(self, other: "Tiles") -> bool:
        return np.array_equal(self.places, other.places) and np.array_equal(self.words, other.words)

    def fingerprint(self) -> tuple[int, ...]:
        if not self.bounds:
            return ()
        # Cut the words as if the tiles began at the corner of the bounds, and sum the parts,
        # each times a weight for its place. Swapping bytes lets the high bits count too.
        left, top, _z = self.bounds.corner
        used = exactly(np.flatnonzero(self.words != 0))
        layer, tile = np.divmod(used >> 6, len(self.places))
        x, y = (
            self.places[:, 0][tile] - (left >> 6),
            self.places[:, 1][tile] * 64 + (used & 63) - top,
        )
        place = y * 0x1E3779B97F4A7C15 + layer * 0x42B2AE3D27D4EB4F + x
        words, shift = self.words.ravel()[used], np.uint64(left & 63)
        parts = np.concatenate([words >> shift, words << (np.uint64(64) - shift)])
        weights = _weights(np.concatenate([place, place - 1]))
        return self.population, int(parts @ weights), int(parts.byteswap() @ weights)

    @classmethod
    def overlaid(cls, several: Sequence["Tiles"]) -> Self:
        places, which = distinct(np.concatenate([tiles.places for tiles in several]))
        words = np.zeros((len(several[0].words), len(places), 64), np.uint64)
        for tiles in several:
            words[:, which[: len(tiles.places)]] |= tiles.words
            which = which[len(tiles.places) :]
        return cls(places, bits.all_alive(words))


def within_tiles(xyz: Integers) -> Integers:
    """The columns and the rows of cells, each in its own tile."""
    return (xyz[:, :2] & 63).astype(np.int64, copy=False).T


def _mosaic(places: Integers, parts: NDArray[Any]) -> tuple[NDArray[Any], list[int]]:
    """Parts `[layer, tile, y, x]` laid out as `[layer, y, x]`, and the top left tile's place."""
    first = places.min(axis=0)
    x, y = (places - first).T
    layers, _tiles, height, width = parts.shape
    mosaic = np.zeros((layers, y.max() + 1, height, x.max() + 1, width), parts.dtype)
    mosaic[:, y, :, x] = parts.swapaxes(0, 1)
    return mosaic.reshape(layers, (y.max() + 1) * height, -1), first.tolist()


def _weights(places: Integers) -> bits.Words:
    mixed = (places.view(np.uint64) + np.uint64(2**60 + 1)) * np.uint64(0x9E3779B97F4A7C15)
    return (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9) | np.uint64(1)
