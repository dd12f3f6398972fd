"""Reads Life 1.06, which has a line `x y` for each live cell."""

import re

import numpy as np

from life3d.engine.limits import check_population
from life3d.errors import LifeError
from life3d.formats.codecs.life105 import named_rule, notes
from life3d.formats.pattern import Pattern
from life3d.formats.text.document import (
    Document,
    distinct_cells,
    origin_of,
    read_coordinates,
    without_hash_lines,
)
from life3d.i18n import _

_NUMBER = r"[-+]?[0-9]{1,18}"
_STRAY_LINE = re.compile(rf"^[ \t]*+(?!#|{_NUMBER}[ \t,]++{_NUMBER}[ \t]*+$)(.+)", re.MULTILINE)


def read(document: Document) -> Pattern:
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
