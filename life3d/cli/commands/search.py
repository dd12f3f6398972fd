"""`life3d search`: run soups until stopped, and count what they leave."""

import argparse
import contextlib
import json
from pathlib import Path

from life3d.catalog import name_of_code
from life3d.catalog.hashed_soup import PREFIX
from life3d.cli.parsing import count, positive_count
from life3d.cli.progress import finish_with_bar
from life3d.cli.report import aligned
from life3d.formats import RuleFinder
from life3d.i18n import _
from life3d.soups.search import Search
from life3d.soups.tally import Tally
from life3d.workers import cores

_MOST_JOBS = 256
_LIVES_SHOWN = 5


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--rule", metavar="R", help=_("such as B36/S23, HighLife, 345/2/4 or 3D4,5/5"))
    add("--soups", type=count, metavar="N", help=_("stop at N soups; otherwise Ctrl+C stops it"))
    add("--seed", metavar="TEXT", help=_("what each soup's id begins with"))
    add("--symmetry", metavar="S", help=_("such as C1, C2_4, D2_+1 or D8_1"))
    add("--jobs", type=positive_count, metavar="N", help=_("processes (default: all cores)"))
    about = _("keep the search in this folder, and go on from there")
    add("-o", "--output", metavar="FOLDER", type=Path, help=about)
    add("--json", action="store_true", help=_("print JSON"))


def run(arguments: argparse.Namespace) -> int:
    rule = RuleFinder().rule(arguments.rule) if arguments.rule is not None else None
    search = Search(rule, arguments.seed, arguments.symmetry, arguments.output)
    job = search.running(arguments.soups, min(arguments.jobs or cores(), _MOST_JOBS))
    try:
        # With no end, Ctrl+C is the usual way to stop.
        with contextlib.suppress(*[KeyboardInterrupt] * (arguments.soups is None)):
            finish_with_bar(job, _("Searching"), None)
    finally:
        print(_as_json(search.tally) if arguments.json else _as_text(search.tally))
    return 0


def _as_json(tally: Tally) -> str:
    census = [
        {"code": code, "name": sort.name, "count": sort.count, "soup": tally.id_of(sort.soup)}
        for code, sort in tally.commonest_first
    ]
    report = {
        **dict(tally.subject),
        "soups": tally.soups,
        "census": census,
        "longest": [{"soup": tally.id_of(n), "lifespan": life} for life, n in tally.lives],
        "unsettled": [*map(tally.id_of, tally.unsettled)],
    }
    return json.dumps(report)


def _as_text(tally: Tally) -> str:
    lives = (
        f"{PREFIX}{tally.id_of(number)} ({life})" for life, number in tally.lives[:_LIVES_SHOWN]
    )
    about = [
        (_("rule"), tally.subject.rule),
        (_("soups"), str(tally.soups)),
        (_("longest-lived"), " ".join(lives) or "-"),
        (_("not settled"), " ".join(map(tally.id_of, tally.unsettled)) or "-"),
    ]
    rows = [
        (
            str(sort.count),
            name_of_code(code, sort.name),
            PREFIX + tally.id_of(sort.soup),
            code,
        )
        for code, sort in tally.commonest_first
    ]
    return (
        aligned(about) + "\n\n" + aligned([(_("count"), _("object"), _("soup"), "apgcode"), *rows])
    )
