"""Which scene comes next. One that is broken is logged and skipped."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path

from life3d.errors import LifeError
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from life3d.playback.scene import Scene, load_scene

log = logging.getLogger(__name__)


class Programme:
    def __init__(self, scenes: Sequence[Path], first: int = 0) -> None:
        self._scenes = scenes
        self.index = first % len(scenes)
        self.path = scenes[self.index]

    def start(self, step: int, show: Callable[[Scene], None], notify: Callable[[], None]) -> None:
        """Show the scene `step` places on, or the first after it that works.

        `notify` is called before each attempt, so that a crash is blamed on the right scene.
        """
        count = len(self._scenes)
        for index in range(self.index + step, self.index + step + count):
            self.index = index % count
            if self._tried(self._scenes[self.index], show, notify):
                return
        log.error("No scene of the playlist works. Showing a shipped one instead.")
        for path in load_playlist(DEFAULT_PLAYLIST).scenes:
            if self._tried(path, show, notify):
                return
        raise RuntimeError("no scene can be shown")

    def _tried(self, path: Path, show: Callable[[Scene], None], notify: Callable[[], None]) -> bool:
        self.path = path
        notify()
        try:
            show(load_scene(path))
        except Exception as error:  # whatever it is, the show goes on
            self.blame(error)
            return False
        return True

    def blame(self, error: Exception) -> None:
        unforeseen = None if isinstance(error, LifeError) else error
        log.error("Skipping %s: %s", self.path.name, error, exc_info=unforeseen)
