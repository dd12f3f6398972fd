"""Saving a world. A file either holds all of it or is not written."""

import gzip
import os
from collections.abc import Iterable
from pathlib import Path

from life3d.engine import Box, World
from life3d.errors import LifeError
from life3d.formats import plaintext, rle, rle3
from life3d.formats.document import blaming, located
from life3d.formats.limits import check_file_size
from life3d.formats.notes import Notes
from life3d.i18n import _
from life3d.storage import write_atomically

_ENDINGS = (".rle", ".rle3", ".cells")


def pattern_text(
    world: World,
    box: Box | None = None,
    *,
    name: str = "",
    author: str = "",
    comments: Iterable[str] = (),
) -> str:
    """RLE, or RLE3 for a volume: the whole world, or only the cells in `box` and the rule."""
    write = rle3.write if world.rule.dimensions == 3 else rle.write
    return write(world, box, Notes(name, author, tuple(comments)))


def save(
    world: World,
    path: str | os.PathLike[str],
    *,
    name: str = "",
    author: str = "",
    comments: Iterable[str] = (),
) -> None:
    """Write `world` as .rle, .rle3 or .cells, gzipped if .gz follows."""
    path = Path(path)
    ending = format_of(path)
    with blaming(str(path)):
        if ending == ".cells":
            text = plaintext.write(world, Notes(name, author, tuple(comments)))
        elif ending == ".rle3" and world.rule.dimensions != 3:
            raise LifeError(_("RLE3 holds only volumes. Save as .rle instead."))
        else:
            text = pattern_text(world, name=name, author=author, comments=comments)
        data = text.encode()
        check_file_size(len(data))  # or we could not open it again
    write_file(path, gzip.compress(data, 6, mtime=0) if path.suffix.lower() == ".gz" else data)


def format_of(path: Path) -> str:
    """The ending that picks the format."""
    ending = Path(path.name.lower().removesuffix(".gz")).suffix
    if ending not in _ENDINGS:
        message = _("The name must end in .rle, .rle3 or .cells, with or without .gz after it.")
        raise located(LifeError(message), str(path))
    return ending


def write_file(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except (OSError, ValueError) as error:
        raise unwritable(path, error) from None


def unwritable(path: Path, error: Exception) -> LifeError:
    reason = getattr(error, "strerror", None) or error
    return located(
        LifeError(_("The file cannot be written: {reason}").format(reason=reason)), str(path)
    )
