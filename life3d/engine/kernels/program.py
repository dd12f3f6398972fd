"""A rule as data for the kernels, so that a new rule needs no compiling."""

import functools
import itertools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Integers
from life3d.engine.rules.life_like import LIFE, life_like
from life3d.engine.rules.neighbourhoods import RING
from life3d.engine.rules.rule import Rule
from life3d.engine.stores.bits import Words

# How a kernel finds out whether a cell lives, the fastest first.
CONWAY = 0  # B3/S23, written out.
FLAT_SUM = 1  # The sum of a 3x3 block picks one of the masks.
EXCEPTIONS = 2  # The count of neighbours picks a mask, and the tests find where that is wrong.
SOLID_SUM = 3  # The gates read the cell and the five bits of the sum of a 3x3x3 block.
NEIGHBOURS = 4  # The gates read the cell and each of its neighbours.

# The registers of EXCEPTIONS: eight neighbours follow the cell, and the count has three bits.
CELL, COUNT, OUTCOME = 2, 11, 14
GO_ON, END_OF_ARRANGEMENT, END_OF_COUNT = 0, 1, 2
_TESTS_TO_A_GATE = 2.5  # So many tests take as long as one gate.


class Program(NamedTuple):
    """Gates work on registers: 0 and 1 are those constants, then come the inputs, then the gates.

    A gate `(switch, off, on, result)` copies `on` where `switch` is set, and `off` elsewhere.
    A test `(register, flip, end)` keeps the cells for which `register ^ flip` is set.
    """

    method: int
    states: int
    masks: Words  # All ones if a cell lives, at `2 * sum + alive`; for EXCEPTIONS, by count.
    offsets: Integers
    ring: Integers  # In 2D, the register for each cell of RING.
    gates: Integers
    tests: Integers
    inputs: int
    answer: int


@functools.lru_cache(maxsize=64)
def program_for(rule: Rule, parity: int) -> Program:
    rule = life_like(rule)
    lives = rule.table(parity)
    offsets = np.array([(0, 0, 0), *rule.offsets], np.int64)
    if rule.totalistic and not rule.neighbourhood:
        method = SOLID_SUM if rule.dimensions == 3 else FLAT_SUM
        if np.array_equal(lives, LIFE.table(0)):
            method = CONWAY
        # A block's sum counts the cell itself.
        truth = np.zeros((32, 2), np.bool_)
        truth[: lives.shape[1], 0], truth[1 : lives.shape[1] + 1, 1] = lives
    else:
        method = NEIGHBOURS
        arrangements = np.arange(2 ** len(rule.offsets))
        truth = lives.T[np.bitwise_count(arrangements) if rule.totalistic else arrangements]
    inputs = truth.size.bit_length() - 1
    gates, answer = _circuit(truth.ravel(), inputs)
    tests = np.zeros((0, 3), np.int64)
    if method == NEIGHBOURS and rule.dimensions == 2:
        usual, needed = _exceptions(truth)
        # Under V and H, gates would write over the empty registers of the missing neighbours.
        if rule.neighbourhood or len(needed) < _TESTS_TO_A_GATE * len(gates):
            method, truth, tests, answer = EXCEPTIONS, usual, needed, OUTCOME
    masks = truth.ravel() * np.uint64(2**64 - 1)
    # A cell that is no neighbour goes where the count will write over it.
    homes = {cell: CELL + 1 + n for n, cell in enumerate(rule.offsets)}
    ring = np.array([homes.get(cell, COUNT) for cell in RING], np.int64)
    return Program(method, rule.states, masks, offsets, ring, gates, tests, inputs, answer)


def _exceptions(truth: NDArray[np.bool_]) -> tuple[NDArray[np.bool_], Integers]:
    """From `[arrangement, alive]` to what most give at `[count, alive]`, and tests for the rest."""
    neighbours = range(len(truth).bit_length() - 1)
    counts = np.bitwise_count(np.arange(len(truth)))
    usual, tests = np.zeros((10, 2), np.bool_), []
    for count, alive in itertools.product(range(len(neighbours) + 1), (0, 1)):
        usual[count, alive] = truth[counts == count, alive].mean() > 0.5
        others = np.flatnonzero((counts == count) & (truth[:, alive] != usual[count, alive]))
        # With the count known, it is enough to test the live neighbours, or the empty ones.
        fewer = int(2 * count <= len(neighbours))
        for arrangement in others.tolist():
            places = (n for n in neighbours if arrangement >> n & 1 == fewer)
            tests += [[CELL + 1 + n, fewer - 1, GO_ON] for n in places]
            tests[-1][2] = END_OF_ARRANGEMENT
        if len(others):
            tests += [[COUNT + bit, (count >> bit & 1) - 1, GO_ON] for bit in range(3)]
            tests.append([CELL, alive - 1, END_OF_COUNT])
    return usual, np.array(tests, np.int64).reshape(-1, 3)


def _circuit(truth: NDArray[np.bool_], inputs: int) -> tuple[Integers, int]:
    """Gates for a truth table whose lowest index bit is the first input: a decision diagram."""
    gates: dict[tuple[int, int, int], int] = {}

    def gate(switch: int, off: int, on: int) -> int:
        if off == on:
            return off
        if (off, on) == (0, 1):
            return switch
        return gates.setdefault((switch, off, on), 2 + inputs + len(gates))

    registers = truth.astype(int).tolist()
    for switch in range(2, 2 + inputs):
        registers = [
            gate(switch, *pair) for pair in zip(registers[::2], registers[1::2], strict=True)
        ]
    return _reusing_registers(gates, 2 + inputs, registers[0])


def _reusing_registers(
    gates: dict[tuple[int, int, int], int], first: int, answer: int
) -> tuple[Integers, int]:
    """Let gates write over what is no longer needed, so that the registers stay in the cache."""
    last_reader = {source: result for sources, result in gates.items() for source in sources}
    home, unused = {fixed: fixed for fixed in range(first)}, list(gates.values())[::-1]
    rows = []
    for sources, result in gates.items():
        home[result] = unused.pop()
        rows.append([home[register] for register in (*sources, result)])
        unused += [home[s] for s in set(sources) if s >= first and last_reader[s] == result]
    return np.array(rows, np.int64).reshape(-1, 4), home[answer]
