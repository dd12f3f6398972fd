"""`life3d run`: step a pattern and report on it, with no window."""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from life3d import catalog
from life3d.analysis import Fate, find_fate
from life3d.cli import report
from life3d.cli.outputs import check_output, files_of_source, is_same_file
from life3d.cli.parsing import add_source, count, open_source
from life3d.cli.progress import finish_with_bar
from life3d.engine import Stepper, World
from life3d.errors import LifeError, LimitError
from life3d.formats import About, pattern_text, write_pattern
from life3d.formats.writing import UnreadPartError, check_destination, check_format
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.pacer import Pacer
from life3d.storage import replacing, writing_to

_USUAL_LIMIT = 20_000
_BATCH_SECONDS = 0.5
_LONGEST_BATCH = 2**20  # generations whose populations are held at once


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add = parser.add_mutually_exclusive_group().add_argument
    add("-g", "--generations", type=count, metavar="N", help=_("step N generations (default 0)"))
    add("--until-settled", action="store_true", help=_("run to where the pattern's fate begins"))
    add = parser.add_argument
    add("--limit", type=count, metavar="N", help=_("give up after N generations (default 20000)"))
    add("--census", action="store_true", help=_("list the objects that are left"))
    add("--json", action="store_true", help=_("print JSON"))
    add("--csv", metavar="FILE", help=_("write the population of every generation"))
    add("-o", "--output", metavar="FILE", help=_("save the result as .rle, .rle3, .cells or .mc"))


def run(arguments: argparse.Namespace) -> int:
    _check_usage(arguments)
    _check_outputs(arguments.source, arguments.csv, arguments.output)
    opened = open_source(arguments)
    world = opened.world
    generations = arguments.generations or 0
    fate = limit_met = None
    if arguments.until_settled:
        generations = _USUAL_LIMIT if arguments.limit is None else arguments.limit
    if arguments.output not in (None, "-"):
        check_format(world.at_generation(world.generation + generations), Path(arguments.output))
        if opened.unread and is_same_file(arguments.output, arguments.source):
            raise UnreadPartError(Path(arguments.output))
    if arguments.until_settled:
        fate, generations, limit_met = _find_fate(world, generations)
    with _csv_file(arguments.csv) as csv:
        job = _advance(world, generations, csv)
        world, met_in_stepping = finish_with_bar(job, _("Stepping"), generations)
    if arguments.output:
        _save(world, opened.about, arguments.output)
    limit_met = met_in_stepping or limit_met
    if limit_met:
        message = _("Stopped at generation {generation}. {cause}")
        raise LimitError(message.format(generation=world.generation, cause=limit_met))

    census = None
    if arguments.census:
        census = finish_with_bar(catalog.count_objects(world), _("Counting objects"), None)
    if "-" not in (arguments.output, arguments.csv):
        describe = report.as_json if arguments.json else report.as_text
        print(describe(world, fate, census))
    return 0


def _check_usage(arguments: argparse.Namespace) -> None:
    """Refuse options that do not go together."""
    if arguments.limit is not None and not arguments.until_settled:
        raise LifeError(_("--limit goes only with --until-settled."))
    wants_report = arguments.json or arguments.census
    if [arguments.output == "-", arguments.csv == "-", wants_report].count(True) > 1:
        raise LifeError(_("Only one result can go to standard output."))


def _check_outputs(source: str, csv: str | None, output: str | None) -> None:
    """Refuse outputs that cannot be written. Only -o may name the source, to update it."""
    if "-" in (csv, output) and not sys.stdout:
        raise OSError(_("Standard output is closed."))
    if output is not None and output != "-":
        check_destination(Path(output))
    if csv is not None and csv != "-":
        if output and output != "-" and is_same_file(csv, output):
            raise LifeError(_("{path}: --csv and -o need different files.").format(path=csv))
        if not _is_stream(Path(csv)):
            check_output(Path(csv), files_of_source(source))


def _is_stream(path: Path) -> bool:
    """A pipe or a device is written into, since it cannot be replaced."""
    return os.path.exists(path) and not (os.path.isfile(path) or os.path.isdir(path))


def _find_fate(world: World, limit: int) -> tuple[Fate | None, int, LimitError | None]:
    """Return the fate, the generations until it begins, and any limit that the world met."""
    try:
        fate = finish_with_bar(find_fate(world, limit), _("Finding the fate"), limit)
    except LimitError as error:
        return None, limit, error
    generations = limit if fate.kind == "unsettled" else fate.since - world.generation
    return fate, generations, None


def _advance(
    world: World, generations: int, csv: BinaryIO | None
) -> Job[tuple[World, LimitError | None]]:
    """Step the world. If it meets a limit, return the last good world and that error."""
    start = world.generation
    goal = start + generations
    try:
        for later in _traced(world, goal, csv) if csv else _stepped(world, goal):
            world = later
            yield Progress((world.generation - start) / generations)
    except LimitError as error:
        return world, error
    return world, None


def _stepped(world: World, goal: int) -> Iterator[World]:
    stepper: Stepper[World] = Stepper(_BATCH_SECONDS)
    while world.generation < goal:
        world = stepper.towards(world, goal)
        yield world


def _traced(world: World, goal: int, csv: BinaryIO) -> Iterator[World]:
    """Step through every generation, and write its population to `csv`."""
    csv.write(f"generation,population\n{world.generation},{world.live_population}\n".encode())
    pacer = Pacer(_BATCH_SECONDS)
    longest = _LONGEST_BATCH
    while world.generation < goal:
        batch = min(pacer.batch, goal - world.generation, longest)
        try:
            with pacer.timing(batch):
                later, populations = world.trace(batch)
        except LimitError:
            if batch == 1:
                raise
            longest = batch // 2  # close in on the last generation that is within the limit
            continue
        rows = enumerate(populations.tolist(), world.generation + 1)
        csv.writelines(f"{generation},{population}\n".encode() for generation, population in rows)
        world = later
        yield world


@contextlib.contextmanager
def _csv_file(name: str | None) -> Iterator[BinaryIO | None]:
    if name in (None, "-"):
        yield sys.stdout.buffer if name else None
        return
    path = Path(name)
    if _is_stream(path):
        with writing_to(path), path.open("wb") as stream:
            yield stream
    else:
        with replacing(path) as file:
            yield file


def _save(world: World, about: About, name: str) -> None:
    if name == "-":
        sys.stdout.buffer.write(pattern_text(world, about).encode())  # UTF-8, on any terminal
    else:
        write_pattern(world, Path(name), about)
