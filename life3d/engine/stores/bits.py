"""Packs cells 64 to a word, the leftmost in the lowest bit.

The first axis is the layer. Layer 0 holds the cells of state 1. A rule with more states has
further layers, which spell the state less 1 in binary. For a dying cell, that is its age.
"""

import functools

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Integers, States, exactly

Words = NDArray[np.uint64]

_FEW_STATES = 32
_BATCH = 2**14  # words


def layers_for(states: int) -> int:
    return 1 + (states - 2).bit_length()


def pack(states: States, layers: int) -> Words:
    """Words `[layer, ..., word]` for states `[..., x]`."""
    *rows, width = states.shape
    words = np.zeros((layers, *rows, -(-width // 64)), np.uint64)
    for layer, into in enumerate(words.view(np.uint8)):
        into[..., : -(-width // 8)] = np.packbits(_in_layer(states, layer), -1, "little")
    return words


def unpack(words: Words) -> States:
    octets = np.ascontiguousarray(words).view(np.uint8)
    states = np.unpackbits(octets[0], -1, bitorder="little")
    if len(words) > 1:
        states |= np.unpackbits(occupied(words).view(np.uint8), -1, bitorder="little")
        for power, layer in enumerate(octets[1:]):
            states += np.unpackbits(layer, -1, bitorder="little") * np.uint8(1 << power)
    return states


def occupied(words: Words) -> Words:
    """One layer of all the cells that are not empty."""
    merged: Words = words[0] if len(words) == 1 else np.bitwise_or.reduce(words, axis=0)
    return merged


def all_alive(words: Words) -> Words:
    """The same places, each with a live cell."""
    alive = np.zeros_like(words)
    alive[0] = occupied(words)
    return alive


def count(words: Words) -> int:
    return int(np.bitwise_count(occupied(words)).sum())


def state_counts(words: Words, states: int) -> Integers:
    """Count the cells in each state along the last axis, as `[..., state]`. State 0 gets 0."""
    counts = np.zeros((*words.shape[1:-1], states), np.int64)
    if states > _FEW_STATES:
        cells = unpack(words).reshape(-1, words.shape[-1] * 64)
        for into, row in zip(counts.reshape(-1, states), cells, strict=True):
            into[1:] = np.bincount(row[row != 0], minlength=states)[1:]
        return counts
    for state in range(1, states):
        is_set = [_in_layer(np.array(state, np.uint8), layer) for layer in range(len(words))]
        layers = (each if wanted else ~each for each, wanted in zip(words, is_set, strict=True))
        counts[..., state] = np.bitwise_count(functools.reduce(np.bitwise_and, layers)).sum(-1)
    return counts


def recoded(words: Words, states: States, layers: int) -> Words:
    """Replace each cell's state by its entry in `states`."""
    flat = words.reshape(len(words), -1)
    result = np.zeros((layers, flat.shape[1]), np.uint64)
    for first in range(0, flat.shape[1], _BATCH):
        part = slice(first, first + _BATCH)
        result[:, part] = pack(states.take(unpack(flat[:, part])), layers)
    return result.reshape(layers, *words.shape[1:])


def find(words: Words) -> tuple[Integers, Integers, States]:
    """The flat word index, the bit and the state of each cell that is not empty."""
    used = np.flatnonzero(occupied(words))
    states = unpack(words.reshape(len(words), -1)[:, used])
    places = np.flatnonzero(states != 0)
    return exactly(used)[places >> 6], exactly(places & 63), states[places]


def read(words: Words, index: Integers, bit: Integers) -> States:
    """The states of cells, by flat word index and bit."""
    shifted = words.reshape(len(words), -1).take(index, axis=1) >> bit.astype(np.uint64)
    alive, *digits = shifted.astype(np.uint8) & np.uint8(1)
    age = sum(digit << np.uint8(power) for power, digit in enumerate(digits))
    return alive + age + (age > 0) if digits else alive


def write(words: Words, index: Integers, bit: Integers, states: States) -> None:
    """Set cells in place, by flat word index and bit. Of two for one place, the later counts."""
    used = np.zeros(words[0].size, np.bool_)
    used[index] = True
    chosen = np.flatnonzero(used)
    flat = words.reshape(len(words), -1)
    cells = unpack(flat[:, chosen])
    cells[np.searchsorted(chosen, index) * 64 + bit] = states
    flat[:, chosen] = pack(cells, len(words))


def lowest_bit(word: np.uint64) -> int:
    return (int(word) & -int(word)).bit_length() - 1


def block_counts(words: Words, pitch: int) -> NDArray[np.uint16]:
    """Cells in each square of a side up to 64, for one layer `[..., y, word]` of whole squares."""
    words = np.ascontiguousarray(words)
    *outer, height, width = words.shape
    if pitch >= 8:
        across = np.bitwise_count(words.view(f"u{pitch // 8}"))
    else:
        masks = np.array([(2**pitch - 1) << shift for shift in range(0, 8, pitch)], np.uint8)
        of_octet = np.bitwise_count(np.arange(256, dtype=np.uint8)[:, None] & masks)
        across = of_octet.view(f"u{8 // pitch}").take(words.view(np.uint8)).view(np.uint8)
    squares = across.reshape(*outer, height // pitch, pitch, width * 64 // pitch)
    counts: NDArray[np.uint16] = squares.sum(axis=-2, dtype=np.uint16)
    return counts


def _in_layer(states: States, layer: int) -> NDArray[np.bool_]:
    if layer == 0:
        return np.equal(states, 1)
    return (states > 1) & ((states - np.uint8(1)) & np.uint8(1 << layer - 1) > 0)


def shares(counts: NDArray[np.integer], pitch: int) -> NDArray[np.float32]:
    """From `block_counts` to how full each square is."""
    return np.multiply(counts, 1 / pitch**2, dtype=np.float32)
