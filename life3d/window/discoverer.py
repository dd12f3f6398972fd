"""Looks now and then, on a thread of its own, at what the user's own drawing has become."""

from concurrent.futures import Future

from PySide6.QtCore import QObject, QTimer

from life3d.catalog import entry
from life3d.engine import World
from life3d.game import Achievements
from life3d.learn.discoveries import discovered
from life3d.widgets.worker import Worker
from life3d.window.controller import Controller

_INTERVAL_MS = 600


class Discoverer(QObject):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self._app, self._worker = app, Worker(self)
        self._timer = QTimer(self, singleShot=True, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._look)
        self._seen: World | None = None
        app.changed.connect(self._schedule)

    @property
    def busy(self) -> bool:
        return self._timer.isActive() or self._worker.busy

    @property
    def _has_news(self) -> bool:
        game, timeline = self._app.game, self._app.game.timeline
        is_played = game.world.generation > timeline.start.generation
        wanted = game.preferences.discoveries and bool(timeline.own) and not game.editor.area
        return wanted and is_played and game.world is not self._seen

    def _schedule(self) -> None:
        if self._has_news and not self.busy:
            self._timer.start()

    def _look(self) -> None:
        if self._has_news:
            timeline = self._app.game.timeline
            start, own, present = timeline.start, timeline.own, timeline.present
            self._seen = present
            self._worker.start(lambda: discovered(start, own, present), self._tell)

    def _tell(self, answer: Future[list[str]]) -> None:
        app = self._app
        if new := [id for id in answer.result() if id not in app.game.preferences.discovered]:
            app.perform(lambda: app.game.achieve(Achievements(discovered=frozenset(new))))
            app.discovered.emit([entry(id) for id in new])
        self._schedule()

    def close(self) -> None:
        self._app.changed.disconnect(self._schedule)
        self._timer.stop()
        self._worker.close()
