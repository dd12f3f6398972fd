"""The visitor's strip at the foot of the screen: a line of words over a few large buttons.

The picture ends above it, so nothing on it ever covers the world.
"""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.app.controls import Button
from life3d.app.input.gestures import Pixel
from life3d.app.thumbnails import Thumbnail
from life3d.engine import Cells
from life3d.exhibit.buttons import Tile, lettering, tile_side
from life3d.views.colours.theme import DARK

_LINE, _TILE = 0.36, 0.8  # heights, in tile sides


class ButtonStrip(QWidget):
    """The kiosk itself finds the tile under a finger, so that one works while others are down."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.tiles: dict[str, Tile] = {}
        self.words, self._is_urgent = "", False
        self.hide()

    def place(self, screen: QWidget) -> None:
        self._side = tile_side(screen.size())
        height = round(self._side * (_LINE + _TILE + 0.1))
        self.setGeometry(0, screen.height() - height, screen.width(), height)

    def button_at(self, pixel: Pixel) -> str | None:
        point = QPoint(round(pixel[0]), round(pixel[1])) - self.pos()
        shown = (name for name, tile in self.tiles.items() if tile.isVisible())
        return next((name for name in shown if self.tiles[name].geometry().contains(point)), None)

    def present(self, buttons: list[Button], words: str, *, urgent: bool) -> None:
        if (words, urgent) != (self.words, self._is_urgent):
            self.words, self._is_urgent = words, urgent
            self.update()
        pitch = min(round(self._side * 1.15), self.width() // len(buttons))
        left, gap = (self.width() - pitch * len(buttons)) // 2, self._side // 24
        top, height = round(self._side * _LINE), round(self._side * _TILE)
        for index, button in enumerate(buttons):
            tile = self.tiles[button.id] = self.tiles.get(button.id) or Tile(self, lambda: None)
            picture = button.icon.cells if isinstance(button.icon, Thumbnail) else button.icon
            assert isinstance(picture, str | Cells)
            tile.present(picture, button.label, bool(button.checked))
            tile.setGeometry(left + index * pitch + gap, top, pitch - 2 * gap, height)
            tile.setEnabled(not button.why_disabled)
        for id, tile in self.tiles.items():
            tile.setVisible(any(button.id == id for button in buttons))

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(DARK.sky[0]))
            painter.setFont(lettering(self._side * 0.22))
            painter.setPen(QColor(DARK.ghost if self._is_urgent else DARK.text))
            line = self.rect().adjusted(0, 0, 0, round(self._side * _LINE) - self.height())
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self.words)
