"""Searches soups, and counts what they leave."""

import os
from dataclasses import dataclass
from pathlib import Path

from life3d.engine import Rule
from life3d.errors import LifeError
from life3d.formats import RuleFinder
from life3d.i18n import _
from life3d.jobs import finish
from life3d.scripting.world import whole
from life3d.soups.search import Search
from life3d.workers import cores


@dataclass(frozen=True)
class Find:
    """One sort of object. `load(f"soup:{soup}", rule=...)` is the first soup that makes it."""

    code: str
    name: str | None
    count: int
    soup: str


@dataclass(frozen=True)
class SearchResult:
    soups: int
    census: list[Find]  # the commonest first
    longest: list[tuple[str, int]]  # the ids of soups, with their lifespans
    unsettled: list[str]


def search(
    rule: str | Rule = "B3/S23",
    soups: int = 1000,
    seed: str | None = None,
    *,
    symmetry: str | None = None,
    jobs: int | None = None,
    folder: str | os.PathLike[str] | None = None,
) -> SearchResult:
    """Run soups on all cores, or on `jobs` of them. A search in `folder` goes on."""
    if whole("soups", soups) < 0 or (jobs is not None and whole("jobs", jobs) < 1):
        raise LifeError(_("soups must be 0 or more, and jobs 1 or more."))
    parsed = rule if isinstance(rule, Rule) else RuleFinder().rule(str(rule))
    run = Search(
        parsed, seed if seed is None else str(seed), symmetry, Path(folder) if folder else None
    )
    finish(run.running(soups, jobs or cores()))
    tally = run.tally
    return SearchResult(
        tally.soups,
        [Find(code, s.name, s.count, tally.id_of(s.soup)) for code, s in tally.commonest_first],
        [(tally.id_of(number), lifespan) for lifespan, number in tally.lives],
        [*map(tally.id_of, tally.unsettled)],
    )
