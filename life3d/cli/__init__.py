"""The `life3d` command.

A command is a row of COMMANDS and a module in `commands/`, which is imported only when it runs. The
module has `add_arguments(parser)` and `run(arguments)`, which returns the exit status. A command
with no arguments has only `run()`.
"""

import contextlib
import importlib
import io
import math
import os
import signal
import sys
import time
from collections.abc import Iterator

from life3d.cli.parsing import Parser
from life3d.engine.limits import USUAL_MEMORY, set_memory
from life3d.errors import LifeError
from life3d.i18n import N_, _, set_language, system_language

_CLEANING_SECONDS = 1.0

COMMANDS = {
    "run": N_("step a pattern and report on it, with no window"),
    "search": N_("run random soups, and count the objects that they leave"),
    "experiment": N_("run many trials at each value of a parameter"),
    "catalog": N_("list the named patterns"),
    "render": N_("make a picture, a film or a solid, with no window"),
    "exhibit": N_("show scenes as a kiosk that can be left alone"),
    "site": N_("write a web site that runs life3d in a browser"),
    "serve": N_("serve the page and a classroom's folder on this network"),
    "worksheet": N_("make a printable sheet of prediction exercises"),
    "results": N_("show who has finished what in a classroom's folder"),
    "check": N_("tell whether files can be opened"),
    "doctor": N_("tell whether this machine can show the window"),
}


def main(argv: list[str] | None = None) -> int:
    """Run a command. The exit status is 0 when done, 2 for bad input, and 1 for anything else."""
    _prepare_streams()
    try:
        try:
            return _dispatch(sys.argv[1:] if argv is None else argv)
        finally:
            if sys.stdout:
                sys.stdout.flush()
    except LifeError as error:
        return _fail(str(error), 2)
    except KeyboardInterrupt:
        return _fail(_("Interrupted."), 1)
    except MemoryError:
        return _fail(_("There is not enough memory."), 1)
    except OSError as error:
        # Output that could not be written would fail again, noisily, when Python exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        return 1 if isinstance(error, BrokenPipeError) else _fail(str(error), 1)


def _dispatch(words: list[str]) -> int:
    # The language comes first, since even the help is written in it.
    set_language(system_language())
    chosen, words = Parser("life3d", add_help=False).parse_known_args(words)
    if chosen.lang:
        set_language(chosen.lang)

    if words and words[0] in COMMANDS:
        name, *words = words
        parser = Parser(f"life3d {name}", description=_(COMMANDS[name]))
    else:
        name = "window"
        parser = _window_parser()
    command = importlib.import_module(f"life3d.cli.commands.{name}")
    if not hasattr(command, "add_arguments"):
        parser.parse_args(words)
        return int(command.run())
    command.add_arguments(parser)
    with contextlib.nullcontext() if name == "window" else _ending_cleanly():
        arguments = parser.parse_args(words, chosen)
        set_memory(getattr(arguments, "memory", None) or USUAL_MEMORY)
        return int(command.run(arguments))


def _window_parser() -> Parser:
    from importlib.metadata import version  # slow to import, and no other command needs it

    rows = [f"  life3d {name:<10} {_(summary)}" for name, summary in COMMANDS.items()]
    parser = Parser(
        "life3d",
        description=_("Conway's Game of Life as a 3D scene. With no command, opens the window."),
        epilog="\n".join([_("commands, each with its own --help:"), *rows]),
    )
    about = f"life3d {version('life3d')}"
    parser.add_argument("--version", action="version", version=about, help=_("show the version"))
    return parser


def _fail(message: str, status: int) -> int:
    print(f"life3d: {message}", file=sys.stderr)
    return status


def _prepare_streams() -> None:
    """Make printing safe, even if the shell has closed a standard stream."""
    # The next file to be opened would take a closed stream's number, and get what is printed there.
    number = os.open(os.devnull, os.O_RDWR)
    while number <= 2:
        os.set_inheritable(number, True)
        number = os.open(os.devnull, os.O_RDWR)
    os.close(number)
    if sys.stderr is None:  # `print` would put the messages among the results
        sys.stderr = io.StringIO()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # any terminal, any file name


@contextlib.contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Treat SIGTERM and a closed terminal like Ctrl+C, so that an unfinished file is removed."""
    latest = -math.inf

    def interrupt(_number: int, _frame: object) -> None:
        nonlocal latest
        # `timeout` sends its signal twice, and the second must not break into the cleaning up.
        if time.monotonic() > latest + _CLEANING_SECONDS:
            latest = time.monotonic()
            raise KeyboardInterrupt

    numbers = [number for number in signal.Signals if number.name in ("SIGTERM", "SIGHUP")]
    before = {
        number: signal.signal(number, interrupt)
        for number in numbers
        if signal.getsignal(number) != signal.SIG_IGN  # as under nohup
    }
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
