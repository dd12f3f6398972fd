"""Shows a progress bar on the terminal, once work turns out to be long."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

from life3d.jobs import Job, T, finish

_DELAY_SECONDS = 0.5  # quicker work never pays for importing rich


def finish_with_bar(job: Job[T], label: str, total: int) -> T:
    """Run `job` to its end, with a bar that counts up to `total`."""
    with progress_bar(label, total) as show:
        return finish(job, lambda progress: show(round(progress.share * total)))


@contextlib.contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the amount done. Only a terminal is shown anything."""
    due = time.monotonic() + _DELAY_SECONDS
    bar = None

    def show(done: int) -> None:
        nonlocal bar
        if bar is None and time.monotonic() >= due and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import MofNCompleteColumn, Progress

            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            console = Console(stderr=True)
            bar = Progress(*columns, console=console, transient=True, redirect_stdout=False)
            stack.enter_context(bar).add_task(label, total=total)
        if bar is not None:
            bar.update(bar.task_ids[0], completed=done)

    with contextlib.ExitStack() as stack:
        yield show
