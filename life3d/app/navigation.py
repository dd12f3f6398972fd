"""The panel's pages, and which of them, and of their parts, the user has open."""

from typing import NamedTuple

from life3d.i18n import N_


class Tab(NamedTuple):
    page: str
    label: str
    icon: str
    key: str
    is_advanced: bool = False  # and so hidden in a classroom


TABS = (
    Tab("build", N_("Build"), "pencil-outline", "F2"),
    Tab("learn", N_("Learn"), "school-outline", "F3"),
    Tab("patterns", N_("Patterns"), "book-open-page-variant-outline", "F4"),
    Tab("view", N_("View"), "cube-outline", "F5"),
    Tab("study", N_("Study"), "chart-line", "F6", is_advanced=True),
    Tab("search", N_("Soups"), "magnify", "F10", is_advanced=True),
    Tab("models", N_("Models"), "flask-outline", "F9"),
    Tab("file", N_("File"), "folder-outline", "F7", is_advanced=True),
    Tab("class", N_("Class"), "account-group-outline", "F8", is_advanced=True),
)


class Navigation:
    def __init__(self, *, is_pupil: bool, has_desk: bool) -> None:
        tabs = [tab for tab in TABS if has_desk or tab.page not in ("class", "search")]
        self.tabs = [tab for tab in tabs if not (tab.is_advanced and is_pupil)]
        self.page = "build"
        self._parts = {
            "learn": "lessons",
            "patterns": "catalog",
            "view": "picture",
            "models": "run",
            "file": "pattern",
            "class": "start",
        }
        self.unfolded: set[str] = set()  # the sections that stay closed until they are clicked

    @property
    def part(self) -> str:
        return self._parts.get(self.page, "")

    def show(self, page: str, part: str = "") -> None:
        if any(tab.page == page for tab in self.tabs):
            self.page = page
            self._parts[page] = part or self.part

    def toggle_section(self, name: str) -> None:
        self.unfolded ^= {name}
