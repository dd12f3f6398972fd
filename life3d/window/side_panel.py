"""Lays out the app's panel: the transport, the page under it, and the tabs down the side."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QScrollArea, QScroller, QVBoxLayout, QWidget

from life3d.app.panel.panel import Panel
from life3d.window.controls.group import column
from life3d.window.controls.view import Host


class SidePanel(QFrame):
    def __init__(self, host: Host, panel: Panel) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._panel, self._navigation = panel, host.app.navigation
        self._shown = self._navigation.page
        is_large = host.app.game.preferences.large_text
        self.setFixedWidth(470 if is_large else 376)
        self._transport = column(host, (12, 12, 12, 10), 6, "transport")
        self._page = column(host, (12, 8, 12, 10), 6, "")
        self._page.box.addStretch(1)
        self._tabs = column(host, (4, 8, 3, 8), 3, "rail")
        self._tabs.widget.setFixedWidth(84 if is_large else 68)

        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setWidget(self._page.widget)
        QScroller.grabGesture(self._scroll.viewport())
        main = QVBoxLayout()
        main.addWidget(self._transport.widget)
        main.addWidget(self._scroll, 1)
        layout = QHBoxLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(1, 0, 0, 0)
        layout.addLayout(main)
        layout.addWidget(self._tabs.widget)

    def refresh(self) -> None:
        self._transport.show_all(self._panel.transport())
        self._tabs.show_all(self._panel.tabs())
        self._page.show_all(self._panel.page())
        if self._shown != self._navigation.page:
            self._shown = self._navigation.page
            self._scroll.verticalScrollBar().setValue(0)

    def tab_stops(self) -> Iterator[QWidget]:
        for view in (self._page, self._transport, self._tabs):
            yield from view.tab_stops()

    def reveal(self, control: QWidget) -> None:
        self._scroll.ensureWidgetVisible(control)
