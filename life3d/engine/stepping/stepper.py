"""Takes long steps a moment at a time, with the engine that `engine_choice.py` chooses."""

import math
import time
from dataclasses import dataclass
from typing import Generic

from life3d.engine import kernels
from life3d.engine.rules.life_like import LifeLikeRule
from life3d.engine.stepping.cycles import LongStep
from life3d.engine.stepping.engine_choice import Race, is_hopeless_for_tiles
from life3d.engine.world import W, World, checked_count
from life3d.errors import LimitError
from life3d.i18n import _
from life3d.jobs import Job
from life3d.pacer import Clock, Pacer

_LONG_STEP = 4096  # generations; a shorter step does not look for a cycle
_BRIEF_EFFORT = 2**24  # in all; the tiles are then done before a race could help
_SHORTEST_BATCH, _SHORTEST_LEAP = 8, 64  # generations; shorter ones are mostly overhead
_LONGEST_FIRST_BATCH = 512  # generations; even a rule that explodes takes so many in a moment
_QUICK_LEAP = 10**8  # effort
_MOST_LEAPS = 2**14  # once the memory holds only short ones
_SPREAD = 400  # cells, in width and height together; what has grown by more is taken not to repeat


def stepped(world: W, n: int) -> W:
    n = checked_count(n)
    if n < _LONG_STEP and (n * world.step_effort < _BRIEF_EFFORT or not world.can_leap):
        return world._run(n, None) if n else world
    stepper: Stepper[W] = Stepper()
    goal = world.generation + n
    while world.generation < goal:
        world = stepper.towards(world, goal)
    return world


def check_way(start: World, world: World, left: int) -> None:
    """Where HashLife cannot load, refuse a way that the tiles would never come to the end of."""
    if kernels.CAN_LOAD or not world.can_leap or not is_hopeless_for_tiles(_words(world), left):
        return
    if sum(world.extent) > sum(start.extent) + _SPREAD:
        raise LimitError(_("A browser cannot go so many generations ahead. The desktop app can."))


@dataclass
class _Leap(Generic[W]):
    """A step of HashLife's that is under way.

    It holds a pool of nodes until it ends or is dropped. So it must not refer back to its stepper,
    or the pool would wait for the garbage collector.
    """

    job: Job[W]
    start: int
    end: int
    effort: int = 0


class Stepper(Generic[W]):
    """Steps one run, and keeps what it has learnt of it from one goal to the next.

    The clock decides only how much one call does, and not which engine steps a generation.
    """

    def __init__(self, seconds: float = 0.1, clock: Clock = time.monotonic) -> None:
        """A call of `towards` takes up to about `seconds`."""
        # numpy can take a second over one generation of a large world.
        self._pacer = Pacer(seconds, clock, _SHORTEST_BATCH if kernels.CAN_LOAD else 1)
        self._race = Race(0)
        self._latest: W | None = None  # the last answer
        self._goal = 0
        self._long_step: LongStep[W] | None = None
        self._turn: range | None = None  # the generations that the tiles are stepping
        self._leap: _Leap[W] | None = None
        self._leap_length = _SHORTEST_LEAP
        # These two shrink when a limit is met.
        self._longest_batch = math.inf
        self._longest_leap = math.inf

    def towards(self, world: W, goal: int) -> W:
        """A world nearer to generation `goal`, or `world` again while a leap is under way.

        After a `LimitError`, `world` is the last good one.
        """
        left = goal - world.generation
        if self._latest is None:
            self._race = Race.over(left)
            if kernels.has_hashlife() and isinstance(world.rule, LifeLikeRule):
                self._pacer.batch = min(_BRIEF_EFFORT // _words(world) + 1, _LONGEST_FIRST_BATCH)
        if world is not self._latest or goal != self._goal:
            self._long_step = self._turn = self._leap = None
        self._goal = goal
        if world.is_tree or self._is_hashlifes_turn(world, left):
            self._latest = self._by_hashlife(world, left)
        else:
            self._latest = self._by_tiles(world, left)
        return self._latest

    def _is_hashlifes_turn(self, world: W, left: int) -> bool:
        if self._turn is not None or not world.can_leap or not kernels.has_hashlife():
            return False
        is_leaping = self._leap is not None and self._leap.start == world.generation
        return self._race.prefers_hashlife(_words(world), left, is_leaping=is_leaping)

    def _by_tiles(self, world: W, left: int) -> W:
        if self._long_step is None or self._long_step.world is not world:
            self._long_step = LongStep(world, left)
        if self._turn is None:
            length = self._race.turn_length(_words(world)) if world.can_leap else left
            self._turn = range(world.generation, world.generation + min(length, left))
        room = min(self._turn.stop - world.generation, self._long_step.room)
        batch = int(min(self._pacer.batch, self._longest_batch, room))
        try:
            with self._pacer.timing(batch):
                self._long_step.advance(batch)
        except LimitError:
            if batch == 1:
                raise
            self._longest_batch = batch // 2
            return world
        later = self._long_step.world
        if self._leap and self._leap.end <= later.generation:
            self._leap = None  # the tiles have passed it
        if later.generation >= self._turn.stop and later.can_leap:
            length, left = self._turn.stop - self._turn.start, self._goal - later.generation
            self._race = self._race.after_turn(_words(later), length, left)
            self._turn = None
        return later

    def _by_hashlife(self, world: W, left: int) -> W:
        if self._leap is None:
            self._leap = self._leap_from(world, left)
        leap = self._leap
        try:
            effort = next(leap.job).effort
        except StopIteration as end:
            self._leap = None
            self._race = self._race.after_leap(_words(world), leap.end - world.generation)
            self._lengthen_leaps(left, is_quick=leap.effort < _QUICK_LEAP)
            later: W = end.value
            return later
        except LimitError:
            self._leap = None
            length = leap.end - leap.start
            if length > 1 and left <= length * _MOST_LEAPS:
                shorter = 1 << max(length.bit_length() - 3, 0)
                self._longest_leap = self._leap_length = shorter
            else:
                self._race = self._race.after_spending(math.inf)
                if world.is_tree or is_hopeless_for_tiles(_words(world), left):
                    raise
        else:
            leap.effort += effort
            self._race = self._race.after_spending(effort)
        return world

    def _leap_from(self, world: W, left: int) -> _Leap[W]:
        """Begin a leap, after which what is left is a multiple of the usual length."""
        least = 0 if world.is_tree else 4 * self._race.turn_length(_words(world))
        while self._leap_length < min(least, self._longest_leap):
            self._leap_length *= 2
        count = left % self._leap_length or self._leap_length
        return _Leap(world.leap(count), world.generation, world.generation + count)

    def _lengthen_leaps(self, left: int, *, is_quick: bool) -> None:
        """Leaps grow by degrees, so that a stop loses little."""
        doublings = max(2, self._leap_length.bit_length() // 4) if is_quick else 1
        if self._leap_length <= left:
            self._leap_length = int(min(self._leap_length << doublings, self._longest_leap))


def _words(world: World) -> int:
    return max(world.step_effort, 1)
