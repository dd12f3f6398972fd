"""A progress bar on the terminal, for work that turns out to be long."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterator

_PATIENCE = 0.5  # seconds; quicker work never pays for importing rich


@contextlib.contextmanager
def progress_bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    """Yield a function to call with the amount done. Only a terminal is shown anything."""
    due = time.monotonic() + _PATIENCE
    show: Callable[[int], None] | None = None

    with contextlib.ExitStack() as stack:

        def report(done: int) -> None:
            nonlocal show
            if show is None and time.monotonic() >= due and sys.stderr.isatty():
                show = stack.enter_context(_bar(label, total))
            if show:
                show(done)

        yield report


@contextlib.contextmanager
def _bar(label: str, total: int | None) -> Iterator[Callable[[int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=total)
        yield lambda done: bar.update(task, completed=done)
