"""Chooses the kiosk's next scene. A broken scene is logged and skipped."""

import functools
import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from life3d.errors import LifeError
from life3d.exhibit.supervisor.messages import GALLERY
from life3d.exhibit.visitor.drawing_session import HEIGHT
from life3d.exhibit.visitor.keepsakes import Keepsakes
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from life3d.playback.scene import Scene, load_scene

log = logging.getLogger(__name__)

Show = Callable[[Scene], None]


class SceneQueue:
    """The place of the show in its playlist."""

    def __init__(
        self, scenes: Sequence[Path], first: int = 0, gallery: tuple[Keepsakes, int] | None = None
    ) -> None:
        """`gallery` is the keepsakes, and how many of the latest to show in place of `GALLERY`."""
        self._scenes, self._gallery = scenes, gallery
        self.index = first % len(scenes)
        self.path = scenes[self.index]
        self.keepsake: str | None = None  # the one on show
        self._waiting: list[str] = []
        self._stand_ins = 0  # shipped scenes shown in a row, because none of these works

    @property
    def is_standing_in(self) -> bool:
        return self._stand_ins > 0

    def start(self, step: int, show: Show, notify: Callable[[], None]) -> None:
        """Show the scene `step` places on, or the first after it that works.

        `notify` is called before each attempt, so that a crash is blamed on the right scene.
        """
        count = len(self._scenes)
        if self._next_keepsake(show, notify):
            return
        for index in range(self.index + step, self.index + step + count):
            self.index = index % count
            if self._try_path(self._scenes[self.index], show, notify):
                self._stand_ins = 0
                return
        log.error("No scene of the playlist works. Showing a shipped one instead.")
        shipped = load_playlist(DEFAULT_PLAYLIST).scenes
        for _attempt in shipped:
            path = shipped[self._stand_ins % len(shipped)]
            self._stand_ins += 1
            if self._try_path(path, show, notify):
                return
        raise RuntimeError("no scene can be shown")

    def _try_path(self, path: Path, show: Show, notify: Callable[[], None]) -> bool:
        self.path = path
        if path == GALLERY and self._gallery:
            keepsakes, count = self._gallery
            self._waiting = keepsakes.latest(count)
            return self._next_keepsake(show, notify)
        return self._try(functools.partial(load_scene, path), show, notify)

    def _next_keepsake(self, show: Show, notify: Callable[[], None]) -> bool:
        while self._gallery and self._waiting:
            keepsakes, _count = self._gallery
            self.keepsake = self._waiting.pop(0)
            load = functools.partial(keepsakes.scene_of, self.keepsake, HEIGHT)
            if self._try(load, show, notify):
                return True
        self.keepsake = None
        return False

    def _try(self, load: Callable[[], Scene], show: Show, notify: Callable[[], None]) -> bool:
        notify()
        try:
            show(load())
        except Exception as error:  # whatever it is, the show goes on
            self.blame(error)
            return False
        return True

    def blame(self, error: Exception) -> None:
        """Log that the current scene failed, with a traceback if the error was unexpected."""
        unforeseen = None if isinstance(error, LifeError | OSError) else error
        log.error("Skipping %s: %s", self.path.name, error, exc_info=unforeseen)
