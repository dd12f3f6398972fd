"""Lists who has finished what in a classroom, as rows for a table or a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from life3d.formats.about import printable
from life3d.game import Achievements
from life3d.i18n import _
from life3d.learn.classroom.classroom import Pupil
from life3d.learn.course import LESSON, Course

Row = tuple[str | int, ...]

# What English and Japanese Excel accept beside the digits of a number, date or time.
_WORD_OF_NUMBER = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m?|[emtshr]|[明治大正昭和平成令元年月日午前後時分秒]+"
)


def heading() -> Row:
    return _("Name"), _("Kind"), _("Title"), _("Result"), _("Attempts"), _("Hints")


def results_of(pupil: Pupil, course: Course) -> list[Row]:
    """A row for each lesson or puzzle that was tried, even if its file has gone since."""
    done, units, name = pupil.earlier, course.units, printable(pupil.name)
    tried = done.solved | done.copied | set(done.attempts) | set(done.hints)
    rows: list[Row] = [
        (
            name,
            _("Lesson") if id.startswith(LESSON) else _("Puzzle"),
            printable(str(units[id].title) if id in units else id),
            _outcome(done, id),
            done.attempts.get(id, 0),
            done.hints.get(id, 0),
        )
        for id in dict.fromkeys([*units, *sorted(tried)])
        if id in tried
    ]
    return rows or [(name, "", "", _("nothing yet"), 0, 0)]


def _outcome(done: Achievements, id: str) -> str:
    if id in done.solved:
        return _("finished")
    return _("with the example") if id in done.copied else _("not yet")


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
