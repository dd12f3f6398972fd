"""Long work that can be paused, so that the caller may report progress or give up."""

from collections.abc import Callable, Generator
from typing import TypeVar

from life3d.engine import World

T = TypeVar("T")

# After each piece it yields the effort, in words stepped or their worth.
Work = Generator[int, None, T]
Progress = Callable[[int], None]  # is told how much is done, and may raise to cancel


def effort(world: World, generations: int) -> int:
    """What one call of `step` costs. Counting, not timing, keeps runs repeatable."""
    return 100_000 + (16 + generations) * (world.nbytes // 8)


def finish(task: Work[T], pause: Callable[[], None] = lambda: None) -> T:
    """Run a task to its end, calling `pause` between the pieces."""
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: T = end.value
            return result
        pause()
