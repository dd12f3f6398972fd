"""Runs a job with a progress bar on the terminal, once the job turns out to be long."""

import contextlib
import sys
import time

from life3d.jobs import Job, Progress, T, finish

_DELAY_SECONDS = 0.5  # quicker work never pays for importing rich


def finish_with_bar(job: Job[T], label: str, total: int | None) -> T:
    """Run `job` to its end. The bar counts up to `total`, or with none shows the count reached."""
    due = time.monotonic() + _DELAY_SECONDS
    if total is not None and total > 10**18:  # too long for a line, and perhaps for a float
        total = 100
    bar = None

    def show(progress: Progress) -> None:
        nonlocal bar
        if bar is None and time.monotonic() >= due and sys.stderr.isatty():
            from rich import progress as bars
            from rich.console import Console

            columns = (*bars.Progress.get_default_columns(), bars.MofNCompleteColumn())
            console = Console(stderr=True)
            bar = bars.Progress(*columns, console=console, transient=True, redirect_stdout=False)
            stack.enter_context(bar).add_task(label, total=total)
        if bar is not None:
            done = progress.reached if total is None else round(progress.share * total)
            bar.update(bar.task_ids[0], completed=done)

    with contextlib.ExitStack() as stack:
        return finish(job, show)
