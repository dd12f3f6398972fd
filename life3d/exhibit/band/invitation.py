"""What the band holds during the show: a hand that draws, large words, the logo and the credit."""

import math

from PIL import Image, ImageQt
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from life3d.exhibit.band.colours import BandColours
from life3d.exhibit.lettering import write
from life3d.views.colours.theme import DARK
from life3d.widgets.style import icon

_STROKE = (0, 2), (0, 1), (1, 1), (1, 0), (2, 0), (3, 0), (3, 1), (4, 1), (4, 2), (5, 2), (6, 2)
_DRAWING_SECONDS, _ROUND_SECONDS = 2.4, 3.6


class Invitation(QWidget):
    def __init__(self, screen: QWidget, colours: BandColours, logo: Image.Image | None) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._colours, self._logo = colours, ImageQt.ImageQt(logo).copy() if logo else QImage()
        self.lines: tuple[str, ...] = ()
        self.credit = ""
        self._seconds = 0.0
        self._still = QPixmap()
        self._hand = icon("hand-pointing-up", DARK, colours.ink)

    def present(self, lines: tuple[str, ...], credit: str) -> None:
        """Call it again after a change of size."""
        self.lines, self.credit = lines, credit
        self._still = QPixmap(self.size() * self.devicePixelRatioF())
        self._still.setDevicePixelRatio(self.devicePixelRatioF())
        self._still.fill(QColor(self._colours.ground))
        height, room = self.height(), QRectF(self.rect())
        room.adjust(1.4 * height * bool(lines), 0, -height / 6, 0)
        with QPainter(self._still) as painter:
            if not self._logo.isNull():
                most = QSize(min(2 * height, self.width() // 7), height * 2 // 3)
                smooth = Qt.TransformationMode.SmoothTransformation
                logo = self._logo.scaled(most, Qt.AspectRatioMode.KeepAspectRatio, smooth)
                left = round(room.right()) - logo.width()
                painter.drawImage(left, (height - logo.height()) // 2, logo)
                room.setRight(left - height / 6)
            if credit:
                foot = room.adjusted(0, height * 0.78, 0, -height * 0.06)
                write(painter, credit, foot, height * 0.12, self._colours.ink)
                room.setBottom(height * 0.8)
            self._write_lines(painter, room)
        self.update()

    def _write_lines(self, painter: QPainter, room: QRectF) -> None:
        """The first language gets the most room: beside the second, or else above it."""
        x, y, width, height = room.x(), room.y(), room.width(), room.height()
        if len(self.lines) < 2:
            places = [(room, 0.66)]
        elif width > 7 * height:
            first, second = QRectF(x, y, width * 0.6, height), room.adjusted(width * 0.63, 0, 0, 0)
            places = [(first, 0.66), (second, 0.38)]
        else:
            first, second = QRectF(x, y, width, height * 0.66), room.adjusted(0, height * 0.6, 0, 0)
            places = [(first, 0.52), (second, 0.24)]
        inks = self._colours.accent, self._colours.ink
        for line, (box, share), ink in zip(self.lines, places, inks, strict=False):
            write(painter, line, box, share * self.height(), ink)

    def animate(self, seconds: float) -> None:
        self._seconds = (self._seconds + seconds) % _ROUND_SECONDS
        self.update(0, 0, 3 * self.height() // 2, self.height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._still)
            if self.lines:
                self._draw_stroke(painter, self.height() * 0.13)

    def _draw_stroke(self, painter: QPainter, side: float) -> None:
        along = min(self._seconds / _DRAWING_SECONDS, 1) * (len(_STROKE) - 1)
        painter.setOpacity(min(1, (_ROUND_SECONDS - self._seconds) / 0.5, self._seconds / 0.2))
        painter.translate(2 * side, 1.1 * side)
        for x, y in _STROKE[: round(along) + 1]:
            square = QRectF(x * side, y * side, side * 0.88, side * 0.88)
            painter.fillRect(square, QColor(self._colours.accent))
        one, other, share = _STROKE[math.floor(along)], _STROKE[math.ceil(along)], along % 1
        left, top = ((a + (b - a) * share) * side for a, b in zip(one, other, strict=True))
        self._hand.paint(painter, QRectF(left - 1.3 * side, top, 4 * side, 4 * side).toRect())
