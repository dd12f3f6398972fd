"""Paints a plot into an image."""

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QFont, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from life3d.app.plots.plot import Plot
from life3d.i18n import language
from life3d.views.colours.theme import Theme
from life3d.widgets.style import JAPANESE_FONTS, need_fonts

_SCALE = 3  # of a file


def image_of(plot: Plot, theme: Theme, scale: float) -> QImage:
    image = QImage(
        round(plot.width * scale), round(plot.height * scale), QImage.Format.Format_RGB32
    )
    with QPainter(image) as painter:
        painter.setFont(QFont(list(JAPANESE_FONTS)) if language() == "ja" else QFont())
        QSvgRenderer(plot.svg(theme, font="").encode()).render(painter)
    return image


def png_of(plot: Plot, theme: Theme) -> bytes:
    need_fonts()
    file = QBuffer()
    image_of(plot, theme, _SCALE).save(file, "PNG")  # type: ignore[call-overload]
    return bytes(file.data().data())
