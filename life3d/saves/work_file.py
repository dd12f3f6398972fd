"""Packs all of a person's work into one file, and adds such a file to their folder."""

import io
import os
import re
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field

from life3d.errors import LifeError, LimitError
from life3d.formats.codecs import saved_board
from life3d.formats.limits import check_file_size
from life3d.formats.toml.tables import Table
from life3d.game import Preferences
from life3d.home import Home
from life3d.i18n import _
from life3d.saves.save_file import Save, checksum_in

WORK_ENDING = ".life3dwork"
_INDEX, _BOARD = "work.json", "game.life3d"
WORK_NAMES = re.compile(r"(bookmarks|progress)/[0-9a-f]{1,32}\.json|boards/[0-9a-f]{1,32}\.life3d")


class Signature(Table):
    """Whose work a pupil's file is."""

    name: str
    class_id: str
    device: str  # the digest of its key


class _Index(Table):
    version: Literal[1] = 1
    signature: Signature | None = None
    written: dict[str, Annotated[float, Field(ge=0, lt=2**33)]]  # when each file was, by its name


class Work(NamedTuple):
    board: Save  # the one that was open
    files: dict[str, tuple[bytes, float]]  # by name: the contents, and when they were written
    signature: Signature | None


def work_in(home: Home) -> dict[str, Path]:
    """List the files of boards, bookmarks and progress, by their names."""
    paths = {f"{path.parent.name}/{path.name}": path for path in home.files("*/*")}
    return {name: path for name, path in paths.items() if WORK_NAMES.fullmatch(name)}


def pack_work(home: Home, board: Save, signature: Signature | None = None) -> bytes:
    paths = work_in(home)
    written = {name: path.stat().st_mtime for name, path in paths.items()}
    index = _Index(signature=signature, written=written)
    check_file_size(sum(path.stat().st_size for path in paths.values()))  # or it would not open
    board = replace(board, record=board.record.changed(preferences=Preferences()))
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(_INDEX, index.model_dump_json())
        archive.writestr(_BOARD, board.encode())
        for name, path in paths.items():
            archive.writestr(name, path.read_bytes())
    return data.getvalue()


def read_work(data: bytes) -> Work:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_file_size(sum(member.file_size for member in archive.infolist()))
            index = _Index.model_validate_json(archive.read(_INDEX))
            names = filter(WORK_NAMES.fullmatch, index.written)
            files = {name: (archive.read(name), index.written[name]) for name in names}
            return Work(Save.decode(archive.read(_BOARD)), files, index.signature)
    except LimitError:
        raise
    except Exception:  # zipfile, its unpackers and pydantic each fail in many ways
        raise LifeError(_("This file of work is damaged, or is from a newer life3d.")) from None


def add_work(home: Home, work: Work) -> None:
    """Of two versions of a board both stay, and of any other file the later one."""
    for name, (data, written) in work.files.items():
        ours = home.path(name)
        if name.startswith("boards/") and ours.exists():
            if (checksum := _checksum(data)) != _checksum(ours.read_bytes()):
                _write(home, f"boards/{checksum:08x}.life3d", data, written)
        elif not ours.exists() or written > ours.stat().st_mtime:
            _write(home, name, data, written)


def _write(home: Home, name: str, data: bytes, written: float) -> None:
    home.write(name, data)
    os.utime(home.path(name), (written, written))  # for comparing with the next file


def _checksum(board: bytes) -> int:
    with saved_board.opened(board) as (archive, _record):
        return checksum_in(archive)
