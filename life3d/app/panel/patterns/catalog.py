"""The named patterns, with pictures and stories. The user's discoveries are marked with a star."""

import functools

from life3d import catalog
from life3d.app.app import App
from life3d.app.buttons import picture_of
from life3d.app.commands import board
from life3d.app.controls import Button, CheckBox, Control, Field, Item, Listing, Row, Text
from life3d.app.thumbnails import Thumbnail
from life3d.catalog import CLASSICS, Entry, Preset
from life3d.catalog.named import searchable
from life3d.game import commands
from life3d.i18n import Language, _, language
from life3d.learn.discoveries import album
from life3d.views.colours.theme import theme_of


class CatalogPage:
    def __init__(self, app: App) -> None:
        self._app = app
        self._query = ""
        self._marked: int | None = None

    @property
    def _rows(self) -> list[Entry | Preset | str]:
        return _rows_for(self._query, language())

    def controls(self) -> list[Control]:
        game, rows = self._app.game, self._rows
        search = Field(_("Search"), self._query, lambda _text: self._choose_best(), self._search)
        listing = Listing(_("Catalog"), self._items(), self._marked, self._choose, self._mark)
        listing.picture_size, listing.query = 40, self._query
        controls = [Row(search, self._discoveries_switch()), listing]
        if not rows:
            return [*controls, Text(_("No pattern matches."), "muted")]
        entry = None if self._marked is None else rows[self._marked]
        if not isinstance(entry, Entry):
            return controls
        summary = entry.summary(plainly=self._app.speaks_plainly)
        controls += [Text(str(entry.name), "title"), Text(summary, "key")]
        controls.append(Text(str(entry.story)))
        if entry.kind in ("methuselah", "breeder") and game.world.size:
            label = _("Open it on the infinite plane")
            controls.append(Text(_("This figure holds only on the infinite plane."), "muted"))
            controls.append(Button(label, lambda: self._open_alone(entry), "infinity"))
        return controls

    def _discoveries_switch(self) -> CheckBox:
        game = self._app.game
        return CheckBox(
            f"{_('Discoveries')} {len(game.preferences.discovered)}/{len(album())}",
            game.preferences.discoveries,
            lambda on: game.prefer(discoveries=on),
            id="discoveries",
            tip=_("Tell me what my drawings have made, and mark it with a star"),
        )

    def _items(self) -> list[Item]:
        preferences = self._app.game.preferences
        starred = preferences.discovered if preferences.discoveries else frozenset()
        return _items_for(self._query, language(), starred, theme_of(self._app.game).ghost)

    def _search(self, query: str) -> None:
        self._query, self._marked = query, None

    def _mark(self, row: int) -> None:
        self._marked = row

    def _choose(self, row: int) -> None:
        self._marked = row
        if isinstance(entry := self._rows[row], Entry):
            board.choose_entry(self._app, entry)
        elif isinstance(entry, Preset):
            commands.start_preset(self._app.game, entry)
            self._app.notices.tell(str(entry.about))

    def _choose_best(self) -> None:
        if self._rows:
            self._choose(next(n for n, row in enumerate(self._rows) if not isinstance(row, str)))

    def _open_alone(self, entry: Entry) -> None:
        self._app.clear()
        commands.open_entry(self._app.game, entry)
        self._app.game.set_look(follow="body")


@functools.lru_cache(maxsize=1)
def _rows_for(query: str, _language: Language) -> list[Entry | Preset | str]:
    """The best matches first; or with no query, the classics and then each kind, under headings."""
    found = catalog.search(query)
    others = [each for each in catalog.presets() if each.group == "rule" and each.rle]
    if query.strip():
        words = searchable(query).strip()
        named = (p for p in others if words in searchable(f"{p.id} {p.name.en} {p.name.ja}"))
        return [*found, *named]
    rows: list[Entry | Preset | str] = [_("The classics"), *map(catalog.entry, CLASSICS)]
    for kind, name in catalog.KIND_NAMES.items():
        if more := [entry for entry in found if entry.kind == kind and entry.id not in CLASSICS]:
            rows += [_(name), *more]
    return [*rows, _("Under other rules"), *others]


@functools.lru_cache(maxsize=1)
def _items_for(query: str, shown_in: Language, starred: frozenset[str], gold: str) -> list[Item]:
    def item(row: Entry | Preset | str) -> Item:
        if isinstance(row, str):
            return Item(row, is_heading=True)
        if isinstance(row, Preset):
            return Item(str(row.name), Thumbnail(row.pattern(0).cells))
        if row.id in starred:
            return Item(f"{row.name}  ★", picture_of(row.id, gold))
        return Item(str(row.name), picture_of(row.id))

    return [item(row) for row in _rows_for(query, shown_in)]
