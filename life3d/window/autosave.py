"""Saves the user's work soon after each change, on a thread of its own."""

from collections.abc import Callable
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import QObject, Qt, QTimer

from life3d.engine import World
from life3d.errors import LifeError, UnwritableError
from life3d.i18n import _
from life3d.saves.bookmarks import BookmarkFiles
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save
from life3d.widgets.worker import Worker
from life3d.window.controller import Controller

_DELAY_MS, _RETRY_MS = 800, 3000

Write = Callable[[], None]


class Autosave(QObject):
    def __init__(self, app: Controller, resume: ResumeFile, bookmarks: BookmarkFiles) -> None:
        super().__init__(app)
        self._app, self._resume, self._bookmarks = app, resume, bookmarks
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save)
        self._written: Save | None = None
        # By the drawing's id: its latest state, or None if all its edits have been undone.
        self._drawings: dict[str, Save | None] = {}
        self._drawn: set[str] = set()  # in this window, and not undone
        self._shelved: dict[str, World] = {id: save.start for id, save in self._in_hand().items()}
        app.changed.connect(self._note)
        app.viewport.drawn.connect(self._schedule)

    def wait_for_a_change(self) -> None:
        """Do not save the game until it differs from how it is first drawn."""

        def take_as_saved() -> None:
            self._written = Save.of(self._app.game)

        take_as_saved()
        self._app.viewport.drawn.connect(take_as_saved, Qt.ConnectionType.SingleShotConnection)

    def _in_hand(self) -> dict[str, Save]:
        """The drawings that can be edited now: the free board's, and a lesson's."""
        game = self._app.game
        boards = [Save.of(game)]
        if game.exercise and game.exercise.draws_freely:
            boards.append(Save.on_screen(game))
        return {board.record.drawing: board for board in boards if board.record.drawing}

    def _note(self) -> None:
        in_hand, editor = self._in_hand(), self._app.game.editor
        undone = (editor.history.undone_drawings() & self._drawn) - in_hand.keys()
        self._drawings |= in_hand | dict.fromkeys(undone)
        self._drawn = (self._drawn | in_hand.keys()) - undone
        self._schedule()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MS)

    def _due_drawings(self, closing: bool) -> dict[str, Save | None]:
        """A drawing in hand is shelved after each edit; how far it was played, when it is left."""
        in_hand = self._in_hand()
        self._shelved = {id: start for id, start in self._shelved.items() if id in in_hand}
        return {
            id: drawing
            for id, drawing in self._drawings.items()
            if closing or drawing is None or drawing.start is not self._shelved.get(id)
        }

    def _save(self, *, closing: bool = False) -> None:
        if self._worker.busy:
            return
        app, save, due = self._app, Save.of(self._app.game), self._due_drawings(closing)
        bookmarks = self._bookmarks.changed(app.game.bookmarks)
        writes: list[Write] = [partial(self._bookmarks.store, bookmark) for bookmark in bookmarks]
        if app.journal.is_behind(app.game.preferences):
            writes.append(partial(app.journal.record, app.game.preferences))
        shelf = app.shelf
        for id, drawing in due.items():
            writes.append(partial(shelf.keep, drawing) if drawing else partial(shelf.withdraw, id))
        if due or save != self._written:
            writes.append(lambda: self._resume.store(shelf.as_kept(save)))
        if writes or app.is_sending:
            self._written = save
            self._worker.start(partial(self._write, writes), partial(self._finish, due))

    def _write(self, writes: list[Write]) -> tuple[list[LifeError], bool]:
        """Returns what failed, and whether all has reached the user's folder."""
        errors = []
        for write in writes:
            try:
                write()
            except LifeError as error:
                errors.append(error)
        return errors, self._app.journal.home.send()

    def _finish(
        self, drawings: dict[str, Save | None], answer: Future[tuple[list[LifeError], bool]]
    ) -> None:
        app, (errors, is_sent) = self._app, answer.result()
        may_mend = any(isinstance(error, UnwritableError) for error in errors)
        if may_mend:
            self._written = None
        else:
            self._take_as_shelved(drawings)
        before = app.autosave_failure, app.is_sending
        app.autosave_failure, app.is_sending = _words_for(errors[0]) if errors else "", not is_sent
        if (app.autosave_failure, app.is_sending) != before:
            app.viewport.refresh()
        self._timer.start(_RETRY_MS if may_mend or app.is_sending else _DELAY_MS)
        if drawings and not may_mend:
            app.changed.emit()  # for the list of boards

    def _take_as_shelved(self, drawings: dict[str, Save | None]) -> None:
        for id, drawing in drawings.items():
            if drawing:
                self._shelved[id] = drawing.start
            if self._drawings[id] == drawing:
                del self._drawings[id]

    def save_now(self) -> None:
        """Save all that there is, and wait for it."""
        self._worker.wait(None)
        self._note()
        self._save(closing=True)
        self._worker.wait(None)

    def close(self) -> None:
        self._app.changed.disconnect(self._note)
        self._app.viewport.drawn.disconnect(self._schedule)
        self._timer.stop()
        self._worker.close()


def _words_for(error: LifeError) -> str:
    cause = error.reason if isinstance(error, UnwritableError) else str(error)
    return _("Your work is not saved: {cause}.").format(cause=cause.rstrip(".。"))
