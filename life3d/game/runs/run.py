"""Finds any generation of one run on demand, in bounded time and memory."""

import bisect
import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from life3d.analysis import Fate
from life3d.analysis.checkpoints import Checkpoints
from life3d.engine import Stepper, Trail, World
from life3d.engine.limits import budget
from life3d.engine.stepping.stepper import check_way
from life3d.errors import LimitError
from life3d.game.runs.fate_watcher import FateWatcher
from life3d.jobs import Job, Progress, finish
from life3d.pacer import Clock, Pacer, run_for

_MOST_CHECKPOINTS = 64
TRAIL_BYTES = 192 * 2**20
_BATCH_SECONDS = 0.06  # the longest that the work should go without a pause


class HistoryNeed(NamedTuple):
    """Which generations before the present a view needs."""

    length: int
    stride: int = 1
    is_optional: bool = False


@dataclass(frozen=True)
class StepResult:
    """How far `Run.seek` came."""

    run: "Run"
    trail: Trail
    halted: bool = False  # nothing is left, or nothing changes
    error: LimitError | None = None


class Run:
    """All the generations that follow from one start.

    Only one thread at a time may seek. Another may read `fate` and `populations` meanwhile.
    """

    def __init__(self, start: World, clock: Clock = time.monotonic) -> None:
        self.start = start
        self._clock = clock
        self._checkpoints = Checkpoints(start, _MOST_CHECKPOINTS)
        self._stepper: Stepper[World] = Stepper(_BATCH_SECONDS, clock)
        self._watcher = FateWatcher(self._checkpoints, Pacer(_BATCH_SECONDS, clock))
        self.populations, self.state_counts = self._watcher.populations, self._watcher.state_counts

    @property
    def fate(self) -> Fate | None:
        return self._watcher.fate

    def travel(
        self,
        trail: Trail,
        goal: int,
        keep: HistoryNeed,
        seconds: float = math.inf,
        *,
        halting: bool = False,
        refill: bool = False,
        hurried: bool = False,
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
            hurried=hurried,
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
        hurried: bool = False,
        replayed: Trail = (),
        should_stop: Callable[[], bool] = lambda: False,
    ) -> Job[StepResult]:
        """Head for generation `goal`, until it is reached or `should_stop` says so.

        Going forward, the trail grows no further back than it reaches now, unless `refill`.
        With `halting`, it stops where nothing is left or nothing changes.
        If `hurried`, it leaves the fate and the populations to `follow`.
        `replayed` is how far an earlier call came on its way up from a checkpoint.
        """
        present = trail[-1]
        reaches_back = refill or goal < present.generation or keep.stride > 1
        oldest = self.start if reaches_back else consecutive(trail)[0]
        first = max(self._first_kept(goal, keep, present), oldest.generation)
        known = sorted(replayed + trail, key=_generation)
        world = self._latest(known, first)
        origin = world.generation
        may_skip_trail = keep.is_optional and first - origin > keep.length
        walked = [world]
        try:
            while world.generation < goal:
                if may_skip_trail and world.is_deep:
                    first = goal  # single steps of such a world would take longer than the leap
                due = min(max(self._next_layer(world, keep.stride), first), goal)
                later = self._latest(known, due)
                is_known = later.generation > world.generation
                if not is_known:
                    later = self._towards(world, due, playing=halting, hurried=hurried)
                    if later.generation == due:
                        later = _to_keep(later, keep)
                if world.generation not in range(first, later.generation, keep.stride):
                    walked.pop()  # it was only on the way
                walked.append(later)
                world = later
                if is_known:
                    continue
                end = self._end(present) if halting else None
                if end is not None and world.generation >= end:
                    at_end = yield from self.seek(trail, end, keep)
                    return StepResult(self, at_end.trail, halted=True)
                yield Progress((world.generation - origin) / (goal - origin))
                if should_stop():
                    break
        except LimitError as error:
            return StepResult(self, tuple(walked), error=error)
        return StepResult(self, _within_budget(walked))

    def follow(self, generation: int) -> Job[None]:
        """Learn the fate and the populations as far as `generation`, after a hurried `seek`."""
        self._watcher.note_arrival()
        return self._watcher.catch_up(generation, is_idle=True)

    def _next_layer(self, world: World, stride: int) -> int:
        """Layers lie a whole number of strides from the start."""
        return world.generation + stride - (world.generation - self.start.generation) % stride

    def _first_kept(self, goal: int, keep: HistoryNeed, present: World) -> int:
        """The oldest generation of a trail that ends at `goal`."""
        affordable = budget(TRAIL_BYTES) // max(1, _to_keep(present, keep).nbytes)
        count = min(keep.length, max(2, affordable))
        return goal + (self.start.generation - goal) % keep.stride - (count - 1) * keep.stride

    def _latest(self, known: list[World], generation: int) -> World:
        """The last world at hand that is not past `generation`; of equals, the trail's own."""
        place = bisect.bisect(known, generation, key=_generation)
        return max([*known[:place][-1:], self._checkpoints.before(generation)], key=_generation)

    def _end(self, present: World) -> int | None:
        """The generation at which play halts, if that is known."""
        fate = self.fate
        if fate is None or fate.kind not in ("extinct", "still"):
            return None
        return max(fate.since, present.generation)

    def _towards(self, world: World, goal: int, *, playing: bool, hurried: bool) -> World:
        """Do a moment's work. The watcher sees each generation in order, if it can keep up."""
        watcher, left = self._watcher, goal - world.generation
        if skippable := self._in_whole_periods(world, left):
            return world.at_generation(world.generation + skippable)
        if not (self.fate and self.fate.period):
            check_way(self.start, world, left)
        if hurried:
            world = self._stepper.towards(world, goal)
            self._checkpoints.add(world)
            return world
        lead = watcher.world.generation - world.generation
        if lead == 0 and watcher.can_afford(left):
            watcher.advance(left, playing=playing)
            world = watcher.world
        else:
            # Stop where the watcher waits, so that it can go on from there.
            stop = min(goal, watcher.world.generation) if lead > 0 else goal
            world = self._stepper.towards(world, stop)
            self.populations.note(world.generation, world.live_population)
        if world.generation == goal:
            watcher.note_arrival()
        if lead < 0 and (world.generation == goal or not world.can_leap):
            run_for(watcher.catch_up(world.generation), _BATCH_SECONDS / 2, self._clock)
        self._checkpoints.add(world)
        return world

    def _in_whole_periods(self, world: World, most: int) -> int:
        """After how many generations, up to `most`, the world is known to be just as it is."""
        fate, period = self.fate, self._watcher.period
        if not fate or not period or fate.displacement or world.generation < fate.since:
            return 0
        return most - most % period


def _to_keep(world: World, keep: HistoryNeed) -> World:
    """Compacted if need be, so that a tower's height does not hang on how its cells are stored."""
    is_too_large = keep.length * world.nbytes > budget(TRAIL_BYTES)
    return world.compacted() if is_too_large and not keep.is_optional else world


def _generation(world: World) -> int:
    return world.generation


def consecutive(worlds: Trail) -> Trail:
    """The worlds that lead up to the last one with no gap."""
    last, count = worlds[-1].generation, 1
    while count < len(worlds) and worlds[-count - 1].generation == last - count:
        count += 1
    return worlds[-count:]


def _within_budget(worlds: list[World]) -> Trail:
    spent = 0
    for count, world in enumerate(reversed(worlds)):
        spent += world.nbytes
        if spent > budget(TRAIL_BYTES) and count >= 2:
            return tuple(worlds[-count:])
    return tuple(worlds)
