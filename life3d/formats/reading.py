"""Reading a pattern in any format. Endings mislead, so the content decides which."""

import os
import re
from pathlib import Path
from typing import BinaryIO

from life3d.engine import Rule
from life3d.errors import LifeError
from life3d.formats import apgcode, life105, life106, macrocell, plaintext, rle, rle3
from life3d.formats.document import Document, blaming, located, without_hash_lines
from life3d.formats.encoding import decode_text, fold_to_ascii, unify_lines, unpack
from life3d.formats.limits import check_coordinates, check_file_size
from life3d.formats.pattern import Pattern
from life3d.i18n import _

_FIRST_LINE = re.compile(r"\s*+(.{0,40})")
_LIFE_106 = re.compile(r"^[ \t]*+#life[ \t]*+1\.06", re.MULTILINE | re.IGNORECASE)
_NOT_A_ROW = re.compile(r"^[ \t]*+(?!!)[.Oo* \t]*+.", re.MULTILINE)
_BARE_RUNS = re.compile(r"[0-9bo-zA-X.$\s]*+(?:!|\Z)")
_CELL_TAG = re.compile(r"[bo.A-X]")
_RUN_SYNTAX = re.compile(r"[0-9$!]")


def read_file(
    path: str | os.PathLike[str], *, rule: Rule | None = None, grid_is_chosen: bool = False
) -> Pattern:
    return read_pattern(read_bytes(path), str(path), rule=rule, grid_is_chosen=grid_is_chosen)


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The contents of a file that is within the size limit."""
    with blaming(str(path)):
        try:
            with Path(path).open("rb") as file:
                check_file_size(os.fstat(file.fileno()).st_size)
                return read_stream(file)
        except (OSError, ValueError) as error:
            raise LifeError(_why_unreadable(error)) from None


def read_stream(stream: BinaryIO) -> bytes:
    data = bytearray()
    while piece := stream.read(2**20):
        data += piece
        check_file_size(len(data))
    return bytes(data)


def read_pattern(
    data: bytes | str, origin: str = "", *, rule: Rule | None = None, grid_is_chosen: bool = False
) -> Pattern:
    """The pattern in `data`. Messages name `origin` as the file.

    A `rule` beats the file's own, even one that we cannot run. If `grid_is_chosen`, a grid that we
    cannot run is left out instead of refused.
    """
    with blaming(origin):
        document = Document(_text_of(data), origin, rule, grid_is_chosen)
    pattern = _read_by_content(document)
    if len(pattern.cells):
        with blaming(origin):
            check_coordinates(int(pattern.cells.xyz.min()), int(pattern.cells.xyz.max()))
    return pattern


def _text_of(data: bytes | str) -> str:
    check_file_size(len(data))
    if isinstance(data, str):
        text = unify_lines(data)
    elif data.startswith(b"PK\x03\x04"):
        raise LifeError(_("This is a zip archive. Unpack it, and open a pattern from it."))
    else:
        text = decode_text(unpack(data))
    text = fold_to_ascii(text.rstrip("\0"))
    if not text or text.isspace():
        raise LifeError(_("The file is empty."))
    return text


def _read_by_content(document: Document) -> Pattern:
    text = document.text
    first_line = _FIRST_LINE.match(text)
    opening = first_line[1].lower() if first_line else ""
    if opening.startswith("[m2]"):
        return macrocell.read(document)
    if opening.startswith("#mcell"):
        raise document.error(0, _("MCell files are not supported. Golly can save them as RLE."))

    header = rle.HEADER.search(text)
    if banner := rle3.BANNER.search(text, 0, header.start() if header else len(text)):
        return rle3.read(document, banner)
    bare = without_hash_lines(text[: header.start()] if header else text)
    runs = _BARE_RUNS.match(bare)
    if header:
        # After a whole pattern with no header, even a header is only free text.
        is_second = runs is not None and "$" in runs[0] and runs[0].endswith("!")
        return rle.read(document, None if is_second else header)

    if _LIFE_106.search(text):
        return life106.read(document)
    if opening.startswith("#life"):
        return life105.read(document)
    if opening.startswith("!"):
        return plaintext.read(document)
    if code := apgcode.CODE.fullmatch(text):
        return apgcode.read(document, code)
    if bare.strip() and not _NOT_A_ROW.search(bare):
        has_blocks = life105.BLOCK.search(text) or life105.RULE_LINE.search(text)
        return life105.read(document) if has_blocks else plaintext.read(document)
    if runs and _CELL_TAG.search(runs[0]) and _RUN_SYNTAX.search(runs[0]):
        return rle.read(document, None)
    raise located(LifeError(_("This is not a pattern in any known format.")), document.origin)


def _why_unreadable(error: OSError | ValueError) -> str:
    if isinstance(error, FileNotFoundError | ValueError):
        return _("There is no such file.")
    if isinstance(error, IsADirectoryError):
        return _("This is a folder, not a file.")
    return _("The file cannot be read: {reason}").format(reason=error.strerror or error)
