"""Starts Qt, asks a pupil for their name, and runs the window until it is closed."""

import contextlib
import signal
import socket
import sys
from collections.abc import Iterator

# Once PySide is loaded, it reads and keeps the source of every module that is imported after it.
# So the large ones go first, which saves 30 MB and a fifth of the start.
import pyvista.plotting  # noqa: F401

import life3d.playback.performer
import life3d.render.stage  # noqa: F401

# isort: split
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, QSocketNotifier, Qt, QTimer
from PySide6.QtWidgets import QApplication

from life3d import storage
from life3d.app.start import StartOptions
from life3d.catalog import Opened
from life3d.learn.classroom.classroom import Classroom, Pupil
from life3d.playback.scene import Scene
from life3d.saves.save_file import Save
from life3d.views.colours.theme import DARK
from life3d.widgets.diagnosis import opengl_problem
from life3d.widgets.style import apply_icon, apply_style
from life3d.window.dialogs.pupils import PupilDialog
from life3d.window.faults import reporting_faults
from life3d.window.window import Window

_SIZE = QSize(1280, 720)
_TITLE_BAR = 50  # pixels, at most


def open_window(
    opened: Opened | Scene | Save | None, *, classroom: Classroom | None = None, **options: Any
) -> int:
    """Run the window, and return the exit status. The `options` are `StartOptions`."""
    application = QApplication.instance() or QApplication(["life3d"])
    assert isinstance(application, QApplication)
    application.setStyle("Fusion")
    apply_icon(application)
    if problem := opengl_problem():
        print(problem, file=sys.stderr)
        return 1
    while True:
        pupil = _ask_for_pupil(application, classroom) if classroom else None
        if classroom and not pupil:
            return 0
        window = make_window(opened, pupil=pupil, **options)
        with (
            reporting_faults(window.app.notices),
            _closing_on_signals(window.quit),
            quick_switching(),
        ):
            _show_where_it_was(window)
            status = application.exec()
            window.quit()
        is_last = not window.is_for_next_pupil
        window.deleteLater()
        # Now, or the garbage collector might delete it while a later window restyles all widgets.
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if is_last:
            return status


def _ask_for_pupil(application: QApplication, classroom: Classroom) -> Pupil | None:
    apply_style(application, DARK, large_text=True)
    classroom.join()
    dialog = PupilDialog(classroom)
    with _closing_on_signals(dialog.close):
        dialog.exec()
    return dialog.pupil


def _show_where_it_was(window: Window) -> None:
    kept = QSettings(str(storage.home() / "window.ini"), QSettings.Format.IniFormat, window)

    def remember() -> None:
        kept.setValue("geometry", window.saveGeometry())
        kept.sync()

    window.closing.connect(remember)
    geometry, room = kept.value("geometry"), QApplication.primaryScreen().availableSize()
    if isinstance(geometry, QByteArray) and window.restoreGeometry(geometry):
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowFullScreen)
        window.show()
    else:
        window.resize(_SIZE.boundedTo(room))
        if room.height() < _SIZE.height() + _TITLE_BAR:
            window.showMaximized()
        else:
            window.show()
    window.activateWindow()


def make_window(opened: Opened | Scene | Save | None = None, **options: Any) -> Window:
    if sys.platform == "linux":  # GNOME's own would let `mine` replace `mine.png` unasked
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return Window(StartOptions(opened, **options))


@contextlib.contextmanager
def quick_switching() -> Iterator[None]:
    """Each Qt call gives up the interpreter lock; with a busy worker it must come back soon."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(before)


@contextlib.contextmanager
def _closing_on_signals(close: Callable[[], object]) -> Iterator[None]:
    """Ctrl+C or a logout saves and closes. The socket wakes Qt, so that no timer has to poll."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: reader.recv(64))
    with reader, writer, contextlib.ExitStack() as undo:
        undo.callback(notifier.setEnabled, False)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
        for number in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(number, lambda *_args: QTimer.singleShot(0, close))
            undo.callback(signal.signal, number, before)
        yield
