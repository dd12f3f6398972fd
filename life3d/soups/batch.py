"""Runs a batch of soups to their ends. No result depends on the clock, or on the soups before."""

import functools
import time
from collections import Counter

import numpy as np

from life3d.catalog.hashed_soup import soup_id, soup_states
from life3d.engine import kernels, parse_rule
from life3d.engine.kernels.soups import periodic_since
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.soups.ash import Ash
from life3d.soups.runs import AGES, PlaneRun, TooLargeError, VolumeRun
from life3d.soups.tally import Sort, Subject, Tally

LONGEST_LIFE = {2: 60_000, 3: 2000}  # generations
_SHORTEST_HOP, _LONGEST_PERIOD = 48, 1000
_TRIES_BY_ISLANDS = 5


class _Searcher:
    def __init__(self, rule_text: str) -> None:
        if not kernels.load():
            raise LifeError(_("A search needs the compiled kernels, which have failed."))
        self.rule = parse_rule(rule_text)
        self._run = (PlaneRun if self.rule.dimensions == 2 else VolumeRun)(self.rule)
        self.ash, self._last = Ash(self.rule), LONGEST_LIFE[self.rule.dimensions]
        self._populations = np.zeros(2 * self._last, np.int64)

    def outcome(self, id: str) -> tuple[list[str], int] | None:
        """The codes of a soup's objects and its lifespan, or None if it does not settle."""
        soup = soup_states(id, self.rule.dimensions)
        self._run.begin(soup)
        self._populations[0] = np.count_nonzero(soup)
        try:
            return self._settled()
        except TooLargeError:
            return None

    def _settled(self) -> tuple[list[str], int] | None:
        populations, now, tries = self._populations, 0, 0
        while now < self._last:
            hop = (
                max(_SHORTEST_HOP, min(now // 16 * 2, 256)) + 2 * tries
            )  # even, for a rule that blinks
            self._run.step(populations[now + 1 : now + 1 + hop])
            now += hop
            since = periodic_since(populations[: now + 1], min(now // 3, _LONGEST_PERIOD))
            if since < 0:
                continue
            rows = self._run.cells(populations[now + 1 : now + 1 + AGES])
            now += AGES
            codes, will_crash = self.ash.objects(rows)
            tries += codes is None
            if tries == _TRIES_BY_ISLANDS:
                codes = self.ash.objects_by_census(rows)
                return None if codes is None else (codes, since)
            if codes is not None and not will_crash:
                return codes, since
        return None


_searcher = functools.lru_cache(maxsize=1)(_Searcher)


def run_batch(subject: Subject, numbers: range) -> tuple[Tally, float]:
    """Return the soups' tally, and the seconds that they took."""
    searcher = _searcher(subject.rule)
    began, counts = time.monotonic(), Counter[str]()
    firsts: dict[str, int] = {}
    lives, unsettled = [], []
    for number in numbers:
        outcome = searcher.outcome(soup_id(subject.seed, number, subject.symmetry))
        if outcome is None:
            unsettled.append(number)
            continue
        counts.update(outcome[0])
        firsts = dict.fromkeys(outcome[0], number) | firsts
        lives.append((outcome[1], number))
    names = searcher.ash.names
    sorts = {code: Sort(name=names[code], count=n, soup=firsts[code]) for code, n in counts.items()}
    tally = Tally(
        subject=subject, soups=len(numbers), sorts=sorts, lives=lives, unsettled=unsettled
    )
    return tally, time.monotonic() - began
