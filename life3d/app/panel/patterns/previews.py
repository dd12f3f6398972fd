"""Reads previews of the library's files one at a time, and only of those that are in sight."""

import logging
from collections.abc import Sequence

from life3d.app.controls import Item
from life3d.app.event_loop import EventLoop
from life3d.app.job_queue import Effect, JobQueue
from life3d.app.thumbnails import Thumbnail
from life3d.jobs import in_one_go
from life3d.library.files import PatternFile
from life3d.library.preview import Preview, preview_of

_MOST_KEPT = 2000


class Previews:
    def __init__(self, loop: EventLoop, on_ready: Effect) -> None:
        self._jobs = JobQueue(loop)
        self._on_ready = on_ready
        self._previews: dict[PatternFile, tuple[Preview, Item]] = {}

    @property
    def is_busy(self) -> bool:
        return self._jobs.is_busy

    def get(self, file: PatternFile) -> Preview | None:
        return self._previews[file][0] if file in self._previews else None

    def item(self, file: PatternFile) -> Item:
        return self._previews[file][1] if file in self._previews else _item(file, None)

    def want(self, files: Sequence[PatternFile]) -> None:
        """Read the first of these that has no preview yet, unless another is being read."""
        file = next((file for file in files if file not in self._previews), None)
        if file and not self.is_busy:
            self._jobs.add(in_one_go(lambda: _read(file)), lambda done: self._keep(file, done))

    def _keep(self, file: PatternFile, preview: Preview) -> None:
        if len(self._previews) >= _MOST_KEPT:
            del self._previews[next(iter(self._previews))]
        self._previews[file] = preview, _item(file, preview)
        self._on_ready()


def _read(file: PatternFile) -> Preview:
    try:
        return preview_of(file)
    except Exception as fault:  # it is kept as the reason, or each refresh would meet it again
        logging.getLogger(__name__).exception("No preview of %r", file.path)
        return Preview(repr(fault), opens=False)


def _item(file: PatternFile, preview: Preview | None) -> Item:
    if preview and not preview.opens:
        return Item(f"{file.name}\n{preview.summary.splitlines()[0]}", "file-cancel-outline")
    text = f"{file.name}\n{' › '.join(file.place[-2:])}"
    if preview and preview.picture is not None:
        return Item(text, Thumbnail(preview.picture))
    return Item(text, "file-outline")
