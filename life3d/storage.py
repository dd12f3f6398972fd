"""Finds life3d's folder, and writes files so that none is ever left half written."""

import contextlib
import errno
import logging.handlers
import os
import re
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from life3d.errors import UnwritableError, system_reason
from life3d.i18n import _

_RETRY_SECONDS = 0.01, 0.03, 0.1, 0.3, 0.5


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


def check_writable(path: Path) -> None:
    """Refuse a path that `replacing` could not write. Call it before long work, to fail early."""
    with writing_to(path):
        folder = Path(os.path.realpath(path)).parent
        if not os.path.isdir(folder):
            raise OSError(_("There is no such folder."))
        with contextlib.suppress(FileNotFoundError):
            mode = path.stat().st_mode
            if not stat.S_ISREG(mode):
                raise OSError(_("Something that is not a file has this name."))
            # A rename ignores the file's permissions, and so does opening it for the superuser.
            if not mode & stat.S_IWUSR:
                raise OSError(_("It is write-protected."))
            _retry_if_refused(lambda: os.close(os.open(path, os.O_WRONLY)))
        if not os.access(folder, os.W_OK):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))


def probe_folder(folder: Path) -> None:
    """Raise OSError unless a file can be made there.

    On Windows, os.access ignores a folder's permissions, and tempfile mistakes a refusal for a
    name that is in use, and tries other names almost for ever.
    """
    scratch = _scratch_in(folder)
    scratch.touch(exist_ok=False)
    scratch.unlink()


def file_name_for(words: str) -> str:
    """Make the stem of a file's name from someone's words, with nothing that a path would obey."""
    return re.sub(r"[^\w-]+", "_", words).strip("_")[:50] or "_"


def _scratch_in(folder: Path, suffix: str = "") -> Path:
    return folder / f".life3d-{secrets.token_hex(4)}.part{suffix}"


def move_over(path: Path, target: Path) -> None:
    """Rename `path` to `target`, replacing any file there."""
    _retry_if_refused(lambda: path.replace(target))


def _retry_if_refused(action: Callable[[], object]) -> None:
    """Try for a second, because Windows refuses to change a file that another program has open."""
    for pause in _RETRY_SECONDS:
        with contextlib.suppress(PermissionError):
            action()
            return
        time.sleep(pause)
    try:
        action()
    except PermissionError as error:
        message = _("{reason}. It may be open in another program, or belong to another user.")
        reason = system_reason(error)
        raise PermissionError(error.errno, message.format(reason=reason)) from error


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Yield a scratch file, which takes the place of `path` only if the block succeeds."""
    check_writable(path)
    target = path.resolve()  # write through a link, not over it
    scratch = _scratch_in(target.parent, target.suffix)
    try:
        with writing_to(path):
            with scratch.open("w+b") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):  # the file is new, or a share refuses chmod
                shutil.copymode(target, scratch)
            move_over(scratch, target)
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as file:
        file.write(data)


def log_file(path: Path, megabytes: int) -> logging.Handler:
    """Make a log that rotates through that many files of one megabyte."""
    with writing_to(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        handler = logging.handlers.RotatingFileHandler(path, "a", 2**20, megabytes - 1, "utf-8")
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
    return handler
