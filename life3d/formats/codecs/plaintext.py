"""Reads and writes plaintext (.cells): `!` comments, and rows of `.` and `O`.

Life 1.05 and macrocell files draw their cells in such rows too.
"""

import re

import numpy as np

from life3d.engine import LIFE, PLANE, Integers, World
from life3d.engine.limits import check_population
from life3d.errors import LifeError
from life3d.formats import limits
from life3d.formats.about import About
from life3d.formats.document import Document, flat_cells
from life3d.formats.pattern import Pattern
from life3d.formats.text.messages import quoted
from life3d.i18n import _

_COMMENT = re.compile(r"^[ \t]*+([!#].*)\n?", re.MULTILINE)
_DRAWN_WITH_SPACES = re.compile(r"[Oo* \n]*+")
_WIDEST = 19_000  # Golly cuts longer lines
_LIVE = "Oo*"
_CHUNK = 2**20
_STRAY = re.compile(r"^[ \t]*+(?![!#])[.Oo*]*+(?![ \t]*+$)(?:[ \t]|(.))", re.MULTILINE)
_OTHER_MARKS = "01Xx@■□●○〇◯・"
_IN_ANY_MARKS = re.compile(rf"[.O*#\s{_OTHER_MARKS}]++")
_OTHER_MARK = re.compile(rf"[{_OTHER_MARKS}]|#(?=\.)|#(?<=\.#)")


def read(document: Document) -> Pattern:
    rows = _COMMENT.sub("", document.text)
    # In a picture without dots the spaces are the dead cells; in any other they only indent.
    if not _DRAWN_WITH_SPACES.fullmatch(rows):
        check_rows(document)
        rows = rows.replace(" ", "").replace("\t", "")
    with document.at(0):
        cells = flat_cells(*live_places(rows))
    about = document.about(comment[1] for comment in _COMMENT.finditer(document.text))
    document.warn_of_stray_rule(len(document.text))
    return document.pattern(cells, None, about)


def check(world: World) -> None:
    """Refuse a world of which a plaintext file would lose something."""
    if lost := _what_would_be_lost(world):
        message = _("A plaintext file cannot hold {lost}. Save as .rle instead.")
        raise LifeError(message.format(lost=lost))


def write(world: World, about: About) -> str:
    """Return the text of a world that `check` accepts."""
    states = world.window(world.bounds)[0] if world.bounds else np.zeros((1, 1), np.uint8)
    marks = np.frombuffer(b".O", np.uint8)[states]
    rows = np.pad(marks, ((0, 0), (0, 1)), constant_values=ord("\n")).tobytes().decode()
    return "\n".join([*(about.lines("!Name: ", "!Author: ", "! ") or ["!"]), rows])


def _what_would_be_lost(world: World) -> str | None:
    width, height, _depth = world.extent
    if world.rule != LIFE:
        return _("the rule {rule}").format(rule=world.rule.abridged)
    if world.grid != PLANE:
        return _("the board's size and edge")
    if world.generation:
        return _("the generation count")
    if width > _WIDEST or (width + 1) * height > limits.MAX_FILE_BYTES // 2:
        return _("a pattern this large")
    return None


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
    check_population(sum(map(rows.count, _LIVE)))
    xs, ys = [np.empty(0, np.int64)], [np.empty(0, np.int64)]
    row, last_break = 0, -1
    for start in range(0, len(rows), _CHUNK):
        marks = np.frombuffer(rows[start : start + _CHUNK].encode("ascii"), np.uint8)
        live = start + np.flatnonzero(np.isin(marks, list(_LIVE.encode())))
        breaks = np.append(last_break, start + np.flatnonzero(marks == ord("\n")))
        above = np.searchsorted(breaks, live) - 1
        xs.append(live - breaks[above] - 1)
        ys.append(row + above)
        row += len(breaks) - 1
        last_break = breaks[-1]
    return np.concatenate(xs), np.concatenate(ys)
