"""Reads and writes plaintext (.cells): `!` comments, and rows of `.` and `O`."""

import re

import numpy as np

from life3d.engine import LIFE, PLANE, World
from life3d.errors import LifeError
from life3d.formats.about import About
from life3d.formats.codecs.picture import check_rows, live_places
from life3d.formats.limits import MAX_FILE_BYTES
from life3d.formats.pattern import Pattern
from life3d.formats.text.document import Document, flat_cells
from life3d.i18n import _

_COMMENT = re.compile(r"^[ \t]*+([!#].*)\n?", re.MULTILINE)
_DRAWN_WITH_SPACES = re.compile(r"[Oo* \n]*+")
_WIDEST = 19_000  # Golly cuts longer lines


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
    if width > _WIDEST or (width + 1) * height > MAX_FILE_BYTES // 2:
        return _("a pattern this large")
    return None
