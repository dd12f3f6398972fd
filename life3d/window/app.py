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

import life3d.playback.performer
import life3d.render.stage  # noqa: F401

# isort: split
from typing import Any

from PySide6.QtCore import QSize, QSocketNotifier, QTimer
from PySide6.QtWidgets import QApplication

from life3d import i18n, storage
from life3d.catalog import Opened, starters
from life3d.errors import LifeError
from life3d.game import VIEWS, Game, ViewName, commands
from life3d.i18n import Language, _
from life3d.learn import attempt
from life3d.render.shapes import cell_mesh
from life3d.saves.save_file import Save
from life3d.saves.shelf import Shelf
from life3d.widgets.diagnosis import opengl_problem
from life3d.window import files, replies
from life3d.window.controller import Notice
from life3d.window.faults import reporting_faults
from life3d.window.window import Window

_SIZE = QSize(1280, 720)
_TITLE_BAR = 50  # pixels, at most


def open_window(
    opened: Opened | None, *, play: bool = False, file: Path | None = None, **options: Any
) -> int:
    """`file` is where `opened` came from. The `options` are those of `make_window`."""
    application = QApplication.instance() or QApplication(["life3d"])
    assert isinstance(application, QApplication)
    application.setStyle("Fusion")
    if problem := opengl_problem():
        print(problem, file=sys.stderr)
        return 1
    window = make_window(opened, **options)
    if file:
        files.remember(window.app, file)
    with reporting_faults(window.app), _closing_on_signals(window), _quick_switching():
        room = application.primaryScreen().availableSize()
        window.resize(_SIZE.boundedTo(room))
        (window.showMaximized if room.height() < _SIZE.height() + _TITLE_BAR else window.show)()
        window.activateWindow()
        if play:
            window.app.game.play()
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
    game = _resumed(save) if save and not fresh else _first_game(save)
    game.prefer(language=language or game.preferences.language)
    i18n.set_language(game.preferences.language or i18n.system_language())
    lost_mesh = _drop_lost_mesh(game)
    window = Window(game, shelf)
    app = window.app
    try:
        if scene:
            files.open_path(app, scene)
        elif opened:
            # The saved board is not lost: it is one Undo away.
            files.show_opened(app, opened, "board")
        elif save and not fresh:
            offer = _("New board"), lambda: commands.new_board(game)
            app.noticed.emit(
                Notice(
                    _("Welcome back. This is where you left off."),
                    offer,
                    lasting=True,
                    run=game.timeline.run,
                )
            )
        if view:
            replies.show_view(app, VIEWS[view], glide=False)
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
    app.viewer.obey()
    app.changed.emit()
    return window


def _resumed(save: Save) -> Game:
    game = save.game()
    if save.record.puzzle and save.puzzle_cells:
        attempt.resume(game, save.record.puzzle, save.puzzle_cells)
    return game


def _first_game(save: Save | None) -> Game:
    """The first board, with what the user had chosen before."""
    look = save.record.look.plain().changed(view="board") if save else None
    game = Game(starters.welcome(), look, save.record.preferences if save else None)
    game.reframe(game.view.angles, glide=False)
    return game


def _drop_lost_mesh(game: Game) -> str | None:
    try:
        cell_mesh(game.look.shape)
    except LifeError as error:
        game.set_look(shape="cube")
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
