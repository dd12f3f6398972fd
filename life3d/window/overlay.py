"""Places the app's cards over the picture."""

import math
from collections.abc import Callable, Iterator, Sequence

from PySide6.QtCore import QRect, Qt
from PySide6.QtWidgets import QScrollArea, QWidget

from life3d.app.cards.cards import cards
from life3d.app.controls import Control, Place, Text
from life3d.widgets.captions import CaptionLayer
from life3d.window.card_widget import CardWidget, exercise_height
from life3d.window.controls.group import column
from life3d.window.controls.view import Host

_MARGIN, _GAP = 14, 8
_OVER_A_SHEET = "unsaved", "share", "progress", "notice"
_NARROWEST = 160  # pixels
_MIDDLE = 30  # letters' heights across a card in the middle


class Overlay:
    def __init__(
        self, host: Host, captions: CaptionLayer, sheet: Callable[[], Sequence[Control]]
    ) -> None:
        """`sheet` lists controls that take the place of the whole picture, if there are any."""
        self._host, self._captions = host, captions
        self._list_sheet, self._sheet = sheet, column(host, (20, 16, 20, 16), 8, "sheet")
        self._sheet.box.addStretch(1)
        self._sheet_area = QScrollArea(host.viewport, widgetResizable=True)
        self._sheet_area.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self._sheet_area.setWidget(self._sheet.widget)
        self._sheet_area.hide()
        self.widgets: dict[str, CardWidget] = {}  # by the card's id
        self._shown: list[CardWidget] = []
        host.app.viewer.rig.exercise_foot = exercise_height(host) + _MARGIN

    def refresh(self) -> None:
        host, area = self._host, self._host.viewport.rect()
        area.adjust(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        shown, has_sheet = [], self._show_sheet()
        for card in cards(host.app):
            if has_sheet and card.id not in _OVER_A_SHEET:
                continue
            widget = self.widgets.get(card.id) or CardWidget(host, card)
            self.widgets[card.id] = widget
            widget.show_card(card, area.width())
            shown.append(widget)
            if has_sheet:
                widget.raise_()
        for widget in self._shown:
            if widget not in shown:
                if widget.isAncestorOf(widget.window().focusWidget() or host.viewport):
                    host.viewport.setFocus()
                widget.hide()
        self._shown = shown
        self._arrange(area)
        self._keep_labels_clear()
        self._describe_pointing()

    def _show_sheet(self) -> bool:
        controls = self._list_sheet()
        self._sheet.show_all(controls)
        self._sheet_area.setGeometry(self._host.viewport.rect())
        self._sheet_area.setVisible(bool(controls))
        return bool(controls)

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
        yield from self._sheet.tab_stops()
        for widget in self._shown:
            yield from widget.tab_stops()

    def close(self) -> None:
        for widget in (self._sheet_area, *self.widgets.values()):
            widget.hide()
            widget.deleteLater()
