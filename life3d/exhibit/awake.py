"""Keeps the screen from blanking, for as long as the display runs. No setting is changed."""

import contextlib
import ctypes
import logging
from collections.abc import Iterator

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication
from wakepy import keep

log = logging.getLogger(__name__)

_NUDGE_MS = 20_000
_RESET = 0  # XCB_SCREEN_SAVER_RESET


@contextlib.contextmanager
def screen_awake(application: QGuiApplication) -> Iterator[None]:
    timer = QTimer(interval=_NUDGE_MS)
    timer.timeout.connect(lambda: nudge_x(application))
    with keep.presenting(on_fail="pass") as mode:
        if application.platformName() == "xcb":
            timer.start()
        elif not mode.active:
            log.warning("The screen cannot be kept awake from here. Turn off its blanking.")
        yield


def nudge_x(application: QGuiApplication) -> None:
    """Restart the X server's idle timer. Bare X has no desktop for wakepy to ask."""
    xcb = ctypes.CDLL("libxcb.so.1")
    connection = ctypes.c_void_p(application.nativeInterface().connection())  # type: ignore[attr-defined]
    xcb.xcb_force_screen_saver(connection, _RESET)
    xcb.xcb_flush(connection)
