"""The display process. The supervisor starts it, and logs all that it says on standard error."""

import contextlib
import faulthandler
import gc
import logging
import os
import sys
import threading
import time
from types import TracebackType

import psutil
from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QApplication

from life3d.exhibit.awake import screen_awake
from life3d.exhibit.kiosk import Kiosk
from life3d.exhibit.supervisor.messages import DisplaySettings, Heartbeat
from life3d.i18n import set_language
from life3d.widgets.diagnosis import opengl_problem
from life3d.widgets.style import apply_icon

_HEARTBEAT_MS = 500
_WINDOW = QSize(1280, 720)


class _HeartbeatSender:
    def __init__(self, kiosk: Kiosk) -> None:
        self._kiosk, self._frames = kiosk, 0
        kiosk.viewport.drawn.connect(self._count)
        kiosk.changing.connect(self.beat)
        kiosk.staff.ended.connect(self._end)
        timer = QTimer(kiosk, interval=_HEARTBEAT_MS)
        timer.timeout.connect(self.beat)
        timer.start()

    def _count(self) -> None:
        self._frames += 1

    def _end(self) -> None:
        self.beat(ended=True)
        self._kiosk.stop()
        QApplication.exit(0)

    def beat(self, *, ended: bool = False) -> None:
        kiosk = self._kiosk
        heartbeat = Heartbeat(
            pid=os.getpid(),
            index=kiosk.scene_queue.index,
            scene=kiosk.scene_queue.path.stem,
            generation=kiosk.viewport.viewer.game.world.generation,
            frames=self._frames,
            visitor=kiosk.visitor.visit is not None,
            visits=kiosk.visits,
            fallback=kiosk.scene_queue.is_standing_in,
            keepsakes_full=kiosk.end_card.is_folder_full,
            ended=ended,
        )
        sys.stdout.buffer.write(heartbeat.model_dump_json().encode() + b"\n")
        sys.stdout.buffer.flush()


def main() -> int:
    faulthandler.enable()
    logging.basicConfig(level=logging.WARNING, format="%(message)s")
    sys.excepthook = _give_up
    orders = DisplaySettings.model_validate_json(sys.stdin.buffer.read())
    threading.Thread(target=_end_with, args=[orders.supervisor], daemon=True).start()
    set_language(orders.language)

    application = QApplication(["life3d"])
    # Or the moves that arrive during a slow frame become one, and a zigzag a straight line.
    application.setAttribute(Qt.ApplicationAttribute.AA_CompressHighFrequencyEvents, False)
    apply_icon(application)
    if problem := opengl_problem():
        sys.exit(problem)
    kiosk = Kiosk(orders.scenes, orders.kiosk, orders.first)
    _sender = _HeartbeatSender(kiosk)
    screen = application.primaryScreen()
    if orders.windowed:
        kiosk.resize(_WINDOW.boundedTo(screen.size()))
        kiosk.show()
    else:
        kiosk.setGeometry(screen.geometry())  # with no window manager, nothing else would
        screen.geometryChanged.connect(kiosk.setGeometry)
        kiosk.showFullScreen()
    kiosk.activateWindow()
    gc.freeze()  # so that collecting between scenes takes no time
    kiosk.start(orders.at)
    with screen_awake(application):
        return application.exec()


def _end_with(supervisor: int) -> None:
    # On Windows, a thread that waited for the end of standard input would stall loading OpenBLAS.
    with contextlib.suppress(psutil.NoSuchProcess):
        process = psutil.Process(supervisor)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_HEARTBEAT_MS / 1000)
    os._exit(1)


def _give_up(kind: type[BaseException], error: BaseException, at: TracebackType | None) -> None:
    """Qt would carry on in an unknown state. A fresh display is safer."""
    sys.__excepthook__(kind, error, at)
    os._exit(1)


if __name__ == "__main__":
    sys.exit(main())
