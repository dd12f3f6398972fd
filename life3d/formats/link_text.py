"""Spells a record as text that fits in an address, and reads it back.

The text is a version, a full stop, and the record's JSON, packed by zlib and spelt in base64url.
"""

import base64
import zlib
from typing import TypeVar

from life3d.errors import LifeError
from life3d.formats.toml.tables import Table
from life3d.i18n import _

T = TypeVar("T", bound=Table)

VERSION = 1
MOST_LETTERS = 100_000  # of a link
MOST_BYTES = 4 * 2**20  # unpacked


class DamagedLinkError(LifeError):
    def __init__(self) -> None:
        super().__init__(_("This link is damaged or cut off. Ask for the whole link again."))


def link_text(record: Table) -> str | None:
    """Leave out what has its default value. Return None if it is too large to be read again."""
    data = record.model_dump_json(exclude_defaults=True).encode()
    letters = base64.urlsafe_b64encode(zlib.compress(data, 9)).decode().rstrip("=")
    return f"{VERSION}.{letters}" if len(data) <= MOST_BYTES else None


def record_in(text: str, kind: type[T]) -> T:
    version, _dot, letters = text.partition(".")
    if version.isdecimal() and version != str(VERSION) and letters:
        raise LifeError(_("This link was made by a newer life3d."))
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(base64.urlsafe_b64decode(letters + "=="), MOST_BYTES)
        record = kind.model_validate_json(data)
    except (zlib.error, ValueError):
        raise DamagedLinkError from None
    if not unpacker.eof:
        raise DamagedLinkError
    return record
