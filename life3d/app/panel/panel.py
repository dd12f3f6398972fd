"""The side panel: the transport, one page under it, and the tabs that choose the page."""

from collections.abc import Callable, Sequence
from functools import partial

from life3d.app.app import App
from life3d.app.buttons import action_button, language_switch, part_tabs
from life3d.app.controls import Button, Control, Space
from life3d.app.panel.build import build_page
from life3d.app.panel.file import file_page
from life3d.app.panel.learn.page import LearnPage
from life3d.app.panel.models.page import ModelsPage
from life3d.app.panel.patterns.catalog import CatalogPage
from life3d.app.panel.patterns.library import LibraryPage
from life3d.app.panel.patterns.my_boards import MyBoardsPage
from life3d.app.panel.show.order import ShowPage
from life3d.app.panel.show.settings import show_settings
from life3d.app.panel.study.page import StudyPage
from life3d.app.panel.transport import transport
from life3d.app.panel.view import view_page
from life3d.i18n import _


class Panel:
    def __init__(self, app: App) -> None:
        self._app = app
        self.learn = LearnPage(app)
        self.catalog = CatalogPage(app)
        self.my_boards = MyBoardsPage(app)
        self.library = LibraryPage(app)
        self.study = StudyPage(app)
        self.models = ModelsPage(app)
        self.show = ShowPage(app)
        self.windows_pages: dict[str, Callable[[], Sequence[Control]]] = {}  # a browser has none
        self._shown = "", ""

    def transport(self) -> Sequence[Control]:
        navigation = self._app.navigation
        needs_the_room = navigation.page == ("models" if self._app.game.exercise else "class")
        return [] if needs_the_room or navigation.part == "show" else transport(self._app)

    def page(self) -> Sequence[Control]:
        """The controls of the page that is open."""
        app, navigation = self._app, self._app.navigation
        if self._shown != (navigation.page, navigation.part):
            self._shown = navigation.page, navigation.part
            self.look_for_files()
        match navigation.page:
            case "build":
                return build_page(app)
            case "learn":
                return self.learn.controls()
            case "patterns":
                return self._patterns_page()
            case "view":
                return view_page(app)
            case "study":
                return self.study.controls()
            case "models":
                return self.models.controls()
            case "class" | "search":
                return self.windows_pages.get(navigation.page, list)()
            case _ if app.is_in_browser:
                return file_page(app)
            case _:
                tabs = part_tabs(app, {"pattern": _("Files"), "show": _("Exhibition")})
                return [
                    tabs,
                    *(self.show.controls() if navigation.part == "show" else file_page(app)),
                ]

    def sheet(self) -> Sequence[Control]:
        """What needs more room than the panel has, and so lies over the picture."""
        app = self._app
        return show_settings(app, app.show) if app.show and app.navigation.part == "show" else []

    def look_for_files(self) -> None:
        """Find files that were saved meanwhile. The front calls this when the user comes back."""
        if self._shown != ("patterns", "library"):
            self.library.scans.cancel()
        elif not self.library.scans.is_busy:
            self.library.look()
        if self._shown[0] == "learn":
            self.learn.look()

    def _patterns_page(self) -> Sequence[Control]:
        labels = {"catalog": _("Catalog"), "boards": _("My boards")}
        if not (self._app.pupil or self._app.is_in_browser):  # neither offers folders
            labels["library"] = _("Library")
        parts = {
            "catalog": self.catalog.controls,
            "boards": self.my_boards.controls,
            "library": self.library.controls,
        }
        return [part_tabs(self._app, labels), *parts[self._app.navigation.part]()]

    def tabs(self) -> Sequence[Control]:
        app, navigation = self._app, self._app.navigation
        tabs = []
        for tab in navigation.tabs:
            show, is_open = partial(navigation.show, tab.page), tab.page == navigation.page
            tabs.append(Button(_(tab.label), show, tab.icon, "tile", is_open, tab.key, id=tab.page))
        if app.is_in_browser or not app.pupil:
            tabs.append(action_button(app, "share", "tile"))
        return [
            *tabs,
            Space(),
            language_switch(app, "tile"),
            action_button(app, "help", "tile", _("Help")),
        ]
