"""The named patterns, with pictures and stories."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QListWidgetItem

from life3d import catalog
from life3d.catalog import Entry
from life3d.game import commands
from life3d.i18n import _
from life3d.views.theme import theme_of
from life3d.widgets.thumbnails import thumbnail
from life3d.window import replies
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller

_PICTURE = 40


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(12, 10, 12, 10)
        self._rows: list[Entry | None] = []  # None stands for a heading
        search = self.field(_("Search"), lambda _text: self._choose_first())
        search.setClearButtonEnabled(True)
        search.textChanged.connect(self._fill)
        self._list = self.listing(_("Catalog"), self._choose)
        self._list.setIconSize(QSize(_PICTURE, _PICTURE))
        self._list.setMinimumHeight(170)
        self._list.currentRowChanged.connect(self.refresh)
        self.row(search)
        self.column.addWidget(self._list, 1)
        self.row(self.text(_("No pattern matches."), "muted"), when=lambda: not self._rows)
        self.row(self.text(lambda: str(self._entry.name) if self._entry else "", "title"))
        self.row(self.text(lambda: self._entry.summary() if self._entry else "", "key"))
        self.row(self.text(lambda: str(self._entry.story) if self._entry else ""))
        cramped = self.section(when=self._needs_the_plane)
        cramped.row(cramped.text(_("This figure holds only on the infinite plane."), "muted"))
        cramped.row(
            cramped.button(_("Open it on the infinite plane"), self._open_alone, "infinity")
        )
        self._fill("")

    @property
    def _entry(self) -> Entry | None:
        row = self._list.currentRow()
        return self._rows[row] if 0 <= row < len(self._rows) else None

    def _needs_the_plane(self) -> bool:
        return bool(self._entry and self._entry.kind == "methuselah" and self.game.world.size)

    def _fill(self, query: str) -> None:
        found = catalog.search(query)
        self._rows = []
        self._list.clear()
        for kind, name in catalog.KIND_NAMES.items():
            of_kind = [entry for entry in found if entry.kind == kind]
            if of_kind:
                self._rows += [None, *of_kind]
                QListWidgetItem(_(name), self._list).setFlags(Qt.ItemFlag.NoItemFlags)
            for entry in of_kind:
                picture = thumbnail(entry.cells, theme_of(self.game), _PICTURE)
                QListWidgetItem(picture, str(entry.name), self._list).setToolTip(entry.summary())
        self._best = found[0] if found else None
        self.refresh()

    def _choose_first(self) -> None:
        if self._best:
            self._list.setCurrentRow(self._rows.index(self._best))
            self._choose(self._list.currentRow())

    def _choose(self, _row: int) -> None:
        if self._entry:
            replies.choose_entry(self.app, self._entry)

    def _open_alone(self) -> None:
        if self._entry:
            self.app.clear()
            commands.open_entry(self.game, self._entry)
            self.game.set_look(follow="body")
