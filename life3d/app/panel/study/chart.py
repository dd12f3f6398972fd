"""Plots population against generation, for the whole run."""

import math

import numpy as np

from life3d.app.controls import Plot
from life3d.formats import brief
from life3d.game import Vectors
from life3d.game.runs.timeline import Timeline

_LARGEST = 10**300
_SETTLING_SHARE = 0.6  # of the width, at least, for the generations before the world settled
_SETTLED_POINTS = 300


def plot_of(timeline: Timeline) -> Plot:
    """Plot the run. What comes after it has settled is squeezed, so the rest stays readable."""
    first, fate = timeline.start.generation, timeline.fate
    length = max(10, timeline.present.generation - first)
    settling = fate.since - first if fate and fate.kind != "unsettled" else 0
    share = max(settling / length, _SETTLING_SHARE) if settling else 0
    ages, counts = _curve(timeline)
    dot_ages, dot_counts = _dots(timeline, ages.max(initial=-1))
    most = max(10.0, counts.max(initial=0), dot_counts.max(initial=0))

    def points(ages: Vectors, counts: Vectors) -> Vectors:
        across = np.interp(ages, _floats([0, settling, length]), [0, share, 1])
        return np.column_stack([across, counts / most])

    marked_ages = {0.0: 0, share: settling}
    if share < 0.75:  # or the last two labels would overlap
        marked_ages[1.0] = length
    return Plot(
        points(ages, counts),
        points(dot_ages, dot_counts),
        [(x, brief(first + age, 7)) for x, age in marked_ages.items()],
        [(count / most, brief(count, 6)) for count in _round_numbers(most)],
        share or None,
    )


def _curve(timeline: Timeline) -> tuple[Vectors, Vectors]:
    """Return generations since the start, and populations. A cycle's repeats are spread evenly."""
    record, fate = timeline.run.populations, timeline.fate
    start, now = timeline.start.generation, timeline.present.generation
    repeats = fate and fate.kind not in ("scattered", "unsettled")
    last = min(now, fate.since + _SETTLED_POINTS) if fate and repeats else now
    first, counts = record.until(last, fate)
    ages = np.arange(len(counts), dtype=float) + _floats([first - start])
    if fate and last < now:
        after = ages >= fate.since - start
        settled, latest = _floats([fate.since - start, now - start])
        ages[after] = np.linspace(settled, latest, after.sum())
    early = record.sampled[record.sampled[:, 0] <= _floats([now])]
    return (
        np.append(early[:, 0] - _floats([start]), ages),
        np.append(early[:, 1], _floats(counts.tolist()) if counts.dtype == object else counts),
    )


def _dots(timeline: Timeline, curve_end: float) -> tuple[Vectors, Vectors]:
    """Return the single generations that are known past the curve, with nothing between them."""
    start, now = timeline.start.generation, timeline.present.generation
    known = timeline.run.populations.noted | {now: timeline.present.population}
    later = sorted(g for g in known if curve_end < min(g - start, 1e300) and g <= now)
    return _floats([g - start for g in later]), _floats([known[g] for g in later])


def _floats(numbers: list[int]) -> Vectors:
    return np.array([min(number, _LARGEST) for number in numbers], float)


def _round_numbers(most: float) -> range:
    """Choose three or four round numbers from 0 up, for an axis."""
    power = 10 ** math.floor(math.log10(most / 4))
    step = next(power * digit for digit in (1, 2, 5, 10) if 4 * power * digit > most)
    return range(0, int(most) + 1, step)
