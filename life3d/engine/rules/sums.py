"""Adds up the cells round each cell, with weights, exactly and at any reach."""

import functools

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Integers

Totals = NDArray[np.signedinteger]

_MOST_TERMS = 250  # a Fourier transform is quicker than adding more arrays


class WeightedSums:
    def __init__(self, weights: Integers, highest: int = 1) -> None:
        """`weights` is a square `[y, x]`, and no cell's value will be above `highest`."""
        self._weights = weights
        most = (int(np.abs(weights).sum()) + 1) * highest
        self._kind: type[np.signedinteger] = np.min_scalar_type(-most - 1).type
        rest = np.delete(weights, weights.size // 2)
        self._is_square = bool((rest == 1).all()) and weights.flat[weights.size // 2] in (0, 1)
        # Where neighbouring weights are equal, few running totals give the same sum. They may
        # overflow, but their differences cannot.
        steps = np.diff(np.diff(np.pad(weights, 1), axis=0), axis=1)
        self._is_running = np.count_nonzero(steps) + 16 < np.count_nonzero(weights)
        terms = steps if self._is_running else weights
        self._terms = np.column_stack([*np.nonzero(terms), terms[terms != 0]])
        self._spectrum = functools.lru_cache(maxsize=2)(self._transformed)

    def of(self, padded: NDArray[np.uint8]) -> Totals:
        """The sum for each cell that has all of its neighbours in `padded`."""
        height, width = (side - len(self._weights) + 1 for side in padded.shape)
        if self._is_square:
            side = len(self._weights)
            totals = _run_sums(_run_sums(padded.astype(self._kind), side).T, side).T
            if not self._weights[side // 2, side // 2]:
                totals -= padded[side // 2 :, side // 2 :][:height, :width].astype(self._kind)
            return totals
        if len(self._terms) > _MOST_TERMS:
            return self._by_fourier(padded)[-height:, -width:]
        values = self._running_totals(padded) if self._is_running else padded.astype(self._kind)
        totals = np.zeros((height, width), self._kind)
        for y, x, weight in self._terms.tolist():
            part = values[y : y + height, x : x + width]
            if weight == -1:
                totals -= part
            else:
                totals += part if weight == 1 else part * self._kind(weight)
        return totals

    def _running_totals(self, padded: NDArray[np.uint8]) -> Totals:
        totals = np.zeros(np.add(padded.shape, 1), self._kind)
        totals[1:, 1:] = padded
        np.cumsum(totals, axis=1, out=totals)
        return np.cumsum(totals, axis=0, out=totals)

    def _by_fourier(self, padded: NDArray[np.uint8]) -> Totals:
        """The error of the transform is far below a half, so rounding gives the exact sums."""
        height, width = padded.shape
        shape = _quick_length(height), _quick_length(width)
        totals = np.fft.irfft2(np.fft.rfft2(padded, shape) * self._spectrum(shape), shape)
        return np.rint(totals[:height, :width]).astype(self._kind)

    def _transformed(self, shape: tuple[int, int]) -> NDArray[np.complex128]:
        return np.fft.rfft2(self._weights[::-1, ::-1], shape)


def _run_sums(values: Totals, length: int) -> Totals:
    """Add up each `length` rows that follow one another, by doubling."""
    sums, covered = values, 1
    for digit in f"{length:b}"[1:]:
        sums, covered = sums[:-covered] + sums[covered:], 2 * covered
        if digit == "1":
            sums, covered = sums[:-1] + values[covered:], covered + 1
    return sums


def _quick_length(least: int) -> int:
    """Return a length with only small prime factors."""
    unit = 1 << max(least.bit_length() - 4, 0)
    return next(unit * count for count in (1, 2, 4, 8, 9, 10, 12, 15, 16) if unit * count >= least)
