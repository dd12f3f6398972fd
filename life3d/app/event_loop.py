"""Timers, and jobs in progress. A front drives them by calling `EventLoop.turn`."""

import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from life3d.jobs import Job, Progress
from life3d.pacer import Clock

T = TypeVar("T")

_TURN_SECONDS = 0.02  # that a job works before input gets a turn


class RunningJob(Generic[T]):
    """A job that has been started, with its latest progress and its outcome."""

    def __init__(self, job: Job[T]) -> None:
        self._job = job
        self.progress = Progress()
        self.outcome: Future[T | None] = Future()  # None if it was cancelled
        self.is_cancelled = False

    def work(self, should_pause: Callable[[], bool] = lambda: False) -> None:
        """Go on until the job ends, or until `should_pause` says so between two of its steps."""
        if self.outcome.done():
            return
        try:
            while not self.is_cancelled:
                self.progress = next(self._job)
                if should_pause():
                    return
            self._job.close()
            self.outcome.set_result(None)
        except StopIteration as end:
            self.outcome.set_result(end.value)
        except Exception as error:  # it is raised again when the outcome is asked for
            self.outcome.set_exception(error)


class EventLoop:
    """Runs timers and jobs by turns on one thread. A front that has threads may override that."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self.clock = clock
        self.due: dict[Timer, float] = {}

    @property
    def delay(self) -> float | None:
        """The seconds until `turn` has something to do, or None if nothing is waiting."""
        return max(0, min(self.due.values()) - self.clock()) if self.due else None

    def wake(self) -> None:
        """Is called whenever `delay` may have changed. A front overrides it."""

    def turn(self) -> None:
        """Fire the timer that has been due longest, if one is due."""
        try:
            if self.delay == 0:
                timer = min(self.due, key=self.due.__getitem__)
                del self.due[timer]
                timer.call()
        finally:
            self.wake()

    def start(self, job: RunningJob[Any], on_end: Callable[[], None]) -> None:
        def work() -> None:
            self.wait(job, _TURN_SECONDS)
            if job.outcome.done():
                on_end()
            else:
                timer.start(0)

        timer = Timer(self, work)
        timer.start(0)

    def wait(self, job: RunningJob[Any], seconds: float) -> None:
        """Return when `job` has ended, or after about `seconds`."""
        deadline = self.clock() + seconds
        job.work(lambda: self.clock() > deadline)

    def close(self) -> None:
        self.due.clear()


class Timer:
    """Makes one call after a delay. Starting it again replaces the delay."""

    def __init__(self, loop: EventLoop, call: Callable[[], object]) -> None:
        self._loop = loop
        self.call = call

    @property
    def is_active(self) -> bool:
        return self in self._loop.due

    def start(self, seconds: float) -> None:
        self._loop.due[self] = self._loop.clock() + seconds
        self._loop.wake()

    def stop(self) -> None:
        self._loop.due.pop(self, None)
