"""Rows and columns of controls, which keep each control's widget from one refresh to the next."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtWidgets import QBoxLayout, QFrame, QSizePolicy, QWidget

from life3d.app import controls
from life3d.app.controls import Column, Control, Group, Row, Text
from life3d.window.controls import displays, inputs
from life3d.window.controls.chart import ChartView
from life3d.window.controls.listing import ListingView
from life3d.window.controls.table import TableView
from life3d.window.controls.view import ControlView, Host

Direction = QBoxLayout.Direction


class GroupView(ControlView[Group]):
    """A control that leaves is only hidden, so a list or a field is as it was when it returns."""

    def make(self) -> QWidget:
        is_row = isinstance(self.control, Row)
        frame = QFrame()
        # Or a crowded page would squeeze its tiles until their labels were gone.
        frame.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.box = QBoxLayout(Direction.LeftToRight if is_row else Direction.TopToBottom, frame)
        self.box.setSpacing(5 if is_row else 0)
        self.box.setContentsMargins(0, 0, 0, 0)
        self._views: dict[object, ControlView[Any]] = {}
        self._in_order: list[ControlView[Any]] = []
        return frame

    def show(self, control: Group) -> None:
        self.show_all(control.children)

    def show_all(self, children: Sequence[Control]) -> None:
        in_order: list[ControlView[Any]] = []
        seen: Counter[object] = Counter()
        for child in children:
            if isinstance(child, Text) and not child.label:
                continue
            kind = type(child), child.key, getattr(child, "style", "")
            seen[kind] += 1
            key = kind, seen[kind]
            if key not in self._views:
                self._views[key] = _VIEWS[type(child)](self.host, child)
            self._views[key].show(child)
            in_order.append(self._views[key])
        if in_order != self._in_order:
            self._arrange(in_order)
        self.box.activate()  # now, so that a card can be measured at once

    def _arrange(self, in_order: list[ControlView[Any]]) -> None:
        for view in self._in_order:
            self.box.removeWidget(view.widget)
        is_row = self.box.direction() == Direction.LeftToRight
        for place, view in enumerate(in_order):
            is_wide = view.widget.sizePolicy().horizontalPolicy() != QSizePolicy.Policy.Fixed
            self.box.insertWidget(place, view.widget, int(is_wide) if is_row else view.stretch)
            view.widget.show()
        leaving = [view for view in self._in_order if view not in in_order]
        self._in_order = in_order
        for view in leaving:
            if view.widget.isAncestorOf(view.widget.window().focusWidget() or self.widget):
                self.host.viewport.setFocus()  # or Qt would hand the keys to any other control
            view.widget.hide()

    def tab_stops(self) -> Iterator[QWidget]:
        for view in self._in_order:
            yield from view.tab_stops()


def column(host: Host, margins: tuple[int, int, int, int], spacing: int, name: str) -> GroupView:
    """Make an empty column. Its `name` chooses its look in style.qss."""
    view = GroupView(host, Column())
    view.widget.setObjectName(name)
    view.box.setContentsMargins(*margins)
    view.box.setSpacing(spacing)
    return view


_VIEWS: dict[type[Control], type[ControlView[Any]]] = {
    Row: GroupView,
    Column: GroupView,
    Text: displays.TextView,
    controls.Notes: displays.NotesView,
    controls.Picture: displays.PictureView,
    controls.ProgressBar: displays.ProgressView,
    controls.Space: displays.SpaceView,
    controls.Button: inputs.ButtonView,
    controls.CheckBox: inputs.CheckBoxView,
    controls.Menu: inputs.MenuView,
    controls.Slider: inputs.SliderView,
    controls.Number: inputs.NumberView,
    controls.Field: inputs.FieldView,
    controls.TextBox: inputs.TextBoxView,
    controls.Table: TableView,
    controls.Listing: ListingView,
    controls.Chart: ChartView,
}
