"""All that lies over the picture, and where."""

import math

import numpy as np
from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtWidgets import QWidget

from life3d.window.cards.cards import Choices, Counts, Explainer, Messages, Signpost
from life3d.window.controller import Controller, Notice

_MARGIN = 14


class Overlay(QObject):
    def __init__(self, app: Controller) -> None:
        super().__init__(app.viewport)
        self._app = app
        app.notice = None  # it went with the last overlay's card
        self.counts, self.explainer = Counts(app), Explainer(app)
        self.choices, self.messages = Choices(app), Messages(app)
        self.signpost = Signpost(app)
        self.counts.show()
        app.viewport.drawn.connect(self.refresh)
        app.gestures.hovered.connect(self._on_hover)
        app.noticed.connect(self.show_notice)
        app.chore.changed.connect(self._show_progress)

    def show_notice(self, notice: Notice | None) -> None:
        self.messages.show_notice(notice)
        self._arrange()

    def refresh(self) -> None:
        app = self._app
        self.explainer.explain(app.viewer.attention)
        self.signpost.point(
            app.viewer.way_to_cells(frame) if (frame := app.viewport.frame) else None
        )
        if (notice := app.notice) and notice.run not in (None, app.game.timeline.run):
            app.noticed.emit(None)
        self.counts.refresh()
        self.choices.refresh()
        self._arrange()

    def _on_hover(self) -> None:
        app = self._app
        if (
            app.viewport.frame
            and app.pointer.attention(app.viewer.view.compose(app.viewer.lens))
            != app.viewer.attention
        ):
            app.viewport.refresh()

    def _beside_its_cell(self, card: QWidget) -> QPoint:
        """Clear of the cell's neighbours, to the right if there is room."""
        viewer, area = self._app.viewer, self._app.viewport.rect()
        world, attention = viewer.game.world, viewer.attention
        cell, generation = attention.cube or (attention.cell or (0, 0, 0), world.generation)
        middle = np.add(cell, (0.5, 0.5, 0.5 + generation - world.generation))
        x, y = (
            np.nan_to_num(viewer.lens.project(viewer.view.place(middle))).clip(-1e5, 1e5).tolist()
        )
        gap = min(2.3 / viewer.lens.cells_per_pixel, area.width() / 4) + 18
        left = (
            x + gap if x + gap + card.width() < area.width() - _MARGIN else x - gap - card.width()
        )
        return _within(area, card, left, y - card.height() / 2)

    def _show_progress(self) -> None:
        self.choices.refresh()
        self._arrange()

    def _arrange(self) -> None:
        """The counts in the top corner, the explanation by its cell, the rest along the bottom."""
        area = self._app.viewport.rect()
        room = area.width() - 2 * _MARGIN
        for card in (self.counts, self.explainer, self.choices, self.signpost):
            if not card.isHidden():
                card.column.activate()
                card.resize(card.sizeHint())
        self.counts.move(_MARGIN, _MARGIN)
        if not self.explainer.isHidden():
            self.explainer.move(self._beside_its_cell(self.explainer))
        post, middle = self.signpost, area.center()
        left = middle.x() + 0.4 * area.width() * math.cos(post.angle) - post.width() / 2
        post.move(
            _within(area, post, left, middle.y() - 0.33 * area.height() * math.sin(post.angle))
        )

        if not self.messages.isHidden():
            width = min(room, self.messages.natural_width())
            self.messages.resize(width, self.messages.heightForWidth(width))
        bottom = area.height() - _MARGIN
        for low in (self.choices, self.messages):
            if not low.isHidden():
                low.move((area.width() - low.width()) // 2, bottom - low.height())
                bottom -= low.height() + 8

    def close(self) -> None:
        self._app.viewport.drawn.disconnect(self.refresh)
        self._app.gestures.hovered.disconnect(self._on_hover)
        self._app.noticed.disconnect(self.show_notice)
        self._app.chore.changed.disconnect(self._show_progress)
        for widget in (self.signpost, self.counts, self.explainer, self.choices, self.messages):
            widget.hide()
            widget.deleteLater()
        self.deleteLater()


def _within(area: QRect, card: QWidget, left: float, top: float) -> QPoint:
    left = max(_MARGIN, min(left, area.width() - _MARGIN - card.width()))
    return QPoint(
        round(left), round(max(_MARGIN, min(top, area.height() - _MARGIN - card.height())))
    )
