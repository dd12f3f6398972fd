"""Finds the fate of a world while it runs.

Equal fingerprints or populations only suggest a cycle. It is then proved on the cells themselves,
a little in each call, so that no call takes much longer than its steps.
"""

import contextlib
from collections.abc import Hashable

import numpy as np

from life3d.analysis.checkpoints import Checkpoints
from life3d.analysis.fate.details import with_details
from life3d.analysis.fate.fate import Fate, prove_cycle
from life3d.analysis.fate.growth import HISTORY, find_growth
from life3d.analysis.fate.scattering import prove_scattered
from life3d.analysis.needs import can_analyse
from life3d.engine import PLANE, Integers, World, kernels, unmarked
from life3d.engine.world import checked_count
from life3d.errors import LimitError
from life3d.jobs import Job, Progress, finish, relabelled

_FINGERPRINT_GAP = 64  # The most generations between two fingerprints.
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
        is_over = start.is_at_rest if start.rule.has_chance else not start.population
        self._proved = _end_at(start) if is_over else None
        self._checkpoints = checkpoints or Checkpoints(start)
        self._seen: dict[Hashable, int] = {}
        self._populations = b""
        self._skipped = False
        self._next_search = start.generation
        self._proof: Job[Fate | None] | None = None
        self._search: Job[Fate | None] | None = None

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
        if self.world.rule.has_chance:
            return self._advance_by_chance(n)
        if not self._seen:
            self._note(self.world)
        world, goal = self.world, self.world.generation + n
        passed = []
        allowance = _FREE_EFFORT
        while world.generation < goal:
            to_fingerprint = _FINGERPRINT_GAP - world.generation % _FINGERPRINT_GAP
            hop = min(goal - world.generation, to_fingerprint)
            world, populations = world.trace(hop)
            passed.append(populations)
            allowance += 2 * world.effort(hop)
            self._checkpoints.add(world)
            self._note(world)
            if hop > 1:
                self._skipped = True
        self.world, populations = world, np.concatenate(passed)
        self._populations = (self._populations + populations.tobytes())[-8 * _HISTORY :]
        if not world.population:
            self._proved = Fate("extinct", world.generation + 1 - int(np.sum(populations == 0)))
        else:
            self._start_tasks(n)
            self._work(allowance)
        return populations

    def _advance_by_chance(self, n: int) -> Integers:
        """A repeat proves nothing here. The only fate is that no chance is left."""
        world, (self.world, populations) = self.world, self.world.trace(n)
        if self.world.is_at_rest:
            while not world.is_at_rest:
                world = world.step()
            self._proved = _end_at(world)
        self._checkpoints.add(self.world)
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
        if self._search or world.generation < self._next_search:
            return
        if lag := self._echo():
            self._search = self._search_from(world, span=min(max(2 * lag, 32), _LONGEST_SPAN))
            age = world.generation - self._checkpoints.start.generation
            self._next_search = world.generation + max(age // 16, 64)

    def _echo(self) -> int:
        """How many generations ago the latest populations were seen before; 0 if they were not."""
        history = self._populations
        place = history.rfind(history[-8 * _ECHO :], 0, -8)
        return 0 if place < 0 else (len(history) - place) // 8 - _ECHO

    def _search_from(self, world: World, span: int) -> Job[Fate | None]:
        # Earlier fingerprints are at most one gap apart, so a cycle that has come round once
        # matches one of them within any gap's worth of generations taken one by one.
        if self._skipped:
            later = world
            for _generation in range(_FINGERPRINT_GAP):
                later = later.step()
                self._note(later)
                yield Progress(effort=2 * later.effort(1))
        if span and world.grid == PLANE and can_analyse(world.rule):
            return (yield from prove_scattered(self._checkpoints, world, span))
        return None

    def _work(self, allowance: int) -> None:
        """Spend about so much effort on the proof in hand, and then on the search."""
        # Effort is the kernels' cost. numpy needs far longer, and the more so for a large world.
        least = 0 if kernels.CAN_LOAD else 8 * _FREE_EFFORT // self.world.hop(1024)
        while allowance > 0 and (self._proof or self._search):
            job = self._proof or self._search
            assert job
            try:
                allowance -= max(next(job).effort, least)
            except StopIteration as end:
                self._end(job, end.value)
            except LimitError:
                self._end(job, None)

    def _end(self, job: Job[Fate | None], fate: Fate | None) -> None:
        self._proved = fate
        if fate or job is self._search:
            self._search = None
        if fate or job is self._proof:
            self._proof = None

    def world_at(self, generation: int) -> Job[World]:
        return self._checkpoints.at(generation)

    def conclude(self) -> Job[None]:
        """Finish the work in hand, and search once more from where the run stands."""
        yield from self._finish_work()
        if not (self._proved or self.world.rule.has_chance):
            lag = self._echo()
            is_worthwhile = lag or self.world.population <= _SMALL_POPULATION
            span = min(max(2 * lag, 128), _LONGEST_SPAN) if is_worthwhile else 0
            self._search = self._search_from(self.world, span)
            yield from self._finish_work()

    def _finish_work(self) -> Job[None]:
        while self._proof or self._search:
            self._work(_FREE_EFFORT)
            yield Progress()


def _end_at(world: World) -> Fate:
    return (
        Fate("still", world.generation, 1)
        if world.population
        else Fate("extinct", world.generation)
    )


def identify(world: World, limit: int = 20_000) -> Fate:
    return finish(find_fate(world, limit))


def find_fate(world: World, limit: int = 20_000) -> Job[Fate]:
    """Find what `world` comes to within `limit` generations. It tells the generation reached."""
    finder = FateFinder(unmarked(world))
    end = world.generation + checked_count(limit)

    def progress(_of_a_part: Progress) -> Progress:
        reached = finder.world.generation
        return Progress((reached - world.generation) / max(limit, 1), reached=reached)

    return relabelled(_run_to_fate(finder, end), progress)


def _run_to_fate(finder: FateFinder, end: int) -> Job[Fate]:
    start = finder.world.generation
    populations = np.zeros(0, np.int64)
    growth_due = start + _FIRST_GROWTH
    while not finder.fate and finder.world.generation < end:
        now = finder.world.generation
        affordable = 5 * _FREE_EFFORT // finder.world.effort(_FINGERPRINT_GAP) * _FINGERPRINT_GAP
        batch = min(end - now, max((now - start) // 2, 1), max(affordable, 16), 1024)
        # The batches say where growth is looked for, so they are the same on every machine.
        while not finder.fate and (left := now + batch - finder.world.generation):
            hop = min(left, finder.world.hop(1024))
            populations = np.append(populations, finder.advance(hop))[-HISTORY:]
            yield Progress()
        if not finder.fate and now + batch >= min(growth_due, end):
            with contextlib.suppress(LimitError):
                growth = yield from find_growth(finder.world, populations)
                if growth:
                    return Fate("unsettled", end, growth=growth)
            growth_due = start + (now + batch - start) * 3 // 2
    yield from finder.conclude()
    if fate := finder.fate:
        return (yield from with_details(fate, (yield from finder.world_at(fate.since))))
    is_partial = finder.world.grid == PLANE and not can_analyse(finder.world.rule)
    return Fate("unsettled", end, is_partial=is_partial)
