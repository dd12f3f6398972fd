"""`life3d check`: open each file as the window would, and say what is wrong with it."""

import argparse
import sys
from pathlib import Path

from life3d.catalog import load, place
from life3d.cli.parsing import warn_or_refuse
from life3d.cli.report import edge_and_size
from life3d.errors import LifeError
from life3d.formats import blaming, read_file
from life3d.i18n import _


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", metavar="FILE", nargs="+", help=_("the files to check"))
    about = _("also play each scene unseen, and fail one that flashes (slow)")
    parser.add_argument("--flashes", action="store_true", help=about)


def run(arguments: argparse.Namespace) -> int:
    """Check every file, however many of them are bad."""
    status = 0
    for name in arguments.files:
        try:
            summary = _check(name, arguments.flashes)
            print(_("{file}: ok ({summary})").format(file=name, summary=summary))
        except LifeError as error:
            print(f"life3d: {error}", file=sys.stderr)
            status = 2
    return status


def _check(name: str, flashes: bool) -> str:
    if not name.lower().endswith(".toml"):
        return _check_pattern(name)
    from life3d.cli.commands.check_toml import check_toml  # pydantic is slow to import

    return check_toml(Path(name), flashes)


def _check_pattern(name: str) -> str:
    if name == "-":
        opened = load(name)
    else:
        pattern = read_file(name)
        with blaming(name):
            opened = place(pattern)
    warn_or_refuse(name, opened)
    world = opened.world
    summary = _("{rule}, {edge}, population {population}")
    return summary.format(
        rule=world.rule, edge=edge_and_size(world), population=world.live_population
    )
