"""Encodes a world's cells as the cell data of RLE and RLE3, a large chunk at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Box, Cell, Cells, Integers, World, exactly

_LINE = 70
_CHUNK = 2**18  # cells
_BAND = 64  # rows
_POWERS_OF_TEN = 10 ** np.arange(1, 18, dtype=np.int64)


@dataclass(frozen=True)
class _Runs:
    """Rows of equal cells, in reading order, counted from the corner of the box."""

    x: Integers
    y: Integers
    z: Integers
    lengths: Integers
    states: NDArray[np.uint8]


def run_text(world: World, box: Box) -> str:
    """Encode the cells in `box`, from its corner to the final `!`."""
    is_dense = box.volume <= 64 * world.population and box.size[0] <= _CHUNK
    runs = _runs_by_scanning(world, box) if is_dense else _runs_by_sorting(world.cells(box), box)
    return _text(runs, two_states=world.rule.states == 2)


def estimated_length(world: World, box: Box) -> float:
    """Estimate the length of a flat world's `run_text` from a few bands of rows, or return 0."""
    (left, top, _z), (width, height, _depth) = box.corner, box.size
    count = min(height // (16 * _BAND), 16)
    length = population = 0
    for index in range(count):
        band = Box((left, top + height * (2 * index + 1) // (2 * count), 0), (width, _BAND, 1))
        cells = world.cells(band)
        length += len(_text(_runs_by_sorting(cells, band), two_states=world.rule.states == 2))
        population += len(cells)
    if not population:
        return 0
    # An uneven pattern misleads one of the two ways of scaling up, so the smaller is believed.
    return length * min(height / (count * _BAND), world.population / population)


def _text(all_runs: Iterator[_Runs], two_states: bool) -> str:
    chunks = []
    cursor = (0, 0, 0)
    for runs in all_runs:
        if len(runs.x):
            chunks.append(_encode(runs, cursor, two_states))
            cursor = int(runs.x[-1] + runs.lengths[-1]), int(runs.y[-1]), int(runs.z[-1])
    return "\n".join(chunks) + "!\n"


def _runs_by_scanning(world: World, box: Box) -> Iterator[_Runs]:
    width, height, depth = box.size
    if not box.volume:
        return
    rows = min(_CHUNK // width, height)
    planes = max(_CHUNK // (width * height), 1)
    for z in range(0, depth, planes):
        for y in range(0, height, rows):
            corner = (box.corner[0], box.corner[1] + y, box.corner[2] + z)
            band = world.window(Box(corner, (width, rows, planes)) & box)
            # An empty cell before each row keeps runs from crossing into the next.
            line = np.append(np.pad(band, ((0, 0), (0, 0), (1, 0))), np.uint8(0))
            changes = np.flatnonzero(line[1:] != line[:-1]) + 1
            live = np.flatnonzero(line[changes])
            starts = changes[live]
            row, x = np.divmod(exactly(starts), width + 1)
            dz, dy = np.divmod(row, band.shape[1])
            yield _Runs(x - 1, y + dy, z + dz, changes[live + 1] - starts, line[starts])


def _runs_by_sorting(cells: Cells, box: Box) -> Iterator[_Runs]:
    order = np.lexsort(cells.xyz.T)
    for start in range(0, len(order), _CHUNK):
        part = order[start : start + _CHUNK]
        x, y, z = (cells.xyz[part] - box.corner).T
        states = cells.states[part]
        goes_on = (np.diff(x) == 1) & (np.diff(y) == 0) & (np.diff(z) == 0) & (np.diff(states) == 0)
        starts = np.flatnonzero(np.append(True, ~goes_on))
        lengths = np.diff(starts, append=len(x))
        yield _Runs(x[starts], y[starts], z[starts], lengths, states[starts])


def _encode(runs: _Runs, cursor: Cell, two_states: bool) -> str:
    """Write each run as up to four tokens: planes passed, rows passed, dead cells, its cells."""
    planes = np.diff(runs.z, prepend=cursor[2])
    rows = np.where(planes > 0, runs.y, np.diff(runs.y, prepend=cursor[1]))
    ends_before = np.append(cursor[0], (runs.x + runs.lengths)[:-1])
    gaps = np.where((planes > 0) | (rows > 0), runs.x, runs.x - ends_before)
    counts = np.stack([planes, rows, gaps, runs.lengths], axis=1).ravel()

    letters = np.zeros((len(runs.x), 4), np.uint8)
    prefixes = np.zeros_like(letters)
    letters[:] = list(b"/$bo" if two_states else b"/$.A")
    if not two_states:
        prefix, letter = np.divmod(runs.states - 1, 24)
        letters[:, 3] += letter
        prefixes[:, 3] = np.where(prefix > 0, prefix + ord("o"), 0)
    used = np.flatnonzero(counts)
    return _spell(counts[used], prefixes.ravel()[used], letters.ravel()[used])


def _spell(counts: Integers, prefixes: NDArray[np.uint8], letters: NDArray[np.uint8]) -> str:
    digits = (counts > 1).astype(np.int64)
    for power in _POWERS_OF_TEN[counts.max() >= _POWERS_OF_TEN]:
        digits += counts >= power
    widths = digits + (prefixes > 0) + 1
    ends = np.cumsum(widths)
    # A token goes on the line in which it starts, so none is cut; each line break takes a byte.
    ends += (ends - widths) // (_LINE - widths.max())
    text = np.full(ends[-1], ord("\n"), np.uint8)
    text[ends - 1] = letters
    prefixed = np.flatnonzero(prefixes)
    text[ends[prefixed] - 2] = prefixes[prefixed]

    counted = np.flatnonzero(digits)
    places, left = (ends - widths + digits - 1)[counted], counts[counted]
    while len(left):
        left, digit = np.divmod(left, 10)
        text[places] = digit + ord("0")
        places, left = places[left > 0] - 1, left[left > 0]
    return text.tobytes().decode("ascii")
