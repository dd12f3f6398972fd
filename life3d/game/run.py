"""One run from its start: any generation of it on demand, in bounded time and memory."""

import math
import time
from dataclasses import dataclass

from life3d.analysis import Fate, FateFinder
from life3d.analysis.checkpoints import Checkpoints
from life3d.engine import Report, Trail, World, make_world
from life3d.errors import LimitError
from life3d.game.populations import Populations, repeat_period

_MOST_CHECKPOINTS = 64
TRAIL_BYTES = 192 * 2**20
_STRIDE_SECONDS = 0.03  # one uninterruptible step should take from this to twice this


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
        self._stride = 1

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
        keep: int,
        seconds: float = math.inf,
        *,
        halting: bool = False,
        refill: bool = False,
        replayed: Trail = (),
        report: Report | None = None,
    ) -> StepResult:
        """Head for generation `goal` for about `seconds`, keeping the last `keep` generations.

        Going forward, the trail grows no further back than it reaches now, unless `refill`.
        `replayed` is how far an earlier call came on its way up from a checkpoint.
        """
        deadline = time.monotonic() + seconds
        present = trail[-1]
        keep = min(keep, max(2, TRAIL_BYTES // max(1, present.nbytes)))
        reaching_back = refill or goal < present.generation
        first = max(goal - keep + 1, (self.start if reaching_back else trail[0]).generation)
        known = {world.generation: world for world in replayed + trail}
        candidates = (self._checkpoints.before(first), *replayed, *trail)
        world = max((w for w in candidates if w.generation <= first), key=lambda w: w.generation)
        walked, origin = [world], world.generation
        try:
            while world.generation < goal:
                if world.generation < first:
                    world = self._leap(world, first - world.generation)
                    walked = [world]
                elif world.generation + 1 in known:
                    world = known[world.generation + 1]
                    walked.append(world)
                    continue
                else:
                    world = self._step(world, 1)
                    walked.append(world)
                if halting and (end := self._end(present)) is not None and world.generation >= end:
                    return StepResult(self, self.travel(trail, end, keep).trail, halted=True)
                if report:
                    report((world.generation - origin) / (goal - origin))
                if time.monotonic() > deadline:
                    break
        except LimitError as error:
            return StepResult(self, tuple(walked), error=error)
        return StepResult(self, _within_budget(walked))

    def _end(self, present: World) -> int | None:
        fate = self.fate
        if fate is None or fate.kind not in ("extinct", "still"):
            return None
        return max(fate.since, present.generation)

    def _leap(self, world: World, most: int) -> World:
        """Some generations on, as many as fit in a moment."""
        if skipped := self._skip_whole_periods(world, most):
            return skipped
        count = min(most, self._stride)
        began = time.monotonic()
        try:
            world = self._step(world, count)
        except LimitError:
            if count == 1:
                raise
            self._stride = 1  # go on one at a time, to stop at the last good generation
            return world
        if time.monotonic() - began > _STRIDE_SECONDS * 2:
            self._stride = max(1, count // 2)
        elif time.monotonic() - began < _STRIDE_SECONDS and count == self._stride:
            self._stride *= 2
        return world

    def _skip_whole_periods(self, world: World, most: int) -> World | None:
        fate, period = self.fate, self._period
        if not fate or not period or most < period or world.generation < fate.since:
            return None
        repeats = most // period
        generation = world.generation + repeats * period
        if not fate.displacement or not any(fate.displacement):
            return world.at_generation(generation)
        repeats = min(repeats, 2**48 // period)  # far past the plane's limit, yet within int64
        cells = world.cells().moved([step * repeats for step in fate.displacement])
        return make_world(cells, world.rule, world.grid, world.generation + repeats * period)

    def _step(self, world: World, count: int) -> World:
        """At most `count` generations on. The finder sees each generation once, in order."""
        finder = self._finder = self._finder or FateFinder(self.start, self._checkpoints)
        lead = finder.world.generation - world.generation
        if self._period:
            world = world.step(count)
        elif lead > 0:
            world = world.step(min(count, lead))
        elif lead == 0:
            self.populations.extend(finder.advance(count))
            world = finder.world
        else:  # after undo or resume the finder starts behind, and catches up on the way
            world = world.step(count)
            self._catch_up(finder, world.generation, 3 * count)
        self._checkpoints.add(world)
        return world

    def _catch_up(self, finder: FateFinder, generation: int, count: int) -> None:
        deadline = time.monotonic() + _STRIDE_SECONDS
        while not self._period and (gap := generation - finder.world.generation):
            self.populations.extend(finder.advance(min(gap, count)))
            count *= 2
            if time.monotonic() > deadline:
                return


def _within_budget(worlds: list[World]) -> Trail:
    spent = 0
    for count, world in enumerate(reversed(worlds)):
        spent += world.nbytes
        if spent > TRAIL_BYTES and count >= 2:
            return tuple(worlds[-count:])
    return tuple(worlds)
