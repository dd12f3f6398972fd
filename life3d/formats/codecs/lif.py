"""Reads the two .lif formats.

Life 1.05 has blocks of `.` and `*`, each under a line `#P x y` that gives its corner. Life 1.06
has a line `x y` for each live cell.
"""

import re
from collections.abc import Iterator

import numpy as np

from life3d.engine import RuleText
from life3d.engine.limits import check_population
from life3d.errors import LifeError
from life3d.formats.codecs.plaintext import check_rows, live_places
from life3d.formats.document import (
    Document,
    distinct_cells,
    origin_of,
    read_coordinates,
    without_hash_lines,
)
from life3d.formats.pattern import Pattern
from life3d.i18n import _

BLOCK = re.compile(r"^[ \t]*+#P(?![A-Za-z])(.*)", re.MULTILINE | re.IGNORECASE)
RULE_LINE = re.compile(r"^[ \t]*+#R(?![a-z]{3})[ \t]*+(\S.*)", re.MULTILINE | re.IGNORECASE)
_OTHER_COMMENT = re.compile(r"^[ \t]*+!.*", re.MULTILINE)
_NOTE = re.compile(r"^[ \t]*+(?:!|#(?!N[ \t]*+$|(?i:life)[ \t]*+\d)).*", re.MULTILINE)
_NUMBER = r"[-+]?[0-9]{1,18}"
_STRAY_LINE = re.compile(rf"^[ \t]*+(?!#|{_NUMBER}[ \t,]++{_NUMBER}[ \t]*+$)(.+)", re.MULTILINE)


def read_105(document: Document) -> Pattern:
    text = document.text
    named = named_rule(document)
    check_rows(document)

    corners = [[0, 0]]
    starts, ends = [0], []
    for block in BLOCK.finditer(text):
        with document.at(block.start()):
            corners.append(read_coordinates(block[1], 2) if block[1].strip() else [0, 0])
        ends.append(block.start())
        starts.append(block.end())
    blocks = [_rows(text[start:end]) for start, end in zip(starts, [*ends, None], strict=True)]

    # All blocks are decoded as one tall picture, and then moved to their corners.
    with document.at(0):
        x, y = live_places("\n".join(blocks))
    first_rows = np.cumsum([0] + [rows.count("\n") + 1 for rows in blocks])
    block_of = np.searchsorted(first_rows, y, side="right") - 1
    left, top = np.array(corners)[block_of].T
    cells = distinct_cells(left + x, top + y - first_rows[block_of]).moved(origin_of(named))
    return document.pattern(cells, named, document.about(notes(document, BLOCK)))


def read_106(document: Document) -> Pattern:
    named = named_rule(document)
    if stray := _STRAY_LINE.search(document.text):
        with document.at(stray.start()):
            read_coordinates(stray[1], 2)  # for its more exact complaint
            raise LifeError(_("A line must hold the x and y of one cell."))
    pairs = without_hash_lines(document.text).replace(",", " ").strip()
    numbers = np.fromstring(pairs, np.int64, sep=" ") if pairs else np.empty(0, np.int64)
    with document.at(0):
        check_population(len(numbers) // 2)
    about = document.about(notes(document))
    cells = distinct_cells(numbers[0::2], numbers[1::2]).moved(origin_of(named))
    return document.pattern(cells, named, about)


def notes(document: Document, *settings: re.Pattern[str]) -> Iterator[str]:
    """The `#` and `!` lines, apart from the banner, the rule and the format's other `settings`."""
    for line in _NOTE.finditer(document.text):
        if not any(setting.match(line[0]) for setting in (RULE_LINE, *settings)):
            yield line[0]


def named_rule(document: Document) -> RuleText | None:
    """The rule of a `#R` line, which Life 1.06 and macrocell files have too."""
    line = RULE_LINE.search(document.text)
    return document.rule(line[1], line.start()) if line else None


def _rows(block: str) -> str:
    """Keep only the rows of cells. Unlike in plaintext, an empty line is not a row."""
    return "\n".join(_OTHER_COMMENT.sub("", without_hash_lines(block)).split())
