"""What every scene carries in its corner: a hand that draws, and the museum's logo and credit."""

import math

from PIL import Image
from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.exhibit.buttons import lettering
from life3d.views.colours.theme import DARK
from life3d.views.labels.sheet import Rect
from life3d.widgets.style import icon

_STROKE = (
    (0, 2),
    (0, 1),
    (1, 1),
    (1, 0),
    (2, 0),
    (3, 0),
    (3, 1),
    (4, 1),
    (4, 2),
    (5, 2),
    (6, 2),
    (6, 1),
    (7, 1),
    (7, 0),
)
_DRAWING_SECONDS, _ROUND_SECONDS = 2.4, 3.6
WIDTH, _HEIGHT = 0.34, 0.2  # of the screen's shorter side
_MARGIN = 0.04


class Invitation(QWidget):
    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.lines: tuple[str, ...] = ()
        self._seconds = 0.0
        self._hand = icon("hand-pointing-up", DARK, DARK.present)

    def place(self, screen: QRect) -> None:
        """Beside the captions on a wide screen, and above them on a tall one."""
        unit = min(screen.width(), screen.height())
        width, height, margin = (round(unit * share) for share in (WIDTH, _HEIGHT, _MARGIN))
        foot = margin if screen.width() > screen.height() * 1.2 else round(unit * 0.32)
        self.setGeometry(
            screen.width() - width - margin, screen.height() - height - foot, width, height
        )

    @property
    def box(self) -> Rect:
        return self.x(), self.y(), self.x() + self.width(), self.y() + self.height()

    def animate(self, seconds: float) -> None:
        self._seconds = (self._seconds + seconds) % _ROUND_SECONDS
        self.update()

    def paintEvent(self, _event: QPaintEvent) -> None:
        height, backing = self.height(), QColor(DARK.panel)
        backing.setAlphaF(0.9)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(DARK.ghost))
            painter.setBrush(backing)
            painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), height / 10, height / 10)
            for row, line in enumerate(self.lines[:2]):
                painter.setFont(lettering(height * (0.105 if row else 0.145)))
                painter.setPen(QColor(DARK.muted if row else DARK.text))
                box = QRectF(0, height * (0.78 if row else 0.58), self.width(), height * 0.2)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, line)
            self._draw_stroke(painter, height * 0.115)

    def _draw_stroke(self, painter: QPainter, side: float) -> None:
        along = min(self._seconds / _DRAWING_SECONDS, 1) * (len(_STROKE) - 1)
        painter.setOpacity(min(1, (_ROUND_SECONDS - self._seconds) / 0.5, self._seconds / 0.2))
        painter.translate(self.width() / 2 - 4 * side, side * 0.8)
        for x, y in _STROKE[: round(along) + 1]:
            painter.fillRect(
                QRectF(x * side, y * side, side * 0.88, side * 0.88), QColor(DARK.ages[1])
            )
        one, other, share = _STROKE[math.floor(along)], _STROKE[math.ceil(along)], along % 1
        left, top = ((a + (b - a) * share) * side for a, b in zip(one, other, strict=True))
        self._hand.paint(
            painter, QRectF(left - side * 0.7, top + side * 0.2, side * 2.4, side * 2.4).toRect()
        )


class Credits(QWidget):
    """The logo above the invitation, and the credit line along the screen's foot."""

    def __init__(self, screen: QWidget, logo: Image.Image | None) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.line, self.above = "", QRect()
        self._logo = QImage()
        if logo:
            pixels = logo.tobytes()
            self._logo = QImage(
                pixels, *logo.size, 4 * logo.width, QImage.Format.Format_RGBA8888
            ).copy()
        self._scaled = self._logo

    def place(self, screen: QRect, invitation: QRect) -> None:
        self.setGeometry(screen)
        self.above = invitation
        if not self._logo.isNull():
            room = QSize(invitation.width(), invitation.height() // 2)
            smooth, kept = (
                Qt.TransformationMode.SmoothTransformation,
                Qt.AspectRatioMode.KeepAspectRatio,
            )
            self._scaled = self._logo.scaled(room, kept, smooth)

    def paintEvent(self, _event: QPaintEvent) -> None:
        unit, right = min(self.width(), self.height()), self.above.right()
        with QPainter(self) as painter:
            logo = self._scaled
            painter.drawImage(
                right - logo.width(), self.above.top() - logo.height() - unit // 60, logo
            )
            painter.setFont(lettering(unit * 0.02))
            painter.setPen(QColor(DARK.muted))
            foot = QRectF(0, self.height() - unit * _MARGIN, right, unit * _MARGIN)
            painter.drawText(
                foot, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, self.line
            )
