"""Reads the rows of `.` and `O` or `*` that plaintext, Life 1.05 and macrocell files have."""

import re

import numpy as np

from life3d.engine import Integers
from life3d.engine.limits import check_population
from life3d.formats.text.document import Document, quoted
from life3d.i18n import _

LIVE = "Oo*"
_CHUNK = 2**20
_STRAY = re.compile(r"^[ \t]*+(?![!#])[.Oo*]*+(?![ \t]*+$)(?:[ \t]|(.))", re.MULTILINE)
_OTHER_MARKS = "01Xx@■□●○〇◯・"
_IN_ANY_MARKS = re.compile(rf"[.O*#\s{_OTHER_MARKS}]++")
_OTHER_MARK = re.compile(rf"[{_OTHER_MARKS}]|#(?=\.)|#(?<=\.#)")


def check_rows(document: Document) -> None:
    """Refuse the first line that is neither a comment nor a row."""
    if stray := _STRAY.search(document.text):
        cause = _("{text} has no meaning in a row of cells.").format(text=quoted(stray[1] or " "))
        raise document.error(stray.start(), cause)


def check_marks(document: Document) -> None:
    """Refuse a picture that is drawn with other marks, whose zeros would pass for RLE counts."""
    if _IN_ANY_MARKS.fullmatch(document.text) and (stray := _OTHER_MARK.search(document.text)):
        cause = _(
            "{text} has no meaning in a row of cells. "
            "Draw a live cell as the letter O, and an empty one as a dot."
        )
        raise document.error(stray.start(), cause.format(text=quoted(stray[0])))


def live_places(rows: str) -> tuple[Integers, Integers]:
    """The column and the row of every live mark, in reading order."""
    check_population(sum(map(rows.count, LIVE)))
    xs, ys = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    row, last_break = 0, -1
    for start in range(0, len(rows), _CHUNK):
        marks = np.frombuffer(rows[start : start + _CHUNK].encode("ascii"), np.uint8)
        live = start + np.flatnonzero(np.isin(marks, list(LIVE.encode())))
        breaks = np.append(last_break, start + np.flatnonzero(marks == ord("\n")))
        above = np.searchsorted(breaks, live) - 1
        xs.append(live - breaks[above] - 1)
        ys.append(row + above)
        row += len(breaks) - 1
        last_break = breaks[-1]
    return np.concatenate(xs), np.concatenate(ys)
