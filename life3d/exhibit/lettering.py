"""The kiosk's large letters."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter

_FAMILIES = ["Noto Sans CJK JP", "Hiragino Sans", "Yu Gothic UI", "sans-serif"]


def lettering(pixels: float) -> QFont:
    font = QFont(_FAMILIES, weight=QFont.Weight.Bold)
    font.setPixelSize(max(6, round(pixels)))
    return font


def write(painter: QPainter, text: str, box: QRectF, pixels: float, ink: str) -> None:
    """Centre a line in the box, in smaller letters if it is too long."""
    painter.setFont(lettering(pixels))
    if (excess := painter.fontMetrics().horizontalAdvance(text) / box.width()) > 1:
        painter.setFont(lettering(pixels / excess - 0.5))
    painter.setPen(QColor(ink))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)
