"""Parses the arguments that several commands share, and prints their warnings."""

import argparse
import contextlib
import re
import sys
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any, NoReturn, get_args

from life3d.catalog import Opened, load
from life3d.engine import Edge
from life3d.errors import LifeError
from life3d.formats import blaming, parse_count
from life3d.i18n import N_, _

# argparse speaks English, so its texts are translated on their way out.
_HEADINGS = N_("usage: "), N_("positional arguments"), N_("options")
_ERRORS = {
    r"argument (?P<argument_name>\S+): (?P<message>.*)": N_(
        "argument %(argument_name)s: %(message)s"
    ),
    r"invalid choice: (?P<value>.*) \(choose from (?P<choices>.*)\)": N_(
        "invalid choice: %(value)r (choose from %(choices)s)"
    ),
    r"the following arguments are required: (.*)": N_("the following arguments are required: %s"),
    r"unrecognized arguments: (.*)": N_("unrecognized arguments: %s"),
    r"not allowed with argument (.*)": N_("not allowed with argument %s"),
    r"expected one argument": N_("expected one argument"),
}


class Parser(argparse.ArgumentParser):
    """A parser that has `--lang`, and gives its help and its errors in the current language."""

    def __init__(self, prog: str, *, add_help: bool = True, **options: Any) -> None:
        options["formatter_class"] = argparse.RawDescriptionHelpFormatter
        super().__init__(prog, allow_abbrev=False, add_help=False, **options)
        add = self.add_argument
        if add_help:
            add("-h", "--help", action="help", help=_("show this help message and exit"))
        add("--lang", choices=("ja", "en"), help=_("the language of all texts"))

    def format_help(self) -> str:
        text = super().format_help()
        for heading in _HEADINGS:
            text = text.replace(heading, _(heading), 1)
        return text

    def error(self, message: str) -> NoReturn:
        hint = _("“{command} --help” lists the options.").format(command=self.prog)
        self.exit(2, f"{self.prog}: {_translated(message)}\n{hint}\n")


def _translated(error: str) -> str:
    for pattern, template in _ERRORS.items():
        if found := re.fullmatch(pattern, error, re.DOTALL):
            values = found.groupdict()
            if "message" in values:
                values["message"] = _translated(values["message"])
            # The value has its quotes already.
            return _(template).replace("%(value)r", "%(value)s") % (values or found.groups())
    return error


def plain(text: str) -> str:
    """Convert an argument that was typed with a full-width input method to plain lower case."""
    return unicodedata.normalize("NFKC", text).replace("。", ".").strip().lower()


def count(text: str) -> int:
    """Read a whole number that is 0 or more."""
    with contextlib.suppress(ValueError):
        if text.isascii() and int(text) >= 0:  # unlike parse_count, this allows any length
            return int(text)
    try:
        return parse_count(text)
    except LifeError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def positive_count(text: str) -> int:
    if number := count(text):
        return number
    raise argparse.ArgumentTypeError(_("It must be 1 or more."))


def share(text: str) -> float:
    """Read a share such as 0.35 or 35%."""
    number = plain(text)
    try:
        return float(number[:-1]) / 100 if number.endswith("%") else float(number)
    except ValueError:
        message = _("{text} is not a number.").format(text=repr(text))
        raise argparse.ArgumentTypeError(message) from None


def setting(text: str) -> tuple[str, str]:
    key, equals, value = unicodedata.normalize("NFKC", text).partition("=")
    if not equals:
        raise argparse.ArgumentTypeError(_("Write it like density=0.6."))
    return key.strip(), value


def _parameter(text: str) -> tuple[str, float]:
    key, value = setting(text)
    return key, share(value)


def within(
    least: float, most: float, read: Callable[[str], float] = float
) -> Callable[[str], float]:
    """Make a reader of the numbers from `least` to `most`."""

    def number(text: str) -> float:
        with contextlib.suppress(ValueError):
            value = read(plain(text))
            if least <= value <= most:
                return value
        message = _("{text} is not a number from {least:g} to {most:g}.")
        raise argparse.ArgumentTypeError(message.format(text=repr(text), least=least, most=most))

    return number


def add_source(parser: argparse.ArgumentParser, *, required: bool = True) -> None:
    """Add SOURCE and the WORLD options, for `open_source`."""
    parser.add_argument(
        "source",
        metavar="SOURCE",
        nargs=None if required else "?",
        help=_("a pattern file, - for standard input, a catalog id, an apgcode, or random"),
    )
    add = parser.add_argument_group(_("the world; these beat what the source says")).add_argument
    add("--rule", metavar="R", help=_("such as B36/S23, HighLife, 345/2/4 or 3D4,5/5"))
    add("--size", metavar="WxH[xD]", help=_("a board or volume; a torus unless --edge is given"))
    add("--edge", type=plain, choices=get_args(Edge), help=_("what lies beyond the last cell"))
    memory = _("the most that HashLife may fill (default 1024)")
    parser.add_argument("--memory", type=positive_count, metavar="MB", help=memory)
    add = parser.add_argument_group(_("for random, and for models")).add_argument
    add("--density", type=share, help=_("the share of live cells (default 0.5)"))
    add("--seed", type=count, help=_("the same seed gives the same cells"))
    about = _("set a model's parameter")
    add(
        "--set",
        type=_parameter,
        action="append",
        dest="parameters",
        metavar="KEY=VALUE",
        help=about,
    )


def open_source(arguments: argparse.Namespace) -> Opened:
    """Open the world that SOURCE and WORLD describe, and print its warnings."""
    opened = load(
        arguments.source,
        rule=arguments.rule,
        size=arguments.size,
        edge=arguments.edge,
        density=arguments.density,
        seed=arguments.seed,
        parameters=dict(arguments.parameters or ()),
    )
    warn(arguments.source, opened.warnings)
    return opened


def warn_or_refuse(origin: str, opened: Opened) -> None:
    """Print the warnings of a file that is being checked. Refuse it if they left it empty."""
    warn(origin, opened.warnings)
    if opened.warnings and not opened.world.population:
        with blaming(_("standard input") if origin == "-" else origin):
            raise LifeError(_("No cell is left when the pattern is opened."))


def warn(origin: str, warnings: Iterable[str]) -> None:
    origin = _("standard input") if origin == "-" else origin
    for warning in warnings:
        line = _("{file}: warning: {warning}").format(file=origin, warning=warning)
        print(f"life3d: {line}", file=sys.stderr)


def add_look(parser: argparse.ArgumentParser) -> None:
    """Add the options of the look. Each is named after its field, and is None unless given."""
    # Slow to import, and `run` has no look.
    from life3d.game.looks.look import SHAPES, PaletteName
    from life3d.game.looks.view_table import VIEWS, Colouring, view_called

    add = parser.add_argument_group(_("the look")).add_argument
    add("--view", type=view_called, choices=tuple(VIEWS), help=_("how to lay out the world"))
    add("--colour", "--color", choices=get_args(Colouring), help=_("what the colours show"))
    switch = argparse.BooleanOptionalAction
    add("--labels", action=switch, help=_("name the objects in the scene"))
    add("--shape", choices=SHAPES, help=_("of the cells; smooth makes a tower one surface"))
    add("--palette", choices=get_args(PaletteName), help=_("the colours of time and age"))
    add("--glow", action=switch, help=_("let the cells shine in the dark, with no floor"))
    add("--stride", type=positive_count, metavar="N", help=_("generations from layer to layer"))
    about = _("in a tower, hide what is thinner than this share of the densest part")
    add("--threshold", type=within(0, 1, share), metavar="SHARE", help=about)
    add("--trails", action=switch, help=_("let the floor glow where cells have been"))
