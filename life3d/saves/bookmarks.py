"""Keeps a bookmark file for each lesson or puzzle that has been begun."""

import contextlib
import hashlib
from collections.abc import Mapping

from pydantic import ValidationError

from life3d.errors import LifeError
from life3d.formats import read_bytes
from life3d.game import Bookmark
from life3d.home import Home


class BookmarkFiles:
    """The stored bookmarks. A window writes only those that it changed, so it spoils no other's."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self.stored: dict[str, Bookmark] = {}
        for path in home.files("bookmarks/[!.]*.json"):
            with contextlib.suppress(LifeError, ValidationError):
                bookmark = Bookmark.model_validate_json(read_bytes(path))
                self.stored[bookmark.id] = bookmark

    def changed(self, bookmarks: Mapping[str, Bookmark]) -> list[Bookmark]:
        """List the bookmarks that differ from the stored ones."""
        return [new for id, new in bookmarks.items() if new != self.stored.get(id, Bookmark(id=id))]

    def store(self, bookmark: Bookmark) -> None:
        name = hashlib.sha256(bookmark.id.encode()).hexdigest()[:16]
        self._home.write(f"bookmarks/{name}.json", bookmark.model_dump_json().encode())
        self.stored[bookmark.id] = bookmark
