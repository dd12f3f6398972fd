"""The numba kernels of HashLife: one pool of nodes, in which each remembers its own future.

A node of level k is a square of 2**k cells a side. Its result is the middle half of that square,
2**(k - 2) generations on. Under a Life-like rule, a leaf has 32 rows of 32 bits. Under a rule
that is looked up, it has 8 rows of 8 bytes, with two numbers to a row, and its second half is 0.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Integers, States
from life3d.engine.kernels.compiled import (
    ONE,
    ZERO,
    Span,
    Word,
    at,
    called,
    entry,
    inlined,
    signed,
    step_conway,
    step_span,
)
from life3d.engine.kernels.lookup import Lookup, step_row
from life3d.engine.kernels.program import CONWAY, Program
from life3d.engine.stores.bits import Words

Ids = NDArray[np.uint32]

BIT_LEAF_LEVEL, BYTE_LEAF_LEVEL = 5, 3
SLOT = 8  # Numbers. A node has one slot: four quarters, and then these three. A leaf has four.
RESULT, SHORT_RESULT, SHORT_STEP = 4, 5, 6
NODE_SLOTS, LEAF_SLOTS = 1, 4
UNKNOWN = 1  # No node's id: the first four slots are the empty square, of any level.
SPARE_SLOTS = 128  # More than one turn of `work` takes.

# A frame of the stack: nine overlapping squares, the node, four squares, and the part that is next.
NODE, FOUR, NEXT, FRAME = 9, 10, 14, 15
BEGIN = -1
RIM = 8  # Rows above and below the 64 that are stepped.

_HALF, _LOW = Word(32), Word(2**32 - 1)
_WEIGHTS = np.random.default_rng(1970).integers(2**64, size=32, dtype=np.uint64) | ONE


class Pool(NamedTuple):
    numbers: (
        Ids  # [slot * SLOT + i]; a node's id is its first slot, and above those of its quarters
    )
    sizes: NDArray[np.uint8]  # [slot]: how many slots begin here
    table: Words  # A hash in the upper half, and an id in the lower; found by linear probing.
    used: Integers  # One number: the slots in use.


class TimeStep(NamedTuple):
    """2**`exponent` generations, and the means to work them out."""

    exponent: int
    parity: int
    rules: tuple[Program, Program]
    registers: Words
    rows: Words  # [parity, layer, row]
    leaf_level: int
    lookup: Lookup
    patches: Words  # [parity, word]: 16 rows of 16 bytes
    patch_bytes: States  # the same memory


# Finding nodes by what they hold.


@inlined
def mixed(total: Word) -> Word:
    return (total ^ total >> _HALF) * _WEIGHTS[0] >> _HALF


@inlined
def node_hash(a: int, b: int, c: int, d: int) -> Word:
    """Even, as a leaf's is odd: the one is never taken for the other."""
    north = Word(a) * _WEIGHTS[1] + Word(b) * _WEIGHTS[2]
    return mixed(north + Word(c) * _WEIGHTS[3] + Word(d) * _WEIGHTS[4]) & ~ONE


@inlined
def leaf_hash(pool: Pool, leaf: int) -> Word:
    total = ZERO
    for row in range(32):
        total += Word(pool.numbers[at(leaf * SLOT + row)]) * _WEIGHTS[row]
    return mixed(total) | ONE


@inlined
def home(table: Words, hashed: Word) -> Word:
    return hashed * Word(len(table)) >> _HALF


@inlined
def after(table: Words, place: Word) -> Word:
    return ZERO if place + ONE == Word(len(table)) else place + ONE


@inlined
def number(pool: Pool, node: int, index: int) -> int:
    return signed(pool.numbers[at(node * SLOT + index)])


@inlined
def quarters(pool: Pool, node: int) -> tuple[int, int, int, int]:
    north = number(pool, node, 0), number(pool, node, 1)
    return north[0], north[1], number(pool, node, 2), number(pool, node, 3)


@inlined
def join(pool: Pool, a: int, b: int, c: int, d: int) -> int:
    """The node of these quarters."""
    if not a | b | c | d:
        return 0
    table, hashed = pool.table, node_hash(a, b, c, d)
    place = home(table, hashed)
    while table[place]:
        if table[place] >> _HALF == hashed:
            node = signed(table[place] & _LOW)
            if quarters(pool, node) == (a, b, c, d):
                return node
        place = after(table, place)
    node, numbers = pool.used[0], pool.numbers
    first = node * SLOT
    numbers[at(first)], numbers[at(first + 1)] = a, b
    numbers[at(first + 2)], numbers[at(first + 3)] = c, d
    numbers[at(first + RESULT)] = numbers[at(first + SHORT_RESULT)] = UNKNOWN
    numbers[at(first + SHORT_STEP)] = 0
    table[place], pool.sizes[at(node)] = hashed << _HALF | Word(node), NODE_SLOTS
    pool.used[0] += NODE_SLOTS
    return node


@inlined
def differing(pool: Pool, one: int, other: int) -> bool:
    changes = np.uint32(0)
    for row in range(32):
        changes |= pool.numbers[at(one * SLOT + row)] ^ pool.numbers[at(other * SLOT + row)]
    return bool(changes)


@inlined
def drafted_leaf(pool: Pool) -> int:
    """The leaf of the rows that have been written just past the slots in use."""
    table, draft = pool.table, pool.used[0]
    if not differing(pool, draft, draft * 0):
        return 0
    hashed = leaf_hash(pool, draft)
    place = home(table, hashed)
    while table[place]:
        leaf = signed(table[place] & _LOW)
        if table[place] >> _HALF == hashed and not differing(pool, draft, leaf):
            return leaf
        place = after(table, place)
    table[place] = hashed << _HALF | Word(draft)
    for slot in range(LEAF_SLOTS):
        pool.sizes[at(draft + slot)] = LEAF_SLOTS * (slot == 0)
    pool.used[0] += LEAF_SLOTS
    return draft


@inlined
def drafted_byte_leaf(pool: Pool) -> int:
    for index in range(16, 32):
        pool.numbers[at(pool.used[0] * SLOT + index)] = 0
    return drafted_leaf(pool)


@entry
def add_leaves(pool: Pool, rows: Ids, ids: Ids) -> None:
    for index in range(len(rows)):
        for row in range(32):
            pool.numbers[at(pool.used[0] * SLOT + row)] = rows[index, row]
        ids[index] = drafted_leaf(pool)


@entry
def add_nodes(pool: Pool, rows: Ids, ids: Ids) -> None:
    for index in range(len(rows)):
        row = rows[index]
        ids[index] = join(pool, signed(row[0]), signed(row[1]), signed(row[2]), signed(row[3]))


# Stepping.


@called
def middle(pool: Pool, a: int, b: int, c: int, d: int, level: int, leaf_level: int) -> int:
    """The square at the middle of four of a `level`, of their size."""
    if level > leaf_level:
        north = number(pool, a, 3), number(pool, b, 2)
        return join(pool, north[0], north[1], number(pool, c, 1), number(pool, d, 0))
    draft = pool.used[0] * SLOT
    if leaf_level == BYTE_LEAF_LEVEL:
        for row in range(4):
            upper, lower = draft + 2 * row, draft + 8 + 2 * row
            pool.numbers[at(upper)] = number(pool, a, 9 + 2 * row)
            pool.numbers[at(upper + 1)] = number(pool, b, 8 + 2 * row)
            pool.numbers[at(lower)] = number(pool, c, 1 + 2 * row)
            pool.numbers[at(lower + 1)] = number(pool, d, 2 * row)
        return drafted_byte_leaf(pool)
    for row in range(16):
        upper = number(pool, a, 16 + row) >> 16 | number(pool, b, 16 + row) << 16
        pool.numbers[at(draft + row)] = upper
    for row in range(16):
        pool.numbers[at(draft + 16 + row)] = number(pool, c, row) >> 16 | number(pool, d, row) << 16
    return drafted_leaf(pool)


@inlined
def step_rows(step: TimeStep, parity: int, margin: int) -> None:
    """Each row is its own neighbour: the wrong cells at the rim never reach the middle."""
    now, out, rule = step.rows[at(parity)], step.rows[at(1 - parity)], step.rules[parity]
    span = Span(RIM + margin, 64 - 2 * margin, 0, 0, 1, 0)
    if rule.method == CONWAY:
        step_conway(now[0], span, out[0, span.first :])
    else:
        step_span(now, span, out, span.first, rule, step.registers)


@called
def step_leaves(pool: Pool, node: int, step: TimeStep) -> int:
    """The result of a node of four leaves."""
    parity, (a, b, c, d) = step.parity, quarters(pool, node)
    rows = step.rows[at(parity), 0]
    for row in range(32):
        rows[RIM + row] = Word(number(pool, a, row)) | Word(number(pool, b, row)) << _HALF
    for row in range(32):
        rows[RIM + 32 + row] = Word(number(pool, c, row)) | Word(number(pool, d, row)) << _HALF
    for left in range(1 << min(step.exponent, BIT_LEAF_LEVEL - 1), 0, -1):
        if left > 9:
            step_rows(step, parity, 0)
        else:
            step_rows(step, parity, 8)
        parity = 1 - parity
    rows, draft = step.rows[at(parity), 0], pool.used[0] * SLOT
    for row in range(32):
        pool.numbers[at(draft + row)] = rows[RIM + 16 + row] >> Word(16)
    return drafted_leaf(pool)


@inlined
def byte_row(pool: Pool, leaf: int, row: int) -> Word:
    return Word(number(pool, leaf, 2 * row)) | Word(number(pool, leaf, 2 * row + 1)) << _HALF


@called
def step_byte_leaves(pool: Pool, node: int, step: TimeStep) -> int:
    """Each generation steps a smaller square, as far as the middle still depends on it."""
    a, b, c, d = quarters(pool, node)
    patch, parity = step.patches[0], 0
    for row in range(8):
        patch[2 * row], patch[2 * row + 1] = byte_row(pool, a, row), byte_row(pool, b, row)
        patch[16 + 2 * row], patch[17 + 2 * row] = byte_row(pool, c, row), byte_row(pool, d, row)
    for rim in range(5 - (1 << min(step.exponent, BYTE_LEAF_LEVEL - 1)), 5):
        now, out = step.patch_bytes[at(parity)], step.patch_bytes[at(1 - parity)]
        for row in range(rim, 16 - rim):
            step_row(now, out, 16 * row + rim, 16 - 2 * rim, 16, step.lookup)
        parity = 1 - parity
    patch, draft = step.patches[at(parity)], pool.used[0] * SLOT
    for row in range(8):
        pool.numbers[at(draft + 2 * row)] = patch[8 + 2 * row] >> _HALF
        pool.numbers[at(draft + 2 * row + 1)] = patch[9 + 2 * row] & _LOW
    return drafted_byte_leaf(pool)


@inlined
def tag_of(step: TimeStep) -> int:
    return 1 + 2 * step.exponent + step.parity


@inlined
def recall(pool: Pool, node: int, level: int, step: TimeStep) -> int:
    if step.exponent >= level - 2 or not node:
        return number(pool, node, RESULT)
    is_known = number(pool, node, SHORT_STEP) == tag_of(step)
    return number(pool, node, SHORT_RESULT) if is_known else UNKNOWN


@inlined
def remember(pool: Pool, node: int, level: int, step: TimeStep, result: int) -> None:
    if step.exponent >= level - 2:
        pool.numbers[at(node * SLOT + RESULT)] = result
    else:
        pool.numbers[at(node * SLOT + SHORT_RESULT)] = result
        pool.numbers[at(node * SLOT + SHORT_STEP)] = tag_of(step)


@inlined
def split(pool: Pool, frame: Integers, level: int, step: TimeStep) -> int:
    """Lay out the nine squares, and tell which part is next. A short step skips their results."""
    a, b, c, d = quarters(pool, frame[NODE])
    (a0, a1, a2, a3), (b0, b1, b2, b3) = quarters(pool, a), quarters(pool, b)
    (c0, c1, c2, c3), (d0, d1, d2, d3) = quarters(pool, c), quarters(pool, d)
    if step.exponent >= level - 2:
        frame[0], frame[2], frame[6], frame[8] = a, b, c, d
        frame[1], frame[3] = join(pool, a1, b0, a3, b2), join(pool, a2, a3, c0, c1)
        frame[5], frame[7] = join(pool, b2, b3, d0, d1), join(pool, c1, d0, c3, d2)
        frame[4] = join(pool, a3, b2, c1, d0)
        return 0
    grid = a0, a1, b0, b1, a2, a3, b2, b3, c0, c1, d0, d1, c2, c3, d2, d3
    for part in range(9):
        i = part + part // 3
        a, b, c, d = grid[i], grid[i + 1], grid[i + 4], grid[i + 5]
        frame[part] = middle(pool, a, b, c, d, level - 2, step.leaf_level)
    return NODE


@entry
def work(pool: Pool, stack: Integers, level: int, step: TimeStep, room: int, allowance: int) -> int:
    """Go on from `stack[level]` until the slots or the allowance run out, and tell the new level.

    At the stack's last frame all is done, and the result is that frame's first number.
    """
    while level < len(stack) - 1 and allowance > 0 and pool.used[0] + SPARE_SLOTS < room:
        frame = stack[at(level)]
        part = split(pool, frame, level, step) if frame[NEXT] == BEGIN else frame[NEXT]
        while part < NEXT:
            if part == NODE:
                for k in range(4):
                    i = k + k // 2
                    frame[FOUR + k] = join(pool, frame[i], frame[i + 1], frame[i + 3], frame[i + 4])
                part = FOUR
            node = frame[at(part)]
            result = recall(pool, node, level - 1, step)
            if result == UNKNOWN:
                if level > step.leaf_level + 2:
                    break
                if step.leaf_level == BYTE_LEAF_LEVEL:
                    result = step_byte_leaves(pool, node, step)
                else:
                    result = step_leaves(pool, node, step)
                remember(pool, node, level - 1, step, result)
                allowance -= 1
            frame[at(part)] = result
            part += 1
        frame[NEXT], allowance = part, allowance - 1
        if part < NEXT:
            level -= 1
            stack[at(level), NODE], stack[at(level), NEXT] = frame[at(part)], BEGIN
        else:
            result = join(pool, frame[FOUR], frame[FOUR + 1], frame[FOUR + 2], frame[FOUR + 3])
            remember(pool, frame[NODE], level, step, result)
            level += 1
            parent = stack[at(level)]
            parent[at(parent[NEXT])] = result
            parent[NEXT] += 1
    return level


# Housekeeping, each on the slots from `first` up to `end`, so that it can pause.


@entry
def index(pool: Pool, first: int, end: int) -> None:
    """Enter them in a table that lacks them."""
    for node in range(first, end):
        if pool.sizes[node]:
            a, b, c, d = quarters(pool, node)
            is_leaf = pool.sizes[node] == LEAF_SLOTS
            hashed = leaf_hash(pool, node) if is_leaf else node_hash(a, b, c, d)
            place = home(pool.table, hashed)
            while pool.table[place]:
                place = after(pool.table, place)
            pool.table[place] = hashed << _HALF | Word(node)


@entry
def mark(pool: Pool, marks: Ids, first: int, end: int, numbers: int) -> None:
    """Going down, mark the first `numbers` nodes that each marked node names."""
    for node in range(end - 1, first - 1, -1):
        if marks[node] and pool.sizes[node] == NODE_SLOTS:
            for i in range(numbers):
                marks[at(number(pool, node, i))] = 1


@entry
def renumber(pool: Pool, marks: Ids, first: int, end: int, used: int) -> int:
    """Turn marks into new ids, from `used` on, and tell how many slots are then in use."""
    for node in range(first, end):
        if marks[node]:
            marks[node] = used
            used += pool.sizes[node]
        else:
            marks[node] = UNKNOWN
    return used


@entry
def compact(pool: Pool, new_ids: Ids, first: int, end: int) -> None:
    numbers = pool.numbers
    for node in range(first, end):
        if new_ids[node] != UNKNOWN:
            size, to = pool.sizes[node], signed(new_ids[node])
            for i in range(size * SLOT):
                old = numbers[at(node * SLOT + i)]
                is_id = size == NODE_SLOTS and i < SHORT_STEP
                numbers[at(to * SLOT + i)] = new_ids[old] if is_id else old
            for slot in range(size):
                pool.sizes[at(to + slot)] = size * (slot == 0)
