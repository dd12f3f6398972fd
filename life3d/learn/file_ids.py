"""Gives each of a teacher's files an id that outlasts renaming it or editing it.

A file's first name is its id. Each new name or content is noted in a record of its own, so that
many machines can share the folder of records without a lock.
"""

import contextlib
import hashlib
import secrets
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Literal

from pydantic import ValidationError

from life3d.errors import LifeError
from life3d.formats import read_bytes
from life3d.formats.toml.tables import Table
from life3d.home import make_shared_folder
from life3d.storage import write_atomically


class _FileRecord(Table):
    version: Literal[1] = 1
    id: str
    name: str
    digest: str
    number: int = 0  # of an id's records, the highest counts


_SAME_FILE: tuple[Callable[[_FileRecord, _FileRecord], bool], ...] = (
    lambda old, new: (old.name, old.digest) == (new.name, new.digest),
    lambda old, new: old.digest == new.digest,  # renamed
    lambda old, new: old.name == new.name,  # edited
)


def file_ids(paths: Iterable[Path], folder: Path) -> dict[Path, str]:
    """The id of each file. The records are kept in `folder`, if that can be written."""
    seen = {path: _FileRecord(id=path.stem, name=path.stem, digest=_digest(path)) for path in paths}
    known = _latest_records(folder)
    matched: dict[Path, _FileRecord] = {}
    for is_same in _SAME_FILE:
        for path, new in seen.items():
            for record in known.values():
                if path not in matched and record not in matched.values() and is_same(record, new):
                    matched[path] = record
    ids = {}
    for path, new in seen.items():
        if old := matched.get(path):
            new = new.changed(id=old.id, number=old.number + 1)
        elif new.id in known:
            new = new.changed(id=f"{new.id}-{new.digest[:6]}")
        if not (old and _SAME_FILE[0](old, new)):
            _write(new, folder)
        ids[path], known[new.id] = new.id, new
    return ids


def _digest(path: Path) -> str:
    try:
        return hashlib.sha256(read_bytes(path)).hexdigest()[:16]
    except LifeError:  # whoever loads the file tells why
        return ""


def _latest_records(folder: Path) -> dict[str, _FileRecord]:
    records = []
    for path in folder.glob("file-*.json"):
        with contextlib.suppress(LifeError, ValidationError):
            records.append(_FileRecord.model_validate_json(read_bytes(path)))
    return {record.id: record for record in sorted(records, key=lambda r: (r.number, r.id))}


def _write(record: _FileRecord, folder: Path) -> None:
    with contextlib.suppress(LifeError, OSError, ValueError):
        make_shared_folder(folder)
        data = record.model_dump_json().encode()
        write_atomically(folder / f"file-{secrets.token_hex(8)}.json", data)
