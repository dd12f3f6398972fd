"""Lays worlds out for the kernels, and calls them in slices short enough for Ctrl+C to work."""

import functools
import math

import numpy as np

from life3d.engine import limits
from life3d.engine.cells import Integers, sort_keys
from life3d.engine.grids.grid import Grid
from life3d.engine.kernels import compiled
from life3d.engine.kernels.compiled import CHUNK, SPARE_REGISTERS, TILE, TOP
from life3d.engine.kernels.program import Program, program_for
from life3d.engine.rules.rule import Rule
from life3d.engine.stores import bits
from life3d.engine.stores.bits import Words

_WORDS_A_CALL = 1 << 24
_NO_POPULATIONS = np.zeros(0, np.int64)
_NO_RIM = compiled.Rim(np.zeros((0, 2), np.int64), np.zeros((0, 4), np.int64))


class BoardRun:
    """A board, laid out for the kernel. `cells(generation)` can be read and written."""

    def __init__(self, words: Words, rule: Rule, grid: Grid, generation: int) -> None:
        assert grid.size
        (width, height, depth), (layers, *_sides, across) = grid.size, words.shape
        rim = rule.dimensions - 2
        row = (width + 65) // 64
        # The first cell of each floor starts a cache line, and has a spare word before its rim.
        top, floor = (row // 8 + 1) * 8, ((height + 2) * row // 8 + 2) * 8
        buffers = aligned_zeros(2, layers, depth + 2 * rim, floor)
        inside = buffers[:, :, rim : rim + depth, top : top + height * row]
        self._inside = inside.reshape(2, layers, depth, height, row)[..., :across]
        self._buffers = buffers.reshape(2, layers, -1)
        self._layout = compiled.BoardLayout(
            width, height, depth, rim * floor + top, row, rim * floor, grid.wraps
        )
        self._rim = _rim(grid, top, row) if grid.seams and not grid.wraps else _NO_RIM
        self._rules, self._registers = programs(rule)
        self.cells(generation)[:] = words

    def cells(self, generation: int) -> Words:
        words: Words = self._inside[generation % 2]
        return words

    def step(self, generation: int, n: int, populations: Integers | None = None) -> None:
        most = max(_WORDS_A_CALL // (self._buffers.size + 100), 1)
        for done in range(0, n, most):
            counts = _NO_POPULATIONS if populations is None else populations[done:]
            board = self._buffers, self._layout, self._rim, self._rules, self._registers
            compiled.run_board(*board, (generation + done) % 2, min(most, n - done), counts)


def run_board(
    words: Words, rule: Rule, grid: Grid, generation: int, n: int, populations: Integers | None
) -> Words:
    run = BoardRun(words, rule, grid, generation)
    run.step(generation, n, populations)
    return np.array(run.cells(generation + n))


@functools.lru_cache(maxsize=8)
def _rim(grid: Grid, top: int, row: int) -> compiled.Rim:
    (width, height), (places, cells) = grid.sides, grid.rim()
    to, sources = ((top + xyz[:, 1] * row) * 64 + xyz[:, 0] for xyz in (places, cells))
    x, y, _z = places.T
    is_end = (x < 0) | (x == width)
    ends = np.zeros((height + 2, 2), np.int64)  # bit 0 lies before the rim, and stays empty
    ends[y[is_end] + 1, (x[is_end] > 0).astype(np.int64)] = sources[is_end]
    runs: list[list[int]] = []
    for bit, source in zip(to[~is_end].tolist(), sources[~is_end].tolist(), strict=True):
        _to, first, gap, count = runs[-1] if runs else (0, 0, 0, 0)
        gap = source - first if count == 1 else gap
        if bit % 64 and source == first + count * gap and (abs(gap) == 1 or gap % 64 == 0):
            runs[-1][2:] = gap, count + 1
        else:
            runs.append([bit, source, 1, 1])
    return compiled.Rim(ends, np.array(runs, np.int64).reshape(-1, 4))


def run_plane(
    places: Integers,
    words: Words,
    rule: Rule,
    generation: int,
    n: int,
    populations: Integers | None,
) -> tuple[Integers, Words, int]:
    """Return the tiles, and how many of them are still awake."""
    rules, registers = programs(rule)
    fresh = aligned_zeros(len(words), 64)
    done = spare = awake = 0
    while done < n and len(places):
        # Ships leave empty tiles behind, so a full pool is swept and laid out afresh.
        spare = max(len(places) // 2, min(16 + (n - done) // 4, 1024), spare)
        pool = _pool(places, words, (generation + done) % 2, spare)
        if pool.used[0] >= len(pool.places):
            spare *= 4
            continue
        while done < n and pool.used[0] < len(pool.places):
            counts = np.zeros(min(n - done, 1 << 14), np.int64)
            parity = (generation + done) % 2
            work = _WORDS_A_CALL // 64
            steps = compiled.run_plane(pool, rules, registers, fresh, parity, counts, work)
            limits.check_population(counts.max())
            if populations is not None:
                populations[done : done + steps] = counts[:steps]
            done += steps
        places, words = _sweep(pool, (generation + done) % 2)
        awake = int(pool.awake[(generation + done) % 2, 0])
        limits.check_plane_bytes(words.nbytes)
    return places, words, awake


def empty_pool(layers: int, room: int) -> compiled.TilePool:
    return compiled.TilePool(
        buffers=aligned_zeros(2, layers, (room + 1) * TILE),
        places=np.zeros((room, 2), np.int64),
        links=np.zeros((room, 4), np.int64),
        slots=np.zeros(2 << room.bit_length(), np.int64),
        populations=np.zeros(2, np.int64),
        awake=np.zeros((2, room + 2), np.int64),
        stirred=np.zeros((2, room), np.uint64),
        used=np.zeros(1, np.int64),
    )


def _pool(places: Integers, words: Words, parity: int, spare: int) -> compiled.TilePool:
    pool = empty_pool(len(words), len(places) + spare)
    _rows(pool, parity)[:, 1 : len(places) + 1] = words
    pool.populations[parity] = bits.count(words)
    compiled.start_plane(pool, np.array(places, order="C"), parity)
    # The other buffer is empty, not the generation before, so the second step can skip no more.
    pool.awake[1 - parity], pool.stirred[1 - parity] = pool.awake[parity], pool.stirred[parity]
    return pool


def _sweep(pool: compiled.TilePool, parity: int) -> tuple[Integers, Words]:
    """The tiles that have cells, in reading order."""
    rows = _rows(pool, parity)[:, : min(pool.used[0] + 1, len(pool.places))]
    kept = np.flatnonzero(np.bitwise_or.reduce(rows, axis=(0, 2)))
    kept = kept[np.argsort(sort_keys(pool.places[kept]))]
    return pool.places[kept], np.ascontiguousarray(rows[:, kept])


def _rows(pool: compiled.TilePool, parity: int) -> Words:
    layers = pool.buffers[parity]
    return layers.reshape(len(layers), -1, TILE)[:, :, TOP:]


def programs(rule: Rule) -> tuple[tuple[Program, Program], Words]:
    """The programs for even and odd generations, and registers enough for both."""
    rules = program_for(rule, 0), program_for(rule, 1)
    highest = max(int(one.gates.max(initial=max(1 + one.inputs, one.answer))) for one in rules)
    registers = aligned_zeros((highest + 1 + SPARE_REGISTERS) * CHUNK)
    registers[CHUNK : 2 * CHUNK] = 2**64 - 1
    return rules, registers


def aligned_zeros(*shape: int) -> Words:
    """Words that start on a cache line, which makes vector loads faster."""
    size = math.prod(shape)
    words = np.zeros(size + 8, np.uint64)
    return words[-words.ctypes.data % 64 // 8 :][:size].reshape(shape)
