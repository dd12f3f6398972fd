"""Reads MCell files (.mcl), and places their cells as Golly does."""

import re
from dataclasses import replace

import numpy as np

from life3d.engine import Cells
from life3d.formats.codecs.rle_decode import RunError, RunReader
from life3d.formats.document import Document
from life3d.formats.pattern import Pattern
from life3d.i18n import _

_SETTING = re.compile(r"^[ \t]*+#(GOLLY|RULE|BOARD|WRAP)[ \t]++(.*)", re.MULTILINE)
_DESCRIPTION = re.compile(r"^[ \t]*+(#D\b.*)", re.MULTILINE)
_NOT_CELLS = re.compile(r"^(?:[ \t]*+#L\b|.*)", re.MULTILINE)
_SIZE = re.compile(r"([0-9]{1,9})x([0-9]{1,9})")
_PREFIXES = str.maketrans("abcdefghij", "pqrstuvwxy")  # to those of RLE


def read(document: Document) -> Pattern:
    settings: dict[str, re.Match[str]] = {}
    for line in _SETTING.finditer(document.text):
        settings.setdefault("RULE" if line[1] == "GOLLY" else line[1], line)
    rule, board, wrap = (settings.get(key) for key in ("RULE", "BOARD", "WRAP"))
    text = rule[2].strip() if rule else "Life"
    if board and ":" not in text:
        if not (size := _SIZE.match(board[2])):
            raise document.error(board.start(), _("Write the size like #BOARD 300x200."))
        text += f":{'T' if wrap and wrap[2].strip() == '1' else 'P'}{size[1]},{size[2]}"
    named = document.rule(text, rule.start() if rule else 0)
    try:
        data = _NOT_CELLS.sub("", document.text).translate(_PREFIXES)
        cells = RunReader(data, {}, has_planes=False).cells((0, 0, 0))
    except RunError as error:
        raise document.error(0, error.cause, error.line) from None
    is_known = cells.states <= (document.chosen_rule or named.rule).states - 1
    cells = Cells(cells.xyz, np.where(is_known, cells.states, 1).astype(np.uint8))
    if named.size and (bounds := cells.bounds):
        width, height, _depth = np.subtract(named.size, bounds.size).tolist()
        cells = cells.moved(((width + 1) // 2, (height + 1) // 2, 0))
    about = document.about(line[1] for line in _DESCRIPTION.finditer(document.text))
    return replace(document.pattern(cells, named, about), unread=True)  # its speed and palette
