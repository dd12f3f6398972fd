"""Reads Golly's zips in memory. Nothing is unpacked to the disk, and no script is run."""

import io
import zipfile
from pathlib import PurePosixPath
from typing import NamedTuple

from life3d.errors import LifeError, LimitError
from life3d.formats.limits import check_file_size
from life3d.formats.rule_files.sections import RuleFile
from life3d.formats.text.encoding import decode_text
from life3d.i18n import _

_MOST_MEMBERS = 10_000
_ENDINGS = "", ".rle", ".rle3", ".cells", ".lif", ".life", ".mc", ".mcl", ".gz"


class Archive(NamedTuple):
    name: str  # of its first pattern
    data: bytes
    others: int  # patterns
    rules: dict[str, RuleFile]


def is_archive(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_archive(data: bytes) -> Archive:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _contents(archive)
    except LifeError:
        raise
    except Exception:  # zipfile and its unpackers fail in many ways
        raise LifeError(_("This zip archive is damaged, or has a password.")) from None


def _contents(archive: zipfile.ZipFile) -> Archive:
    if len(archive.infolist()) > _MOST_MEMBERS:
        raise LimitError(
            _("A zip archive can hold up to {limit:,} files.").format(limit=_MOST_MEMBERS)
        )
    members = {
        path: member
        for member in archive.infolist()
        if not member.is_dir() and not (path := PurePosixPath(member.filename)).name.startswith(".")
    }
    rules = [path for path in members if path.suffix == ".rule"]
    patterns = [path for path in members if path.suffix.lower() in _ENDINGS]
    if not patterns:
        raise LifeError(_("This zip archive holds no pattern. life3d runs no scripts."))
    first = min(patterns, key=lambda path: (len(path.parts), not path.suffix))
    check_file_size(sum(members[path].file_size for path in (first, *rules)))

    def read(path: PurePosixPath) -> bytes:
        with archive.open(members[path]) as stream:
            return stream.read(members[path].file_size)  # even if it would unpack to more

    files = {path.stem: RuleFile(decode_text(read(path)), path.name) for path in rules}
    return Archive(first.name, read(first), len(patterns) - 1, files)
