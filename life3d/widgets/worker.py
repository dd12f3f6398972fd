"""One thread that does one job at a time, and hands each result back to the window's thread."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal

Result = TypeVar("Result")


class Worker(QObject):
    _finished = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._thread = ThreadPoolExecutor(1, "life3d-worker")
        self._job: tuple[Future[Any], Callable[[Future[Any]], None]] | None = None
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def busy(self) -> bool:
        return self._job is not None

    def start(self, job: Callable[[], Result], then: Callable[[Future[Result]], None]) -> None:
        future = self._thread.submit(job)
        self._job = future, then
        future.add_done_callback(lambda _future: self._finished.emit())

    def wait(self, seconds: float | None) -> None:
        """Take the result at once if it comes within `seconds`."""
        if self._job:
            wait([self._job[0]], seconds)
            self._deliver()

    def _deliver(self) -> None:
        if self._job and self._job[0].done():
            (future, then), self._job = self._job, None
            then(future)

    def close(self) -> None:
        self._job = None
        self._thread.shutdown()
