"""Where life3d keeps its files, and how any file is written without ever being half there."""

import contextlib
import logging.handlers
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from life3d.errors import UnwritableError


def home() -> Path:
    """The folder of saves, settings and logs. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("LIFE3D_HOME") or platformdirs.user_data_dir("life3d", False))


@contextlib.contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Report a failure of the system in the block as `path` being unwritable."""
    try:
        yield
    except BrokenPipeError:
        raise  # whoever read our output has gone, which needs no message
    except OSError as error:
        raise UnwritableError(path, error) from None


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a scratch file, which takes the place of `path` only if the block succeeds."""
    target = path.resolve()  # write through a link, not over it
    scratch = target.with_name(f".life3d-{secrets.token_hex(4)}.part{target.suffix}")
    try:
        with writing_to(path):
            with scratch.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, scratch)
            scratch.replace(target)
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def log_file(path: Path, megabytes: int) -> logging.Handler:
    """A log that is kept in that many files of one megabyte."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(path, "a", 2**20, megabytes - 1, "utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    return handler
