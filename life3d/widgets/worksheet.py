"""Lays out an A4 sheet of predictions for a black and white printer. Lengths are millimetres."""

import itertools
import random
import sys

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QPdfWriter, QPen
from PySide6.QtWidgets import QApplication

from life3d.analysis import explain
from life3d.analysis.census.codes import shape_hash
from life3d.engine import LIFE, World
from life3d.i18n import N_, _, language
from life3d.learn.lessons.prediction import SIDE, changes, small_shape
from life3d.widgets.style import JAPANESE_FONTS

_CELLS = (3, 4, 4, 5, 5, 6, 6, 7)  # in each exercise
_DOTS = 20  # to a millimetre, since a font's size is a whole number
_LEFT, _WIDTH, _SQUARE = 15, 180, 6.3
_RULES = (
    N_("A square's neighbours are the eight squares round it. All change at once."),
    N_("Birth: an empty square with exactly 3 live neighbours gets a cell."),
    N_("Survival: a cell with 2 or 3 live neighbours lives on."),
    N_("Underpopulation: a cell with 0 or 1 dies."),
    N_("Overcrowding: a cell with 4 or more dies."),
)
_TASK = N_("Grey is alive. Mark births ○ and deaths ×, then shade the next generation.")
_KEY = N_("Each number is that square's live neighbours. ○ is a birth, and × a death.")


def exercises(seed: int) -> list[World]:
    """Choose a sheet's shapes. No two begin or end alike, however they are turned."""
    chance = random.Random(seed)
    found: list[World] = []
    seen: set[str] = set()
    while len(found) < len(_CELLS):
        world = small_shape(chance, _CELLS[len(found)])
        shapes = {shape_hash([each.cells()], LIFE) for each in (world, world.step())}
        if not shapes & seen:
            seen |= shapes
            found.append(world)
    return found


def worksheet(seed: int, answers: bool) -> bytes:
    """Return the sheet for `seed`, or its answers, as a PDF."""
    # Fonts need an application, which only on Linux would look for a display.
    platform = ["-platform", "offscreen"] if sys.platform == "linux" else []
    _application = QApplication.instance() or QApplication(["life3d", *platform])
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(file)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF())
    pdf.setResolution(round(25.4 * _DOTS))
    title = _("The Game of Life: answers") if answers else _("The Game of Life: what comes next?")
    pdf.setTitle(title)
    with QPainter(pdf) as painter:
        sheet = _Worksheet(painter, answers)
        sheet.head(title, seed)
        for index, world in enumerate(exercises(seed)):
            row, column = divmod(index, 2)
            sheet.exercise(index + 1, world, _LEFT + column * 95.4, 84 + row * 50)
    return bytes(file.data().data())


class _Worksheet:
    def __init__(self, painter: QPainter, answers: bool) -> None:
        self._painter, self._answers = painter, answers

    def head(self, title: str, seed: int) -> None:
        self._text(title, _LEFT, 17, 6.5, bold=True)
        self._text(_("Sheet {number}").format(number=seed), _LEFT, 28, 3.6)
        if not self._answers:
            self._text(_("Name"), 110, 28, 3.6)
            self._line(110, 31.5, _LEFT + _WIDTH, 31.5, 0.25)
        self._pen(0.25, 120)
        self._painter.drawRoundedRect(_rect(_LEFT, 36, _WIDTH, 34), 2 * _DOTS, 2 * _DOTS)
        for line, words in enumerate(_RULES):
            self._text(_(words), _LEFT + 4, 41 + line * 6, 3.6, bold=not line)
        self._text(_(_KEY if self._answers else _TASK), _LEFT, 77, 3.8, bold=True)

    def exercise(self, number: int, world: World, left: float, top: float) -> None:
        side = SIDE * _SQUARE
        right = left + side + 9
        self._text(_("{number}. Now").format(number=number), left, top + 2, 3.4, bold=True)
        self._text(_("Next generation"), right, top + 2, 3.4)
        self._text("→", left + side + 2.3, top + 5 + side / 2, 4.6)
        self._board(world, left, top + 5)
        self._board(world.step() if self._answers else None, right, top + 5)
        if self._answers:
            self._workings(world, left, top + 5)

    def _board(self, world: World | None, left: float, top: float) -> None:
        """Cells are grey, so that a pencil shows on them."""
        alive = world.cells().places if world else ()
        self._pen(0.2, 110)
        for x, y in itertools.product(range(SIDE), repeat=2):
            square = _rect(left + x * _SQUARE, top + y * _SQUARE, _SQUARE, _SQUARE)
            if (x, y, 0) in alive:
                self._painter.fillRect(square, QColor(185, 185, 185))
            self._painter.drawRect(square)

    def _workings(self, world: World, left: float, top: float) -> None:
        births, deaths = changes(world)
        for cell in births | world.cells().places:
            x, y = left + (cell[0] + 0.5) * _SQUARE, top + (cell[1] + 0.5) * _SQUARE
            count = str(explain(world, cell).count)
            if cell in deaths:
                for arm in (1.4, -1.4):
                    self._line(x - 2.5, y + 1 - arm, x + 0.3, y + 1 + arm, 0.4)
                self._text(count, x + 0.6, y - 1.3, 3, bold=True)
            else:
                self._text(count, x - 1.05, y, 3.2, bold=True)
            if cell in births:
                self._pen(0.35)
                self._painter.drawEllipse(_point(x, y), 2.4 * _DOTS, 2.4 * _DOTS)

    def _pen(self, width: float, grey: int = 0) -> None:
        self._painter.setPen(QPen(QColor(grey, grey, grey), width * _DOTS))

    def _line(self, x: float, y: float, to_x: float, to_y: float, width: float) -> None:
        self._pen(width)
        self._painter.drawLine(_point(x, y), _point(to_x, to_y))

    def _text(
        self, words: str, left: float, middle: float, size: float, bold: bool = False
    ) -> None:
        font = QFont(list(JAPANESE_FONTS)) if language() == "ja" else QFont()
        font.setPixelSize(round(size * _DOTS))
        font.setBold(bold)
        self._painter.setFont(font)
        self._pen(0)
        box = _rect(left, middle - size, _WIDTH, 2 * size)
        self._painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, words)


def _point(x: float, y: float) -> QPointF:
    return QPointF(x, y) * _DOTS


def _rect(left: float, top: float, width: float, height: float) -> QRectF:
    return QRectF(_point(left, top), _point(left + width, top + height))
