"""Moves the game through time on the worker thread. A slow machine plays slower, and no more."""

import functools
import math
import time
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from life3d.engine import Trail
from life3d.game.game import Game
from life3d.game.run import Run, StepResult
from life3d.game.settings import FASTEST
from life3d.widgets.worker import Worker

_LEG_SECONDS = 0.15  # the worker reports back at least this often
_FRAME_SECONDS = 1 / 25  # quicker speeds take several generations a frame
_LEAP_SECONDS = 0.06  # of work between two frames at the fastest speed
_LARGE_WORLD = 500_000  # bytes
_QUICK_SECONDS = 0.05  # a step that takes less is done before the next key is read
_MOST_PER_FRAME = 99_991  # odd, like every leap, so that blinkers do not seem to stand still


class Player(QObject):
    changed = Signal()
    halted = Signal()  # play stopped by itself: the timeline's fate says why
    failed = Signal(object)  # a LimitError; the last good generation is kept

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.pace: float | None = None  # seconds a generation, in place of the setting
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._send)
        self._goal: tuple[Run, int] | None = None  # where a jump, or play, is to end
        self.then: Callable[[], object] | None = None  # what follows on arriving there
        self._refill = False
        self._replay: tuple[StepResult, int] | None = None  # how far it has come, and its target
        self._ticket = 0  # an answer to an earlier ticket is dropped
        self._due = 0.0
        self._leap = 1.0  # generations a frame at the fastest speed

    @property
    def goal(self) -> int | None:
        """The generation being travelled to. An edit ends the journey."""
        return self._goal[1] if self._goal and self._goal[0] is self.game.timeline.run else None

    @property
    def reached(self) -> int:
        """How far the journey has come, on screen or not."""
        return (self._replayed or self.game.timeline.trail)[-1].generation

    @property
    def _replayed(self) -> Trail:
        current = self._replay and self._replay[0].run is self.game.timeline.run
        return self._replay[0].trail if self._replay and current else ()

    @property
    def busy(self) -> bool:
        return self._worker.busy or self.goal is not None

    def play(self, until: int | None = None, pace: float | None = None) -> None:
        self._order(playing=True, goal=until)
        self.pace, self._due, self._leap = pace, time.monotonic(), 1.0
        self._send()
        self.changed.emit()

    def pause(self) -> None:
        """Stop playing or travelling, at the generation on screen."""
        self._order(playing=False, goal=None)
        self._refill = False
        self.changed.emit()

    def step(self, by: int) -> None:
        pending = None if self.game.playing else self.goal
        self.go_to((self.game.world.generation if pending is None else pending) + by)

    def go_to(self, generation: int, then: Callable[[], object] | None = None) -> None:
        self._order(playing=False, goal=max(generation, self.game.timeline.start.generation))
        self.then = then
        self._send()
        self._worker.wait(_QUICK_SECONDS)
        self.changed.emit()

    def refill(self) -> None:
        """Recompute the earlier generations that a deeper tower needs."""
        self._refill = True
        if not self.game.playing and self.goal is None:
            self.go_to(self.game.world.generation)

    def retime(self) -> None:
        """Take up a new speed now, not after the wait that the old one began."""
        if self.game.playing:
            self._due = min(self._due, time.monotonic() + self._seconds)
            self._timer.start(0)

    def _order(self, playing: bool, goal: int | None) -> None:
        self._ticket += 1
        self._replay = None
        self._timer.stop()
        self.game.playing, self.pace, self.then = playing, None, None
        self._goal = None if goal is None else (self.game.timeline.run, goal)

    @property
    def _seconds(self) -> float:
        return self.game.settings.seconds_per_generation if self.pace is None else self.pace

    def _send(self) -> None:
        game, timeline, goal = self.game, self.game.timeline, self.goal
        if self._goal and goal is None:
            self.pause()
        if self._worker.busy:
            return
        if self._replay and self._replayed:
            target = self._replay[1]
        elif game.playing:
            wait = _FRAME_SECONDS if game.editor.stroking else self._due - time.monotonic()
            if wait > 0.001:
                self._timer.start(math.ceil(wait * 1000))
                return
            target = timeline.present.generation + self._next_stride()
            target = target if goal is None else min(target, goal)
        elif goal is not None:
            target = goal
        else:
            return
        self._dispatch(target)

    def _dispatch(self, target: int) -> None:
        game, timeline, ticket = self.game, self.game.timeline, self._ticket
        trail, refill = timeline.trail, self._refill
        job = functools.partial(
            timeline.run.travel,
            trail,
            target,
            self._keep(),
            _LEG_SECONDS,
            halting=game.playing and self.pace is None,
            refill=refill,
            replayed=self._replayed,
        )

        def travel() -> tuple[StepResult, float]:
            began = time.monotonic()
            return job(), time.monotonic() - began

        def arrive(answer: Future[tuple[StepResult, float]]) -> None:
            if answer.exception():
                self.pause()
            leg, took = answer.result()
            if ticket == self._ticket and timeline.trail is trail:
                self._arrive(leg, took, target, refill)
            self._send()

        self._worker.start(travel, arrive)

    def _keep(self) -> int:
        """Single steps are slow on a large world, so at full speed its colours go without."""
        game = self.game
        racing = game.playing and self._seconds == FASTEST and game.view != "tower"
        return 2 if racing and game.world.nbytes > _LARGE_WORLD else game.kept_generations

    def _next_stride(self) -> int:
        seconds = self._seconds
        stride = (
            int(self._leap) | 1 if seconds == FASTEST else max(1, round(_FRAME_SECONDS / seconds))
        )
        stride = min(stride, _MOST_PER_FRAME)
        wait = _FRAME_SECONDS / 2 if seconds == FASTEST else stride * seconds
        self._due = max(self._due + wait, time.monotonic())
        return stride

    def _arrive(self, leg: StepResult, took: float, target: int, refilled: bool) -> None:
        reached = leg.trail[-1].generation
        behind = reached < min(target, self.game.world.generation)
        self._replay = (leg, target) if behind and not (leg.halted or leg.error) else None
        if self._replay:  # on its way up from a checkpoint: time must not seem to run backward
            self.changed.emit()
            return
        self.game.timeline.arrive(leg)
        self._refill &= not refilled
        speed_up = min(2, _LEAP_SECONDS / max(took, 1e-6)) if reached == target else 0.25
        self._leap = min(max(1, self._leap * speed_up), _MOST_PER_FRAME)
        then = self.then if reached == self.goal else None
        if leg.halted or leg.error or reached == self.goal:
            self._order(playing=False, goal=None)
        self.changed.emit()
        if leg.error:
            self.failed.emit(leg.error)
        elif leg.halted:
            self.halted.emit()
        elif then:
            then()

    def close(self) -> None:
        self._order(playing=False, goal=None)
        self._worker.close()
