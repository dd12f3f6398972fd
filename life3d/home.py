"""Reads and writes the files in the folder that holds one person's work."""

import contextlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from life3d.storage import write_atomically, writing_to


class Home:
    """One person's folder. Its files have names such as `boards/a.life3d`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.folders = [folder]  # where to look; if two hold the same name, the later one counts

    def files(self, pattern: str) -> list[Path]:
        """List the files that match a glob pattern, in order of name."""
        found = {
            path.relative_to(folder): path
            for folder in self.folders
            for path in folder.glob(pattern)
        }
        return [found[name] for name in sorted(found)]

    def path(self, name: str) -> Path:
        """Return the path to read the file from. The file may not exist."""
        paths = (folder / name for folder in reversed(self.folders))
        return next((path for path in paths if os.path.exists(path)), self.folder / name)

    def write(self, name: str, data: bytes) -> None:
        self.store(lambda folder: write_with_folders(folder / name, data))

    def store(self, write: Callable[[Path], None]) -> None:
        """Call `write` with the folder to write in."""
        write(self.folder)

    def send(self) -> bool:
        """Move work that waits elsewhere into the folder. Return False if some must still wait."""
        return True


def write_with_folders(path: Path, data: bytes) -> None:
    """Write a file atomically, and make any folders that are missing."""
    with writing_to(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def make_shared_folder(folder: Path) -> None:
    """Make a folder that is open to whoever may use its parent. A missing parent is an OSError."""
    if not os.path.isdir(folder):
        folder.mkdir(exist_ok=True)
        with contextlib.suppress(OSError):  # some shares refuse chmod
            shutil.copymode(folder.parent, folder)
