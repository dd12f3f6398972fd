"""All that lies over the picture, and where."""

import math

import numpy as np
from PySide6.QtCore import QObject, QPoint, QRect
from PySide6.QtWidgets import QWidget

from life3d.window.cards.card import Card
from life3d.window.cards.cards import Choices, Counts, Explainer, Messages, OtherRule, Signpost
from life3d.window.cards.coach import Coach
from life3d.window.cards.discovery import Discovery
from life3d.window.cards.readout import Readout
from life3d.window.cards.row_table import RowTable
from life3d.window.cards.unsaved import Unsaved
from life3d.window.cards.welcome import Welcome
from life3d.window.controller import Controller
from life3d.window.notice import Notice

_MARGIN, _GAP = 14, 8


class Overlay(QObject):
    def __init__(self, app: Controller) -> None:
        super().__init__(app.viewport)
        self._app = app
        app.notice = None  # it went with the last overlay's card
        self._picked: object = None
        self.counts, self.explainer = Counts(app), Explainer(app)
        self.choices, self.messages = Choices(app), Messages(app)
        self.signpost, self.other_rule = Signpost(app), OtherRule(app)
        self.coach, self.row_table, self.welcome = Coach(app), RowTable(app), Welcome(app)
        self.discovery, self.readout, self.unsaved = Discovery(app), Readout(app), Unsaved(app)
        self.discovery.changed.connect(self._arrange)
        app.discovered.connect(self.discovery.announce)
        app.viewer.rig.exercise_foot = self.coach.least_height + _MARGIN
        self.explainer.raise_()
        self.counts.show()
        for card in (self.other_rule, self.welcome):  # or the first labels would avoid them
            card.hide()
        app.viewport.drawn.connect(self.refresh)
        app.gestures.hovered.connect(self._on_hover)
        app.noticed.connect(self.show_notice)
        app.progressed.connect(self._show_progress)

    def show_notice(self, notice: Notice | None) -> None:
        self.messages.show_notice(notice)
        self._arrange()

    def refresh(self) -> None:
        app = self._app
        self.explainer.explain(app.viewer.attention)
        self.signpost.point(
            app.viewer.way_to_cells(frame) if (frame := app.viewport.frame) else None
        )
        picked, self._picked = self._picked, app.game.look.probe or app.game.look.spotlight
        if notice := app.notice:
            is_obeyed = self._picked not in (None, picked) and not notice.lasting  # a tool's tip
            if is_obeyed or notice.run not in (None, app.game.timeline.run):
                app.noticed.emit(None)
        for card in (
            self.counts,
            self.readout,
            self.choices,
            self.other_rule,
            self.unsaved,
            self.coach,
            self.row_table,
            self.welcome,
        ):
            card.refresh()
        self._arrange()

    def _on_hover(self) -> None:
        app = self._app
        if (
            app.viewport.frame
            and app.pointer.attention(app.viewer.view.compose(app.viewer.projection))
            != app.viewer.attention
        ):
            app.viewport.refresh()

    def _beside_its_cell(self, card: QWidget) -> QPoint:
        """Clear of the cell's neighbours, to the right if there is room."""
        viewer, area = self._app.viewer, self._app.viewport.rect()
        world, attention = viewer.game.world, viewer.attention
        cell, generation = attention.cube or (attention.cell or (0, 0, 0), world.generation)
        middle = np.add(
            viewer.view.coordinates.offsets(cell), (0.5, 0.5, 0.5 + viewer.view.lift(generation))
        )
        x, y = (
            np.nan_to_num(viewer.projection.project(viewer.view.place(middle)))
            .clip(-1e5, 1e5)
            .tolist()
        )
        gap = min(2.3 / viewer.projection.cells_per_pixel, area.width() / 4) + 18
        left = (
            x + gap if x + gap + card.width() < area.width() - _MARGIN else x - gap - card.width()
        )
        return _within(area, card, left, y - card.height() / 2)

    def _show_progress(self) -> None:
        self.choices.refresh()
        self._arrange()

    def _arrange(self) -> None:
        """The counts in the top corner, the explanation by its cell, the rest along the bottom.

        In an exercise the coach has the bottom, and the rest goes to the top.
        """
        app, area = self._app, self._app.viewport.rect()
        room = area.width() - 2 * _MARGIN
        shown = [card for card in app.viewport.findChildren(Card) if not card.isHidden()]
        for card in shown:
            card.column.activate()
            if isinstance(card, Coach | Unsaved):
                card.fit(room)
            elif card is self.messages:
                width = min(room, self.messages.natural_width())
                card.resize(width, card.heightForWidth(width))
            else:
                card.resize(card.sizeHint().boundedTo(area.size()))
        top = max(_MARGIN, app.scene_player.words.head)
        for card in (self.counts, self.unsaved, self.other_rule, self.discovery):
            if card in shown:
                card.move(_MARGIN, top)
                top += card.height() + _GAP
        passing = [card for card in (self.choices, self.messages) if card in shown]
        bottom, top = area.height() - max(_MARGIN, app.scene_player.words.foot), _MARGIN
        if self.readout in shown:
            self.readout.move(_MARGIN, area.height() - _GAP - self.readout.height())
            bottom = self.readout.y() - _GAP // 2
        for card in [self.coach] if app.game.exercise else [self.welcome, *passing]:
            if card in shown:
                card.move((area.width() - card.width()) // 2, bottom - card.height())
                bottom -= card.height() + _GAP
        for card in [self.row_table, *passing] if app.game.exercise else []:
            if card in shown:
                beside = (
                    self.row_table.width() + _GAP
                    if self.row_table in shown and card is not self.row_table
                    else 0
                )
                card.move(_within(area, card, area.width() - _MARGIN - card.width() - beside, top))
                top += (card.height() + _GAP) * (card is not self.row_table)
        if self.explainer in shown:
            self.explainer.move(self._beside_its_cell(self.explainer))
        post, middle = self.signpost, area.center()
        left = middle.x() + 0.4 * area.width() * math.cos(post.angle) - post.width() / 2
        post.move(
            _within(area, post, left, middle.y() - 0.33 * area.height() * math.sin(post.angle))
        )
        fleeting = (
            self.explainer,
            self.readout,
            post,
            self.choices if self.choices.is_working else None,
        )
        self._keep_labels_clear([card for card in shown if card not in (self.counts, *fleeting)])

    def _keep_labels_clear(self, cards: list[Card]) -> None:
        covered = tuple((c.x(), c.y(), c.x() + c.width(), c.y() + c.height()) for c in cards)
        if covered != self._app.viewer.covered:
            self._app.viewer.covered = covered
            self._app.viewport.refresh()

    def close(self) -> None:
        self._app.viewport.drawn.disconnect(self.refresh)
        self._app.gestures.hovered.disconnect(self._on_hover)
        self._app.noticed.disconnect(self.show_notice)
        self._app.progressed.disconnect(self._show_progress)
        self._app.discovered.disconnect(self.discovery.announce)
        for widget in self._app.viewport.findChildren(Card):
            widget.hide()
            widget.deleteLater()
        self.deleteLater()


def _within(area: QRect, card: QWidget, left: float, top: float) -> QPoint:
    left = max(_MARGIN, min(left, area.width() - _MARGIN - card.width()))
    return QPoint(
        round(left), round(max(_MARGIN, min(top, area.height() - _MARGIN - card.height())))
    )
