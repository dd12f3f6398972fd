"""Decodes the cell data of RLE and RLE3, such as `bo$2bo$3o`, a large chunk at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Cell, Cells, Integers, limits
from life3d.errors import LifeError
from life3d.formats.limits import too_far
from life3d.formats.text.messages import quoted
from life3d.i18n import _

SPACES = b" \t\n\v\f"
_CHUNK = 2**17  # bytes; the working arrays then stay in the processor's cache
_LONGEST_COUNT = 18
_SEARCHED_AT_ONCE = 2**18  # a search holds the interpreter lock, which the window needs
_STRAY = re.compile(r"[^0-9bo-zA-X.$/ \t\n\v\f]")
_TOKEN_END = re.compile(rb"[p-y][A-X]|[^0-9]")

# Every token is a count and a tag: a state, or one of these moves.
_NEXT_ROW, _NEXT_PLANE = -1, -2
_TAGS = np.ones(256, np.int16)
_TAGS[list(b"b.$/")] = 0, 0, _NEXT_ROW, _NEXT_PLANE
_TAGS[ord("A") : ord("X") + 1] = range(1, 25)


class RunError(Exception):
    """A fault in cell data, `line` lines below its first."""

    def __init__(self, cause: LifeError, line: int) -> None:
        self.cause, self.line = cause, line


@dataclass(frozen=True)
class _Tokens:
    counts: Integers
    tags: NDArray[np.int16]
    ends: Integers  # where in the data, for messages


class RunReader:
    """Reads one stretch of cell data. `refused` says why a state may not occur."""

    def __init__(self, text: str, refused: dict[int, str], has_planes: bool) -> None:
        parts = range(0, len(text), _SEARCHED_AT_ONCE)
        strays = filter(None, (_STRAY.search(text, at, at + _SEARCHED_AT_ONCE) for at in parts))
        stray = next(strays, None)
        if not stray and not has_planes:
            stray = re.search("/", text)
        if stray:
            cause = _("{text} has no meaning in cell data.").format(text=quoted(stray[0]))
            raise RunError(LifeError(cause), text.count("\n", 0, stray.start()))
        self._spaced = text.encode("ascii")
        self._data = self._spaced.translate(None, SPACES).rstrip(b"0123456789")
        self._refused = refused

    def cells(self, corner: Cell) -> Cells:
        # Counting first lets us refuse before taking memory, and then take it only once.
        population = self._checked_population()
        # Each coordinate is stored contiguously, as it is written here and read by the engine.
        xyz = np.empty((population, 3), np.int64, order="F")
        cells = Cells(xyz, np.empty(population, np.uint8))
        filled = 0
        cursor = (0, 0, 0)
        for tokens in self._chunks():
            x, y, z = _places_after(tokens, cursor)
            cursor = int(x[-1]), int(y[-1]), int(z[-1])
            far = np.maximum(np.maximum(x, y), z) > 2 * limits.MAX_COORDINATE + 1
            if far.any():
                raise self._error(too_far(), tokens.ends[far.argmax()])
            runs = np.flatnonzero(tokens.tags > 0)
            lengths = tokens.counts[runs].astype(np.intp, copy=False)  # as `repeat` needs
            ends = np.cumsum(lengths)
            count = int(lengths.sum())
            part = slice(filled, filled + count)
            cells.xyz[part, 0] = np.repeat(x[runs] - ends + corner[0], lengths) + np.arange(count)
            cells.xyz[part, 1] = np.repeat(y[runs] + corner[1], lengths)
            cells.xyz[part, 2] = np.repeat(z[runs] + corner[2], lengths)
            cells.states[part] = np.repeat(tokens.tags[runs], lengths)
            filled += count
        return cells

    def _checked_population(self) -> int:
        is_refused = np.zeros(300, bool)  # the moves are negative, and index its unused end
        is_refused[list(self._refused)] = True
        population = 0
        for tokens in self._chunks():
            wrong = is_refused[tokens.tags]
            if wrong.any():
                first = wrong.argmax()
                raise self._error(LifeError(self._refused[tokens.tags[first]]), tokens.ends[first])
            totals = population + np.cumsum(tokens.counts * (tokens.tags > 0))
            population = int(totals[-1])
            try:
                limits.check_population(population)
            except LifeError as error:
                first = (totals > limits.MAX_POPULATION).argmax()
                raise self._error(error, tokens.ends[first]) from None
        return population

    def _chunks(self) -> Iterator[_Tokens]:
        start = 0
        while start < len(self._data):
            last_token = _TOKEN_END.search(self._data, start + _CHUNK)
            end = last_token.end() if last_token else len(self._data)
            yield self._tokens(start, end)
            start = end

    def _tokens(self, start: int, end: int) -> _Tokens:
        chunk = np.frombuffer(self._data, np.uint8, end - start, start)
        is_tag = (chunk < ord("0")) | (chunk > ord("9"))
        is_capital = (chunk >= ord("A")) & (chunk <= ord("X"))
        is_prefix = (chunk[:-1] >= ord("p")) & (chunk[:-1] <= ord("y")) & is_capital[1:]
        is_tag[:-1] &= ~is_prefix
        ends = np.flatnonzero(is_tag)
        tags = _TAGS[chunk[ends]]
        starts = np.concatenate([[0], ends[:-1] + 1])
        digits = ends - starts
        prefixes = np.flatnonzero(is_prefix)
        if len(prefixes):
            prefixed = np.searchsorted(ends, prefixes)
            tags[prefixed] += 24 * (chunk[prefixes] - ord("o")).astype(np.int16)
            digits[prefixed] -= 1
        if digits.max() > _LONGEST_COUNT:
            raise self._error(too_far(), start + ends[digits.argmax()])

        counts = np.zeros(len(ends), np.int64)
        longer = np.flatnonzero(digits)
        for place in range(digits.max()):
            counts[longer] = counts[longer] * 10 + (chunk[starts[longer] + place] - ord("0"))
            longer = longer[digits[longer] > place + 1]
        # No count means 1. The cap is past every limit, and keeps sums from overflowing.
        return _Tokens(counts.clip(1, 4 * limits.MAX_COORDINATE), tags, start + ends)

    def _error(self, cause: LifeError, position: int) -> RunError:
        """The error for `position` in the data, which has lost its spaces and line breaks."""
        start = 0
        left = int(position)
        while True:
            chunk = self._spaced[start : start + _CHUNK]
            kept = np.flatnonzero(~np.isin(np.frombuffer(chunk, np.uint8), list(SPACES)))
            if left < len(kept):
                return RunError(cause, self._spaced.count(b"\n", 0, start + kept[left]))
            start += _CHUNK
            left -= len(kept)


def _places_after(tokens: _Tokens, cursor: Cell) -> tuple[Integers, Integers, Integers]:
    """Where the cursor stands after each token."""
    counts, tags = tokens.counts, tokens.tags
    x = _restarting_sum(cursor[0], counts * (tags >= 0), tags < 0)
    y = _restarting_sum(cursor[1], counts * (tags == _NEXT_ROW), tags == _NEXT_PLANE)
    z = cursor[2] + np.cumsum(counts * (tags == _NEXT_PLANE))
    return x, y, z


def _restarting_sum(first: int, steps: Integers, restarts: NDArray[np.bool_]) -> Integers:
    total = first + np.cumsum(steps)
    return total - np.maximum.accumulate(total * restarts) if restarts.any() else total
