"""Sizes the batches of long work so that each takes about the same time on any machine."""

import contextlib
import time
from collections.abc import Callable, Generator, Iterator
from typing import TypeVar

T = TypeVar("T")
Clock = Callable[[], float]  # seconds


def run_for(job: Iterator[object], seconds: float, clock: Clock = time.monotonic) -> bool:
    """Go on with `job` for about `seconds`, and tell whether it has ended."""
    deadline = clock() + seconds
    return all(clock() <= deadline for _progress in job)


def worked_for(job: Iterator[T], seconds: float, clock: Clock) -> Generator[T, None, None]:
    """Go on with `job` until it has had about `seconds`, not counting its pauses."""
    began = clock()
    for progress in job:
        seconds -= clock() - began
        if seconds < 0:
            return
        yield progress
        began = clock()


class Pacer:
    """Doubles `batch` after a quick batch, and halves it after a slow one.

    The size of a batch decides how often work can pause. It must never change a result.
    """

    def __init__(self, seconds: float, clock: Clock = time.monotonic, least: int = 1) -> None:
        """A batch should take from half of `seconds` to all of it."""
        self.batch = least
        self._seconds, self._clock, self._least = seconds, clock, least

    @contextlib.contextmanager
    def timing(self, size: int) -> Iterator[None]:
        """Time a batch of `size`, which may be smaller than `batch` at the end of the work."""
        began = self._clock()
        yield
        self.note(size, self._clock() - began)

    def note(self, size: int, seconds: float) -> None:
        if seconds > self._seconds:
            self.batch = max(size // 2, self._least)
        elif seconds < self._seconds / 2 and size >= self.batch:
            self.batch *= 2
