"""Keeps a command from writing over the files that it reads."""

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path

from life3d.errors import LifeError
from life3d.i18n import _


def spare_inputs(output: str | Path, inputs: Iterable[str | Path]) -> None:
    if any(is_same_file(output, name) for name in inputs):
        message = _("{path}: This file is also an input, and would be lost. Choose another name.")
        raise LifeError(message.format(path=output))


def is_same_file(one: str | Path, other: str | Path) -> bool:
    """Whether two names mean one file, now or once it is written. A pipe or device is no file."""
    try:
        first, second = (os.fstat(0) if name == "-" else Path(name).stat() for name in (one, other))
    except OSError:
        return "-" not in (one, other) and _whole_name(one) == _whole_name(other)
    return stat.S_ISREG(first.st_mode) and os.path.samestat(first, second)


def files_of_source(source: str) -> list[str]:
    """A catalog id is no file, while standard input may be one."""
    return [source] if source == "-" or os.path.exists(source) else []


def files_of_scene(path: Path) -> list[Path]:
    """The scene, and the pattern and mesh that it names. It may be broken, and is not loaded."""
    from life3d.formats.tomlfile import read_toml  # pydantic is slow to import

    keys = {}
    with contextlib.suppress(LifeError):
        keys = read_toml(path)
    named = (path.parent / str(keys[key]) for key in ("source", "shape") if key in keys)
    return [path, *filter(os.path.isfile, named)]


def _whole_name(name: str | Path) -> str:
    return os.path.normcase(os.path.realpath(name))
