"""Checks the files that a command will write, before it does any work."""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from life3d.errors import LifeError
from life3d.i18n import _
from life3d.storage import check_writable


def check_output(output: Path, inputs: Iterable[str | Path] = ()) -> None:
    """Refuse an output that cannot be written, or that is also one of the inputs."""
    if any(is_same_file(output, name) for name in inputs):
        message = _("{path}: This file is also an input, and would be lost. Choose another name.")
        raise LifeError(message.format(path=output))
    check_writable(output)


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Whether two names mean one file, now or once it is written. A pipe or device is no file."""
    try:
        first, second = (os.fstat(0) if name == "-" else Path(name).stat() for name in (one, other))
    except OSError:
        return "-" not in (one, other) and _real_name(one) == _real_name(other)
    return stat.S_ISREG(first.st_mode) and os.path.samestat(first, second)


def files_of_source(source: str) -> list[str]:
    """List the file that SOURCE reads. A catalog id has none, but standard input may be one."""
    return [source] if source == "-" or os.path.exists(source) else []


def files_of_scene(path: Path) -> list[Path]:
    """List the scene, and the patterns and mesh that it names. It works on a broken scene too."""
    from life3d.formats.toml.tables import read_toml  # pydantic is slow to import

    keys: dict[str, Any] = {}
    with contextlib.suppress(LifeError):
        keys = read_toml(path)
    names = [keys.get("source"), keys.get("shape")]
    changes = keys.get("change")
    if isinstance(changes, list):
        names += [change.get("source") for change in changes if isinstance(change, dict)]
    named = (path.parent / name for name in names if isinstance(name, str))
    return [path, *filter(os.path.isfile, named)]


def _real_name(name: str | Path) -> str:
    return os.path.normcase(os.path.realpath(name))
