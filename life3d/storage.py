"""Where life3d keeps its files, and how any file is written without ever being half there."""

import contextlib
import os
import secrets
import shutil
from collections.abc import Iterator
from pathlib import Path


def home() -> Path:
    """The folder of saves, settings and logs. It may not exist yet."""
    import platformdirs

    return Path(os.environ.get("LIFE3D_HOME") or platformdirs.user_data_dir("life3d", False))


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch file, which takes the place of `path` only if the block succeeds."""
    path = path.resolve()  # write through a link, not over it
    scratch = path.with_name(f".life3d-{secrets.token_hex(4)}.part{path.suffix}")
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, scratch)
        scratch.replace(path)
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)
