"""Plots population against generation, for the whole run."""

import numpy as np

from life3d.app.plots.plot import Plot, Series, round_numbers
from life3d.engine import Rule
from life3d.formats import brief
from life3d.game import Vectors
from life3d.game.runs.run import Run
from life3d.game.runs.timeline import Timeline
from life3d.views.colours.states import state_groups
from life3d.views.colours.theme import Theme, legible

_LARGEST = 10**300
_SETTLING_SHARE = 0.6  # of the width, at least, for the generations before the world settled
_SETTLED_POINTS = 300
_MOST_LINES = 8

_Line = tuple[str, str, Vectors, Vectors]  # a state's name, colour, ages and counts


def plot_of(timeline: Timeline, theme: Theme, earlier: Run | None = None) -> Plot:
    """Plot the run. What comes after it has settled is squeezed, so the rest stays readable."""
    first, fate = timeline.start.generation, timeline.fate
    before = _lines(earlier.start.rule, earlier.state_counts.samples, theme) if earlier else []
    length = max(10, timeline.present.generation - first, *(int(line[2][-1]) for line in before))
    fate = None if timeline.present.rule.has_chance else fate  # runs must share one scale
    settling = fate.since - first if fate and fate.kind != "unsettled" else 0
    share = max(settling / length, _SETTLING_SHARE) if settling else 0
    ages, counts = _curve(timeline)
    dot_ages, dot_counts = _dots(timeline, ages.max(initial=-1))
    lines = state_lines(timeline, theme)
    if lines:
        ages = counts = dot_ages = dot_counts = np.zeros(0)
    highest = [
        each.max(initial=0) for each in (counts, dot_counts, *(line[3] for line in lines + before))
    ]
    most = max(10.0, *highest)

    def points(ages: Vectors, counts: Vectors) -> Vectors:
        across = np.interp(ages, _floats([0, settling, length]), [0, share, 1])
        return np.column_stack([across, counts / most])

    marked_ages = {0.0: 0, share: settling}
    if share < 0.75:  # or the last two labels would overlap
        marked_ages[1.0] = length
    return Plot(
        [
            Series(points(ages, counts), theme.accent, "area"),
            Series(points(dot_ages, dot_counts), theme.accent, "dots"),
            *(Series(points(*line[2:]), line[1], "dashed") for line in before),
            *(Series(points(*line[2:]), line[1]) for line in lines),
        ],
        [(x, brief(first + age, 7)) for x, age in marked_ages.items()],
        [(count / most, brief(count, 6)) for count in round_numbers(most)],
        settled_at=share or None,
    )


def state_lines(timeline: Timeline, theme: Theme) -> list[_Line]:
    present = timeline.present
    known = timeline.run.state_counts.samples | {present.generation: present.state_counts}
    so_far = {each: counts for each, counts in known.items() if each <= present.generation}
    return _lines(present.rule, so_far, theme)


def _lines(rule: Rule, known: dict[int, list[int]], theme: Theme) -> list[_Line]:
    """Make a line for each of the commonest states. Namesakes count together."""
    if rule.states == 2 or not known:
        return []
    generations = sorted(known)
    counts = np.array([known[each] for each in generations], object).clip(0, _LARGEST).astype(float)
    met = range(1, rule.states) if rule.has_chance else np.flatnonzero(counts.any(axis=0)).tolist()
    groups = state_groups(rule, theme, met)
    ages = _floats([each - generations[0] for each in generations])
    lines = [
        (g.name, legible(g.colours[0], theme), ages, counts[:, g.states].sum(axis=1))
        for g in groups
    ]
    least = sorted(line[3].max() for line in lines)[-_MOST_LINES:][:1]
    return (
        [line for line in lines if line[3].max() >= least[0]][:_MOST_LINES]
        if len(lines) > 1
        else []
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
    known = timeline.run.populations.noted | {now: timeline.present.live_population}
    later = sorted(g for g in known if curve_end < min(g - start, 1e300) and g <= now)
    return _floats([g - start for g in later]), _floats([known[g] for g in later])


def _floats(numbers: list[int]) -> Vectors:
    return np.array([min(number, _LARGEST) for number in numbers], float)
