"""`life3d results`: who has finished what in a classroom's folder."""

import argparse
from pathlib import Path

from life3d.cli.outputs import check_output
from life3d.cli.parsing import warn
from life3d.cli.report import aligned
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.report import Report
from life3d.learn.classroom.results import grid, listed
from life3d.learn.classroom.spreadsheet import as_csv
from life3d.storage import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, help=_("the classroom's folder"))
    parser.add_argument("--csv", metavar="FILE", type=Path, help=_("write the table for Excel too"))
    parser.add_argument(
        "--grid", action="store_true", help=_("give each pupil one row, with answers")
    )


def run(arguments: argparse.Namespace) -> int:
    classroom = Classroom(arguments.folder)
    if arguments.csv:
        pupils_work = [arguments.folder / "class.json", *arguments.folder.glob("pupils/**/*")]
        check_output(arguments.csv, [*classroom.files(), *classroom.boards(), *pupils_work])
    report = Report.of(classroom)
    rows = grid(report) if arguments.grid else listed(report)
    for path in classroom.unreadable:
        warn(str(path), [_("This record cannot be read, and is left out.")])
    if arguments.csv:
        write_atomically(arguments.csv, as_csv(rows))
    if report.pupils:
        print(aligned([[str(value) for value in row] for row in rows]))
    else:
        print(_("No pupil has used this folder yet."))
    return 0
