"""Long work that can be paused, reported on and given up.

A job is a generator that yields its progress after each moment of work, and returns its result:

    def count_cells(worlds) -> Job[int]:
        total = 0
        for done, world in enumerate(worlds):
            yield Progress(done / len(worlds))
            total += world.population
        return total

A job needs no thread. Whoever runs it decides when it goes on, and cancels it by closing it.
"""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Progress(NamedTuple):
    share: float = 0  # of the whole job, if that is known
    effort: int = 0  # spent since the last yield, for work that has a budget
    reached: int = 0  # a count to show: the generation reached, or the objects found so far


Job = Generator[Progress, None, T]


def finish(job: Job[T], report: Callable[[Progress], object] = lambda _progress: None) -> T:
    """Run `job` to its end, and return its result. `report` may raise to cancel it."""
    try:
        while True:
            report(next(job))
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        job.close()


def relabelled(job: Job[T], change: Callable[[Progress], Progress]) -> Job[T]:
    """Run `job` within a larger job, which tells its progress in its own terms."""
    try:
        while True:
            yield change(next(job))
    except StopIteration as end:
        result: T = end.value
        return result
    finally:
        job.close()


def as_part(job: Job[T], done: int, parts: int) -> Job[T]:
    """Run `job` as one of so many equal parts of a larger job, after `done` others."""
    return relabelled(job, lambda progress: Progress((done + progress.share) / parts))


def in_one_go(work: Callable[[], T]) -> Job[T]:
    """Make a job of work that cannot pause."""
    yield Progress()
    return work()
