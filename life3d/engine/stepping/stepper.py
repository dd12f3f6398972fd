"""Long steps, a moment at a time, by the tiles or by HashLife: whichever proves quicker.

HashLife is thousands of times faster on a pattern that repeats its parts, and some times slower on
a young soup, and nothing tells which beforehand. So they race. HashLife spends only the time that
it has earned: a share of what the tiles take, and all that its leaps have saved them.
"""

import math
import time
from collections.abc import Generator
from typing import Generic, NamedTuple

from life3d.engine import kernels
from life3d.engine.stepping.cycles import LongStep
from life3d.engine.world import W, checked_count
from life3d.errors import LimitError

_LONG_STEP = 4096  # generations; a shorter step does not look for a cycle
_BRIEF_BYTES = 2**27  # stepped in all; the tiles are then done before a race could help
_SHORTEST_STRIDE, _SHORTEST_LEAP = 8, 64  # generations; shorter ones are mostly overhead
_WORTH_A_RACE, _HOPELESS = 0.05, 3600  # seconds that the tiles would still need
_QUICK_LEAP = 0.05  # seconds
_HEAD_START = 5e-7  # seconds for each squared bit of the count, which is how a leap's cost grows
_MOST_LEAPS = 2**14  # once the memory holds only short ones


def stepped(world: W, n: int) -> W:
    n = checked_count(n)
    if n < _LONG_STEP and (n * world.nbytes < _BRIEF_BYTES or not world.can_leap):
        return world._run(n, None) if n else world
    stepper: Stepper[W] = Stepper()
    goal = world.generation + n
    while world.generation < goal:
        world = stepper.towards(world, goal)
    return world


class _Leap(NamedTuple, Generic[W]):
    """One that is under way.

    It holds a pool of HashLife's until it ends or is dropped. So it must not refer back to its
    stepper, or the pool would wait for the garbage collector.
    """

    work: Generator[None, None, W]
    generations: int
    began: float


class Stepper(Generic[W]):
    """Serves one run, and keeps what it has learnt of it from one goal to the next."""

    def __init__(self, moment: float = 0.1) -> None:
        """A call of `towards` takes up to about `moment` seconds."""
        self._moment = moment
        self._course: tuple[W, int] | None = None  # the last answer, and the goal
        self._striding: LongStep[W] | None = None
        self._stride, self._has_met_limit = _SHORTEST_STRIDE, False
        self._pace = 0.0  # of the tiles, in seconds a generation
        self._leaping: _Leap[W] | None = None
        self._leap, self._longest_leap = _SHORTEST_LEAP, math.inf
        self._credit = 0.0  # seconds that HashLife may spend

    def towards(self, world: W, goal: int) -> W:
        """A world nearer to generation `goal`, or `world` again while a leap is under way.

        After a `LimitError`, `world` is the last good one.
        """
        if self._course is None or self._course[0] is not world or self._course[1] != goal:
            self._striding = self._leaping = None
        left = goal - world.generation
        if self._course is None:
            # A count of many digits takes HashLife minutes, and a cycle skips it at once.
            self._credit = -_HEAD_START * left.bit_length() ** 2
        if world.is_tree or (self._credit > 0 and self._is_worth_a_race(world, left)):
            world = self._by_tree(world, goal)
        else:
            world = self._by_tiles(world, goal)
        self._course = world, goal
        return world

    def _tile_seconds(self, generations: int) -> float:
        return min(generations, 2**64) * self._pace

    def _is_worth_a_race(self, world: W, left: int) -> bool:
        return (
            world.can_leap and kernels.has_hashlife() and self._tile_seconds(left) > _WORTH_A_RACE
        )

    def _by_tiles(self, world: W, goal: int) -> W:
        if self._striding is None or self._striding.world is not world:
            self._striding = LongStep(world, goal - world.generation)
        count, began = min(self._stride, goal - world.generation), time.perf_counter()
        try:
            self._striding.advance(count)
        except LimitError:
            if count == 1:
                raise
            self._stride, self._has_met_limit = count // 2, True
            return world
        later, took = self._striding.world, time.perf_counter() - began
        if later.generation - world.generation >= count:  # the end of a chunk cuts a stride short
            self._pace = took / count
            if took > self._moment:
                self._stride = max(count // 2, min(count, _SHORTEST_STRIDE))
            elif count == self._stride and not self._has_met_limit:
                self._stride *= 4 if took < self._moment / 8 else 1 + (took < self._moment / 2)
        if self._is_worth_a_race(later, left := goal - later.generation):
            # The longer the wait, the less is lost by trying.
            self._credit += took * min(max(self._tile_seconds(left) / 2, 0.25), 4)
        return later

    def _by_tree(self, world: W, goal: int) -> W:
        left, began = goal - world.generation, time.perf_counter()
        leap = self._leaping = self._leaping or self._leap_from(world, left)
        try:
            next(leap.work)
        except StopIteration as end:
            self._leaping, world = None, end.value
            self._lengthen(left, is_quick=time.perf_counter() - leap.began < _QUICK_LEAP)
            saved = self._tile_seconds(leap.generations)
            self._credit = min(self._credit + saved, 8 * saved)
        except LimitError:
            self._leaping = None
            if leap.generations > 1 and left <= leap.generations * _MOST_LEAPS:
                self._longest_leap = self._leap = 1 << max(leap.generations.bit_length() - 3, 0)
            else:
                self._credit = -math.inf
                if world.is_tree or self._tile_seconds(left) > _HOPELESS:
                    raise
        self._credit -= time.perf_counter() - began
        return world

    def _leap_from(self, world: W, left: int) -> _Leap[W]:
        """What is left afterwards is a multiple of the usual leap."""
        while self._leap < min(4 * self._stride, self._longest_leap):
            self._leap *= 2
        count = left % self._leap or self._leap
        return _Leap(world.leap(count), count, time.perf_counter())

    def _lengthen(self, left: int, *, is_quick: bool) -> None:
        """Leaps grow by degrees, so that a stop loses little."""
        doublings = max(2, self._leap.bit_length() // 4) if is_quick else 1
        if self._leap <= left:
            self._leap = int(min(self._leap << doublings, self._longest_leap))
