"""Runs jobs one after another, and hands each result back."""

from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from life3d.app.event_loop import EventLoop, RunningJob, Timer
from life3d.jobs import Job, Progress

T = TypeVar("T")
Effect = Callable[[], object]
Perform = Callable[[Effect], object]  # runs an effect, and shows its result or its error

QUICK_SECONDS = 0.05  # a job that takes less is done before the next key is read
_PROGRESS_SECONDS = 0.04


def _directly(effect: Effect) -> None:
    effect()


class _Entry(NamedTuple):
    job: RunningJob[Any]
    then: Callable[[Any], object]


class JobQueue:
    """A new job either waits for those before it, as a save does, or replaces them."""

    def __init__(
        self,
        loop: EventLoop,
        perform: Perform = _directly,
        on_progress: Effect | None = None,
        patience: float = 0,
    ) -> None:
        """A job that ends within `patience` seconds is finished before `add` returns."""
        self._loop = loop
        self._perform = perform
        self._on_progress = on_progress
        self._patience = patience
        self._running: _Entry | None = None
        self._waiting: deque[_Entry] = deque()
        self._ticker = Timer(loop, self._tick)

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._waiting)

    @property
    def progress(self) -> Progress:
        return self._running.job.progress if self._running else Progress()

    def add(self, job: Job[T], then: Callable[[T], object]) -> None:
        """Do `job` after those before it, and hand its result to `then`."""
        is_first = not self.is_busy
        self._waiting.append(_Entry(RunningJob(job), then))
        self._start_next()
        if is_first and self._patience:
            self.wait(self._patience)

    def replace(self, job: Job[T], then: Callable[[T], object]) -> None:
        self.cancel()
        self.add(job, then)

    def wait(self, seconds: float) -> None:
        """Finish the running job now, if it ends within `seconds`."""
        if self._running:
            self._loop.wait(self._running.job, seconds)
            if self._running.job.outcome.done():
                self._finish(_directly)

    def interrupt(self) -> None:
        """Drop every job. The next waits for the running one to stop, so they may share state."""
        self._waiting.clear()
        if self._running:
            self._running.job.is_cancelled = True

    def cancel(self) -> None:
        """Drop every job. The running one is left to stop by itself, so nothing waits for it."""
        self._waiting.clear()
        self.skip()

    def skip(self) -> None:
        """Drop the running job, and go on to the next."""
        if self._running:
            self._running.job.is_cancelled = True
        self._running = None
        self._start_next()

    def _start_next(self) -> None:
        if self._running or not self._waiting:
            return
        entry = self._running = self._waiting.popleft()

        def on_end() -> None:
            if self._running is entry:
                self._finish(self._perform)

        self._loop.start(entry.job, on_end)
        self._ticker.start(_PROGRESS_SECONDS)

    def _finish(self, perform: Perform) -> None:
        assert self._running
        job, then = self._running
        self._running = None
        try:
            if not job.is_cancelled:
                perform(lambda: then(job.outcome.result()))
        finally:
            self._start_next()

    def _tick(self) -> None:
        if self._running and self._on_progress:
            self._on_progress()
            self._ticker.start(_PROGRESS_SECONDS)
