"""Records the population of each generation of a run, for the chart and its CSV file."""

import numpy as np

from life3d.analysis import Fate
from life3d.engine import Integers, exactly

REMEMBERED = 1_000_000  # generations
_SAMPLE_EVERY, _MOST_SAMPLES = 997, 20_000
_MOST_NOTES = 400


class Populations:
    """A run's populations. One thread may write while another reads: a change is one assignment."""

    def __init__(self, generation: int, population: int) -> None:
        self._state = generation, exactly([population]), 1
        self.sampled = np.zeros((0, 2))  # generation and population, now and then, of those dropped
        self.noted: dict[int, int] = {}  # by generation: some of those that were leapt to

    def note(self, generation: int, population: int) -> None:
        noted = self.noted | {generation: population}
        self.noted = dict(sorted(noted.items())[::2]) if len(noted) > _MOST_NOTES else noted

    def extend(self, more: Integers) -> None:
        first, store, used = self._state
        if used + len(more) > len(store):
            dropped = max(0, used - REMEMBERED)
            self._sample(first, store[:dropped])
            first, used = first + dropped, used - dropped
            store = np.concatenate([store[dropped:][:used], np.empty(used + len(more), np.int64)])
        store[used : used + len(more)] = more
        self._state = first, store, used + len(more)

    def _sample(self, first: int, dropped: Integers) -> None:
        places = np.arange(0, len(dropped), _SAMPLE_EVERY)
        sampled = np.vstack([self.sampled, np.stack([places + float(first), dropped[places]], 1)])
        self.sampled = sampled[:: 1 + len(sampled) // _MOST_SAMPLES]

    def until(self, last: int, fate: Fate | None) -> tuple[int, Integers]:
        """The first generation still known, and the populations from there to `last`."""
        first, store, used = self._state
        missing = last - first + 1 - used
        if missing <= 0:
            return first, store[: max(0, last - first + 1)]
        period = repeat_period(fate)
        if fate is None or period is None or first + used < max(first, fate.since) + period:
            return first, store[:used]
        skipped = max(0, missing - REMEMBERED)
        cycle = np.roll(store[used - period : used], -(skipped % period))
        repeats = np.tile(cycle, (missing - skipped) // period + 1)[: missing - skipped]
        if skipped:
            return first + used + skipped, repeats
        return first, np.concatenate([store[:used], repeats])


def repeat_period(fate: Fate | None) -> int | None:
    """After how many generations the whole world looks the same again, if it ever does."""
    if fate is None or fate.kind in ("scattered", "unsettled"):
        return None
    return fate.period or 1
