"""The side panel: the transport, one page under it, and a rail of tabs to choose the page."""

import importlib
from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QScrollArea,
    QScroller,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from life3d.i18n import N_, _, language
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.transport import Transport

# Each is a module of `pages` with a class `Page`, imported when first shown, for a quick start.
PAGES = {
    "board": (N_("Board"), "checkerboard"),
    "catalog": (N_("Catalog"), "book-open-page-variant-outline"),
    "puzzles": (N_("Puzzles"), "puzzle-outline"),
    "learn": (N_("Learn"), "school-outline"),
    "view": (N_("View"), "cube-outline"),
    "rule": (N_("Rule"), "tune-variant"),
    "study": (N_("Study"), "chart-line"),
    "file": (N_("File"), "folder-outline"),
    "settings": (N_("Settings"), "cog-outline"),
}


class Panel(QFrame):
    def __init__(self, app: Controller, page: str) -> None:
        super().__init__()
        self.setObjectName("panel")
        self._app, self.page = app, page
        self._pages: dict[str, tuple[Form, QScrollArea]] = {}
        self._transport, self._stack, self._rail = Transport(app), QStackedWidget(), Form(app)
        large = app.game.preferences.large_text
        self.setFixedWidth(470 if large else 376)
        self._fill_rail(84 if large else 68)
        main = QVBoxLayout()
        main.addWidget(self._transport)
        main.addWidget(self._stack, 1)
        layout = QHBoxLayout(self)
        layout.setSpacing(0)
        layout.setContentsMargins(1, 0, 0, 0)
        layout.addLayout(main)
        layout.addWidget(self._rail)
        self.show_page(page)

    def _fill_rail(self, width: int) -> None:
        rail = self._rail
        rail.setObjectName("rail")
        rail.setFixedWidth(width)
        rail.column.setContentsMargins(4, 8, 3, 8)
        rail.column.setSpacing(3)
        for name, (label, picture) in PAGES.items():
            if name == "settings":
                rail.column.addStretch()
                rail.row(self._language_switch())
            rail.row(rail.option(name, _(label), lambda: self.page, self.show_page, picture))

    def _language_switch(self) -> QWidget:
        """Named in the other language, for whoever cannot read this one."""
        if language() == "ja":
            return self._rail.button(
                "English", lambda: self._app.set_language("en"), "translate", "tile"
            )
        return self._rail.button(
            "日本語", lambda: self._app.set_language("ja"), "translate", "tile"
        )

    def show_page(self, name: str) -> None:
        if name not in self._pages:
            form = importlib.import_module(f"life3d.window.pages.{name}").Page(self._app)
            scroll = QScrollArea(widgetResizable=True)
            scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            scroll.setWidget(form)
            QScroller.grabGesture(scroll.viewport())
            self._stack.addWidget(scroll)
            self._pages[name] = form, scroll
        self.page = name
        self._stack.setCurrentWidget(self._pages[name][1])
        self.refresh()

    def controls(self) -> Iterator[QWidget]:
        """In the order that Tab takes them."""
        for form in (self._pages[self.page][0], self._transport, self._rail):
            yield from form.findChildren(QWidget)

    def reveal(self, control: QWidget) -> None:
        self._pages[self.page][1].ensureWidgetVisible(control)

    def refresh(self) -> None:
        for form in (self._transport, self._rail, self._pages[self.page][0]):
            form.refresh()
