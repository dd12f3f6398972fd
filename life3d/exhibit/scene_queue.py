"""Chooses the kiosk's next scene. A broken scene is logged and skipped."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from life3d.errors import LifeError
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist, shows_garden
from life3d.playback.scene import Scene, load_scene

log = logging.getLogger(__name__)


class SceneQueue:
    """The place of the show in its playlist."""

    def __init__(
        self,
        scenes: Sequence[Path],
        first: int,
        show: Callable[[Scene], None],
        notify: Callable[[], None],
    ) -> None:
        """`notify` is called before each attempt, so that a crash is blamed on the right scene."""
        self._scenes, self._show, self._notify = scenes, show, notify
        self.index = first % len(scenes)
        self.path = scenes[self.index]
        self._fallbacks = 0  # shipped scenes shown in a row, because none of these works

    @property
    def is_standing_in(self) -> bool:
        return self._fallbacks > 0

    def start(self, step: int) -> None:
        """Show the scene `step` places on, or the first after it that works."""
        count = len(self._scenes)
        for index in range(self.index + step, self.index + step + count):
            self.index = index % count
            if self._try(self._scenes[self.index]):
                self._fallbacks = 0
                return
        log.error("No scene of the playlist works. Showing a shipped one instead.")
        shipped = load_playlist(DEFAULT_PLAYLIST).scenes
        for _attempt in shipped:
            path = shipped[self._fallbacks % len(shipped)]
            self._fallbacks += 1
            if self._try(path):
                return
        raise RuntimeError("no scene can be shown")

    def show_garden(self) -> None:
        """Show the garden out of turn, if the playlist has it. The show then goes on as before."""
        garden = next(filter(shows_garden, self._scenes), None)
        if not (garden and self._try(garden)):
            self.start(1)

    def _try(self, path: Path) -> bool:
        self.path = path
        self._notify()
        try:
            self._show(load_scene(path))
        except Exception as error:  # whatever it is, the show goes on
            self.blame(error)
            return False
        return True

    def blame(self, error: Exception) -> None:
        """Log that the current scene failed, with a traceback if the error was unexpected."""
        unforeseen = None if isinstance(error, LifeError | OSError) else error
        log.error("Skipping %s: %s", self.path.name, error, exc_info=unforeseen)
