"""What a pupil's page and the teacher's server say to each other, and how work is passed on.

Work goes file by file. Each side knows the checksums that the other had last, so it can tell a
change of its own from one that was made elsewhere.
"""

import base64
import os
import zlib
from collections.abc import Mapping
from typing import Annotated

from pydantic import Field

from life3d.formats.toml.tables import Table
from life3d.game.task_record import Time
from life3d.home import Home
from life3d.saves.work_file import WORK_NAMES, work_in

LARGEST_FILE = 200_000  # bytes; a larger board stays on the pupil's device
MOST_AT_ONCE = 500_000  # bytes

Checksums = dict[str, int]  # by the file's name


class SentFile(Table):
    data: Annotated[str, Field(max_length=LARGEST_FILE * 4 // 3 + 4)] | None  # None deletes it
    written: Time = 0
    replaces: int | None = None  # the checksum of the version that the sender knew

    @property
    def contents(self) -> bytes | None:
        return None if self.data is None else base64.b64decode(self.data)


SentFiles = dict[Annotated[str, Field(pattern=f"^({WORK_NAMES.pattern})$")], SentFile]


class Request(Table):
    secret: str
    name: str = ""
    device: str = ""  # its key
    code: str = ""
    may_take: bool = False  # the pupil has just picked the name
    files: SentFiles = Field(default_factory=dict)


class Reply(Table):
    stamp: str  # it changes with the material and the roster
    material: str = ""
    roster: list[str] = Field(default_factory=list)
    name: str = ""
    files: SentFiles = Field(default_factory=dict)


def changes_in(home: Home, known: Checksums, most: float = MOST_AT_ONCE) -> dict[str, SentFile]:
    """List about `most` bytes of what differs from the `known` checksums. Progress goes first."""
    paths = work_in(home)
    changes = {name: SentFile(data=None, replaces=known[name]) for name in known.keys() - paths}
    for name in sorted(paths, reverse=True):
        data = paths[name].read_bytes()
        if zlib.crc32(data) != known.get(name) and len(data) <= LARGEST_FILE and most > 0:
            text, written = base64.b64encode(data).decode(), paths[name].stat().st_mtime
            changes[name] = SentFile(data=text, written=written, replaces=known.get(name))
            most -= len(data)
    return changes


def checksums_after(known: Checksums, files: Mapping[str, SentFile]) -> Checksums:
    sent = {name: zlib.crc32(data) for name, file in files.items() if (data := file.contents)}
    return {name: known[name] for name in known.keys() - files.keys()} | sent


def take_changes(home: Home, files: Mapping[str, SentFile]) -> bool:
    """Return whether anything was new. If both sides have changed a board, both versions stay."""
    is_new = False
    for name, file in files.items():
        path, theirs = home.path(name), file.contents
        ours = path.read_bytes() if path.exists() else None
        if ours == theirs:
            continue
        if ours is not None and zlib.crc32(ours) != file.replaces:
            if theirs and name.startswith("boards/"):
                path.replace(path.with_stem(f"{zlib.crc32(ours):08x}"))
            elif theirs is None or file.written < path.stat().st_mtime:
                continue
        if theirs is None:
            path.unlink()
        else:
            home.write(name, theirs)
            os.utime(home.path(name), (file.written, file.written))
        is_new = True
    return is_new
