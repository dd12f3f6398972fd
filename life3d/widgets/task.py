"""Long work beside the game, which reports how far it is and can be cancelled."""

from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from life3d.analysis import Progress
from life3d.widgets.worker import Worker

Result = TypeVar("Result")


class _CancelledError(Exception):
    pass


class Task(QObject):
    changed = Signal()

    def __init__(self, parent: QObject, perform: Callable[[Callable[[], object]], None]) -> None:
        super().__init__(parent)
        self.progress = 0
        self._perform, self._cancelled = perform, False
        self._worker = Worker(self)
        self._ticker = QTimer(self, interval=150)
        self._ticker.timeout.connect(self.changed)

    @property
    def running(self) -> bool:
        return self._worker.busy

    def start(self, job: Callable[[Progress], Result], then: Callable[[Result], object]) -> None:
        def report(done: int) -> None:
            self.progress = done
            if self._cancelled:
                raise _CancelledError

        def finish(answer: Future[Result]) -> None:
            self._ticker.stop()
            self._perform(lambda: self._cancelled or then(answer.result()))

        self.cancel()  # a new job replaces the running one
        self._worker.wait(None)
        self.progress, self._cancelled = 0, False
        self._ticker.start()
        self._worker.start(lambda: job(report), finish)

    def cancel(self) -> None:
        self._cancelled = True

    def close(self) -> None:
        self.cancel()
        self._ticker.stop()
        self._worker.close()
