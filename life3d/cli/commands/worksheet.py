"""`life3d worksheet`: prediction exercises, or their answers, as a PDF."""

import argparse
from pathlib import Path

from life3d.cli.outputs import check_output
from life3d.cli.parsing import count
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.storage import write_atomically


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--seed", metavar="N", type=count, default=1, help=_("the sheet's number (default 1)"))
    add("--answers", action="store_true", help=_("make the answer sheet of that number"))
    add("-o", "--output", metavar="FILE.pdf", type=Path, required=True, help=_("the file to write"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.output.suffix.lower() != ".pdf":
        raise LifeError(_("{file}: The name must end in .pdf.").format(file=arguments.output))
    check_output(arguments.output)
    from life3d.widgets.worksheet import worksheet  # Qt is slow to import

    write_atomically(arguments.output, worksheet(arguments.seed, arguments.answers))
    return 0
