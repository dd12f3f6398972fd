"""Joins the desk's parts. Each has controls for the panel, and a sheet over the picture."""

from collections.abc import Sequence
from pathlib import Path

from life3d.app.app import App
from life3d.app.buttons import part_tabs
from life3d.app.controls import Control, Text
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.window.desk.live_part import LivePart
from life3d.window.desk.make_part import MakePart
from life3d.window.desk.open_class import OpenClass
from life3d.window.desk.prepare_part import PreparePart
from life3d.window.desk.results_part import ResultsPart
from life3d.window.desk.start_part import StartPart


class Desk:
    def __init__(self, app: App) -> None:
        self._app = app
        self.open_class = open_class = OpenClass(app)
        self.start, self.live = StartPart(app, open_class), LivePart(app, open_class)
        self._parts: dict[str, StartPart | PreparePart | LivePart | ResultsPart | MakePart] = {
            "start": self.start,
            "prepare": PreparePart(app, open_class, self.start.server),
            "live": self.live,
            "results": ResultsPart(app, open_class),
            "make": MakePart(app, open_class),
        }

    def controls(self) -> Sequence[Control]:
        app, folders = self._app, self.open_class.folders
        self.open_class.watch()
        labels = {
            "prepare": _("Prepare"),
            "make": _("Material"),
            "start": _("Begin"),
            "live": _("Live"),
            "results": _("Results"),
        }
        return [
            Text(printable(folders[0].name) if folders else _("My class"), "title"),
            part_tabs(app, labels),
            Text(self.open_class.trouble, "failed"),
            *self._parts[app.navigation.part].controls(),
        ]

    def sheet(self) -> Sequence[Control]:
        app = self._app
        if app.navigation.page != "class" or app.presentation.is_on:
            return []
        return self._parts[app.navigation.part].sheet()

    def receive(self, paths: Sequence[Path]) -> None:
        self.start.by_files.receive(paths)

    def close(self) -> None:
        self.start.server.stop()
