"""Decodes bytes to text, in whatever encoding an editor saved them."""

import contextlib
import gzip
import io
import re
import zlib

from life3d.errors import LifeError
from life3d.formats.limits import check_file_size
from life3d.i18n import _

_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_32", "cp932"]
# An accented Latin letter and the ASCII letter after it also make a valid Shift_JIS kanji. So
# Japanese is known by kana, or by kanji that touch no Latin letter.
_JAPANESE = re.compile(r"[ぁ-ヿ！-～]|(?<![A-Za-z一-鿿])[一-鿿]++(?![A-Za-z])")

_TO_ASCII: dict[int, int | None] = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **dict.fromkeys([0xA0, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000], ord(" ")),
    **dict.fromkeys([0xAD, 0x200B, 0x200C, 0x200D, 0x2060, 0xFEFF]),  # invisible
    **dict.fromkeys([0x2010, 0x2011, 0x2013, 0x2212], ord("-")),
    0x2019: ord("'"),
}
_LINE_BEYOND_ASCII = re.compile(r"^[\0-\t\v-\x7f]*+[^\0-\x7f].*", re.MULTILINE)
_COMMENT_MARK = re.compile(r"\s*+(?:[!！]|[#＃][A-Za-zＡ-Ｚａ-ｚ]*+\s?)")
_LINE_OF_SETTINGS = re.compile(r"\s*#(?:CXRLE|[RrPG]\s|Life\s)")


def unpack(data: bytes) -> bytes:
    """Unpack `data` if it is gzip, and otherwise return it as it is."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    try:
        # A first pass keeps nothing, so a bomb is refused without filling the memory.
        with gzip.GzipFile(fileobj=io.BytesIO(data)) as packed:
            while packed.read(2**20):
                check_file_size(packed.tell())
            packed.seek(0)
            return packed.read()
    except EOFError:
        raise LifeError(_("The gzip data is incomplete. Download the file again.")) from None
    except (OSError, zlib.error):
        raise LifeError(_("The gzip data is damaged.")) from None


def decode_text(data: bytes, *, may_be_western: bool = True) -> str:
    """The text of a file in any encoding that our users meet, with LF line ends."""
    decoded = _decoded(data, [*_ENCODINGS, "cp1252"] if may_be_western else _ENCODINGS)
    text = unify_lines(decoded or "").rstrip("\0")
    if decoded is None or "\0" in text:
        raise LifeError(
            _(
                "This is not a pattern or any other readable text. "
                "If it is UTF-16 with no byte-order mark, save it as UTF-8."
            )
        )
    return text


def _decoded(data: bytes, candidates: list[str]) -> str | None:
    """Try UTF-8 and Shift_JIS before the library, which mistakes a little Japanese for Latin."""
    with contextlib.suppress(UnicodeDecodeError):
        return data.decode("utf-8")
    with contextlib.suppress(UnicodeDecodeError):
        text = data.decode("cp932")
        if b"\0" not in data.rstrip(b"\0") and _JAPANESE.search(text):
            return text
    from charset_normalizer import from_bytes  # slow to import, and seldom needed

    best = from_bytes(data, cp_isolation=candidates, threshold=100).best()
    return None if best is None else str(best)


def unify_lines(text: str) -> str:
    """`text` with LF line ends, and without the marks that editors put at its two ends."""
    # CR CR LF is what a CRLF file becomes when it is converted a second time.
    for ending in ("\r\r\n", "\r\n", "\r"):
        text = text.replace(ending, "\n")
    before, control_z, after = text.partition("\x1a")
    if control_z and not after.strip("\x1a\0\n "):
        text = before
    return text.removeprefix("\ufeff")


def fold_to_ascii(text: str) -> str:
    """Undo full-width typing and a web page's odd spaces, but leave the words of comments alone."""
    return text if text.isascii() else _LINE_BEYOND_ASCII.sub(_folded_line, text)


def _folded_line(found: re.Match[str]) -> str:
    line = found[0]
    folded = line.translate(_TO_ASCII)
    mark = _COMMENT_MARK.match(line)
    if not mark or _LINE_OF_SETTINGS.match(folded):
        return folded
    return mark[0].translate(_TO_ASCII) + line[mark.end() :]
