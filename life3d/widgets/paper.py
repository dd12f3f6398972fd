"""Draws on A4 pages of a PDF, for a black and white printer. Lengths are millimetres."""

from collections.abc import Callable

from PySide6.QtCore import QBuffer, QMarginsF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPageSize, QPainter, QPdfWriter, QPen

from life3d.i18n import language
from life3d.widgets.style import JAPANESE_FONTS, need_fonts

_DOTS = 20  # to a millimetre, since a font's size is a whole number


class Paper:
    def __init__(self, pdf: QPdfWriter, painter: QPainter) -> None:
        self._painter = painter
        self.new_page = pdf.newPage

    def line(self, x: float, y: float, to_x: float, to_y: float, width: float) -> None:
        self._pen(width)
        self._painter.drawLine(_point(x, y), _point(to_x, to_y))

    def box(
        self, left: float, top: float, width: float, height: float, *, filled: bool = False
    ) -> None:
        """A filled one is grey, so that a pencil shows on it."""
        if filled:
            self._painter.fillRect(_rect(left, top, width, height), QColor(185, 185, 185))
        self._pen(0.2, 110)
        self._painter.drawRect(_rect(left, top, width, height))

    def ring(self, x: float, y: float, radius: float) -> None:
        self._pen(0.35)
        self._painter.drawEllipse(_point(x, y), radius * _DOTS, radius * _DOTS)

    def text(
        self,
        words: str,
        left: float,
        middle: float,
        size: float,
        *,
        bold: bool = False,
        room: float = 180,
    ) -> None:
        """Words that are wider than their `room` are made smaller."""
        is_japanese = language() == "ja" or not words.isascii()
        font = QFont(list(JAPANESE_FONTS)) if is_japanese else QFont()
        font.setBold(bold)
        font.setPixelSize(round(size * _DOTS))
        self._painter.setFont(font)
        excess = self._painter.fontMetrics().horizontalAdvance(words) / (room * _DOTS)
        font.setPixelSize(int(size * _DOTS / max(1, excess)))
        self._painter.setFont(font)
        self._pen(0)
        box = _rect(left, middle - size, room + 2, 2 * size)
        self._painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, words)

    def _pen(self, width: float, grey: int = 0) -> None:
        self._painter.setPen(QPen(QColor(grey, grey, grey), width * _DOTS))


def pdf_of(title: str, draw: Callable[[Paper], None]) -> bytes:
    need_fonts()
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(file)
    pdf.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    pdf.setPageMargins(QMarginsF())
    pdf.setResolution(round(25.4 * _DOTS))
    pdf.setTitle(title)
    with QPainter(pdf) as painter:
        draw(Paper(pdf, painter))
    return bytes(file.data().data())


def _point(x: float, y: float) -> QPointF:
    return QPointF(x, y) * _DOTS


def _rect(left: float, top: float, width: float, height: float) -> QRectF:
    return QRectF(_point(left, top), _point(left + width, top + height))
