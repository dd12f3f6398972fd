"""Carries out a game's requests to play, or to reach a generation, in the background."""

import contextlib
import functools
from collections.abc import Callable
from typing import NamedTuple

from life3d.app.event_loop import EventLoop, Timer
from life3d.app.job_queue import QUICK_SECONDS, Effect, JobQueue
from life3d.app.play.clock import PlayClock
from life3d.engine import Trail
from life3d.errors import LimitError
from life3d.game import FASTEST, Game, HistoryNeed, PlayRequest, StepResult
from life3d.game.runs.run import Run
from life3d.jobs import Job, in_one_go
from life3d.pacer import Pacer, run_for

_REPORT_SECONDS = 0.15  # the longest that work goes on before it is shown
_FRAME_SECONDS = 1 / 25  # faster speeds take several generations a frame
_FASTEST_SECONDS = 0.1  # at most, of work between two frames at the fastest speed
_FOLLOWING_SECONDS = 0.04
_LARGE_WORLD = 500_000  # bytes
_MOST_PER_FRAME = 2**16  # steps


class _Replay(NamedTuple):
    """Work that is not shown yet, because time would run backward or a step is half done."""

    result: StepResult
    target: int


class Player:
    """One piece of work is under way at a time, and one that predates an edit is dropped."""

    def __init__(
        self,
        game: Game,
        loop: EventLoop,
        on_change: Effect,
        on_end: Callable[[PlayRequest, StepResult], None],
    ) -> None:
        """`on_end` is called when a request has reached its goal, halted or met a limit."""
        self.game = game
        self._now = loop.clock
        self._on_change = on_change
        self._on_end = on_end
        self._jobs = JobQueue(loop, self._pausing_on_faults)
        self._timer = Timer(loop, self._go_on)
        self._ticked = self._now()
        self._on_arrival: Effect | None = None
        self._begin(None)
        game.attach(self._on_request)

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy or self.game.goal is not None

    @property
    def reached(self) -> int:
        """The generation that the work has come to, on screen or not."""
        return (self._replayed or self.game.timeline.kept)[-1].generation

    @property
    def _replayed(self) -> Trail:
        if self._replay and self._replay.result.run is self.game.timeline.run:
            return self._replay.result.trail
        return ()

    @property
    def _pace(self) -> float:
        if self._request and self._request.pace is not None:
            return self._request.pace
        return self.game.look.pace

    def on_arrival(self, effect: Effect) -> None:
        """Run `effect` if the present request reaches its goal."""
        self._on_arrival = effect

    def hurry(self) -> None:
        """Finish a quick step now, before the next key is read."""
        if self._is_new and not self.game.playing:
            self._go_on()
            self._jobs.wait(QUICK_SECONDS)

    def _begin(self, request: PlayRequest | None) -> None:
        self._request = request
        self._is_new = request is not None
        self._on_arrival = None
        self._replay: _Replay | None = None
        self._clock = PlayClock()
        self._pacer = Pacer(_FASTEST_SECONDS, self._now)

    def _on_request(self) -> None:
        self._tick()
        if self.game.play_request is not self._request:
            self._begin(self.game.play_request)
        self._clock.wait = min(self._clock.wait, self._pace)  # a new pace counts from now
        self._timer.start(0)

    def _tick(self) -> None:
        now = self._now()
        self._clock.advance(now - self._ticked)
        self._ticked = now

    def _go_on(self) -> None:
        game, request = self.game, self.game.play_request
        if self._jobs.is_busy or request is None:
            return
        self._tick()
        if self._replay and self._replayed:
            self._head_for(request, self._replay.target)
        elif request.goal is not None and not request.playing:
            self._head_for(request, request.goal)
        elif game.tracing:  # play waits for the probe
            self._head_for(request, game.world.generation)
        elif game.editor.stroking:
            self._timer.start(_FRAME_SECONDS)
        elif self._clock.wait > 0:
            self._timer.start(self._clock.wait)
        else:
            self._head_for(request, game.world.generation + self._take_frame())

    def _take_frame(self) -> int:
        """Return the generations that the next frame of play goes on by."""
        size = self.game.step_from(self.game.world.generation)
        if self.game.look.doubling:
            steps = 1
        elif self._pace == FASTEST:
            steps = min(self._pacer.batch, _MOST_PER_FRAME)
            if size == 1:
                steps |= 1  # with an even number, blinkers would seem to stand still
        else:
            steps = min(max(1, round(_FRAME_SECONDS / self._pace)), _MOST_PER_FRAME)
        seconds = _FRAME_SECONDS / 2 if self._pace == FASTEST else steps * self._pace
        self._clock.take_steps(seconds, most=1)
        return steps * size

    def _head_for(self, request: PlayRequest, target: int) -> None:
        game = self.game
        trail, refill, probe = game.timeline.kept, game.refilling, game.probe
        target = target if request.goal is None else min(target, request.goal)
        travel = functools.partial(
            game.timeline.run.travel,
            trail,
            target,
            self._history_need(),
            _REPORT_SECONDS,
            halting=request.playing and game.mode.stops_when_settled,
            refill=refill,
            hurried=request.is_jump,
            replayed=self._replayed,
            clock=self._now,
        )
        pacer = self._pacer

        def work() -> StepResult:
            with pacer.timing(min(pacer.batch, _MOST_PER_FRAME)):
                result = travel()
                if probe:
                    run_for(probe.follow(result.trail), _REPORT_SECONDS, self._now)
            return result

        def arrive(result: StepResult) -> None:
            if game.play_request is request and game.timeline.kept is trail:
                self._arrive(request, result, target, refill)
            self._go_on()

        self._is_new = False
        self._jobs.add(in_one_go(work), arrive)

    def _history_need(self) -> HistoryNeed:
        """Single steps are slow on a large world, so at full speed its cubes show no age."""
        game, need = self.game, self.game.history_need
        is_racing = game.playing and self._pace == FASTEST and need.is_optional
        return (
            need._replace(length=2)
            if is_racing and game.world.packed_bytes > _LARGE_WORLD
            else need
        )

    def _arrive(self, request: PlayRequest, result: StepResult, target: int, refill: bool) -> None:
        game = self.game
        reached, now = result.trail[-1].generation, game.world.generation
        has_stopped = result.halted or result.error
        on_arrival = self._on_arrival
        is_one_step = game.playing and game.step_from(now) > 1
        if reached < (target if is_one_step else min(target, now)) and not has_stopped:
            self._replay = _Replay(result, target)
        else:
            self._replay = None
            game.arrive(result, refilled=refill)
        self._on_change()
        if has_stopped or (reached == request.goal and game.play_request is None):
            self._on_end(request, result)
            if request.is_jump:
                self._follow(result.run, result.run.follow(reached))
            if on_arrival and not has_stopped:
                on_arrival()

    def _follow(self, run: Run, job: Job[None]) -> None:
        """Catch up with the fate in slices, until that is done or the user wants something else."""

        def work() -> bool:
            deadline = self._now() + _FOLLOWING_SECONDS
            with contextlib.suppress(LimitError):
                return any(self._now() > deadline for _progress in job)
            return False

        def go_on(has_more: bool) -> None:
            self._on_change()
            if self.game.play_request:
                self._go_on()
            elif has_more and self.game.timeline.run is run:
                self._follow(run, job)

        self._jobs.add(in_one_go(work), go_on)

    def _pausing_on_faults(self, effect: Effect) -> None:
        try:
            effect()
        except Exception:
            self.game.pause()
            self._on_change()
            raise
