"""Writes the files that the user asks for, one after another, and reports on each."""

from collections.abc import Callable
from functools import partial

from life3d.engine import Report
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.widgets.task import Task
from life3d.window.notice import Notice, Offer


class FileWriter:
    def __init__(self, task: Task, notify: Callable[[Notice | None], None]) -> None:
        self.task, self._notify = task, notify
        self.failures: dict[str, str] = {}  # by file; each is shown until it is dismissed or mended
        self._reports: list[str] = []  # of the files written since the queue was last empty
        self._names: list[str] = []  # of those still to be written

    def write(
        self,
        name: str,
        write: Callable[[Report], str | None],
        then: Callable[[str], object] = lambda _words: None,
        offer: Offer | None = None,
    ) -> None:
        """`write` runs on another thread, and may return its own words in place of "Saved"."""

        def job(report: Report) -> Callable[[], None]:
            try:
                words = write(report) or _("Saved {file}.").format(file=name)
            except LifeError as error:
                return partial(fail, str(error))
            return partial(succeed, words)

        def fail(message: str) -> None:
            self.failures[name] = message
            self._next()

        def succeed(words: str) -> None:
            self.failures.pop(name, None)
            self._reports.append(words)
            self._next(offer)
            then(words)

        if not self.task.running:
            self._reports, self._names = [], []
        self._names.append(name)
        self._show()
        self.task.submit(lambda: job, slow=True)

    def cancel(self) -> None:
        """Give up the file that is being worked out. Those after it are still written."""
        self.task.skip()
        self._next()

    def _next(self, offer: Offer | None = None) -> None:
        del self._names[0]
        self._show(offer)

    def _show(self, offer: Offer | None = None) -> None:
        coming = [_("Writing {file}…").format(file=name) for name in self._names]
        text = "\n".join(self._reports + coming)
        self._notify(Notice(text, offer, lasting=bool(coming) or "\n" in text) if text else None)
