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
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QByteArray, QEvent, QSettings, QSize, QSocketNotifier, Qt, QTimer
from PySide6.QtWidgets import QApplication

from life3d import i18n, storage
from life3d.catalog import Opened, starters
from life3d.game import VIEWS, Game, Look, ViewName, commands
from life3d.home import Home
from life3d.i18n import Language, _
from life3d.learn.classroom.classroom import Classroom, Pupil
from life3d.learn.journal import Journal
from life3d.playback.scene import Scene
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save
from life3d.saves.shelf import Shelf
from life3d.views.colours.theme import DARK
from life3d.widgets.diagnosis import opengl_problem
from life3d.widgets.style import apply_icon, apply_style
from life3d.window import board_commands, files, lesson_commands
from life3d.window.cards.welcome import HOW_TO_LOOK
from life3d.window.dialogs.pupils import PupilDialog
from life3d.window.faults import reporting_faults
from life3d.window.notice import Notice, Offer
from life3d.window.window import Window

_SIZE = QSize(1280, 720)
_TITLE_BAR = 50  # pixels, at most
_SCENE_SECONDS = 1.0  # a scene that takes longer goes on opening in the window


def open_window(
    opened: Opened | Scene | Save | None,
    *,
    file: Path | None = None,
    classroom: Classroom | None = None,
    **options: Any,
) -> int:
    """`file` is where `opened` came from. The `options` are those of `make_window`."""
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
        if file:
            files.remember(window.app, file)
        with reporting_faults(window.app), _closing_on_signals(window.quit), quick_switching():
            _show_where_it_was(window)
            status = application.exec()
            window.quit()
        is_last = not window.app.next_pupil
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
        (window.showMaximized if room.height() < _SIZE.height() + _TITLE_BAR else window.show)()
    window.activateWindow()


def make_window(
    opened: Opened | Scene | Save | None = None,
    *,
    view: ViewName | None = None,
    look: Mapping[str, object] | None = None,
    play: bool = False,
    fresh: bool = False,
    language: Language | None = None,
    saving: bool = True,
    pupil: Pupil | None = None,
    lesson: str | Path | None = None,
) -> Window:
    """Without `saving`, the next start is not changed. The user's drawings are kept either way."""
    if sys.platform == "linux":  # GNOME's own would let `mine` replace `mine.png` unasked
        QApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    journal = pupil or Journal(Home(storage.home()))
    home = journal.home
    shelf, resume, bookmarks = Shelf(home), ResumeFile(home), BookmarkFiles(home)
    save = shelf.carry_over(resume.load())
    resume.writable &= saving
    offer: Offer
    if save:
        shelf.adopt(save)
    game = save.game() if save and not fresh else _first_game(save)
    progress = journal.earlier
    if not pupil:  # whose progress was in the save alone, up to version 2
        progress = progress.plus(game.preferences.since(progress))
    game.prefer(language=language or game.preferences.language, **dict(progress))
    game.left_at.update(bookmarks.stored)
    if save and save.bookmark:
        game.left_at.setdefault(save.bookmark.id, save.bookmark)
    i18n.set_language(game.preferences.language or i18n.system_language())
    lost_mesh = files.drop_lost_mesh(game)
    window = Window(game, shelf, resume, bookmarks, journal)
    app = window.app
    if (
        save
        and not (fresh or opened or lesson)
        and (id := save.record.puzzle)
        and id in app.course.units
    ):
        app.course.begin(game, id)

    def begin() -> None:
        game.set_look(**look or {})
        if view:
            board_commands.show_view(app, VIEWS[view], glide=False)
        if play:
            game.play()

    def first_notice(text: str, offer: Offer | None = None) -> None:
        app.noticed.emit(Notice(text, offer, lasting=True, run=game.timeline.run))

    # A board that is opened leaves the saved one an Undo away.
    if isinstance(opened, Scene):
        app.perform(lambda: files.show_scene(app, lambda: opened, then=begin))
        app.perform(lambda: app.opening.wait(_SCENE_SECONDS))
    else:
        if isinstance(opened, Save):
            files.show_save(app, opened)
        elif opened:
            files.show_opened(app, opened, "board")
        elif game.exercise:
            lesson_commands.show_list(app)
        elif save and not (fresh or lesson):
            offer = _("New board"), lambda: commands.new_board(game)
            first_notice(_("Welcome back. This is where you left off."), offer)
        begin()
    if isinstance(lesson, Path):
        app.perform(lambda: files.open_course_file(app, lesson))
    elif lesson:
        lesson_commands.begin(app, lesson)
    app.is_new = not (save or opened or lesson or play)
    if trouble := (resume.trouble and _(resume.trouble)) or lost_mesh:
        app.noticed.emit(Notice(trouble, error=True, lasting=True))
    elif save and save.record.drawing and not (app.notice or lesson or game.exercise):
        offer = _("Show"), lambda: app.page_wanted.emit("patterns/boards")
        first_notice(_("Your last drawing is kept in My boards."), offer)
    elif isinstance(opened, Opened) and not (save or lesson or app.notice):
        first_notice(_(HOW_TO_LOOK))
    if not opened or app.opening.running:
        window.autosave.wait_for_a_change()
    app.viewer.obey()
    app.changed.emit()
    return window


def _first_game(save: Save | None) -> Game:
    """The first board, with what the user had chosen before."""
    look = (
        save.record.look.plain().changed(view="board") if save else Look(labels=True, trails=True)
    )
    game = Game(starters.welcome(), look, save.record.preferences if save else None)
    game.reframe(game.view.angles, glide=False)
    return game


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
