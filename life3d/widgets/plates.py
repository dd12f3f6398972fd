"""Words that were painted beforehand, laid over the picture."""

from collections.abc import Mapping

from PIL import Image
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.render.words.captions import Plate


class PlateLayer(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.plates: Mapping[Plate, float] = {}
        self._converted: dict[int, tuple[Image.Image, QImage]] = {}  # by id: images have no hash

    def show_plates(self, plates: Mapping[Plate, float]) -> None:
        """Each with its opacity."""
        for plate, _opacity in plates.items() ^ self.plates.items():
            self.update(self._place(plate).toAlignedRect())
        self.plates = plates
        images = {id(plate.image): plate.image for plate in plates}
        self._converted = {
            key: self._converted.get(key) or (image, _for_qt(image))
            for key, image in images.items()
        }

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            self.paint_on(painter)

    def paint_on(self, painter: QPainter) -> None:
        for plate, opacity in self.plates.items():
            painter.setOpacity(opacity)
            painter.drawImage(self._place(plate), self._converted[id(plate.image)][1])

    def _place(self, plate: Plate) -> QRectF:
        numbers = plate.left, plate.top, *plate.image.size
        left, top, width, height = (number / self.devicePixelRatioF() for number in numbers)
        return QRectF(left, top, width, height)


def _for_qt(image: Image.Image) -> QImage:
    pixels = image.tobytes()  # Qt borrows them until it has converted them
    plain = QImage(pixels, *image.size, 4 * image.width, QImage.Format.Format_RGBA8888)
    return plain.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
