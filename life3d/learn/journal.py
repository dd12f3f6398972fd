"""Keeps what a person has achieved, as one file for each window that they have used.

No two windows ever write one file, so none needs a lock, which shared drives may lack.
"""

import secrets
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from life3d.errors import LifeError
from life3d.formats import decode_text, read_bytes
from life3d.formats.toml.tables import Table
from life3d.game import Achievements
from life3d.home import Home


class _Entry(Table):
    version: Literal[1, 2] = 2  # 2 adds the records of tasks
    name: str
    progress: Achievements


class Journal:
    """Reads what earlier windows have recorded, and records what this one adds."""

    def __init__(self, home: Home, name: str = "") -> None:
        """The name that the files hold comes before the one that is given."""
        self.home = home
        self.earlier = Achievements()  # before this window opened
        self.unreadable: list[Path] = []
        self.written: list[float] = []  # when each of those windows last wrote
        names = []
        for path in home.files("progress/[!.]*.json"):
            try:
                entry = _Entry.model_validate_json(decode_text(read_bytes(path)))
            except (LifeError, ValidationError):
                self.unreadable.append(path)
            else:
                names.append(entry.name)
                self.written.append(path.stat().st_mtime)
                self.earlier = self.earlier.plus(entry.progress)
        self.name = names[0] if names else name
        self._file = f"progress/{secrets.token_hex(8)}.json"
        # A new pupil's first entry puts them on the list, even with nothing achieved.
        self._written = None if name and not names else Achievements()

    def is_behind(self, now: Achievements) -> bool:
        return now.since(self.earlier) != self._written

    def record(self, now: Achievements) -> None:
        if self.is_behind(now):
            entry = _Entry(name=self.name, progress=now.since(self.earlier))
            self.home.write(self._file, entry.model_dump_json(indent=1).encode())
            self._written = entry.progress
