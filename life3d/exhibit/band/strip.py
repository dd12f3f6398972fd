"""The visitor's large buttons, under a bar that shows the time left to draw."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.app.controls import Button
from life3d.app.input.gestures import Pixel
from life3d.exhibit.band.colours import BandColours
from life3d.exhibit.lettering import write
from life3d.views.colours.theme import DARK, PALETTES
from life3d.widgets.style import icon


class ButtonStrip(QWidget):
    """The kiosk itself finds the button under a finger, so that one works while others are down."""

    def __init__(self, screen: QWidget, colours: BandColours) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self._colours = colours
        self.buttons: list[Button] = []
        self.time_left = 0.0  # as a share

    def present(self, buttons: list[Button], time_left: float) -> None:
        if buttons != self.buttons:
            self.update()
        elif time_left != self.time_left:
            self.update(0, 0, self.width(), self.height() // 8)
        self.buttons, self.time_left = buttons, time_left

    @property
    def boxes(self) -> dict[str, QRectF]:
        height, count = self.height(), len(self.buttons)
        pitch, gap = min(3 * height, self.width() / max(count, 1)), height / 16
        left = (self.width() - pitch * count) / 2 + gap
        return {
            button.id: QRectF(left + index * pitch, height * 0.19, pitch - 2 * gap, height * 0.72)
            for index, button in enumerate(self.buttons)
        }

    def button_at(self, pixel: Pixel) -> str | None:
        x = pixel[0]
        return next((id for id, box in self.boxes.items() if box.left() <= x <= box.right()), None)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(self._colours.ground))
            bar = QRectF(0, 0, self.width() * self.time_left, self.height() // 9)
            painter.fillRect(bar, QColor(self._colours.accent))
            for button, box in zip(self.buttons, self.boxes.values(), strict=True):
                self._paint_button(painter, button, box)

    def _paint_button(self, painter: QPainter, button: Button, box: QRectF) -> None:
        colours, side = self._colours, box.height()
        fill, ink = QColor(colours.ink), colours.ink
        fill.setAlphaF(0.16)
        painter.setBrush(fill)
        if button.style == "primary":
            painter.setBrush(QColor(colours.accent))
            ink = colours.on_accent
        for stops in (PALETTES[name][1:4] for name in PALETTES if name == button.tip):
            gradient, ink = QLinearGradient(box.topLeft(), box.topRight()), "#ffffff"
            gradient.setStops([(n / 2, QColor(stop)) for n, stop in enumerate(stops)])
            painter.setBrush(gradient)
        painter.setOpacity(0.35 if button.why_disabled else 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.drawRoundedRect(box, side / 4, side / 4)
        if box.width() > 3 * side:
            picture = QRectF(box.x() + 0.25 * side, box.y() + 0.2 * side, 0.6 * side, 0.6 * side)
            words, size = box.adjusted(0.9 * side, 0, -0.2 * side, 0), 0.38 * side
        else:
            picture = box.adjusted(0, 0.08 * side, 0, -0.46 * side)
            words, size = (
                box.adjusted(0.1 * side, 0.54 * side, -0.1 * side, -0.06 * side),
                0.3 * side,
            )
        icon(str(button.icon), DARK, ink).paint(painter, picture.toRect())
        write(painter, button.label, words, size, ink)
