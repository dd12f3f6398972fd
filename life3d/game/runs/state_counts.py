"""Records how many cells had each state, at some of a run's generations, for the chart."""

from life3d.engine import World

_MOST_SAMPLES = 600


class StateCounts:
    """One thread may write while another reads, since a change is one assignment."""

    def __init__(self, start: World) -> None:
        self._first, self._is_wanted = start.generation, start.rule.states > 2
        self._every = 1  # generations from one sample to the next
        self.samples: dict[int, list[int]] = {}  # by generation
        self.note(start)

    def until_next(self, generation: int) -> int | None:
        """How many generations may be stepped before a sample is due."""
        return self._every - (generation - self._first) % self._every if self._is_wanted else None

    def note(self, world: World) -> None:
        if not self._is_wanted or (world.generation - self._first) % self._every:
            return
        samples = self.samples | {world.generation: world.state_counts}
        if len(samples) > _MOST_SAMPLES:
            self._every *= 2
            samples = {
                g: each for g, each in samples.items() if (g - self._first) % self._every == 0
            }
        self.samples = samples
