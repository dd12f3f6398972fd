"""Shows the keypad on which staff enter their PIN."""

import functools
import hmac

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from life3d.exhibit.staff.tiles import Banner, Tile, tile_side
from life3d.exhibit.visitor.idle import Clock
from life3d.i18n import _
from life3d.views.colours.theme import DARK

CANCEL, ENTER = "×", "OK"
_KEYS = (*"123456789", CANCEL, "0", ENTER)
_LONGEST = 12
_FREE_TRIES, _LOCKED_SECONDS = 3, 30


class Keypad(QWidget):
    """Covers the screen with digits. Three wrong PINs lock it for a while."""

    accepted = Signal()

    def __init__(self, screen: QWidget, pin: str, clock: Clock) -> None:
        super().__init__(screen)
        self._pin, self._clock = pin, clock
        self._typed = ""
        self._misses = 0
        self._locked_until = 0.0
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.tiles = {
            key: Tile(self, key, functools.partial(self.press, key), key == ENTER) for key in _KEYS
        }
        self.notice = Banner(self)
        self.hide()

    def open(self) -> None:
        self._typed = ""
        self.show()
        self.raise_()
        self._say(_("Staff PIN"))

    def press(self, key: str) -> None:
        if key == CANCEL:
            self.hide()
        elif self._clock() < self._locked_until:
            self._say(_("Please wait, then try again."))
        elif key != ENTER:
            self._typed = (self._typed + key)[: _LONGEST + 1]
            self._say("●" * len(self._typed))
        elif hmac.compare_digest(self._typed, self._pin):
            self.accepted.emit()
        else:
            self._typed = ""
            self._misses += 1
            if self._misses % _FREE_TRIES == 0:
                self._locked_until = self._clock() + _LOCKED_SECONDS
            self._say(_("That is not the PIN."))

    def _say(self, text: str) -> None:
        side, top = tile_side(self.size()), self.tiles["1"].y()
        self.notice.say(text, side * 0.34, self.width() // 2, top - side // 6, self.width())

    def resizeEvent(self, _event: QResizeEvent) -> None:
        side = tile_side(self.size())
        pitch = side + side // 10
        left, top = (self.width() - 2 * pitch - side) // 2, (self.height() - 3 * pitch) // 2
        for index, tile in enumerate(self.tiles.values()):
            tile.setGeometry(left + index % 3 * pitch, top + index // 3 * pitch, side, side)
        self._say(self.notice.text())

    def paintEvent(self, _event: QPaintEvent) -> None:
        shade = QColor(DARK.sky[1])
        shade.setAlphaF(0.8)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), shade)
