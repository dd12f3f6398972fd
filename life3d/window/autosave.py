"""Saves the game soon after each change, on a thread of its own."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, QTimer

from life3d.errors import LifeError
from life3d.i18n import _
from life3d.saves.resume import ResumeFile
from life3d.saves.save_file import Save
from life3d.widgets.worker import Worker
from life3d.window.controller import Controller

_DELAY_MS, _RETRY_MS = 800, 3000


class Autosave(QObject):
    def __init__(self, app: Controller, resume: ResumeFile) -> None:
        super().__init__(app)
        self._app, self._resume = app, resume
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._save)
        self._written: Save | None = None
        self._drawings: dict[str, Save] = {}  # the latest of each, even if it has been replaced
        self._shelved = Save.of(app.game)
        app.changed.connect(self._note)
        app.viewport.drawn.connect(self._schedule)

    def wait_for_a_change(self) -> None:
        """Write nothing until the game differs from how it is first drawn."""

        def take_as_saved() -> None:
            self._written = Save.of(self._app.game)

        take_as_saved()
        self._app.viewport.drawn.connect(take_as_saved, Qt.ConnectionType.SingleShotConnection)

    def _note(self) -> None:
        save = Save.of(self._app.game)
        if save.record.drawing:
            self._drawings[save.record.drawing] = save
        self._schedule()

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY_MS)

    def _save(self, *, closing: bool = False) -> None:
        if self._worker.busy:
            return
        save, shelf = Save.of(self._app.game), self._app.shelf
        due = [kept for kept in self._drawings.values() if self._is_due(kept, save, closing)]
        if not due and save == self._written:
            return

        def write() -> None:
            if pupil := self._app.pupil:
                pupil.record(save.record.preferences)
            for drawing in due:
                shelf.keep(drawing)
            self._resume.store(shelf.as_kept(save))

        self._written = save
        self._worker.start(write, lambda answer: self._finish(answer, due))

    def _is_due(self, drawing: Save, now: Save, closing: bool) -> bool:
        """The board in hand is shelved after each edit; how far it was played, when it is left."""
        left = closing or drawing.record.drawing != now.record.drawing
        return left or drawing.start is not self._shelved.start

    def _finish(self, answer: Future[None], drawings: list[Save]) -> None:
        try:
            answer.result()
        except LifeError as error:
            self._written = None
            self._timer.start(_RETRY_MS)
            self._show_failure(error)
            return
        self._show_failure(None)
        for drawing in drawings:
            self._shelved = drawing
            if self._drawings.get(drawing.record.drawing) == drawing:
                del self._drawings[drawing.record.drawing]
        if drawings:
            self._app.changed.emit()  # for the list of boards
        elif Save.of(self._app.game) != self._written:
            self._schedule()

    def _show_failure(self, error: LifeError | None) -> None:
        words = ""
        if error:
            cause = getattr(error, "reason", None) or str(error)
            message = _("Your work is not saved: {cause}. life3d keeps trying.")
            words = message.format(cause=cause.rstrip(".。"))
        if words != self._app.autosave_failure:
            self._app.autosave_failure = words
            self._app.viewport.refresh()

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
