"""Writes rows as CSV that Excel opens rightly, with people's words staying words."""

import csv
import datetime
import io
import re
import unicodedata
from collections.abc import Iterable

Row = tuple[str | float | datetime.date, ...]

# What English and Japanese Excel accept beside the digits of a number, date or time.
_WORD_OF_NUMBER = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m?|[emtshr]|[明治大正昭和平成令元年月日午前後時分秒]+"
)


def as_csv(rows: Iterable[Row]) -> bytes:
    """Write rows as CSV, with the byte order mark by which Excel knows UTF-8."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [_as_text(value) if isinstance(value, str) else value for value in row] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")


def _as_text(value: str) -> str:
    """Quote what Excel would run as a formula, or take for a value: `=1+1`, `007`, `April 2`."""
    plain = unicodedata.normalize("NFKC", value).strip().lower()
    is_formula = plain.startswith(tuple("=+-@#")) or plain in ("true", "false")
    words = re.findall(r"[a-z]+|[^\W\da-z_]+", plain)
    is_number = re.search(r"\d", plain) and all(map(_WORD_OF_NUMBER.fullmatch, words))
    return f"'{value}" if is_formula or is_number else value
