"""Places the app's cards over the picture."""

import math
from collections.abc import Iterator

from PySide6.QtCore import QRect
from PySide6.QtWidgets import QWidget

from life3d.app.cards.cards import cards
from life3d.app.controls import Place, Text
from life3d.widgets.captions import CaptionLayer
from life3d.window.card_widget import CardWidget, exercise_height
from life3d.window.controls.view import Host

_MARGIN, _GAP = 14, 8
_NARROWEST = 160  # pixels
_MIDDLE = 30  # letters' heights across a card in the middle


class Overlay:
    def __init__(self, host: Host, captions: CaptionLayer) -> None:
        self._host, self._captions = host, captions
        self.widgets: dict[str, CardWidget] = {}  # by the card's id
        self._shown: list[CardWidget] = []
        host.app.viewer.rig.exercise_foot = exercise_height(host) + _MARGIN

    def refresh(self) -> None:
        host, area = self._host, self._host.viewport.rect()
        area.adjust(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        shown = []
        for card in cards(host.app):
            widget = self.widgets.get(card.id) or CardWidget(host, card)
            self.widgets[card.id] = widget
            widget.show_card(card, area.width())
            shown.append(widget)
        for widget in self._shown:
            if widget not in shown:
                if widget.isAncestorOf(widget.window().focusWidget() or host.viewport):
                    host.viewport.setFocus()
                widget.hide()
        self._shown = shown
        self._arrange(area)
        self._keep_labels_clear()
        self._describe_pointing()

    def _in(self, *places: Place) -> list[CardWidget]:
        return [widget for widget in self._shown if widget.card.place in places]

    def _arrange(self, area: QRect) -> None:
        """Stack each place's cards from the rim inward, clear of a scene's words."""
        top = max(area.top(), self._captions.head)
        for widget in self._in("top-left"):
            widget.move(area.left(), top)
            top += widget.height() + _GAP
        top, right = area.top(), area.right()
        for widget in self._in("right"):
            widget.move(right - widget.width(), top)
            right -= widget.width() + _GAP
        for widget in self._in("top-right"):
            widget.move(max(area.left(), right - widget.width()), top)
            top += widget.height() + _GAP
        bottom = min(area.bottom(), self._host.viewport.height() - self._captions.foot)
        for widget in self._in("exercise") + self._in("bottom"):
            widget.move(area.center().x() - widget.width() // 2, bottom - widget.height())
            bottom -= widget.height() + _GAP
        for widget in self._in("bottom-left"):
            lefts = [other.x() - _GAP for other in self._in("bottom")]
            room = min(lefts, default=area.right()) - area.left()
            if room >= _NARROWEST:  # it wraps to stay in the corner, off the board
                widget.show_card(widget.card, room)
            foot = area.bottom() if widget.width() <= room else bottom
            widget.move(area.left(), foot - widget.height())
        for widget in self._in("middle"):
            widget.show_card(widget.card, min(area.width(), _MIDDLE * self._host.text_size))
            widget.move(area.center() - widget.rect().center())
            widget.raise_()
        for widget in self._in("toward-cells"):
            angle = widget.card.angle
            x = area.center().x() + math.cos(angle) * (area.width() - widget.width()) * 0.48
            y = area.center().y() - math.sin(angle) * area.height() * 0.33
            widget.move(round(x) - widget.width() // 2, round(y))

    def _keep_labels_clear(self) -> None:
        app = self._host.app
        boxes = (widget.geometry() for widget in self._shown if not widget.card.is_fleeting)
        covered = tuple((box.left(), box.top(), box.right(), box.bottom()) for box in boxes)
        if covered != app.viewer.covered:
            app.viewer.covered = covered
            app.front.redraw()

    def _describe_pointing(self) -> None:
        """Let a screen reader say what the keyboard's cursor is on."""
        lines = (line for w in self._shown if w.card.id == "pointing" for line in w.card.controls)
        words = " ".join(line.label for line in lines if isinstance(line, Text) and line.label)
        self._host.viewport.setAccessibleDescription(words)

    def tab_stops(self) -> Iterator[QWidget]:
        for widget in self._shown:
            yield from widget.tab_stops()

    def close(self) -> None:
        for widget in self.widgets.values():
            widget.hide()
            widget.deleteLater()
