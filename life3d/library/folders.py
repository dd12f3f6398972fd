"""The library's folders: those that the user has added, and Golly's if it is installed."""

import glob
import os
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Literal

import platformdirs
import tomlkit

from life3d.formats.about import printable
from life3d.formats.toml.tables import Table, read_toml, validate
from life3d.home import write_with_folders


@dataclass(frozen=True)
class Folder:
    path: Path
    name: str


class _Stored(Table):
    version: Literal[1]
    folders: list[str]
    golly: bool  # whether its folder is shown


class LibraryFolders:
    """The stored list of folders. Each change reads it first, so no other window's is lost."""

    def __init__(self, home: Path) -> None:
        self._file = home / "library.toml"

    def folders(self) -> list[Folder]:
        stored = self._read()
        own = [Folder(Path(p), printable(Path(p).name or p)) for p in stored.folders]
        golly = golly_patterns() if stored.golly else None
        return [*own, Folder(golly, "Golly")] if golly else own

    def add(self, path: Path) -> None:
        stored = self._read()
        if path == golly_patterns():
            self._write(stored.changed(golly=True))
        elif str(path) not in stored.folders:
            self._write(stored.changed(folders=[*stored.folders, str(path)]))

    def remove(self, path: Path) -> None:
        """Take a folder out of the library. Its files stay where they are."""
        stored = self._read()
        others = [folder for folder in stored.folders if Path(folder) != path]
        self._write(stored.changed(folders=others, golly=stored.golly and path != golly_patterns()))

    def _read(self) -> _Stored:
        if not os.path.exists(self._file):
            return _Stored(version=1, folders=[], golly=True)
        return validate(_Stored, read_toml(self._file), self._file)

    def _write(self, stored: _Stored) -> None:
        write_with_folders(self._file, tomlkit.dumps(stored.model_dump()).encode())


def golly_patterns() -> Path | None:
    """Find Golly's Patterns folder. Most people unpack Golly by hand, so it has no fixed place."""
    for parent in _golly_parents():
        for golly in sorted(glob.glob("[Gg]olly*", root_dir=parent), reverse=True):  # noqa: PTH207
            for patterns in (parent / golly / "Patterns", parent / golly / "current/Patterns"):
                if os.path.isdir(patterns / "Life"):
                    return patterns.resolve()
    return None


def _golly_parents() -> list[Path]:
    """The folders that Golly's own folder usually lies in."""
    home = Path.home()
    unpacked = [home, home / "Desktop", home / "Downloads", home / "Documents"]
    if sys.platform == "darwin":  # a look into Desktop or Downloads would raise a privacy prompt
        parents = [Path("/Applications"), home / "Applications", home]
    elif sys.platform == "win32":
        programs = filter(None, map(os.environ.get, ("PROGRAMFILES", "PROGRAMFILES(X86)")))
        managed = [home / "AppData/Local/Programs", home / "scoop/apps"]
        parents = [*map(Path, programs), *managed, *unpacked, Path(home.anchor)]
    else:
        shared = platformdirs.site_data_dir(multipath=True).split(os.pathsep)
        parents = [platformdirs.user_data_path(), *map(Path, shared), Path("/opt"), *unpacked]
    if program := shutil.which("golly") or shutil.which("bgolly"):
        above = Path(program).resolve().parent.parent
        parents += [above, above / "share"]
    return parents
