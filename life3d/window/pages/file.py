"""Opening, saving and exporting, and what the open pattern's file says of it."""

import functools
from pathlib import Path

from life3d.formats import UNTITLED, About
from life3d.i18n import _
from life3d.window import files
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.pages.scene_controls import SceneControls


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self._about: About | None = None
        self._listed: tuple[str, ...] = ()
        self.section(_("Scene"), lambda: app.scene_player.scene).include(SceneControls(app))
        pattern = self.section(_("Pattern"))
        pattern.row(*(pattern.action(id, "tile") for id in ("open", "save", "copy", "paste")))
        for id in ("new", "save-scene", "save-puzzle", "export"):
            pattern.row(pattern.action(id, "item"))
        boards = functools.partial(app.page_wanted.emit, "patterns/boards")
        pattern.row(pattern.button(_("Go to My boards"), boards, "arrow-right", "quiet"))

        self._notes = self.reading(_("About this pattern"))
        self.section(_("About this pattern"), lambda: self.game.timeline.about != UNTITLED).row(
            self._notes
        )
        recent = self.section(_("Recent files"), lambda: self.game.preferences.recent_files)
        self._recent = recent.listing(_("Recent files"), self._open_recent)
        self._recent.setFixedHeight(130)
        recent.row(self._recent)
        self.on_refresh(self._fill)
        self.column.addStretch()

    def _fill(self) -> None:
        about, recent = self.game.timeline.about, self.game.preferences.recent_files
        if about != self._about:
            self._about = about
            self._notes.setPlainText(
                "\n".join([*filter(None, (about.name, about.author)), *about.readable_comments])
            )
        if recent != self._listed:
            self._listed = recent
            self._recent.clear()
            self._recent.addItems([Path(file).name for file in recent])

    def _open_recent(self, row: int) -> None:
        if row >= 0:
            files.open_path(self.app, Path(self._listed[row]))
