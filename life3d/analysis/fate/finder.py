"""Finding the fate of a world while it runs.

Equal fingerprints or populations only suggest a cycle. It is then proved on the cells themselves,
a little in each call, so that no call takes much longer than its steps.
"""

import contextlib
from collections.abc import Callable, Hashable

import numpy as np

from life3d.analysis.checkpoints import Checkpoints
from life3d.analysis.fate.fate import Fate, Growth, prove_cycle
from life3d.analysis.fate.growth import HISTORY, find_growth
from life3d.analysis.fate.scattering import prove_scattered
from life3d.analysis.progress import Progress, Work, effort, finish
from life3d.engine import PLANE, Integers, World
from life3d.engine.world import checked_count
from life3d.errors import LimitError

_STRIDE = 64  # The most generations between two fingerprints.
_MOST_FINGERPRINTS = 1 << 15
_HISTORY, _ECHO = 4096, 16  # Populations kept, and how many must recur to start a search.
_FREE_EFFORT = 20_000_000  # Some milliseconds, which any call may add.
_LONGEST_SPAN = 1024  # The longest period of a part that scattering is proved with.
_SMALL_POPULATION = 20_000
_FIRST_GROWTH = 128  # The age at which growth is first looked for.


class FateFinder:
    """Runs `start` on, and tells its `fate` once that is proved. Its memory is bounded."""

    def __init__(self, start: World, checkpoints: Checkpoints | None = None) -> None:
        self.world = start
        self._proved = None if start.population else Fate("extinct", start.generation)
        self._checkpoints = checkpoints or Checkpoints(start)
        self._seen: dict[Hashable, int] = {}
        self._populations = b""
        self._skipped = False
        self._next_search = start.generation
        self._proof: Work[Fate | None] | None = None
        self._search: Work[Fate | None] | None = None

    @property
    def fate(self) -> Fate | None:
        # A search looks ahead, so it can prove what has not happened yet.
        proved = self._proved
        return proved if proved and proved.since <= self.world.generation else None

    def advance(self, n: int) -> Integers:
        """Go `n` generations on, and give their populations. An error leaves `world` as it was."""
        if self._proved or not checked_count(n):
            self.world, populations = self.world.trace(n)
            return populations
        if not self._seen:
            self._note(self.world)
        world, passed, allowance = self.world, [], _FREE_EFFORT
        while left := self.world.generation + n - world.generation:
            hop = min(left, _STRIDE - world.generation % _STRIDE)
            world, populations = world.trace(hop)
            passed.append(populations)
            allowance += 2 * effort(world, hop)
            self._checkpoints.add(world)
            self._note(world)
            self._skipped |= hop > 1
        self.world, populations = world, np.concatenate(passed)
        self._populations = (self._populations + populations.tobytes())[-8 * _HISTORY :]
        if not world.population:
            self._proved = Fate("extinct", world.generation + 1 - int(np.sum(populations == 0)))
        else:
            self._start_tasks(n)
            self._work(allowance)
        return populations

    def _note(self, world: World) -> None:
        key = world.fingerprint(), world.rule.blinks and world.generation % 2
        other = self._seen.get(key, world.generation)
        self._seen[key] = world.generation
        if lag := abs(world.generation - other):
            self._suspect(min(other, world.generation), lag)
        if len(self._seen) > _MOST_FINGERPRINTS:
            # Some old ones always stay, so even the longest cycle meets one in the end.
            self._seen = dict(list(self._seen.items())[::2])

    def _suspect(self, generation: int, lag: int) -> None:
        self._proof = self._proof or prove_cycle(self._checkpoints, generation, lag)

    def _start_tasks(self, n: int) -> None:
        world, history = self.world, self._populations
        if n > 1 and not self._proof and history[-8:] == history[-24:-16]:
            with contextlib.suppress(LimitError):
                if world.step(2).same_shape(world):
                    self._suspect(world.generation, 2)
        if not self._search and world.generation >= self._next_search and (lag := self._echo()):
            self._search = self._search_from(world, span=min(max(2 * lag, 32), _LONGEST_SPAN))
            age = world.generation - self._checkpoints.start.generation
            self._next_search = world.generation + max(age // 16, 64)

    def _echo(self) -> int:
        """How many generations ago the latest populations were seen before; 0 if they were not."""
        history = self._populations
        place = history.rfind(history[-8 * _ECHO :], 0, -8)
        return 0 if place < 0 else (len(history) - place) // 8 - _ECHO

    def _search_from(self, world: World, span: int) -> Work[Fate | None]:
        # Earlier fingerprints are at most a stride apart, so a cycle that has come round once
        # matches one of them within any stride of generations taken one by one.
        if self._skipped:
            later = world
            for _generation in range(_STRIDE):
                later = later.step()
                self._note(later)
                yield 2 * effort(later, 1)
        if span and world.grid == PLANE:
            return (yield from prove_scattered(self._checkpoints, world, span))
        return None

    def _work(self, allowance: int) -> None:
        while allowance > 0 and (task := self._proof or self._search):
            try:
                allowance -= next(task)
            except (StopIteration, LimitError) as end:
                self._proved = end.value if isinstance(end, StopIteration) else None
                if self._proved or task is self._search:
                    self._search = None
                if self._proved or task is self._proof:
                    self._proof = None

    def conclude(self, pause: Callable[[], None]) -> None:
        """Finish the work in hand, and search once more from where the run stands."""
        for last_search in (False, True):
            if last_search and not self._proved:
                lag = self._echo()
                worth_it = lag or self.world.population <= _SMALL_POPULATION
                span = min(max(2 * lag, 128), _LONGEST_SPAN) if worth_it else 0
                self._search = self._search_from(self.world, span)
            while self._proof or self._search:
                self._work(_FREE_EFFORT)
                pause()


def identify(world: World, limit: int = 20_000, progress: Progress | None = None) -> Fate:
    """What `world` comes to within `limit` generations.

    `progress` is told the generation reached, several times a second, and may raise to cancel.
    """
    finder, end = FateFinder(world), world.generation + checked_count(limit)

    def report() -> None:
        if progress:
            progress(finder.world.generation)

    def growth() -> Growth | None:
        with contextlib.suppress(LimitError):
            return finish(find_growth(finder.world, populations), report)
        return None

    populations, growth_due = np.zeros(0, np.int64), _FIRST_GROWTH
    while not finder.fate and (left := end - finder.world.generation):
        age = finder.world.generation - world.generation
        brisk = 5 * _FREE_EFFORT // effort(finder.world, _STRIDE) * _STRIDE
        passed = finder.advance(min(left, max(age // 2, 1), max(brisk, 16), 1024))
        populations = np.append(populations, passed)[-HISTORY:]
        report()
        if not finder.fate and (age + len(passed) >= growth_due or len(passed) == left):
            if found := growth():
                return Fate("unsettled", end, growth=found)
            growth_due = (age + len(passed)) * 3 // 2
    finder.conclude(report)
    return finder.fate or Fate("unsettled", end)
