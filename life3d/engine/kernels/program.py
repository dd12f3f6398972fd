"""A rule as data for the kernels, so that a new rule needs no compiling."""

import functools
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from life3d.engine.bits import Words
from life3d.engine.cells import Integers
from life3d.engine.rule import LIFE, Rule

# How a kernel finds out whether a cell lives, the fastest first.
CONWAY = 0  # B3/S23, written out.
FLAT_SUM = 1  # The sum of a 3x3 block picks one of the masks.
SOLID_SUM = 2  # The gates read the cell and the five bits of the sum of a 3x3x3 block.
NEIGHBOURS = 3  # The gates read the cell and each of its neighbours.


class Program(NamedTuple):
    """Gates work on registers: 0 and 1 are those constants, then come the inputs, then the gates.

    A gate `(switch, off, on, result)` copies `on` where `switch` is set, and `off` elsewhere.
    """

    method: int
    states: int
    masks: Words  # All ones if a cell lives, at `2 * sum + alive`.
    offsets: Integers
    gates: Integers
    inputs: int
    answer: int


@functools.lru_cache(maxsize=64)
def program_for(rule: Rule, parity: int) -> Program:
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
    masks = truth.ravel() * np.uint64(2**64 - 1)
    return Program(method, rule.states, masks, offsets, gates, inputs, answer)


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
