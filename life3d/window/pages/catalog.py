"""The named patterns, with pictures and stories: an album, in which discoveries are marked."""

import functools

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractButton, QListWidgetItem

from life3d import catalog
from life3d.catalog import CLASSICS, Entry
from life3d.game import commands
from life3d.i18n import _
from life3d.learn.discoveries import album
from life3d.views.colours.theme import theme_of
from life3d.widgets.thumbnails import thumbnail
from life3d.window import board_commands
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller

_PICTURE = 40


class Catalog(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self._rows: list[Entry | None] = []  # None stands for a heading
        self._marked: frozenset[str] = frozenset()
        self._icon = functools.cache(self._paint)
        search = self.field(_("Search"), lambda _text: self._choose_first())
        search.setClearButtonEnabled(True)
        search.textChanged.connect(self._fill)
        self._list = self.listing(_("Catalog"), self._choose)
        self._list.setIconSize(QSize(_PICTURE, _PICTURE))
        self._list.setMinimumHeight(140)
        self._list.currentRowChanged.connect(self.refresh)
        self.row(search, self._album_switch())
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
        self.on_refresh(self._mark_discoveries)
        self._fill("")

    def _album_switch(self) -> QAbstractButton:
        game = self.game
        switch = self.check(
            _("Discoveries"),
            lambda: game.preferences.discoveries,
            lambda on: game.prefer(discoveries=on),
        )
        switch.setToolTip(_("Tell me what my drawings have made, and mark it with a star"))
        self.on_refresh(
            lambda: switch.setText(
                f"{_('Discoveries')} {len(game.preferences.discovered)}/{len(album())}"
            )
        )
        return switch

    def _mark_discoveries(self) -> None:
        preferences = self.game.preferences
        marked = preferences.discovered if preferences.discoveries else frozenset()
        if marked != self._marked:
            self._marked = marked
            for row, entry in enumerate(self._rows):
                if entry:
                    self._show(self._list.item(row), entry)

    def _show(self, item: QListWidgetItem, entry: Entry) -> None:
        is_found = entry.id in self._marked
        item.setIcon(self._icon(entry.id, is_found))
        item.setText(f"{entry.name}  ★" if is_found else str(entry.name))
        item.setToolTip(entry.summary())

    def _paint(self, id: str, is_found: bool) -> QIcon:
        theme = theme_of(self.game)
        colour = theme.ghost if is_found else None
        return QIcon(thumbnail(catalog.entry(id).cells, theme, _PICTURE, colour=colour))

    @property
    def _entry(self) -> Entry | None:
        row = self._list.currentRow()
        return self._rows[row] if 0 <= row < len(self._rows) else None

    def _needs_the_plane(self) -> bool:
        spreads = self._entry and self._entry.kind in ("methuselah", "breeder")
        return bool(spreads and self.game.world.size)

    def _fill(self, query: str) -> None:
        """By kind, after the classics; or the best match first."""
        found = catalog.search(query)
        groups = {"": list(found)}
        if not query.strip():
            groups = {_("The classics"): [catalog.entry(id) for id in CLASSICS]} | {
                _(name): [e for e in found if e.kind == kind and e.id not in CLASSICS]
                for kind, name in catalog.KIND_NAMES.items()
            }
        self._rows = []
        self._list.clear()
        for heading, group in groups.items():
            if heading and group:
                self._rows.append(None)
                QListWidgetItem(heading, self._list).setFlags(Qt.ItemFlag.NoItemFlags)
            self._rows += group
            for entry in group:
                self._show(QListWidgetItem(self._list), entry)
        self._list.scrollToTop()
        self._best = found[0] if found else None
        self.refresh()

    def _choose_first(self) -> None:
        if self._best:
            self._list.setCurrentRow(self._rows.index(self._best))
            self._choose(self._list.currentRow())

    def _choose(self, _row: int) -> None:
        if self._entry:
            board_commands.choose_entry(self.app, self._entry)

    def _open_alone(self) -> None:
        if self._entry:
            self.app.clear()
            commands.open_entry(self.game, self._entry)
            self.game.set_look(follow="body")
