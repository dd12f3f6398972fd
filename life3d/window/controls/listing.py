"""A list to choose from."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QScroller, QWidget

from life3d.app.controls import Item, Listing
from life3d.window.controls.view import ControlView

_USUAL_ICON = 16


class _List(QListWidget):
    def sizeHint(self) -> QSize:
        """Ask only for the least height, so that the list scrolls before its page does."""
        return self.minimumSize()


class ListingView(ControlView[Listing]):
    stretch = 100

    def make(self) -> QWidget:
        rows, side = _List(), self.control.picture_size
        self._list, self._in_sight = rows, range(0)
        rows.setMinimumHeight(110)
        rows.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        rows.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        rows.setTextElideMode(Qt.TextElideMode.ElideRight)
        rows.setObjectName("" if side else "roomy")
        rows.setIconSize(QSize(side or _USUAL_ICON, side or _USUAL_ICON))
        if self.control.on_sight:  # its rows get their pictures late, and must not move then
            rows.setUniformItemSizes(True)
            rows.setStyleSheet(f"::item {{ height: {max(side, 3 * self.host.text_size)}px }}")
            rows.viewport().installEventFilter(self)
        QScroller.grabGesture(rows.viewport())
        rows.currentRowChanged.connect(lambda: self._send(self.control.mark))
        rows.activated.connect(lambda: self._send(self.control.open))
        rows.clicked.connect(self._choose)
        return self.adopt(rows)

    def _choose(self) -> None:
        self.host.viewport.setFocus()
        self._send(self.control.choose)

    def _send(self, effect: Callable[[int], object] | None) -> None:
        row = self._list.currentRow()
        if effect and row >= 0:
            self.host.app.request(lambda: effect(row))

    def update(self, control: Listing, before: Listing | None) -> None:
        rows, bar = self._list, self._list.verticalScrollBar()
        has_new_items = before is None or control.items != before.items
        scrolled = bar.value() if before and control.query == before.query else 0
        with QSignalBlocker(rows):
            if has_new_items:
                rows.clear()
                rows.addItems([item.text for item in control.items])
                for row, item in enumerate(control.items):
                    if item.icon or item.is_heading:
                        self._dress(rows.item(row), item)
            for row, item in control.details.items():
                self._dress(rows.item(row), item)
            if has_new_items or (before and control.marked != before.marked):
                rows.setCurrentRow(-1 if control.marked is None else control.marked)
        if has_new_items:
            rows.doItemsLayout()
            bar.setValue(scrolled)

    def _dress(self, row: QListWidgetItem, item: Item) -> None:
        row.setText(item.text)
        row.setIcon(self.host.icon(item.icon, self.control.picture_size, item.colour))
        row.setToolTip(item.tip)
        row.setData(Qt.ItemDataRole.AccessibleDescriptionRole, item.tip)
        if item.is_heading:
            row.setFlags(Qt.ItemFlag.NoItemFlags)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint and self.control.on_sight:
            area = self._list.viewport().rect()
            first = max(self._list.indexAt(area.topLeft()).row(), 0)
            last = self._list.indexAt(area.bottomLeft()).row()
            in_sight = range(first, self._list.count() if last < 0 else last + 1)
            if in_sight != self._in_sight:
                self._in_sight = in_sight
                self.control.on_sight(in_sight)
        return False
