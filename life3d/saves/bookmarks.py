"""Keeps a bookmark file for each lesson or puzzle that has been begun."""

import contextlib
import secrets
from collections.abc import Mapping
from pathlib import Path

from pydantic import ValidationError

from life3d.errors import LifeError
from life3d.formats import read_bytes
from life3d.game import Bookmark
from life3d.home import Home


class BookmarkFiles:
    """The stored bookmarks. A window writes only those that it changed, so it spoils no other's.

    One that a window begins gets a new file, since the class folder may hold an earlier one that
    could not be read. The next window to find both joins them.
    """

    def __init__(self, home: Home) -> None:
        self._home = home
        self.stored: dict[str, Bookmark] = {}
        self._files: dict[str, list[Path]] = {}
        for path in home.files("bookmarks/[!.]*.json"):
            with contextlib.suppress(LifeError, ValidationError):
                bookmark = Bookmark.model_validate_json(read_bytes(path))
                known = self.stored.get(bookmark.id)
                self.stored[bookmark.id] = known.plus(bookmark) if known else bookmark
                self._files.setdefault(bookmark.id, []).append(path)

    def changed(self, bookmarks: Mapping[str, Bookmark]) -> list[Bookmark]:
        """List the bookmarks that differ from the stored ones."""
        return [new for id, new in bookmarks.items() if new != self.stored.get(id, Bookmark(id=id))]

    def store(self, bookmark: Bookmark) -> None:
        first, *joined = self._files.get(bookmark.id) or [Path(f"{secrets.token_hex(8)}.json")]
        self._home.write(f"bookmarks/{first.name}", bookmark.model_dump_json().encode())
        for path in joined:
            with contextlib.suppress(OSError):  # then it is only joined again
                path.unlink()
        self._files[bookmark.id] = [first]
        self.stored[bookmark.id] = bookmark
