"""The numba kernels. Each operation works on 64 cells, and LLVM vectorises the loops over words."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
from numba import njit
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from life3d.engine.cells import Integers
from life3d.engine.kernels import simd
from life3d.engine.kernels.cache import keep_compiled
from life3d.engine.kernels.program import (
    CELL,
    CONWAY,
    COUNT,
    END_OF_ARRANGEMENT,
    END_OF_COUNT,
    EXCEPTIONS,
    FLAT_SUM,
    OUTCOME,
    SOLID_SUM,
    Program,
)
from life3d.engine.kernels.simd import BLOCK, STRIP, Vector, block_at, store, strip_at
from life3d.engine.stores.bits import Words

F = TypeVar("F", bound=Callable[..., Any])
Word = np.uint64
TwoBits = tuple[Word, Word]  # A number for each of 64 cells, the lowest bit first.
FourBits = tuple[Word, Word, Word, Word]

CHUNK = 256  # Words in a register.
SPARE_REGISTERS = 5  # What `read_solid_sum` needs beyond the inputs.
TILE, TOP = 72, 8  # A tile's words and first row. Its neighbours' rows are copied next to its own.
# As numpy integers, because numba compiles a function anew for each plain constant passed to it.
START, WEST, EAST, NORTH, SOUTH = cast(list[int], np.array([0, 0, 1, 2, 3], np.int64))
ZERO, ONE, LAST = Word(0), Word(1), Word(63)


class Span(NamedTuple):
    """A run of words to step, and how far from each its neighbours are."""

    first: int
    length: int
    west: int
    east: int
    row: int
    floor: int


def _jit(**options: bool) -> Callable[[F], F]:
    # No kernel allocates, and counting references to arrays would cost more than a tile's step.
    return cast(Callable[[F], F], njit(_nrt=False, no_cfunc_wrapper=True, **options))


inlined = _jit(forceinline=True, no_cpython_wrapper=True)
called = _jit(no_cpython_wrapper=True)


def entry(function: F) -> F:
    kernel = _jit(nogil=True)(function)
    keep_compiled(kernel)
    return kernel


# Stepping a span of words, under any rule.


@inlined
def at(index: int) -> np.uint64:
    """An index that cannot count from the end: checking for that would stop vectorising."""
    return np.uint64(index)


@inlined
def signed(number: Word) -> int:
    """numba makes a float of any sum of a signed and an unsigned number."""
    return np.int64(number)  # type: ignore[return-value]


@inlined
def ones_in(word: Word) -> int:
    count = 0
    while word:  # LLVM knows this loop, and makes it one instruction.
        word &= word - ONE
        count += 1
    return count


@inlined
def pick(switch: Word, off: Word, on: Word) -> Word:
    return off ^ (switch & (off ^ on))


@inlined
def add(a: Word, b: Word, c: Word) -> TwoBits:
    return a ^ b ^ c, pick(a ^ b, a, c)


@inlined
def sum_of_3(words: Words, i: int, span: Span) -> TwoBits:
    middle = words[at(i)]
    west, east = words[at(i + span.west)], words[at(i + span.east)]
    return add(middle << ONE | west >> LAST, middle, middle >> ONE | east << LAST)


@inlined
def add_sums(a: TwoBits, b: TwoBits, c: TwoBits) -> FourBits:
    ones, carry = add(a[0], b[0], c[0])
    twos, fours = add(a[1], b[1], c[1])
    return ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry


@inlined
def sum_of_9(words: Words, i: int, span: Span) -> FourBits:
    above, below = sum_of_3(words, i - span.row, span), sum_of_3(words, i + span.row, span)
    return add_sums(above, sum_of_3(words, i, span), below)


@inlined
def sum_in_z(words: Words, i: int, span: Span) -> TwoBits:
    return add(words[at(i - span.floor)], words[at(i)], words[at(i + span.floor)])


@inlined
def step_conway(words: Words, span: Span, out: Words) -> None:
    for k in range(span.length):
        ones, twos, fours, _eights = sum_of_9(words, span.first + k, span)
        out[at(k)] = pick(ones, words[at(span.first + k)] & fours & ~twos, twos & ~fours)


@inlined
def four(masks: Words) -> FourBits:
    return masks[0], masks[1], masks[2], masks[3]


@inlined
def pick_of_4(masks: FourBits, alive: Word, ones: Word) -> Word:
    return pick(ones, pick(alive, masks[0], masks[1]), pick(alive, masks[2], masks[3]))


@called
def step_flat_sum(words: Words, span: Span, out: Words, masks: Words) -> None:
    # Read before the loop, the masks stay in the processor's registers.
    m0, m2, m4 = four(masks), four(masks[4:]), four(masks[8:])
    m6, m8 = four(masks[12:]), four(masks[16:])
    for k in range(span.length):
        ones, twos, fours, eights = sum_of_9(words, span.first + k, span)
        alive = words[at(span.first + k)]
        low = pick(twos, pick_of_4(m0, alive, ones), pick_of_4(m2, alive, ones))
        high = pick(twos, pick_of_4(m4, alive, ones), pick_of_4(m6, alive, ones))
        out[at(k)] = pick(eights, pick(fours, low, high), pick_of_4(m8, alive, ones))


@called
def read_solid_sum(words: Words, span: Span, inputs: Words) -> None:
    # Sum in y and z first, into spare registers; the sums beside a word then serve it too.
    slices, apart = inputs[6 * CHUNK :], CHUNK + 8
    for k in range(span.length + 2):
        i = span.first + k - 1
        above, below = sum_in_z(words, i - span.row, span), sum_in_z(words, i + span.row, span)
        n1, n2, n4, n8 = add_sums(above, sum_in_z(words, i, span), below)
        slices[at(k)], slices[at(k + apart)] = n1, n2
        slices[at(k + 2 * apart)], slices[at(k + 3 * apart)] = n4, n8
    along = Span(1, span.length, -1, 1, 0, 0)
    for k in range(span.length):
        s1, t2 = sum_of_3(slices, k + 1, along)
        s2, t4 = sum_of_3(slices, k + 1 + apart, along)
        s4, t8 = sum_of_3(slices, k + 1 + 2 * apart, along)
        s8, t16 = sum_of_3(slices, k + 1 + 3 * apart, along)
        fours, carry = add(s4, t4, s2 & t2)
        eights, carry = add(s8, t8, carry)
        inputs[at(k)] = words[at(span.first + k)]
        inputs[at(k + CHUNK)] = s1
        inputs[at(k + 2 * CHUNK)] = s2 ^ t2
        inputs[at(k + 3 * CHUNK)] = fours
        inputs[at(k + 4 * CHUNK)] = eights
        inputs[at(k + 5 * CHUNK)] = t16 | carry


@called
def read_neighbours(words: Words, span: Span, inputs: Words, offsets: Integers) -> None:
    for n in range(len(offsets)):
        x, first = offsets[n, 0], span.first + offsets[n, 1] * span.row + offsets[n, 2] * span.floor
        # A row and the one beside it, seen as 128 bits, shifted down by 63, 0 or 1.
        low, high = (first + span.west, first) if x < 0 else (first, first + span.east)
        shift = Word(x & 63)
        for k in range(span.length):
            beside = words[at(high + k)] << ONE << (LAST - shift)
            inputs[at(n * CHUNK + k)] = words[at(low + k)] >> shift | beside


@called
def run_gates(gates: Integers, registers: Words, length: int) -> None:
    for n in range(len(gates)):
        switch, off, on = gates[n, 0] * CHUNK, gates[n, 1] * CHUNK, gates[n, 2] * CHUNK
        result = gates[n, 3] * CHUNK
        for k in range(length):
            registers[at(result + k)] = pick(
                registers[at(switch + k)], registers[at(off + k)], registers[at(on + k)]
            )


@called
def count_neighbours(masks: Words, registers: Words, length: int) -> None:
    """Fill the count's registers, and the outcome's with what that count usually gives."""
    m0, m2, m4 = four(masks), four(masks[4:]), four(masks[8:])
    m6, m8 = four(masks[12:]), four(masks[16:])
    for k in range(0, length, STRIP):
        i = CELL * CHUNK + k
        alive, a, b = three_registers(registers, i)
        c, d, e = three_registers(registers, i + 3 * CHUNK)
        f, g, h = three_registers(registers, i + 6 * CHUNK)
        ones, twos, fours, eights = add_sums((a ^ b, a & b), add(c, d, e), add(f, g, h))
        store(registers, COUNT * CHUNK + k, ones)
        store(registers, (COUNT + 1) * CHUNK + k, twos)
        store(registers, (COUNT + 2) * CHUNK + k, fours)
        low = pick(twos, pick_of_4(m0, alive, ones), pick_of_4(m2, alive, ones))
        high = pick(twos, pick_of_4(m4, alive, ones), pick_of_4(m6, alive, ones))
        outcome = pick(eights, pick(fours, low, high), pick(alive, m8[0], m8[1]))
        store(registers, OUTCOME * CHUNK + k, outcome)


@inlined
def three_registers(registers: Words, i: int) -> tuple[Vector, Vector, Vector]:
    return (
        strip_at(registers, i),
        strip_at(registers, i + CHUNK),
        strip_at(registers, i + 2 * CHUNK),
    )


@called
def flip_exceptions(tests: Integers, registers: Words, length: int) -> None:
    """Unlike a gate, a test stores nothing: its cells stay in the processor's registers."""
    for first in range(0, length, BLOCK):
        found, passing = block_at(registers, 0), block_at(registers, CHUNK)
        for n in range(len(tests)):
            cells = block_at(registers, tests[n, 0] * CHUNK + first)
            passing = passing & (cells ^ Word(tests[n, 1]))
            if tests[n, 2] == END_OF_ARRANGEMENT:
                found, passing = found | passing, passing | ~ZERO
            elif tests[n, 2] == END_OF_COUNT:
                outcome = OUTCOME * CHUNK + first
                store(registers, outcome, block_at(registers, outcome) ^ (found & passing))
                found, passing = found & ZERO, passing | ~ZERO


@inlined
def find_answer(rule: Program, registers: Words, length: int) -> None:
    if rule.method == EXCEPTIONS:
        count_neighbours(rule.masks, registers, length)
        flip_exceptions(rule.tests, registers, length)
    else:
        run_gates(rule.gates, registers, length)


@called
def age(now: Words, span: Span, out: Words, to: int, states: int, spare: Words) -> None:
    """Block births on dying cells, and count each dying cell on by one, the oldest back to 0."""
    first, length = span.first, span.length
    carry, lasting = spare, spare[CHUNK:]
    for k in range(length):
        carry[at(k)] = lasting[at(k)] = ZERO
    for layer in range(1, len(now)):
        oldest = Word(-((states - 2) >> (layer - 1) & 1))
        for k in range(length):
            carry[at(k)] |= now[layer, at(first + k)]
            lasting[at(k)] |= now[layer, at(first + k)] ^ oldest
    for k in range(length):
        out[0, at(to + k)] &= ~carry[at(k)]
        carry[at(k)] |= now[0, at(first + k)] & ~out[0, at(to + k)]
    for layer in range(1, len(now)):
        for k in range(length):
            digit = now[layer, at(first + k)]
            out[layer, at(to + k)] = (digit ^ carry[at(k)]) & lasting[at(k)]
            carry[at(k)] &= digit


@called
def step_span(now: Words, span: Span, out: Words, to: int, rule: Program, registers: Words) -> None:
    """Step up to CHUNK words of `now[layer, word]` into `out`, from its word `to` on."""
    alive, lives, inputs = now[0], out[0, to:], registers[2 * CHUNK :]
    if rule.method == CONWAY:
        step_conway(alive, span, lives)
    elif rule.method == FLAT_SUM:
        step_flat_sum(alive, span, lives, rule.masks)
    else:
        if rule.method == SOLID_SUM:
            read_solid_sum(alive, span, inputs)
        else:
            read_neighbours(alive, span, inputs, rule.offsets)
        find_answer(rule, registers, span.length)
        for k in range(span.length):
            lives[at(k)] = registers[at(rule.answer * CHUNK + k)]
    if rule.states > 2:
        age(now, span, out, to, rule.states, inputs)


@called
def count_cells(words: Words, first: int, length: int, registers: Words) -> int:
    cells, spare = words[0, first:], registers[2 * CHUNK :]
    for layer in range(1, len(words)):
        for k in range(length):
            spare[at(k)] = cells[at(k)] | words[layer, at(first + k)]
        cells = spare
    count = 0
    for k in range(length):
        count += ones_in(cells[at(k)])
    return count


# Boards and volumes.


class BoardLayout(NamedTuple):
    """Where a board lies in a flat array, inside a rim of one cell."""

    width: int
    height: int
    depth: int
    first: int
    row: int
    floor: int  # The distance between floors, or 0 on a flat board.
    wraps: bool


class Rim(NamedTuple):
    """Where the rim's cells come from past a twist or a shift, as numbers of bits in the array."""

    ends: Integers  # [y + 1, west or east]; empty for a torus or a dead edge
    runs: Integers  # [run, (to, first, gap, count)], above and below; each within one word


@inlined
def copy(words: Words, first: int, to: int, length: int) -> None:
    for k in range(length):
        words[at(to + k)] = words[at(first + k)]


@called
def trim(words: Words, board: BoardLayout, top: int) -> None:
    """Clear the cells that a step left beyond the width."""
    inside = (ONE << Word(board.width & 63)) - ONE
    for y in range(board.height):
        i = top + y * board.row
        end = words[at(i + (board.width >> 6))] & inside
        words[at(i + board.row - 1)] = ZERO
        words[at(i + (board.width >> 6))] = end


@called
def wrap(words: Words, board: BoardLayout) -> None:
    """Fill the rim from the far side. A row's western rim is the last bit of the word before."""
    row, floor = board.row, board.floor
    past, last = Word(board.width & 63), Word((board.width - 1) & 63)
    for z in range(board.depth):
        top = board.first + z * floor
        copy(words, top, top + board.height * row, row)
        copy(words, top + (board.height - 1) * row, top - row, row)
        for y in range(-1, board.height + 1):
            i = top + y * row
            west = words[at(i + ((board.width - 1) >> 6))] >> last << LAST
            words[at(i - 1)] = pick(ONE << LAST, words[at(i - 1)], west)
            end = at(i + (board.width >> 6))
            words[end] = pick(ONE << past, words[end], words[at(i)] << past)
    copy(words, floor, (board.depth + 1) * floor, floor)
    copy(words, board.depth * floor, START, floor)


@inlined
def bit_at(words: Words, bit: int) -> Word:
    """In the lowest bit. The others are undefined."""
    word: Word = words[at(bit >> 6)] >> Word(bit & 63)
    return word


@inlined
def word_at(words: Words, bit: int) -> Word:
    return bit_at(words, bit) | words[at((bit >> 6) + 1)] << ONE << (LAST - Word(bit & 63))


@inlined
def backwards(word: Word) -> Word:
    for power in range(6):
        width = ONE << Word(power)
        low = ~ZERO // ((ONE << width) + ONE)
        word = (word & low) << width | word >> width & low
    return word


@called
def join(words: Words, board: BoardLayout, rim: Rim) -> None:
    """Fill the rim of a flat board from wherever `rim` says."""
    for n in range(len(rim.runs)):
        to, first, gap, count = rim.runs[n, 0], rim.runs[n, 1], rim.runs[n, 2], rim.runs[n, 3]
        if gap == 1:
            cells = word_at(words, first)
        elif gap == -1:
            cells = backwards(word_at(words, first - 63))
        else:  # a column
            cells, row = ZERO, gap >> 6
            for k in range(count):
                cells |= (words[at((first >> 6) + k * row)] >> Word(first & 63) & ONE) << Word(k)
        mask, shift = ~ZERO >> Word(64 - count), Word(to & 63)
        words[at(to >> 6)] = pick(mask << shift, words[at(to >> 6)], cells << shift)
    past = Word(board.width & 63)
    for y in range(len(rim.ends)):
        i = board.first + (y - 1) * board.row
        west, east = bit_at(words, rim.ends[y, 0]), bit_at(words, rim.ends[y, 1])
        words[at(i - 1)] = pick(ONE << LAST, words[at(i - 1)], west << LAST)
        end = at(i + (board.width >> 6))
        words[end] = pick(ONE << past, words[end], east << past)


@entry
def run_board(
    buffers: Words,
    board: BoardLayout,
    rim: Rim,
    rules: tuple[Program, Program],
    registers: Words,
    parity: int,
    n: int,
    populations: Integers,
) -> None:
    """Step `buffers[parity]` `n` times, to and fro. Add to `populations` unless it is empty."""
    for done in range(n):
        now, out, rule = buffers[parity], buffers[1 - parity], rules[parity]
        if board.wraps:
            wrap(now[0], board)
        elif len(rim.ends):
            join(now[0], board, rim)
        for z in range(board.depth):
            top = board.first + z * board.floor
            end = top + board.height * board.row
            for first in range(top, end, CHUNK):
                span = Span(first, min(CHUNK, end - first), -1, 1, board.row, board.floor)
                step_span(now, span, out, first, rule, registers)
            if len(populations) or not (board.wraps or len(rim.ends)) or done == n - 1:
                for layer in range(len(out)):
                    trim(out[layer], board, top)
            if len(populations):
                for first in range(top, end, CHUNK):
                    populations[done] += count_cells(out, first, min(CHUNK, end - first), registers)
        parity = 1 - parity


# The plane.


class TilePool(NamedTuple):
    """The plane's tiles. Tile 0 stays empty, and stands for any that is not linked yet."""

    buffers: Words  # [parity, layer, word]
    places: Integers  # [tile, x or y]
    links: Integers  # [tile, side]
    slots: Integers  # A hash table from place to tile.
    populations: Integers  # [parity]
    awake: Integers  # [parity, i]: the tiles to step; entry 0 is their number.
    stirred: Words  # [parity, tile]: a bit for each row that is next to a change.
    used: Integers  # One number: the tiles asked for, which is too many once the pool is full.


@called
def tile_at(places: Integers, slots: Integers, used: Integers, x: int, y: int) -> int:
    """The tile at a place, made if need be; 0 if there is no room for it."""
    slot = (x * 0x1E3779B97F4A7C15 + y * 0x42B2AE3D27D4EB4F) >> 32 & (len(slots) - 1)
    while slots[slot] and (places[slots[slot], 0] != x or places[slots[slot], 1] != y):
        slot = (slot + 1) & (len(slots) - 1)
    if not slots[slot]:
        used[0] += 1
        if used[0] < len(places):
            slots[slot], places[used[0], 0], places[used[0], 1] = used[0], x, y
    tile: int = slots[slot]
    return tile


@inlined
def beside(pool: TilePool, tile: int, side: int) -> int:
    other: int = pool.links[at(tile), side]
    if tile and not other:  # tile 0 is in no place
        x = pool.places[tile, 0] + (side == EAST) - (side == WEST)
        y = pool.places[tile, 1] + (side == SOUTH) - (side == NORTH)
        other = tile_at(pool.places, pool.slots, pool.used, x, y)
        pool.links[tile, side], pool.links[other, side ^ 1] = other, tile
    return other


@inlined
def wake(awake: Integers, stirred: Words, tile: int, rows: Word) -> None:
    awake[at(awake[0] + 1)] = tile
    awake[0] += stirred[at(tile)] == ZERO
    stirred[at(tile)] |= rows


@inlined
def stir(pool: TilePool, tile: int, columns: Word, rows: Word, parity: int) -> None:
    awake, stirred = pool.awake[at(parity)], pool.stirred[at(parity)]
    wake(awake, stirred, tile, rows)
    if columns & ONE:
        wake(awake, stirred, beside(pool, tile, WEST), rows)
    if columns >> LAST:
        wake(awake, stirred, beside(pool, tile, EAST), rows)


@inlined
def announce(pool: TilePool, tile: int, columns: Word, rows: Word, parity: int) -> None:
    """Wake whatever can see a change in these columns and rows, and pass on the end rows."""
    alive = pool.buffers[at(parity), 0]
    stir(pool, tile, columns, rows | rows << ONE | rows >> ONE, parity)
    if rows & ONE:
        north = beside(pool, tile, NORTH)
        alive[at(north * TILE + TOP + 64)] = alive[at(tile * TILE + TOP)]
        stir(pool, north, columns, ONE << LAST, parity)
    if rows >> LAST:
        south = beside(pool, tile, SOUTH)
        alive[at(south * TILE + TOP - 1)] = alive[at(tile * TILE + TOP + 63)]
        stir(pool, south, columns, ONE, parity)


@inlined
def replace_rows(old: Words, new: Words, span: Span) -> tuple[Word, Word, int]:
    """Overwrite some rows; tell which columns and rows changed, and how many bits were gained."""
    columns, rows, gain = ZERO, ZERO, 0
    for k in range(span.length):
        before, after = old[at(span.first + k)], new[at(k)]
        old[at(span.first + k)] = after
        columns |= before ^ after
        rows |= Word(before != after) << Word(k)
        gain += ones_in(after) - ones_in(before)
    return columns, rows, gain


@inlined
def step_tile(
    pool: TilePool, tile: int, rule: Program, registers: Words, fresh: Words, parity: int
) -> None:
    stirred = pool.stirred[at(parity), at(tile)]
    pool.stirred[at(parity), at(tile)] = ZERO
    top, end = trailing_zeros(np.int64(stirred)) & ~7, 64 - (leading_zeros(np.int64(stirred)) & ~7)
    west, east = pool.links[at(tile), WEST] - tile, pool.links[at(tile), EAST] - tile
    span = Span(tile * TILE + TOP + top, end - top, west * TILE, east * TILE, 1, 0)
    now, out = pool.buffers[at(parity)], pool.buffers[at(1 - parity)]
    if rule.method == CONWAY and rule.states == 2:
        step_conway(now[0], span, fresh[0])
    else:
        step_span(now, span, fresh, START, rule, registers)
    if rule.states == 2:
        columns, rows, gain = replace_rows(out[0], fresh[0], span)
    else:
        columns, rows, gain = ZERO, ZERO, -count_cells(out, span.first, span.length, registers)
        for layer in range(len(fresh)):
            changes = replace_rows(out[layer], fresh[layer], span)
            columns, rows = columns | changes[0], rows | changes[1]
        gain += count_cells(out, span.first, span.length, registers)
    if rows:
        pool.populations[at(1 - parity)] += gain
        announce(pool, tile, columns, rows << Word(top), 1 - parity)


@inlined
def read_row(words: Words, i: int, west: int, east: int) -> tuple[Vector, Vector, Vector]:
    middle = strip_at(words, i)
    from_west = middle << ONE | strip_at(words, i + west) >> LAST
    return from_west, middle, middle >> ONE | strip_at(words, i + east) << LAST


@inlined
def read_strip(words: Words, i: int, west: int, east: int, ring: Integers, into: Words) -> None:
    nw, n, ne = read_row(words, i - 1, west, east)
    w, alive, e = read_row(words, i, west, east)
    sw, s, se = read_row(words, i + 1, west, east)
    store(into, CELL * CHUNK, alive)
    around = n, ne, e, se, s, sw, w, nw
    for place in range(8):
        store(into, ring[place] * CHUNK, around[place])


@inlined
def replace_strips(pool: TilePool, strips: Words, answers: Words, parity: int) -> None:
    out, gain = pool.buffers[at(parity), 0], 0
    for n in range(len(strips)):
        tile, top = signed(strips[n]) >> 6, signed(strips[n]) & 63
        before, after = strip_at(out, tile * TILE + TOP + top), strip_at(answers, n * STRIP)
        store(out, tile * TILE + TOP + top, after)
        gain += simd.total(simd.ones_in_each(after) - simd.ones_in_each(before))
        changes = before ^ after
        rows = simd.nonzero(changes)  # numba fails on `:=` here
        if rows:
            west, east = simd.nonzero(changes << LAST), simd.nonzero(changes >> LAST)
            columns = Word(west != ZERO) | Word(east != ZERO) << LAST  # only these two matter
            announce(pool, tile, columns, rows << Word(top), parity)
    pool.populations[at(parity)] += gain


@inlined
def step_strips(
    pool: TilePool, rule: Program, registers: Words, strips: Words, parity: int
) -> None:
    """Step the awake tiles, eight stirred rows to a strip, and many tiles' strips at a time."""
    awake, now, count = pool.awake[at(parity)], pool.buffers[at(parity), 0], 0
    for i in range(1, awake[0] + 1):
        tile = awake[at(i)]
        stirred = pool.stirred[at(parity), at(tile)]
        pool.stirred[at(parity), at(tile)] = ZERO
        west, east = pool.links[at(tile), WEST] - tile, pool.links[at(tile), EAST] - tile
        while stirred:
            top = min(trailing_zeros(np.int64(stirred)), 64 - STRIP)
            stirred &= ~(Word(2**STRIP - 1) << Word(top))
            first, into = tile * TILE + TOP + top, registers[count * STRIP :]
            read_strip(now, first, west * TILE, east * TILE, rule.ring, into)
            strips[at(count)] = tile << 6 | top
            count += 1
        if count * STRIP + 64 > CHUNK or i == awake[0]:
            find_answer(rule, registers, count * STRIP)
            replace_strips(pool, strips[:count], registers[rule.answer * CHUNK :], 1 - parity)
            count = 0


@called
def put_in_order(awake: Integers, stirred: Words) -> None:
    """List the same tiles as they lie in memory, which a large pattern steps much faster."""
    count = 0
    for tile in range(len(stirred)):
        awake[at(count + 1)] = tile
        count += stirred[tile] != ZERO


@entry
def start_plane(pool: TilePool, places: Integers, parity: int) -> None:
    """Link the tiles whose words are in `buffers[parity]`, and wake them."""
    for tile in range(len(places)):
        tile_at(pool.places, pool.slots, pool.used, places[tile, 0], places[tile, 1])
    for tile in range(1, len(places) + 1):
        columns, rows = ZERO, ZERO
        for layer in pool.buffers[parity]:
            for y in range(64):
                columns |= layer[at(tile * TILE + TOP + y)]
                rows |= Word(layer[at(tile * TILE + TOP + y)] != ZERO) << Word(y)
        announce(pool, tile, columns, rows, parity)


@entry
def run_plane(
    pool: TilePool,
    rules: tuple[Program, Program],
    registers: Words,
    fresh: Words,
    parity: int,
    populations: Integers,
    most_work: int,
) -> int:
    """Step once for each population, or until work or room runs out; tell how often that was.

    The buffer that a step writes holds the generation before last. So rows that saw no change
    from two generations ago are right as they stand: still lifes and blinkers cost nothing.
    """
    for done in range(len(populations)):
        if most_work < 0 or pool.used[0] >= len(pool.places):
            return done
        awake, rule = pool.awake[parity], rules[parity]
        if awake[0] > pool.used[0] // 8:
            put_in_order(awake, pool.stirred[parity, : pool.used[0] + 1])
        if rule.method >= EXCEPTIONS and rule.states == 2:
            step_strips(pool, rule, registers, fresh[0], parity)
        else:
            for i in range(1, awake[0] + 1):
                step_tile(pool, awake[at(i)], rule, registers, fresh, parity)
        most_work -= awake[0] + 1
        awake[0] = 0
        parity = 1 - parity
        populations[done] = pool.populations[parity]
    return len(populations)
