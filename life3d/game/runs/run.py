"""One run from its start: any generation of it on demand, in bounded time and memory."""

import bisect
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from life3d.analysis import Fate, FateFinder
from life3d.analysis.checkpoints import Checkpoints
from life3d.engine import Stepper, Trail, World
from life3d.errors import LimitError
from life3d.game.runs.populations import Populations, repeat_period
from life3d.jobs import Job, Progress, finish
from life3d.pacer import Clock

_MOST_CHECKPOINTS = 64
TRAIL_BYTES = 192 * 2**20
_STRIDE_SECONDS = 0.03  # one uninterruptible step should take from this to twice this
# Watching each generation, for the fate and the chart, is slower than leaping. So it gets only so
# much effort: enough for a methuselah's whole life, and more at each stop and in brisk play.
_MOST_CREDIT, _ARRIVAL_CREDIT, _PLAY_CREDIT = 50_000_000, 10_000_000, 50_000
_BRISK_STRIDES = 8  # a step of play that needs more was meant as a leap
_HOPELESS_EFFORT = 100 * _MOST_CREDIT
_MOST_WATCHED_BYTES = 2**24


class HistoryNeed(NamedTuple):
    """Which generations before the present a view needs."""

    length: int
    stride: int = 1
    is_optional: bool = False


@dataclass(frozen=True)
class StepResult:
    """How far a call of `Run.travel` came."""

    run: "Run"
    trail: Trail
    halted: bool = False  # nothing is left, or nothing changes
    error: LimitError | None = None


class Run:
    """Only one thread at a time may call `travel`; the window just reads `fate` and populations."""

    def __init__(self, start: World) -> None:
        self.start = start
        self.populations = Populations(start.generation, start.population)
        self._finder: FateFinder | None = None  # made by the worker: each edit begins a run
        self._checkpoints = Checkpoints(start, _MOST_CHECKPOINTS)
        self._stepper: Stepper[World] = Stepper(2 * _STRIDE_SECONDS)
        self._stride, self._credit = 1, _MOST_CREDIT  # for watching

    @property
    def fate(self) -> Fate | None:
        return self._finder.fate if self._finder else None

    @property
    def _period(self) -> int | None:
        """The period, once a whole one is on record. The finder may prove it before that."""
        finder, period = self._finder, repeat_period(self.fate)
        if finder is None or finder.fate is None or period is None:
            return None
        return period if finder.world.generation >= finder.fate.since + period else None

    def travel(
        self,
        trail: Trail,
        goal: int,
        keep: HistoryNeed,
        seconds: float = math.inf,
        *,
        halting: bool = False,
        refill: bool = False,
        replayed: Trail = (),
        clock: Clock = time.monotonic,
    ) -> StepResult:
        """Do the work of `seek` for about `seconds`, and tell how far it came."""
        deadline = clock() + seconds
        job = self.seek(
            trail,
            goal,
            keep,
            halting=halting,
            refill=refill,
            replayed=replayed,
            should_stop=lambda: clock() > deadline,
        )
        return finish(job)

    def seek(
        self,
        trail: Trail,
        goal: int,
        keep: HistoryNeed,
        *,
        halting: bool = False,
        refill: bool = False,
        replayed: Trail = (),
        should_stop: Callable[[], bool] = lambda: False,
    ) -> Job[StepResult]:
        """Head for generation `goal`, until it is reached or `should_stop` says so.

        Going forward, the trail grows no further back than it reaches now, unless `refill`.
        `replayed` is how far an earlier call came on its way up from a checkpoint.
        """
        present = trail[-1]
        reaching_back = refill or goal < present.generation or keep.stride > 1
        oldest = self.start if reaching_back else consecutive(trail)[0]
        first = max(self._first_kept(goal, keep, present), oldest.generation)
        known = sorted(replayed + trail, key=_generation)
        world = self._latest(known, first)
        walked, origin = [world], world.generation
        may_skip_trail = keep.is_optional and first - origin > keep.length
        try:
            while world.generation < goal:
                if may_skip_trail and world.is_deep:
                    first = goal  # single steps of such a world would take longer than the leap
                due = world.generation + keep.stride
                due = min(max(due - (due - self.start.generation) % keep.stride, first), goal)
                ahead = self._latest(known, due)
                is_known = ahead.generation > world.generation
                later = ahead if is_known else self._towards(world, due, playing=halting)
                if later.generation == due and not is_known:
                    later = _to_keep(later, keep)
                is_kept = world.generation in range(first, later.generation, keep.stride)
                walked[len(walked) - (not is_kept) :] = [world := later]
                if is_known:
                    continue
                if halting and (end := self._end(present)) is not None and world.generation >= end:
                    return StepResult(self, self.travel(trail, end, keep).trail, halted=True)
                yield Progress((world.generation - origin) / (goal - origin))
                if should_stop():
                    break
        except LimitError as error:
            return StepResult(self, tuple(walked), error=error)
        return StepResult(self, _within_budget(walked))

    def _first_kept(self, goal: int, keep: HistoryNeed, present: World) -> int:
        count = min(keep.length, max(2, TRAIL_BYTES // max(1, _to_keep(present, keep).nbytes)))
        return goal + (self.start.generation - goal) % keep.stride - (count - 1) * keep.stride

    def _latest(self, known: list[World], generation: int) -> World:
        """Of those that are not past `generation`. The trail's own worlds come before others."""
        place = bisect.bisect(known, generation, key=_generation)
        return max([*known[:place][-1:], self._checkpoints.before(generation)], key=_generation)

    def _end(self, present: World) -> int | None:
        fate = self.fate
        if fate is None or fate.kind not in ("extinct", "still"):
            return None
        return max(fate.since, present.generation)

    def _towards(self, world: World, goal: int, *, playing: bool) -> World:
        """A moment's work. The finder sees each generation in order, if it can keep up."""
        if skipped := self._skip_whole_periods(world, goal - world.generation):
            return skipped
        finder = self._finder = self._finder or FateFinder(self.start, self._checkpoints)
        lead, left = finder.world.generation - world.generation, goal - world.generation
        is_affordable = not world.can_leap or self._credit > 0 or left == 1
        if lead == 0 and not self._period and is_affordable and _can_be_watched(world):
            self._watch(finder, left, playing and left <= _BRISK_STRIDES * self._stride)
            world = finder.world
        else:
            world = self._stepper.towards(
                world, min(goal, finder.world.generation) if lead > 0 else goal
            )
            self.populations.note(world.generation, world.population)
        if world.generation == goal:
            self._credit = min(self._credit + _ARRIVAL_CREDIT, _MOST_CREDIT)
        if lead < 0 and (world.generation == goal or not world.can_leap):
            self._catch_up(finder, world.generation)
        self._checkpoints.add(world)
        return world

    def _watch(self, finder: FateFinder, most: int, playing: bool) -> None:
        """Let the finder go on for a moment."""
        count, began = min(most, self._stride), time.monotonic()
        try:
            self.populations.extend(finder.advance(count))
        except LimitError:
            if count == 1:
                raise
            self._stride = 1  # go on one at a time, to stop at the last good generation
            return
        self._credit -= finder.world.effort(count) - count * _PLAY_CREDIT * playing
        self._credit = min(max(self._credit, -_MOST_CREDIT), _MOST_CREDIT)
        if time.monotonic() - began > _STRIDE_SECONDS * 2:
            self._stride = max(1, count // 2)
        elif time.monotonic() - began < _STRIDE_SECONDS and count == self._stride:
            self._stride *= 2

    def _catch_up(self, finder: FateFinder, generation: int) -> None:
        """It is behind after a leap, an undo or a resume."""
        deadline = time.monotonic() + _STRIDE_SECONDS
        while not self._period and _can_be_watched(finder.world) and time.monotonic() < deadline:
            gap = generation - finder.world.generation
            is_hopeless = finder.world.can_leap and finder.world.effort(gap) > _HOPELESS_EFFORT
            if gap <= 0 or is_hopeless:
                return
            self._watch(finder, gap, playing=False)

    def _skip_whole_periods(self, world: World, most: int) -> World | None:
        fate, period = self.fate, self._period
        if not fate or not period or most < period or world.generation < fate.since:
            return None
        return (
            None
            if fate.displacement
            else world.at_generation(world.generation + most - most % period)
        )


def _to_keep(world: World, keep: HistoryNeed) -> World:
    """Compacted if need be, so that a tower's height does not hang on how its cells are stored."""
    is_too_large = keep.length * world.nbytes > TRAIL_BYTES
    return world.compacted() if is_too_large and not keep.is_optional else world


def _can_be_watched(world: World) -> bool:
    """Whether it can go a generation at a time. Beyond that, only leaps are quick enough."""
    return not world.is_deep or (world.packed_bytes <= _MOST_WATCHED_BYTES and not world.is_far)


def _generation(world: World) -> int:
    return world.generation


def consecutive(worlds: Trail) -> Trail:
    """Those that lead up to the last with no gap."""
    last, count = worlds[-1].generation, 1
    while count < len(worlds) and worlds[-count - 1].generation == last - count:
        count += 1
    return worlds[-count:]


def _within_budget(worlds: list[World]) -> Trail:
    spent = 0
    for count, world in enumerate(reversed(worlds)):
        spent += world.nbytes
        if spent > TRAIL_BYTES and count >= 2:
            return tuple(worlds[-count:])
    return tuple(worlds)
