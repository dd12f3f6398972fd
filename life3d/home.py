"""The folder that holds one person's work."""

import contextlib
import os
import shutil
from collections.abc import Callable
from pathlib import Path

from life3d.storage import write_atomically, writing_to


class Home:
    """Files are named from the folder, as in `boards/a.life3d`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.folders = [folder]  # where files may lie; of two with one name, the later counts

    def files(self, pattern: str) -> list[Path]:
        found = {
            path.relative_to(folder): path
            for folder in self.folders
            for path in folder.glob(pattern)
        }
        return [found[name] for name in sorted(found)]

    def path(self, name: str) -> Path:
        """Where to read the file. It may not exist."""
        paths = (folder / name for folder in reversed(self.folders))
        return next((path for path in paths if os.path.exists(path)), self.folder / name)

    def write(self, name: str, data: bytes) -> None:
        self.store(lambda folder: write_with_folders(folder / name, data))

    def store(self, write: Callable[[Path], None]) -> None:
        """Call `write` with the folder to write in."""
        write(self.folder)

    def send(self) -> bool:
        """Move whatever is kept elsewhere into the folder. False if some must go on waiting."""
        return True


def write_with_folders(path: Path, data: bytes) -> None:
    with writing_to(path.parent):
        path.parent.mkdir(parents=True, exist_ok=True)
    write_atomically(path, data)


def make_shared_folder(folder: Path) -> None:
    """Make a folder that is open to whoever may use its parent. A missing parent is an OSError."""
    if not os.path.isdir(folder):
        folder.mkdir(exist_ok=True)
        with contextlib.suppress(OSError):  # some shares refuse chmod
            shutil.copymode(folder.parent, folder)
