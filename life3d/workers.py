"""Calls a function in other processes, so that all cores work and the window stays smooth.

`multiprocessing` would import the user's own script again in each process, and would leave its
processes behind if this one were killed. These end when their input does.
"""

import contextlib
import os
import pickle
import queue
import signal
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from life3d.errors import LifeError
from life3d.i18n import _, language, set_language
from life3d.jobs import Job, Progress

T = TypeVar("T")

_WAIT_SECONDS = 0.05
_AHEAD = 4  # tasks for each process, so that one slow task leaves none idle
_NICENESS = 5


def cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def in_processes(
    function: Callable[..., T],
    tasks: Iterable[tuple[Any, ...]],
    take: Callable[[T], object],
    count: int,
) -> Job[None]:
    """Call `function` with each task's arguments, and hand the results to `take` in order."""
    idle: queue.SimpleQueue[subprocess.Popen[bytes]] = queue.SimpleQueue()

    def call(arguments: tuple[Any, ...]) -> T:
        process = idle.get()
        assert process.stdin and process.stdout
        try:
            pickle.dump((language(), function, arguments), process.stdin)
            process.stdin.flush()
            result: T | LifeError = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            result = LifeError(_("A process that shared the work has ended unexpectedly."))
        idle.put(process)
        if isinstance(result, LifeError):
            raise result
        return result

    with (
        contextlib.ExitStack() as closing,
        ThreadPoolExecutor(count) as threads,
        contextlib.ExitStack() as ending,
    ):
        for _process in range(count):
            idle.put(process := _started())
            closing.callback(process.communicate)  # which closes its pipes
            ending.callback(process.kill)
        waiting, pending = iter(tasks), deque[Future[T]]()
        while True:
            while len(pending) < _AHEAD * count and (task := next(waiting, None)):
                pending.append(threads.submit(call, task))
            if not pending:
                return
            if wait([pending[0]], _WAIT_SECONDS).done:
                take(pending.popleft().result())
            yield Progress()


def _started() -> "subprocess.Popen[bytes]":
    command, pipe = [sys.executable, "-P", "-m", "life3d.workers"], subprocess.PIPE
    unseen = getattr(subprocess, "CREATE_NO_WINDOW", 0)
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, creationflags=unseen)


def _serve() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(_NICENESS)
    with contextlib.suppress(EOFError, BrokenPipeError):
        while True:
            spoken, function, arguments = pickle.load(sys.stdin.buffer)
            set_language(spoken)
            try:
                result = function(*arguments)
            except LifeError as error:
                result = LifeError(str(error))
            pickle.dump(result, sys.stdout.buffer)
            sys.stdout.buffer.flush()


if __name__ == "__main__":
    _serve()
