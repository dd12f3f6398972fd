"""Long work beside the game, which reports how far it is and can be cancelled."""

import functools
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from life3d.engine import Report
from life3d.game.editing.editor import Chore, Plan

Result = TypeVar("Result")
Perform = Callable[[Callable[[], object]], None]

_QUICK_SECONDS = 0.05  # a job that takes less is done before the next key is read


class _CancelledError(Exception):
    pass


@dataclass
class _Running:
    answer: Future[Callable[[], object]] = field(default_factory=Future)
    done: float = 0
    cancelled: bool = False

    def report(self, done: float) -> None:
        self.done = done
        if self.cancelled:
            raise _CancelledError

    def do(self, job: Chore) -> None:
        try:
            self.answer.set_result(job(self.report))
        except Exception as error:  # the window's thread raises it again
            self.answer.set_exception(error)


class Task(QObject):
    """Does one job at a time. A cancelled job is left to end by itself, so Cancel never waits."""

    changed = Signal()

    def __init__(self, parent: QObject, perform: Perform) -> None:
        super().__init__(parent)
        self._perform = perform
        self._running: _Running | None = None
        self._waiting: deque[Plan] = deque()
        self._threads: list[threading.Thread] = []
        self._ticker = QTimer(self, interval=40)
        self._ticker.timeout.connect(self._tick)

    @property
    def running(self) -> bool:
        return bool(self._running or self._waiting)

    @property
    def progress(self) -> float:
        """What the job last reported."""
        return self._running.done if self._running else 0

    def start(self, job: Callable[[Report], Result], then: Callable[[Result], object]) -> None:
        """Do `job` in place of any other, and hand its result to `then`."""
        self.cancel()
        self.queue(job, then)

    def queue(self, job: Callable[[Report], Result], then: Callable[[Result], object]) -> None:
        """Do `job` after those before it, and hand its result to `then`."""
        self.submit(lambda: lambda report: functools.partial(then, job(report)), slow=True)

    def submit(self, plan: Plan, slow: bool) -> None:
        """Do `plan` after those before it. One that is not `slow` needs no thread."""
        if self.running:
            self._waiting.append(plan)
        else:
            self._begin(plan, slow)

    def _begin(self, plan: Plan, slow: bool) -> None:
        if (job := plan()) and not slow:
            job(lambda _done: None)()
        elif job:
            self._running = _Running()
            thread = threading.Thread(None, self._running.do, "life3d-task", (job,), daemon=True)
            self._threads = [*filter(threading.Thread.is_alive, self._threads), thread]
            thread.start()
            self._ticker.start()
            self.wait(_QUICK_SECONDS)

    def wait(self, seconds: float) -> None:
        """Finish the job at once if it ends within `seconds`."""
        if self._running and wait([self._running.answer], seconds).done:
            answer, self._running = self._running.answer, None
            answer.result()()

    def _tick(self) -> None:
        if self._running and not self._running.answer.done():
            self.changed.emit()
        elif self._running:
            answer, self._running = self._running.answer, None
            self._perform(lambda: answer.result()())
        if self._waiting and not self._running:
            self._perform(lambda: self._begin(self._waiting.popleft(), True))
        if not self.running:
            self._ticker.stop()

    def skip(self) -> None:
        """Cancel the job in progress, and go on to the next."""
        if self._running:
            self._running.cancelled = True
        self._running = None

    def cancel(self) -> None:
        self.skip()
        self._waiting.clear()

    def close(self, patience: float | None = 1) -> None:
        """A job that has not stopped after `patience` seconds is left behind."""
        self.cancel()
        self._ticker.stop()
        for thread in self._threads:
            thread.join(patience)
