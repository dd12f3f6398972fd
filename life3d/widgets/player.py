"""Moves the game through time on the worker thread. A slow machine only plays slower."""

import functools
import math
import time
from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from life3d.engine import Trail
from life3d.game import FASTEST, Game, HistoryNeed, PlayRequest, StepResult
from life3d.widgets.worker import Worker

_REPORT_SECONDS = 0.15  # the worker reports back at least this often
_FRAME_SECONDS = 1 / 25  # faster speeds take several generations a frame
_LEAP_SECONDS = 0.06  # of work between two frames at the fastest speed
_LARGE_WORLD = 500_000  # bytes
_QUICK_SECONDS = 0.05  # a step that takes less is done before the next key is read
_MOST_PER_FRAME = 2**16  # steps


class Player(QObject):
    """Carries out the game's journeys."""

    changed = Signal()
    arrived = Signal(object)  # the Journey whose goal is reached
    halted = Signal()  # play stopped by itself: the timeline's fate says why
    failed = Signal(object)  # a LimitError; the last good generation is kept

    def __init__(self, game: Game, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._send)
        self._play_request: PlayRequest | None = None
        self._is_new = False
        self._replay: tuple[StepResult, int] | None = None  # how far it has come, and its target
        self._due = 0.0
        self._leap = 1.0  # generations a frame at the fastest speed
        game.attach(self._on_order)

    @property
    def reached(self) -> int:
        """How far the journey has come, on screen or not."""
        return (self._replayed or self.game.timeline.kept)[-1].generation

    @property
    def _replayed(self) -> Trail:
        current = self._replay and self._replay[0].run is self.game.timeline.run
        return self._replay[0].trail if self._replay and current else ()

    @property
    def busy(self) -> bool:
        return self._worker.busy or self.game.goal is not None

    def hurry(self) -> None:
        """Finish a quick step now, before the next key is read."""
        if self._is_new and not self.game.playing:
            self._send()
            self._worker.wait(_QUICK_SECONDS)

    def _on_order(self) -> None:
        if self.game.play_request is not self._play_request:
            self._play_request, self._replay, self._leap, self._due = (
                self.game.play_request,
                None,
                1.0,
                0,
            )
            self._is_new = self._play_request is not None
        self._due = min(self._due, time.monotonic() + self._pace)  # a new pace counts from now
        self._timer.start(0)

    @property
    def _pace(self) -> float:
        own = self._play_request.pace if self._play_request else None
        return self.game.look.pace if own is None else own

    def _send(self) -> None:
        game, goal = self.game, self.game.goal
        if self._worker.busy or game.play_request is None:
            return
        if self._replay and self._replayed:
            target = self._replay[1]
        elif game.tracing and game.playing:
            target = game.world.generation  # play waits for the probe
        elif goal is not None and not game.playing:
            target = goal
        else:
            wait = _FRAME_SECONDS if game.editor.stroking else self._due - time.monotonic()
            if wait > 0.001:
                self._timer.start(math.ceil(wait * 1000))
                return
            target = game.world.generation + self._next_stride()
        self._dispatch(game.play_request, target if goal is None else min(target, goal))

    def _dispatch(self, play_request: PlayRequest, target: int) -> None:
        game, trail, refill = self.game, self.game.timeline.kept, self.game.refilling
        probe = game.probe
        job = functools.partial(
            game.timeline.run.travel,
            trail,
            target,
            self._keep(),
            _REPORT_SECONDS,
            halting=play_request.playing and game.exercise is None,
            refill=refill,
            replayed=self._replayed,
        )

        def travel() -> tuple[StepResult, float]:
            began = time.monotonic()
            result = job()
            if probe:
                probe.trace(result.trail, _REPORT_SECONDS)
            return result, time.monotonic() - began

        def arrive(answer: Future[tuple[StepResult, float]]) -> None:
            if answer.exception():
                game.pause()
                self.changed.emit()
            result, took = answer.result()
            if game.play_request is play_request and game.timeline.kept is trail:
                self._arrive(result, took, target, refill)
            self._send()

        self._is_new = False
        self._worker.start(travel, arrive)

    def _keep(self) -> HistoryNeed:
        """Single steps are slow on a large world, so at full speed its cubes show no age."""
        game, keep = self.game, self.game.history_need
        is_racing = game.playing and self._pace == FASTEST and keep.is_optional
        return keep._replace(length=2) if is_racing and game.world.nbytes > _LARGE_WORLD else keep

    def _next_stride(self) -> int:
        game, pace, now = self.game, self._pace, time.monotonic()
        size = game.step_from(game.world.generation)
        if game.look.doubling:
            steps = 1
        elif pace == FASTEST:
            # HashLife likes powers of two. With an even number, blinkers would seem to stand still.
            steps = 1 << int(self._leap).bit_length() - 1 | (size == 1)
        else:
            steps = min(max(1, round(_FRAME_SECONDS / pace)), _MOST_PER_FRAME)
        wait = _FRAME_SECONDS / 2 if pace == FASTEST else steps * pace
        self._due = max((self._due or now) + wait, now)
        return steps * size

    def _arrive(self, result: StepResult, took: float, target: int, refilled: bool) -> None:
        play_request, reached = self._play_request, result.trail[-1].generation
        now = self.game.world.generation
        is_one_step = self.game.playing and self.game.step_from(now) > 1
        behind = reached < (target if is_one_step else min(target, now))
        self._replay = (result, target) if behind and not (result.halted or result.error) else None
        if not self._replay:  # a replay from a checkpoint is not shown: time would run backward
            speed_up = min(2, _LEAP_SECONDS / max(took, 1e-6)) if reached == target else 0.25
            self._leap = min(max(1, self._leap * speed_up), _MOST_PER_FRAME)
            self.game.arrive(result, refilled=refilled)
        self.changed.emit()
        if result.error:
            self.failed.emit(result.error)
        elif result.halted:
            self.halted.emit()
        elif play_request and reached == play_request.goal and self.game.play_request is None:
            self.arrived.emit(play_request)

    def close(self) -> None:
        self.game.pause()
        self._timer.stop()
        self._worker.close()
