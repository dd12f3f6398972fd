"""Writes the files that the user asks for, one after another, and reports on each."""

from collections.abc import Callable

from life3d.app.job_queue import JobQueue
from life3d.app.notices import Notice, Notices, Offer
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job


class FileWriter:
    def __init__(self, jobs: JobQueue, notices: Notices) -> None:
        self.jobs = jobs
        self._notices = notices
        self.failures: dict[str, str] = {}  # by file; each is shown until it is dismissed or mended
        self._reports: list[str] = []  # of the files written since the queue was last empty
        self._names: list[str] = []  # of those still to be written

    def write(
        self,
        name: str,
        job: Job[str | None],
        then: Callable[[str], object] = lambda _words: None,
        offer: Offer | None = None,
    ) -> None:
        """Queue the `job` that writes a file. It may return its own words in place of "Saved"."""

        def attempt() -> Job[str | LifeError]:
            try:
                return (yield from job) or _("Saved {file}.").format(file=name)
            except LifeError as error:
                return error

        def report(outcome: str | LifeError) -> None:
            del self._names[0]
            if isinstance(outcome, LifeError):
                self.failures[name] = str(outcome)
                self._show()
            else:
                self.failures.pop(name, None)
                self._reports.append(outcome)
                self._show(offer)
                then(outcome)

        if not self.jobs.is_busy:
            self._reports, self._names = [], []
        self._names.append(name)
        self._show()
        self.jobs.add(attempt(), report)

    def cancel(self) -> None:
        """Give up the file that is being worked out. Those after it are still written."""
        if self.jobs.progress.share:  # or else it has ended since Cancel was offered
            self.jobs.skip()
            del self._names[0]
            self._show()

    def _show(self, offer: Offer | None = None) -> None:
        coming = [_("Writing {file}…").format(file=name) for name in self._names]
        text = "\n".join(self._reports + coming)
        self._notices.show(Notice(text, offer, lasting=bool(coming) or "\n" in text))
