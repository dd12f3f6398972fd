"""The user's own boards, with pictures and dates, to open, name, pin and delete."""

import datetime
import functools

from life3d.app.app import App
from life3d.app.buttons import action_button
from life3d.app.commands import opening
from life3d.app.controls import Button, Control, Field, Item, Listing, Row, Text
from life3d.app.notices import Notice
from life3d.app.thumbnails import Thumbnail
from life3d.engine import Cells
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.saves.my_boards import BoardLabel, SavedBoard

_LONGEST_NAME = 60


class MyBoardsPage:
    def __init__(self, app: App) -> None:
        self._app, self._stored = app, app.records.my_boards
        self._boards: list[SavedBoard] = []
        self._listed: object = None  # the folder's stamp when `_boards` was read
        self._on_screen = ""  # the file stems of the board that is open, and of the marked one
        self._marked = ""

    def controls(self) -> list[Control]:
        self._catch_up()
        keep = action_button(self._app, "keep-board")
        if not self._boards:
            words = _("Every board that you draw on is kept here, by itself. Keep adds any other.")
            return [keep, Text(words, "muted")]
        stems = [board.path.stem for board in self._boards]
        row = stems.index(self._marked) if self._marked in stems else None
        items = [_item(board.label) for board in self._boards]
        listing = Listing(_("My boards"), items, row, self._open, self._mark, picture_size=44)
        return [keep, listing, *([] if row is None else self._controls_for(self._boards[row]))]

    def _catch_up(self) -> None:
        """Read the folder again if it has changed. The mark follows the board on screen."""
        if self._stored.stamp != self._listed:
            self._listed = self._stored.stamp
            self._boards = self._stored.boards()
        on_screen = self._stored.stem_of(self._app.game.timeline.drawing)
        if on_screen != self._on_screen:
            self._on_screen = self._marked = on_screen

    def _controls_for(self, board: SavedBoard) -> list[Control]:
        name, is_pinned = board.label.name, board.label.pinned
        rename = functools.partial(self._rename, board)
        pin = Button(
            _("Pin"),
            lambda: self._relabel(board, pinned=not is_pinned),
            "pin-outline",
            checked=is_pinned,
            tip=_("Keep it as it is. Edits go into a copy."),
        )
        delete = Button(_("Delete"), lambda: self._delete(board), "delete-outline")
        if is_pinned:
            delete.why_disabled = _("A pinned board must be unpinned first.")
        field = Field(
            _("Name this board"), name, rename, enters_on_leaving=True, id=board.path.stem
        )
        return [field, Row(pin, delete)]

    def _mark(self, row: int) -> None:
        self._marked = self._boards[row].path.stem

    def _open(self, row: int) -> None:
        opening.open_save(self._app, self._boards[row].path, self._boards[row].label.name)

    def _rename(self, board: SavedBoard, typed: str) -> None:
        name = printable(typed).strip()[:_LONGEST_NAME]
        self._relabel(board, name=name)
        if board.path.stem == self._on_screen:
            self._app.game.timeline.name(name)

    def _relabel(self, board: SavedBoard, **changes: object) -> None:
        self._stored.relabel(board.path, **changes)
        self._listed = None

    def _delete(self, board: SavedBoard) -> None:
        data = self._stored.delete(board.path)
        self._listed = None
        undo = _("Undo"), lambda: self._stored.put_back(board.path, data)
        words = _("Deleted “{name}” from My boards.").format(name=_name_of(board.label))
        self._app.notices.show(Notice(words, undo, lasting=True, undoes=True))


def _name_of(label: BoardLabel) -> str:
    return printable(label.name) or _("Cells: {count:,}").format(count=label.population)


def _item(label: BoardLabel) -> Item:
    date = f"{datetime.datetime.fromtimestamp(label.saved):%Y-%m-%d %H:%M}"
    details = f"{date} · {_('Pinned')}" if label.pinned else date
    return Item(f"{_name_of(label)}\n{details}", _picture(label.picture))


@functools.lru_cache(maxsize=2048)
def _picture(places: tuple[tuple[int, int], ...]) -> Thumbnail:
    return Thumbnail(Cells.at([(x, y, 0) for x, y in places]))
