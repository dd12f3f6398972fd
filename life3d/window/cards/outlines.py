"""Paints the highlights over the picture: the cell pointed at, its neighbours, the selection."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from life3d.views.highlights import Highlight, Kind
from life3d.views.theme import Theme

_FAR_OUTSIDE = 1e5  # pixels


class Outlines(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._shapes: list[tuple[Kind, QPolygonF]] = []
        self._styles: dict[Kind, tuple[str, float, int]] = {}  # colour, line width, opacity of fill
        self._covered = QRect()

    def show_highlights(self, highlights: list[Highlight], theme: Theme) -> None:
        self._styles = {
            "cell": (theme.text, 2, 30),
            "neighbour": (theme.ghost, 0, 85),
            "live-neighbour": (theme.ghost, 1.5, 150),
            "selection": (theme.accent, 1.5, 40),
            "object": (theme.ghost, 2, 45),
            "mirror": (theme.ghost, 1, 0),
        }
        near = ((h.kind, h.pixels.clip(-_FAR_OUTSIDE, _FAR_OUTSIDE).tolist()) for h in highlights)
        self._shapes = [(kind, QPolygonF([QPointF(*p) for p in xy])) for kind, xy in near]
        before, self._covered = self._covered, QRect()
        for _kind, polygon in self._shapes:
            self._covered |= polygon.boundingRect().toAlignedRect().adjusted(-3, -3, 3, 3)
        if not (stale := before | self._covered).isEmpty():
            self.update(stale)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for kind, polygon in self._shapes:
                name, width, opacity = self._styles[kind]
                colour = QColor(name)
                pen = QPen(colour, width, j=Qt.PenJoinStyle.RoundJoin)
                painter.setPen(pen if width else QPen(Qt.PenStyle.NoPen))
                colour.setAlpha(opacity)
                painter.setBrush(colour)
                painter.drawPolygon(polygon)
