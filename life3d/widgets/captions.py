"""What lies over the 3D view: the words, and the last picture as it fades away."""

from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QWidget

from life3d.render.words.captions import Plate, plates_for
from life3d.views.colours.theme import Theme
from life3d.views.labels.sheet import Rect
from life3d.views.lettering import ScreenText
from life3d.views.view import eased
from life3d.widgets.plates import PlateLayer


class CaptionLayer(PlateLayer):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.words: list[ScreenText] = []
        self.head = self.foot = 0  # the pixels that the words take at the top and at the bottom
        self._still: QImage | None = None
        self._left, self._length = 0.0, 1.0  # seconds of the fade

    def show_words(self, texts: list[ScreenText], theme: Theme) -> tuple[Rect, ...]:
        """Show these words in place of any others, and return the boxes that they cover."""
        size = (self.size() * self.devicePixelRatioF()).toTuple()
        self.words, plates = texts, plates_for(texts, size, theme)
        self.show_plates(plates)
        self.setAccessibleName("\n".join(line for text in texts for line in text.lines))
        boxes = tuple(map(self.box_of, plates))
        self.head = self.foot = 0
        for text, (_left, top, _right, bottom) in zip(texts, boxes, strict=True):
            if text.place == "caption":
                self.foot = round(bottom - top)
            else:
                self.head = round(bottom)
        return boxes

    def box_of(self, plate: Plate) -> Rect:
        left, top, right, bottom = (number / self.devicePixelRatioF() for number in plate.box)
        return left, top, right, bottom

    def hold(self, still: QImage, seconds: float) -> None:
        """Cover the view with a picture of the screen, which fades in so many seconds."""
        self._still, self._left, self._length = still, seconds, max(seconds, 1e-6)

    def fade(self, seconds: float) -> None:
        if self._still is not None:
            self._left -= seconds
            self._still = self._still if self._left > 0 else None
            self.update()

    def paint_on(self, painter: QPainter) -> None:
        super().paint_on(painter)
        if self._still is not None:
            painter.setOpacity(eased(self._left / self._length))
            painter.drawImage(self.rect(), self._still)
