"""Starts Qt, finds out which game to show, and runs the window until it is closed."""

import contextlib
import signal
import socket
import sys
from collections.abc import Iterator
from pathlib import Path

# Once PySide is loaded, it reads and keeps the source of every module that is imported after it.
# So the large ones go first, which saves 30 MB and a fifth of the start.
import pyvista.plotting  # noqa: F401

import life3d.render.stage  # noqa: F401

# isort: split
from PySide6.QtCore import QSize, QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from life3d import i18n, storage
from life3d.catalog import Opened, starters
from life3d.errors import LifeError
from life3d.game.game import Game
from life3d.game.settings import ViewName
from life3d.i18n import Language, _
from life3d.learn import attempt
from life3d.render.shapes import cell_mesh
from life3d.saves.shelf import Shelf
from life3d.widgets.diagnosis import opengl_problem
from life3d.window import building, files
from life3d.window.controller import Notice
from life3d.window.faults import reporting_faults
from life3d.window.window import Window

_SIZE = QSize(1280, 720)
_TITLE_BAR = 50  # pixels, at most


def open_window(
    opened: Opened | None,
    *,
    view: ViewName | None = None,
    play: bool = False,
    fresh: bool = False,
    language: Language | None = None,
    scene: Path | None = None,
    file: Path | None = None,
    saving: bool = True,
) -> int:
    """`file` is where `opened` came from, for the list of recent files."""
    application = QApplication.instance() or QApplication(["life3d"])
    assert isinstance(application, QApplication)
    application.setStyle("Fusion")
    if problem := opengl_problem():
        print(problem, file=sys.stderr)
        return 1
    window = make_window(
        opened, view=view, fresh=fresh, language=language, scene=scene, saving=saving
    )
    if file:
        files.remember(window.app, file)
    with reporting_faults(window.app), _closing_on_signals(window), _quick_switching():
        room = application.primaryScreen().availableSize()
        window.resize(_SIZE.boundedTo(room))
        (window.showMaximized if room.height() < _SIZE.height() + _TITLE_BAR else window.show)()
        window.activateWindow()
        if play:
            window.app.player.play()
        status = application.exec()
        window.close()
    window.deleteLater()
    return status


def make_window(
    opened: Opened | None = None,
    *,
    view: ViewName | None = None,
    fresh: bool = False,
    language: Language | None = None,
    scene: Path | None = None,
    saving: bool = True,
) -> Window:
    shelf = Shelf(storage.home())
    save = shelf.load()
    shelf.writable &= saving
    if shelf.writable and (opened or scene or fresh):
        shelf.keep_replaced()
    if save and not fresh:
        game = save.game(attempt.puzzles_for(save.record.settings) if save.record.puzzle else ())
    else:
        game = Game(starters.welcome(), save.record.settings if save else None)
        game.settings.show_plainly()
        game.solved = save.record.solved if save else frozenset()
    game.settings.language = language or game.settings.language
    i18n.set_language(game.settings.language or i18n.system_language())
    lost_mesh = _drop_lost_mesh(game)
    window = Window(game, shelf)
    app = window.app
    try:
        if scene:
            files.open_path(app, scene)
        elif opened:
            # The saved board is not lost: it is one Undo away.
            attempt.leave(game)
            game.settings.show_plainly()
            files.show_opened(app, opened)
        elif save and not fresh:
            offer = _("New board"), lambda: building.new_board(app)
            app.noticed.emit(
                Notice(
                    _("Welcome back. This is where you left off."),
                    offer,
                    lasting=True,
                    run=game.timeline.run,
                )
            )
        else:
            app.viewer.frame_all(glide=False)
        if view:
            _show_asked_view(window, view)
    except LifeError:
        shelf.writable = False
        window.close()
        raise
    if trouble := (shelf.trouble and _(shelf.trouble)) or lost_mesh:
        app.noticed.emit(Notice(trouble, error=True, lasting=True))
    elif not save and window.overlay.messages.notice is None:
        hint = _("Drag to look around, scroll to zoom, click to add or remove a cell.")
        app.noticed.emit(Notice(hint, lasting=True, run=game.timeline.run))
    if not (opened or scene):
        window.autosave.wait_for_a_change()
    if game.view == "tower":
        app.player.refill()
    app.changed.emit()
    return window


def _show_asked_view(window: Window, view: ViewName) -> None:
    app = window.app
    if app.game.can_show(view):
        app.viewer.show(view, glide=False)
    elif app.game.is_volume:
        app.tell(_("A volume has no tower or doughnut view."))
    else:
        building.offer_doughnut(app)


def _drop_lost_mesh(game: Game) -> str | None:
    try:
        if game.settings.shape == "mesh":
            cell_mesh(game.settings.mesh_file)
    except LifeError as error:
        game.settings.shape = "cube"
        return str(error)
    return None


@contextlib.contextmanager
def _quick_switching() -> Iterator[None]:
    """Each Qt call gives up the interpreter lock; with a busy worker it must come back soon."""
    before = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(before)


@contextlib.contextmanager
def _closing_on_signals(window: Window) -> Iterator[None]:
    """Ctrl+C or a logout saves and closes. The socket wakes Qt, so that no timer has to poll."""
    reader, writer = socket.socketpair()
    writer.setblocking(False)
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read)
    notifier.activated.connect(lambda: reader.recv(64))
    with reader, writer, contextlib.ExitStack() as undo:
        undo.callback(notifier.setEnabled, False)
        undo.callback(signal.set_wakeup_fd, signal.set_wakeup_fd(writer.fileno()))
        for number in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(number, lambda *_args: QTimer.singleShot(0, window.close))
            undo.callback(signal.signal, number, before)
        yield
