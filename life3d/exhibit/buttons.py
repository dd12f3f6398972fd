"""The kiosk's large buttons and notices. Everything is measured in tiles, so any screen will do."""

from collections.abc import Callable

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QLabel, QWidget

from life3d.engine import Cells
from life3d.views.colours.theme import DARK
from life3d.widgets.style import icon

_FAMILIES = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI", "sans-serif"]


def tile_side(screen: QSize) -> int:
    return max(24, round(min(screen.width() / 8, screen.height() / 6.6)))


def lettering(pixels: float) -> QFont:
    font = QFont(_FAMILIES)
    font.setPixelSize(max(6, round(pixels)))
    return font


class Tile(QAbstractButton):
    """A picture over a label. The picture is an icon's name or a pattern, or there is none."""

    def __init__(self, parent: QWidget, pressed: Callable[[], None]) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.clicked.connect(lambda: pressed())
        self._look: tuple[str | Cells | None, str, bool] = None, "", False

    def present(self, picture: str | Cells | None, label: str, lit: bool = False) -> None:
        if self._look != (picture, label, lit):
            self._look = picture, label, lit
            self.setText(label)
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        picture, label, lit = self._look
        lit, side = lit or self.isDown(), self.height()
        fill, ink = (
            QColor(DARK.accent if lit else DARK.control),
            DARK.on_accent if lit else DARK.text,
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.3)
            painter.setPen(QPen(QColor(DARK.accent if lit else DARK.rim), side / 90))
            painter.setBrush(fill)
            inset = side / 90
            box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.drawRoundedRect(box, side / 5.5, side / 5.5)
            painter.setPen(QColor(ink))
            if picture is None:
                self._write(painter, label, box, side * 0.42)
                return
            self._write(painter, label, box.adjusted(0, side * 0.62, 0, -side * 0.08), side * 0.2)
            room = QRectF(side * 0.1, side * 0.13, self.width() - side * 0.2, side * 0.47)
            if isinstance(picture, Cells):
                _draw_cells(painter, picture, room, ink if lit else DARK.accent)
            else:
                icon(picture, DARK, ink).paint(painter, room.toRect())

    def _write(self, painter: QPainter, text: str, box: QRectF, pixels: float) -> None:
        painter.setFont(lettering(pixels))
        if (excess := painter.fontMetrics().horizontalAdvance(text) / (box.width() * 0.9)) > 1:
            painter.setFont(lettering(pixels / excess))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def _draw_cells(painter: QPainter, cells: Cells, room: QRectF, colour: str) -> None:
    assert cells.bounds
    columns, rows, _depth = cells.bounds.size
    painter.translate(room.center())
    painter.scale(*2 * [min(room.width() / columns, room.height() / max(rows, 4))])
    painter.translate(-columns / 2, -rows / 2)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    for x, y, _z in (cells.xyz - cells.bounds.corner).tolist():
        painter.drawRoundedRect(QRectF(x + 0.06, y + 0.06, 0.88, 0.88), 0.14, 0.14)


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
