"""Kernels for a soup search, in which Python's time for each soup must stay small."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from life3d.engine.cells import Integers, States
from life3d.engine.kernels.compiled import ONE, TILE, TOP, ZERO, TilePool, Word, entry, inlined

PLACE_BITS, STATE_AT, AGE_AT, GROUP_AT = 10, 30, 38, 40  # within a cell's code
_FEWEST_REPEATS = 36  # generations


@entry
def sow(pool: TilePool, soup: States) -> None:
    """Empty the pool, and put a `[y, x]` soup in the middle of its first tile."""
    used, mask = min(pool.used[0], len(pool.places) - 1), len(pool.slots) - 1
    for tile in range(1, used + 1):
        x, y = pool.places[tile, 0], pool.places[tile, 1]
        slot = (x * 0x1E3779B97F4A7C15 + y * 0x42B2AE3D27D4EB4F) >> 32 & mask
        while pool.slots[slot] != tile:
            slot = (slot + 1) & mask
        pool.slots[slot] = 0
    for parity in range(2):
        pool.populations[parity] = pool.awake[parity, 0] = 0
        for tile in range(used + 1):
            pool.stirred[parity, tile] = ZERO
            pool.links[tile, parity] = pool.links[tile, 2 + parity] = 0
        for layer in pool.buffers[parity]:
            for i in range((used + 2) * TILE):
                layer[i] = ZERO
    pool.used[0] = 0
    top, left = TILE + TOP + 32 - soup.shape[0] // 2, 32 - soup.shape[1] // 2
    for y in range(soup.shape[0]):
        for x in range(soup.shape[1]):
            pool.buffers[0, 0, top + y] |= Word(soup[y, x]) << Word(left + x)
            pool.populations[0] += soup[y, x]


@entry
def periodic_since(populations: Integers, longest: int) -> int:
    """From which generation they have repeated, with a period up to `longest`. Else -1."""
    last = len(populations) - 1
    for period in range(1, longest + 1):
        since = last - period
        while since >= 0 and populations[since] == populations[since + period]:
            since -= 1
        if last - period - since >= max(2 * period, _FEWEST_REPEATS):
            return since + 1
    return -1


@entry
def list_cells(pool: TilePool, parity: int, age: int, rows: Integers, count: int) -> int:
    """Add a row of x, y, z, state and `age` for each cell, and tell how many there now are."""
    layers = pool.buffers[parity]
    for tile in range(1, pool.used[0] + 1):
        for y in range(64):
            i, word = tile * TILE + TOP + y, ZERO
            for layer in range(len(layers)):
                word |= layers[layer, i]
            while word:
                x, state = trailing_zeros(np.int64(word)), 1
                word &= word - ONE
                for layer in range(1, len(layers)):
                    state += np.int64(layers[layer, i] >> Word(x) & ONE) << (layer - 1)  # type: ignore[assignment]
                rows[count, 0] = 64 * pool.places[tile, 0] + x
                rows[count, 1] = 64 * pool.places[tile, 1] + y
                rows[count, 2], rows[count, 3], rows[count, 4] = 0, state, age
                count += 1
    return count


@inlined
def slot_of(rows: Integers, slots: Integers, x: int, y: int, z: int) -> int:
    """Each slot is 0, or one more than the number of a row. It finds a place's, or a free one."""
    slot = (x * 0x1E3779B97F4A7C15 + y * 0x42B2AE3D27D4EB4F + z * 0x165667B19E3779F9) >> 32
    while True:
        slot &= len(slots) - 1
        row = slots[slot] - 1
        if row < 0 or (rows[row, 0] == x and rows[row, 1] == y and rows[row, 2] == z):
            return slot
        slot += 1


@inlined
def root_of(groups: Integers, row: int) -> int:
    while groups[row] != row:
        groups[row] = groups[groups[row]]
        row = groups[row]
    return row


@entry
def group_cells(
    rows: Integers,
    offsets: Integers,
    slots: Integers,
    groups: Integers,
    corners: Integers,
    codes: Integers,
) -> None:
    """Join the cells that `offsets` link, and name each group by one of its rows.

    A cell's code holds its group, its age, its state and its place from the group's corner.
    """
    for row in range(len(rows)):
        x, y, z = rows[row, 0], rows[row, 1], rows[row, 2]
        corners[row, 0], corners[row, 1], corners[row, 2] = x, y, z
        slot = slot_of(rows, slots, x, y, z)
        groups[row] = slots[slot] - 1 if slots[slot] else row
        if not slots[slot]:
            slots[slot] = row + 1
            for n in range(len(offsets)):
                beside = slot_of(
                    rows, slots, x + offsets[n, 0], y + offsets[n, 1], z + offsets[n, 2]
                )
                if slots[beside]:
                    groups[root_of(groups, row)] = root_of(groups, slots[beside] - 1)
    for row in range(len(rows)):
        group = groups[row] = root_of(groups, row)
        for axis in range(3):
            corners[group, axis] = min(corners[group, axis], rows[row, axis])
    for row in range(len(rows)):
        group = groups[row]
        codes[row] = group << GROUP_AT | rows[row, 4] << AGE_AT | rows[row, 3] << STATE_AT
        for axis in range(3):
            place = min(rows[row, axis] - corners[group, axis], 2**PLACE_BITS - 1)
            codes[row] |= place << axis * PLACE_BITS


@entry
def paths_cross(boxes: NDArray[np.float64]) -> bool:
    """Whether two of the `[box, (low, high, velocity), axis]` will ever share a neighbour."""
    for one in boxes:
        if not (one[2, 0] or one[2, 1] or one[2, 2]):
            continue
        for other in boxes:
            begins, ends = 0.0, np.inf
            for axis in range(3):
                closing = one[2, axis] - other[2, axis]
                nearest = other[0, axis] - one[1, axis] - 2.5
                furthest = other[1, axis] - one[0, axis] + 2.5
                if closing:
                    begins = max(begins, min(nearest / closing, furthest / closing))
                    ends = min(ends, max(nearest / closing, furthest / closing))
                elif not nearest <= 0 <= furthest:
                    ends = -1
            if begins <= ends < np.inf:  # with no end, they fly together
                return True
    return False
