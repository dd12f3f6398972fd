"""Lists the pattern files in the library's folders, and searches among them."""

import contextlib
import gzip
import os
import re
import stat
import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from life3d.catalog.named import searchable
from life3d.errors import LifeError, system_reason
from life3d.formats import decode_text
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.jobs import Job, Progress
from life3d.library.folders import Folder

MOST_FILES = 50_000
_HEAD_BYTES = 4096
# MCell files and archives cannot be opened, but are listed so that they can say what to do.
_PATTERN_NAME = re.compile(r".+\.(?:(?:rle3?|cells|life?|mc)(?:\.gz)?|life3d|mcl|zip)", re.I | re.S)
_HEAD_LINE = re.compile(r"^(?:[#!]|x ?=).*", re.MULTILINE)


class PatternFile(NamedTuple):
    """A file in the library, as far as it is known without opening it."""

    path: str
    name: str
    place: tuple[str, ...]  # the library's folder, and those on the way down from it
    stamp: tuple[int, ...]  # it changes when the file does
    name_words: str  # these two are for the search
    words: str


@dataclass(frozen=True)
class FileIndex:
    """The files in each folder, and messages about what could not be listed."""

    folders: Mapping[Folder, list[PatternFile]]
    troubles: tuple[str, ...] = ()


def scan_folders(folders: Sequence[Folder], earlier: FileIndex) -> Job[FileIndex]:
    """List the pattern files in `folders`. Only those that changed since `earlier` are read."""
    known = {(f.path, f.place): f for files in earlier.folders.values() for f in files}
    found: dict[Folder, list[PatternFile]] = {folder: [] for folder in folders}
    troubles: list[str] = []
    count = 0
    for folder, files in found.items():
        for place, paths in _walk(folder, troubles):
            yield Progress()
            for path in paths:
                file = _file_at(path, place, known.get((path, place)))
                if file is None:
                    continue
                if count == MOST_FILES:
                    message = _("Only the first {limit:,} files are listed.")
                    return FileIndex(found, (*troubles, message.format(limit=MOST_FILES)))
                files.append(file)
                count += 1
                yield Progress(effort=1)
    return FileIndex(found, tuple(troubles))


def _walk(folder: Folder, troubles: list[str]) -> Iterator[tuple[tuple[str, ...], list[str]]]:
    """Yield each folder's place and pattern files. Links are followed, but never in a circle."""

    def complain(error: OSError) -> None:
        message = _("The folder {folder} cannot be read: {reason}")
        reason = system_reason(error)
        if isinstance(error, FileNotFoundError):
            reason = _("It has been moved, or its drive is not connected.")
        troubles.append(message.format(folder=printable(str(error.filename)), reason=reason))

    seen = set()
    for here, below, names in os.walk(folder.path, onerror=complain, followlinks=True):
        real = os.path.realpath(here)
        if real in seen:
            below.clear()
            continue
        seen.add(real)
        # Golly's collection would otherwise open with the rules that cannot be run here.
        below[:] = sorted(_in_order(below), key=lambda name: name != "Life")
        names = list(filter(_PATTERN_NAME.fullmatch, names))
        place = folder.name, *map(printable, Path(here).relative_to(folder.path).parts)
        yield place, [str(Path(here, name)) for name in _in_order(names)]


def _in_order(names: list[str]) -> list[str]:
    """Sort the names so that p8 comes before p30, and leave out the hidden ones."""
    shown = (name for name in names if not name.startswith("."))
    return sorted(shown, key=lambda n: re.sub(r"\d+", lambda d: d[0].zfill(20), n.casefold()))


def _file_at(path: str, place: tuple[str, ...], known: PatternFile | None) -> PatternFile | None:
    """Describe a file. A pipe or a device gives None, since reading it might never end."""
    stamp: tuple[int, ...] = ()
    with contextlib.suppress(OSError):  # the row of a broken link will say what is wrong
        status = Path(path).stat()
        if not stat.S_ISREG(status.st_mode):
            return None
        stamp = status.st_size, status.st_mtime_ns, status.st_mode
    if known and known.stamp == stamp:
        return known
    name = printable(Path(path).name)
    words = searchable(" ".join([name, *place, *head_lines(path)]))
    return PatternFile(path, name, place, stamp, searchable(name), words)


def head_lines(path: str) -> list[str]:
    """The comments and the header at the top of a file."""
    head = first_bytes(path, _HEAD_BYTES)
    head = head.rpartition(b"\n")[0] or head  # the cut may have split a letter
    try:
        return _HEAD_LINE.findall(head.decode() if head.isascii() else decode_text(head))
    except LifeError:
        return []


def first_bytes(path: str, count: int) -> bytes:
    """Read the start of a file, unpacking gzip. A file that cannot be read gives no bytes."""
    try:
        with Path(path).open("rb") as stream:
            is_packed = stream.peek(2).startswith(b"\x1f\x8b")
            return (gzip.GzipFile(fileobj=stream) if is_packed else stream).read(count)
    except (OSError, EOFError, zlib.error):
        return b""


def search_files(files: Sequence[PatternFile], query: str) -> list[PatternFile]:
    """Find the files that have every word of `query`. Matches by name come first."""
    found = list(files)
    words = searchable(query).split()
    for word in words:
        found = [file for file in found if word in file.words]
    if words:
        found.sort(key=lambda file: not all(word in file.name_words for word in words))
    return found
