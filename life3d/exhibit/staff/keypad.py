"""Shows the keypad on which staff enter their PIN."""

import hmac

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.exhibit.lettering import write
from life3d.i18n import _
from life3d.pacer import Clock
from life3d.views.colours.theme import DARK

CANCEL, ENTER = "×", "OK"
_KEYS = (*"123456789", CANCEL, "0", ENTER)
_LONGEST = 12
_FREE_TRIES, _LOCKED_SECONDS = 3, 30


def key_side(screen: QSize) -> int:
    return max(24, round(min(screen.width() / 8, screen.height() / 6.6)))


class Keypad(QWidget):
    """Covers the screen with digits. Three wrong PINs lock it for a while."""

    accepted = Signal()

    def __init__(self, screen: QWidget, pin: str, clock: Clock) -> None:
        super().__init__(screen)
        self._pin, self._clock = pin, clock
        self._typed = ""
        self._misses = 0
        self._locked_until = 0.0
        self._words = ""
        self.hide()

    def open(self, question: str) -> None:
        self._typed = ""
        self.show()
        self.raise_()
        self._say(question)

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

    def _say(self, words: str) -> None:
        self._words = words
        self.update()

    @property
    def keys(self) -> dict[str, QRectF]:
        side = key_side(self.size())
        pitch = 1.1 * side
        left, top = (self.width() - 2 * pitch - side) / 2, (self.height() - 3 * pitch) / 2
        return {
            key: QRectF(left + index % 3 * pitch, top + index // 3 * pitch, side, side)
            for index, key in enumerate(_KEYS)
        }

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for key, box in self.keys.items():
            if box.contains(event.position()):
                self.press(key)

    def paintEvent(self, _event: QPaintEvent) -> None:
        shade, side = QColor(DARK.sky[1]), key_side(self.size())
        shade.setAlphaF(0.9)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), shade)
            line = QRectF(0, self.keys["1"].y() - side, self.width(), side)
            write(painter, self._words, line, side * 0.34, DARK.text)
            for key, box in self.keys.items():
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor(DARK.rim if key == ENTER else DARK.border))
                painter.drawRoundedRect(box, side / 5.5, side / 5.5)
                write(painter, key, box, side * 0.42, DARK.text)
