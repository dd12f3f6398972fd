"""The app's event loop, driven by Qt, with each job on a thread of its own."""

import concurrent.futures
import math
import threading
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from life3d.app.event_loop import EventLoop, RunningJob

_PATIENCE = 1  # seconds, after which closing leaves a job behind


class _Messenger(QObject):
    """Takes a call from any thread to Qt's own."""

    posted = Signal(object)


class QtLoop(EventLoop):
    def __init__(self, parent: QObject) -> None:
        super().__init__()
        self._timer = QTimer(parent, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self.turn)
        self._messenger = _Messenger(parent)
        self._messenger.posted.connect(self._deliver, Qt.ConnectionType.QueuedConnection)
        self._threads: dict[threading.Thread, RunningJob[Any]] = {}
        self._is_closed = False

    def wake(self) -> None:
        delay = self.delay
        if delay is not None and not self._is_closed:
            self._timer.start(math.ceil(delay * 1000))

    def start(self, job: RunningJob[Any], on_end: Callable[[], None]) -> None:
        def work() -> None:
            job.work()
            if not self._is_closed:
                self._messenger.posted.emit(on_end)

        self._threads = {thread: its for thread, its in self._threads.items() if thread.is_alive()}
        thread = threading.Thread(target=work, name="life3d-job", daemon=True)
        self._threads[thread] = job
        thread.start()

    def _deliver(self, on_end: Callable[[], None]) -> None:
        if not self._is_closed:
            on_end()

    def wait(self, job: RunningJob[Any], seconds: float) -> None:
        concurrent.futures.wait([job.outcome], None if seconds == math.inf else seconds)

    def close(self) -> None:
        self._is_closed = True
        self._timer.stop()
        for job in self._threads.values():
            job.is_cancelled = True
        for thread in self._threads:
            thread.join(_PATIENCE)
