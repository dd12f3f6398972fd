"""What a command inherits from its shell: standard streams that may be closed, and signals."""

import contextlib
import io
import math
import os
import signal
import sys
import time
from collections.abc import Iterator

_CLEANING_SECONDS = 1.0


def prepare_streams() -> None:
    # The next file to be opened would take a closed stream's number, and get what is printed there.
    while (number := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(number, True)
    os.close(number)
    if sys.stderr is None:  # `print` would put the messages among the results
        sys.stderr = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # any terminal, any file name


@contextlib.contextmanager
def ending_cleanly() -> Iterator[None]:
    """Take SIGTERM and a closed terminal like Ctrl+C, so that an unfinished file is removed."""
    latest = -math.inf

    def interrupt(_number: int, _frame: object) -> None:
        nonlocal latest
        # `timeout` sends its signal twice, and the second must not break into the cleaning up.
        if time.monotonic() > latest + _CLEANING_SECONDS:
            latest = time.monotonic()
            raise KeyboardInterrupt

    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    before = {
        number: signal.signal(number, interrupt)
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
