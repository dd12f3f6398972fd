"""Saves the game soon after each change, on a thread of its own."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, Qt, QTimer

from life3d.errors import LifeError
from life3d.i18n import _
from life3d.saves.save_file import Save
from life3d.saves.shelf import Shelf
from life3d.widgets.worker import Worker
from life3d.window.controller import Controller, Notice

_DELAY_MS = 800


class Autosave(QObject):
    def __init__(self, app: Controller, shelf: Shelf) -> None:
        super().__init__(app)
        self._app, self._shelf = app, shelf
        self._worker = Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self._save)
        self._written: Save | None = None
        self._complained = False
        app.changed.connect(self._schedule)
        app.viewport.drawn.connect(self._schedule)

    def wait_for_a_change(self) -> None:
        """Write nothing until the game differs from how it is first drawn."""

        def take_as_saved() -> None:
            self._written = Save.of(self._app.game)

        take_as_saved()
        self._app.viewport.drawn.connect(take_as_saved, Qt.ConnectionType.SingleShotConnection)

    def _schedule(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _save(self) -> None:
        if not self._worker.busy and (save := Save.of(self._app.game)) != self._written:
            self._written = save
            self._worker.start(lambda: self._shelf.store(save), self._finish)

    def _finish(self, answer: Future[None]) -> None:
        try:
            answer.result()
        except LifeError as error:
            if not self._complained:
                self._complained = True
                message = _("Your board cannot be saved for next time: {cause}. Play goes on.")
                cause = getattr(error, "reason", None) or str(error).rstrip(".。")
                self._app.noticed.emit(
                    Notice(message.format(cause=cause), error=True, lasting=True)
                )
        if Save.of(self._app.game) != self._written:
            self._schedule()

    def close(self) -> None:
        self._worker.wait(None)
        if self._complained:
            self._written = None  # there may be room on the disk by now
        self._save()
        self._worker.wait(None)
        self._app.changed.disconnect(self._schedule)
        self._timer.stop()
        self._worker.close()
