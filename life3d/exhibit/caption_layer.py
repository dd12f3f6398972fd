"""What lies over the 3D view: the captions, and the last scene as it fades away."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.render.captions import Plate, ScreenText, plate_of
from life3d.views.theme import Theme


class CaptionLayer(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.words: list[ScreenText] = []
        self._plates: dict[Plate, float] = {}  # and their opacities
        self._still: QImage | None = None
        self._still_opacity = 0.0

    def show_words(self, texts: list[ScreenText], theme: Theme) -> None:
        size = (self.size() * self.devicePixelRatioF()).toTuple()
        plates = {plate_of(words, size, theme): words.opacity for words in texts}
        for plate, _opacity in plates.items() ^ self._plates.items():
            self.update(self._place(plate).toAlignedRect())
        self.words, self._plates = texts, plates

    def hold(self, still: QImage) -> None:
        """Cover the view with a picture of it, and of the words on it."""
        still.setDevicePixelRatio(still.width() / max(1, self.width()))
        with QPainter(still) as painter:
            self._paint(painter)
        self._still, self._still_opacity = still, 1.0

    def fade(self, share: float) -> None:
        if self._still is not None:
            self._still_opacity -= share
            self._still = self._still if self._still_opacity > 0 else None
            self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self._paint(painter)

    def _paint(self, painter: QPainter) -> None:
        for plate, opacity in self._plates.items():
            pixels = plate.image.tobytes()
            image = QImage(pixels, *plate.image.size, QImage.Format.Format_RGBA8888)
            painter.setOpacity(opacity)
            painter.drawImage(self._place(plate), image)
        if self._still is not None:
            painter.setOpacity(self._still_opacity**2 * (3 - 2 * self._still_opacity))
            painter.drawImage(self.rect(), self._still)

    def _place(self, plate: Plate) -> QRectF:
        numbers = plate.left, plate.top, *plate.image.size
        left, top, width, height = (number / self.devicePixelRatioF() for number in numbers)
        return QRectF(left, top, width, height)
