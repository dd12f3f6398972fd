"""Paints small flat pictures of cells, for lists and diagrams."""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter, QPen, QPixmap

from life3d.engine import Box, Cells
from life3d.views.colours.theme import Theme, rgb

_SHARPNESS = 2  # drawn large, for screens that are
_MOST_PARTED = 16  # cells across, up to which each has a gap round it


def thumbnail(
    cells: Cells,
    theme: Theme,
    side: int,
    box: Box | None = None,
    marks: Mapping[tuple[int, int], str] | None = None,
    colour: str | None = None,
) -> QPixmap:
    """Paint cells from above, on a grid if given a `box`. A mark is "ring", "cross" or "frame"."""
    shown = box or cells.bounds or Box((0, 0, 0), (1, 1, 1))
    pitch = -(-max(shown.size[:2]) // side)  # cells to a pixel
    if not box and pitch > 1:
        x, y = ((cells.xyz - shown.corner)[:, :2] // pitch).T
        counts = np.zeros((y.max() + 1, x.max() + 1), np.int64)
        np.add.at(counts, (y, x), 1)
        return density_thumbnail(counts, theme, side, colour)
    picture = _blank(side, None if box else theme.panel)
    span = max(shown.size[:2]) if box else _span(*shown.size[:2])
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(side / span, side / span)
        painter.translate((span - shown.size[0]) / 2, (span - shown.size[1]) / 2)
        if box:
            paint_cells(painter, Cells.at(list(np.ndindex(box.size))), theme.border)
        cells = cells.moved(np.negative(shown.corner))
        paint_cells(painter, cells, colour or theme.ages[1], span / side * 1.6)
        for (x, y), mark in (marks or {}).items():
            _mark(painter, QPointF(x + 0.5, y + 0.5), mark, theme)
    return picture


def density_thumbnail(
    density: NDArray[np.integer], theme: Theme, side: int, colour: str | None = None
) -> QPixmap:
    """Paint a `[y, x]` array, brighter where it is fuller, however many cells it counts."""
    height, width = density.shape
    alpha = np.where(density, 130 + 125 * np.sqrt(density / density.max()), 0)
    if max(width, height) <= _MOST_PARTED:
        alpha = np.kron(alpha, np.pad(np.ones((14, 14)), 1))
    rgba = np.empty((*alpha.shape, 4), np.uint8)
    rgba[..., :3], rgba[..., 3] = rgb(colour or theme.ages[1]) * 255, alpha
    image = QImage(rgba.data, rgba.shape[1], rgba.shape[0], QImage.Format.Format_RGBA8888)
    pixels = np.multiply((width, height), side * _SHARPNESS / _span(width, height))
    size = QSize(*pixels.round().clip(_SHARPNESS).astype(int).tolist())
    image = image.scaled(size, mode=Qt.TransformationMode.SmoothTransformation)
    image.setDevicePixelRatio(_SHARPNESS)
    picture = _blank(side, theme.panel)
    with QPainter(picture) as painter:
        margin = (picture.size() - size).toSizeF() / (2 * _SHARPNESS)
        painter.drawImage(QPointF(margin.width(), margin.height()), image)
    return picture


def _span(width: int, height: int) -> float:
    """The cells across a picture, with its margin."""
    return max(width, height, 4) * 1.2


def _blank(side: int, plate: str | None) -> QPixmap:
    picture = QPixmap(side * _SHARPNESS, side * _SHARPNESS)
    picture.setDevicePixelRatio(_SHARPNESS)
    picture.fill(Qt.GlobalColor.transparent)
    if plate:
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(plate))
            painter.drawRoundedRect(0, 0, side, side, 5, 5)
    return picture


def paint_cells(painter: QPainter, cells: Cells, colour: str, least: float = 0) -> None:
    """Paint one unit to a cell, though none smaller than `least`."""
    side = max(0.88, least)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(colour))
    for x, y in np.unique(cells.xyz[:, :2], axis=0)[:5000].tolist():
        square = QRectF(x + (1 - side) / 2, y + (1 - side) / 2, side, side)
        painter.drawRoundedRect(square, 0.14, 0.14)


def _mark(painter: QPainter, centre: QPointF, mark: str, theme: Theme) -> None:
    colour = {"ring": theme.birth, "cross": theme.death}.get(mark, theme.text)
    painter.setPen(QPen(QColor(colour), 0.13))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    if mark == "ring":
        painter.drawEllipse(centre, 0.28, 0.28)
    elif mark == "cross":
        for arm in (QPointF(0.25, 0.25), QPointF(0.25, -0.25)):
            painter.drawLine(centre - arm, centre + arm)
    else:
        painter.drawRect(QRectF(centre.x() - 0.4, centre.y() - 0.4, 0.8, 0.8))
