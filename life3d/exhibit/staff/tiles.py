"""The keypad's large keys and its notice. They are measured in tiles, so any screen will do."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from life3d.exhibit.lettering import lettering, write
from life3d.views.colours.theme import DARK


def tile_side(screen: QSize) -> int:
    return max(24, round(min(screen.width() / 8, screen.height() / 6.6)))


class Tile(QAbstractButton):
    def __init__(self, parent: QWidget, label: str, pressed: Callable[[], None], lit: bool) -> None:
        super().__init__(parent, text=label)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: pressed())
        self._is_lit = lit

    def paintEvent(self, _event: QPaintEvent) -> None:
        is_lit, side = self._is_lit or self.isDown(), self.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(DARK.accent if is_lit else DARK.border))
            painter.drawRoundedRect(self.rect(), side / 5.5, side / 5.5)
            ink = DARK.on_accent if is_lit else DARK.text
            write(painter, self.text(), QRectF(self.rect()), side * 0.42, ink)


class Banner(QLabel):
    """A line of plain text on a dark pill, which touches pass through."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.hide()

    def say(self, text: str, pixels: float, middle: int, foot: int, widest: int) -> None:
        """Show `text` centred on `middle` and standing on `foot`, or hide if there is none."""
        font = lettering(pixels)
        if (text, font) != (self.text(), self.font()):
            self.setFont(font)
            self.setText(text)
        size = self.fontMetrics().size(0, text) + QSize(round(pixels * 1.6), round(pixels * 0.7))
        width = min(size.width(), widest)
        self.setGeometry(middle - width // 2, foot - size.height(), width, size.height())
        self.setVisible(bool(text))

    def paintEvent(self, _event: QPaintEvent) -> None:
        fill, radius = QColor(DARK.panel), self.font().pixelSize() * 0.7
        fill.setAlphaF(0.94)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(fill)
            painter.drawRoundedRect(self.rect(), radius, radius)
            painter.setPen(QColor(DARK.text))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.text())
