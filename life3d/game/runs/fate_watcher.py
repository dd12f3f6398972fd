"""Follows a run one generation after another, to learn its fate and its populations.

That is slower than leaping. So where the world can leap, watching gets only so much effort: enough
for a methuselah's whole life, and more at each stop and in brisk play.
"""

from life3d.analysis import Fate, FateFinder
from life3d.analysis.checkpoints import Checkpoints
from life3d.engine import World
from life3d.errors import LimitError
from life3d.game.runs.populations import Populations, repeat_period
from life3d.game.runs.state_counts import StateCounts
from life3d.jobs import Job, Progress
from life3d.pacer import Pacer

_MOST_CREDIT = 50_000_000  # of effort, as `World.effort` counts it
_ARRIVAL_CREDIT = 10_000_000
_PLAY_CREDIT = 50_000  # for each generation
_BRISK_EFFORT = 200_000_000  # a step of play that needs more was meant as a leap
_HOPELESS_EFFORT = 100 * _MOST_CREDIT
_MOST_WATCHED_BYTES = 2**24


class FateWatcher:
    """Has seen each generation from the start up to its `world`."""

    def __init__(self, checkpoints: Checkpoints, pacer: Pacer) -> None:
        self._start = checkpoints.start
        self.populations = Populations(self._start.generation, self._start.live_population)
        self.state_counts = StateCounts(self._start)
        self._finder = FateFinder(self._start, checkpoints)
        self._pacer = pacer
        self._credit = _MOST_CREDIT

    @property
    def world(self) -> World:
        return self._finder.world

    @property
    def fate(self) -> Fate | None:
        """A run that has not begun has no fate yet, even if its board is empty."""
        return None if self.world is self._start else self._finder.fate

    @property
    def period(self) -> int | None:
        """The period, once a whole one is on record. The fate may be proved before that."""
        fate = self.fate
        period = repeat_period(fate)
        if fate and period and self.world.generation >= fate.since + period:
            return period
        return None

    def can_afford(self, generations: int) -> bool:
        """Whether it should take the run's next generations itself."""
        has_credit = self._credit > 0 or generations == 1 or not self.world.can_leap
        return has_credit and self._has_more_to_learn()

    def advance(self, most: int, *, playing: bool = False) -> None:
        """Watch for a moment, and for no more than `most` generations."""
        count = min(
            most, self._pacer.batch, self.state_counts.until_next(self.world.generation) or most
        )
        try:
            with self._pacer.timing(count):
                self.populations.extend(self._finder.advance(count))
        except LimitError:
            if count == 1:
                raise
            self._pacer.batch = 1  # go on one at a time, to stop at the last good generation
            return
        self.state_counts.note(self.world)
        self._credit -= self.world.effort(count)
        if playing and self.world.effort(64) * (most // 64) <= _BRISK_EFFORT:
            self._credit += count * _PLAY_CREDIT
        self._credit = min(max(self._credit, -_MOST_CREDIT), _MOST_CREDIT)

    def note_arrival(self) -> None:
        self._credit = min(self._credit + _ARRIVAL_CREDIT, _MOST_CREDIT)

    def catch_up(self, generation: int, *, is_idle: bool = False) -> Job[None]:
        """Watch the generations that a leap, an undo or a resume has left out.

        If it `is_idle`, even a gap that is too long to close gets the effort that is left.
        """
        while self.world.generation < generation and self._has_more_to_learn():
            gap = generation - self.world.generation
            is_hopeless = self.world.can_leap and self.world.effort(gap) > _HOPELESS_EFFORT
            if is_hopeless and not (is_idle and self._credit > 0):
                return
            self.advance(gap)
            yield Progress()

    def _has_more_to_learn(self) -> bool:
        """Not once the world repeats, nor once only leaps can step it quickly enough."""
        world = self.world
        is_too_large = world.is_deep and (world.is_far or world.packed_bytes > _MOST_WATCHED_BYTES)
        return not self.period and not is_too_large
