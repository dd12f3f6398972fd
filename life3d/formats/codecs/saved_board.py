"""Opens a saved board (.life3d), and reads its present cells. `saves/` reads the rest."""

import contextlib
import io
import json
import zipfile
from collections.abc import Iterator
from typing import Any

from life3d.errors import LifeError, LimitError
from life3d.formats import limits
from life3d.formats.about import About
from life3d.i18n import _

VERSION = 3


class DamagedSaveError(LifeError):
    def __init__(self) -> None:
        super().__init__(_("The save is damaged."))


class NewerSaveError(LifeError):
    """The save has a version that this life3d does not know."""


@contextlib.contextmanager
def opened(data: bytes) -> Iterator[tuple[zipfile.ZipFile, dict[str, Any]]]:
    """Yield the archive and its record. An error in the block is damage, unless it is a limit."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            record = json.loads(member(archive, "game.json"))
            if record["version"] > VERSION:
                raise NewerSaveError(_("The save was made by a newer life3d."))
            yield archive, record
    except (NewerSaveError, LimitError, MemoryError):
        raise
    except Exception as error:  # zipfile, json and pydantic each fail in many ways
        raise DamagedSaveError from error


def member(archive: zipfile.ZipFile, name: str) -> bytes:
    with archive.open(name) as stream:
        data = stream.read(limits.MAX_FILE_BYTES + 1)  # the size that it states may be damaged
    limits.check_file_size(len(data))
    return data


def world_member(archive: zipfile.ZipFile, name: str) -> str:
    """Return the name of a world's file: macrocell for a quadtree, and otherwise RLE."""
    return f"{name}.mc" if f"{name}.mc" in archive.namelist() else f"{name}.rle"


def is_saved_board(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and data.startswith(b"game.json", 30)  # its first member


def present_of(data: bytes) -> tuple[bytes, About]:
    """The text of the present generation, and what is known of the pattern."""
    with opened(data) as (archive, record):
        about = record["about"]
        words = str(about["name"]), str(about["author"]), tuple(map(str, about["comments"]))
        return member(archive, world_member(archive, "present")), About(*words)
