"""Tells when a file has changed, even if an editor saved it by putting another in its place."""

from pathlib import Path

from life3d.app.event_loop import EventLoop, Timer
from life3d.app.job_queue import Effect

_INTERVAL = 0.2  # seconds


class FileWatch:
    def __init__(self, loop: EventLoop, on_change: Effect) -> None:
        self._on_change = on_change
        self._timer = Timer(loop, self._look)
        self.watch()

    def watch(self, *files: Path) -> None:
        """Watch these in place of any others."""
        self._known = self._last_seen = {file: _stamp(file) for file in files}
        if files:
            self._timer.start(_INTERVAL)
        else:
            self._timer.stop()

    def _look(self) -> None:
        stamps = {file: _stamp(file) for file in self._known}
        is_at_rest = stamps == self._last_seen  # an editor may take several steps to save
        self._last_seen = stamps
        self._timer.start(_INTERVAL)
        if is_at_rest and stamps != self._known:
            self._known = stamps
            self._on_change()


def _stamp(file: Path) -> object:
    try:
        status = file.stat()
    except OSError:
        return None
    return status.st_ino, status.st_mtime_ns, status.st_size
