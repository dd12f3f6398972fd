"""Shares a search out among the cores, and keeps it in its folder."""

import math
import secrets
import time
from collections.abc import Iterator
from pathlib import Path

from life3d.analysis.needs import analysable
from life3d.catalog.hashed_soup import symmetry_called
from life3d.engine import LIFE, MarkedRule, Rule, parse_rule
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import Job, Progress, relabelled
from life3d.soups.tally import FIRST_SOUPS, Subject, Tally, read_tally, write_tally
from life3d.workers import in_processes

_BATCH_SECONDS, _SAVING_SECONDS = 0.25, 2
_FIRST_BATCH = 5


class ExplodingError(LifeError):
    def __init__(self, rule: str) -> None:
        words = _("The rule {rule} explodes: most of its soups grow or boil without end.")
        super().__init__(words.format(rule=rule))


def searched_rule(rule: Rule) -> str:
    return str(analysable(rule.base if isinstance(rule, MarkedRule) else rule))


class Search:
    """Another thread may read `tally` while it runs, since a change is one assignment."""

    def __init__(
        self, rule: Rule | None, seed: str | None, symmetry: str | None, folder: Path | None
    ) -> None:
        """What is None is taken from the search in `folder`, or else is the usual."""
        self._folder, self._batch = folder, _FIRST_BATCH
        kept = read_tally(folder) if folder else None
        usual = kept.subject if kept else Subject(rule=str(LIFE), seed=f"{secrets.token_hex(4)}_")
        if seed is not None and len(seed) > 200:
            raise LifeError(_("A seed can have up to {limit} letters.").format(limit=200))
        rule = rule or parse_rule(usual.rule)
        subject = Subject(
            rule=searched_rule(rule),
            seed=usual.seed if seed is None else seed,
            symmetry=symmetry_called(symmetry or usual.symmetry, rule.dimensions),
        )
        if kept and subject != usual:
            words = _("{path} holds another search: rule {rule}, seed {seed}, symmetry {symmetry}.")
            raise LifeError(words.format(path=folder, **dict(usual)))
        self.tally = kept or Tally(subject=subject)

    def running(self, soups: int | None, jobs: int, *, may_be_here: bool = True) -> Job[None]:
        """Go on to so many soups in all. It tells how many there are."""
        saved = time.monotonic()

        def take(result: tuple[Tally, float]) -> None:
            nonlocal saved
            batch, seconds = result
            self.tally = self.tally.plus(batch)
            fitting = round(batch.soups * _BATCH_SECONDS / max(seconds, 1e-3))
            self._batch = max(1, min(fitting, 4 * batch.soups))
            if (
                self.tally.soups >= min(FIRST_SOUPS, soups or FIRST_SOUPS)
                and self.tally.is_exploding
            ):
                raise ExplodingError(self.tally.subject.rule)
            if time.monotonic() > saved + _SAVING_SECONDS:
                self._save()
                saved = time.monotonic()

        self._save()
        tasks = self._tasks(math.inf if soups is None else soups)
        try:
            if jobs == 1 and may_be_here:
                for task in tasks:
                    take(_run_batch(*task))
                    yield Progress(reached=self.tally.soups)
            else:
                job = in_processes(_run_batch, tasks, take, jobs)
                yield from relabelled(job, lambda _waiting: Progress(reached=self.tally.soups))
        finally:
            self._save()

    def _tasks(self, end: float) -> Iterator[tuple[Subject, range]]:
        first = self.tally.soups
        while first < end:
            last = int(min(first + self._batch, end, FIRST_SOUPS if first < FIRST_SOUPS else end))
            yield self.tally.subject, range(first, last)
            first = last

    def _save(self) -> None:
        if self._folder:
            write_tally(self.tally, self._folder)


def _run_batch(subject: Subject, numbers: range) -> tuple[Tally, float]:
    from life3d.soups.batch import run_batch  # it imports numba, which is slow

    return run_batch(subject, numbers)
