"""All that lies over the picture, and where."""

from PySide6.QtCore import QObject

from life3d.views.highlights import highlights
from life3d.views.theme import theme_of
from life3d.window.cards.cards import Choices, Counts, Explainer, Messages
from life3d.window.cards.outlines import Outlines
from life3d.window.controller import Controller, Notice

_MARGIN = 14


class Overlay(QObject):
    def __init__(self, app: Controller) -> None:
        super().__init__(app.viewport)
        self._app = app
        self._outlines = Outlines(app.viewport)
        self.counts, self.explainer = Counts(app), Explainer(app)
        self.choices, self.messages = Choices(app), Messages(app)
        self._outlines.show()
        self.counts.show()
        app.viewport.drawn.connect(self.refresh)
        app.gestures.hovered.connect(self.refresh)
        app.noticed.connect(self.show_notice)
        app.chore.changed.connect(self._show_progress)

    def show_notice(self, notice: Notice | None) -> None:
        self.messages.show_notice(notice)
        self._arrange()

    def refresh(self) -> None:
        app = self._app
        world, objects = app.marked_objects or (None, ())
        shapes, explanation = highlights(app.pointer, objects if world is app.game.world else ())
        self._outlines.show_highlights(shapes, theme_of(app.game))
        self.explainer.explain(explanation)
        if (notice := self.messages.notice) and notice.run not in (None, app.game.timeline.run):
            self.messages.show_notice(None)
        self.counts.refresh()
        self.choices.refresh()
        self._arrange()

    def _show_progress(self) -> None:
        self.choices.refresh()
        self._arrange()

    def _arrange(self) -> None:
        """Counts and explanation in the top corners; the rest along the bottom."""
        area = self._app.viewport.rect()
        self._outlines.setGeometry(area)
        room = area.width() - 2 * _MARGIN
        for card in (self.counts, self.explainer, self.choices):
            if not card.isHidden():
                card.column.activate()
                card.resize(card.sizeHint())
        self.counts.move(_MARGIN, _MARGIN)
        crowded = self.counts.width() + self.explainer.width() + _MARGIN > room
        top = self.counts.geometry().bottom() + 8 if crowded else _MARGIN
        self.explainer.move(
            _MARGIN if crowded else area.width() - _MARGIN - self.explainer.width(), top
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
        self._app.gestures.hovered.disconnect(self.refresh)
        self._app.noticed.disconnect(self.show_notice)
        self._app.chore.changed.disconnect(self._show_progress)
        for widget in (self._outlines, self.counts, self.explainer, self.choices, self.messages):
            widget.hide()
            widget.deleteLater()
        self.deleteLater()
