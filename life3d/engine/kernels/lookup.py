"""The numba kernel for rules that look up a cell's next state, with a byte for each cell.

A table may take long to search, so each answer is remembered by the 3x3 cells that it is for.
"""

import threading
from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from life3d.engine.cells import ORIGIN, Integers, States
from life3d.engine.kernels.compiled import ONE, ZERO, Word, at, called, entry, inlined, signed
from life3d.engine.rules.lookup import LookupRule, Table, Tree
from life3d.engine.stores.bits import Words

_MEMO_BITS = 16
_BLOCK = 8  # cells of a row
_SHIFT, _MIXER = Word(64 - _MEMO_BITS), Word(0x9E3779B97F4A7C15)
_BYTE, _8, _16, _24, _40, _56 = (Word(number) for number in (255, 8, 16, 24, 40, 56))
# The neighbours in the order of a key's bytes, from the lowest: column by column, from the right.
_IN_KEY = [(x, y, 0) for x in (1, 0, -1) for y in (1, 0, -1) if x or y]

_own = threading.local()


class Lookup(NamedTuple):
    """A tree if it has `nodes`, and otherwise a table. Only one thread may use it at a time."""

    shifts: Integers  # of each input within a key, or -1 for the cell itself
    wanted: Word  # the bytes of a key that are inputs
    nodes: NDArray[np.int32]
    masks: Words
    outputs: States
    is_sorted: bool
    inputs: States  # room for them
    memo: Words  # pairs: a key, and then the cell's state and its next state as two bytes


def lookup_for(found: Tree | Table) -> Lookup:
    shifts = [-1 if cell == ORIGIN else 8 * _IN_KEY.index(cell) for cell in found.inputs]
    wanted = Word(sum(255 << shift for shift in shifts if shift >= 0))
    tree = found if isinstance(found, Tree) else Tree((), np.zeros((0, 0), np.int32))
    table = found if isinstance(found, Table) else NO_TABLE
    memo = np.zeros(2 << _MEMO_BITS if shifts else 0, np.uint64)  # empty space stays empty
    parts = tree.nodes, table.masks, table.outputs, table.is_sorted
    return Lookup(np.array(shifts, np.int64), wanted, *parts, np.zeros(9, np.uint8), memo)


NO_TABLE = Table((), np.zeros((0, 0, 0), np.uint64), np.zeros(0, np.uint8))


class Patch:
    """An array that is stepped in place. A block is skipped if it is as it was two steps ago."""

    def __init__(self, padded: States, rule: LookupRule) -> None:
        if getattr(_own, "rule", None) != rule:
            _own.rule, _own.lookup = rule, lookup_for(rule.lookup)
        self._lookup = _own.lookup
        self.states, self._other = padded.copy(), padded.copy()
        height, width = padded.shape
        self._stirred = np.ones((2, height, width // _BLOCK + 3), np.uint8)

    def step(self, *, has_new_rim: bool = False) -> None:
        """Step all but the outermost cells of `states`."""
        before, after = self._stirred
        if has_new_rim:
            last = (self.states.shape[1] - 3) // _BLOCK + 1
            before[0] = before[-1] = before[:, 0] = before[:, last + 1] = 1
        after[:], width = 0, self.states.shape[1]
        step_inside(self.states.ravel(), self._other.ravel(), width, before, after, self._lookup)
        self.states, self._other, self._stirred = self._other, self.states, self._stirred[::-1]


@called
def search(lookup: Lookup, key: Word, cell: Word) -> Word:
    inputs, count = lookup.inputs, len(lookup.shifts)
    for index in range(count):
        shift = lookup.shifts[index]
        inputs[index] = cell if shift < 0 else key >> Word(shift) & _BYTE
    if len(lookup.nodes):
        node = len(lookup.nodes) - 1
        for index in range(count):
            node = lookup.nodes[at(node), inputs[index]]
        return Word(node)
    for index in range(2, count if lookup.is_sorted else 0):
        place = index
        while place > 1 and inputs[place - 1] > inputs[place]:
            inputs[place - 1], inputs[place] = inputs[place], inputs[place - 1]
            place -= 1
    for word in range(len(lookup.masks)):
        masks, index = lookup.masks[word], 3  # three at once seldom pass, which is easy to predict
        matches = masks[0, inputs[0]] & masks[1, inputs[1]] & masks[2, inputs[2]]
        while matches and index < count:
            matches &= masks[index, inputs[index]]
            index += 1
        if matches:
            return Word(lookup.outputs[64 * word + signed(trailing_zeros(matches))])
    return cell


@inlined
def column(cells: States, index: int, row: int) -> Word:
    above, below = Word(cells[at(index - row)]), Word(cells[at(index + row)])
    return above << _16 | Word(cells[at(index)]) << _8 | below


@inlined
def step_row(cells: States, out: States, first: int, count: int, row: int, lookup: Lookup) -> bool:
    """Return whether that has changed `out`."""
    memo, changes = lookup.memo, ZERO
    left, middle = column(cells, first - 1, row), column(cells, first, row)
    for index in range(first, first + count):
        right = column(cells, index + 1, row)
        state = ZERO
        if left | middle | right:
            cell = middle >> _8 & _BYTE
            sides = (middle >> _8 & _BYTE << _8) | (middle & _BYTE)
            key = (left << _40 | sides << _24 | right) & lookup.wanted
            place = ((key + (cell << _56) + cell) * _MIXER >> _SHIFT) << ONE
            known = memo[place + ONE]
            if memo[place] != key or known >> _8 != cell:
                known = cell << _8 | search(lookup, key, cell)
                memo[place], memo[place + ONE] = key, known
            state = known & _BYTE
        changes |= Word(out[at(index)]) ^ state
        out[at(index)] = state
        left, middle = middle, right
    return bool(changes)


@entry
def step_inside(
    cells: States, out: States, width: int, before: States, after: States, lookup: Lookup
) -> None:
    """`before` and `after` say which blocks have changed, as `[y, block]` inside a rim."""
    for y in range(1, len(before) - 1):
        above, here, below, noted = before[y - 1], before[y], before[y + 1], after[y]
        left, middle = above[0] | here[0] | below[0], above[1] | here[1] | below[1]
        for block in range(1, (width - 3) // _BLOCK + 2):
            right = above[at(block + 1)] | here[at(block + 1)] | below[at(block + 1)]
            has_changed = False
            if left | middle | right:
                x = (block - 1) * _BLOCK + 1
                count = min(_BLOCK, width - 1 - x)
                has_changed = step_row(cells, out, y * width + x, count, width, lookup)
            noted[at(block)] = has_changed
            left, middle = middle, right
