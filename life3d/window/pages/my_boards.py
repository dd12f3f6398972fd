"""The shelf, as a list with pictures and dates."""

import functools

from PySide6.QtCore import QDateTime, QLocale, QSignalBlocker, QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QListWidgetItem

from life3d.engine import Cells
from life3d.formats.about import printable
from life3d.i18n import _, language
from life3d.saves.shelf import Label, Shelved
from life3d.views.colours.theme import theme_of
from life3d.widgets.thumbnails import thumbnail
from life3d.window import files
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.notice import Notice

_PICTURE = 44


class MyBoards(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self._boards: list[Shelved] = []
        self._listed: object = None
        self._icon = functools.cache(self._paint)
        self._marked: tuple[str, bool] | None = None
        self.on_refresh(self._fill)
        self.on_refresh(self._mark_open_board)
        self.row(self.action("keep-board"))
        empty = _("Every board that you draw on is kept here, by itself. Keep adds any other.")
        self.row(self.text(empty, "muted"), when=lambda: not self._boards)
        kept = self.section(when=lambda: self._boards)
        self._list = kept.listing(_("My boards"), lambda _row: self._open())
        self._list.setIconSize(QSize(_PICTURE, _PICTURE))
        self._list.setTextElideMode(Qt.TextElideMode.ElideRight)
        kept.row(self._list)
        chosen = kept.section(when=lambda: self._chosen)
        self._name = chosen.field(_("Name this board"), self._rename)
        self._name.setMaxLength(60)
        self._name.editingFinished.connect(
            lambda: app.perform(lambda: self._rename(self._name.text()))
        )
        self._list.currentRowChanged.connect(self._show_name)
        pin = chosen.button(_("Pin"), self._pin, "pin-outline")
        pin.setToolTip(_("Keep it as it is. Edits go into a copy."))
        chosen.checked_when(pin, lambda: bool(self._chosen and self._chosen.label.pinned))
        chosen.row(self._name)
        delete = chosen.button(_("Delete"), self._delete, "delete-outline")
        unpin = _("A pinned board must be unpinned first.")
        chosen.barred_when(delete, lambda: unpin if pin.isChecked() else None)
        chosen.row(pin, delete)
        self.column.setStretchFactor(kept, 100)
        self.column.addStretch(1)

    @property
    def _chosen(self) -> Shelved | None:
        row = self._list.currentRow()
        return self._boards[row] if 0 <= row < len(self._boards) else None

    def _fill(self) -> None:
        shelf = self.app.shelf
        if (stamp := shelf.stamp) == self._listed:
            return
        chosen, scrolled = self._chosen, self._list.verticalScrollBar().value()
        self._listed, self._boards = stamp, shelf.boards()
        with QSignalBlocker(self._list):
            self._list.clear()
            for board in self._boards:
                item = QListWidgetItem(self._icon(board.label.picture), _described(board.label))
                self._list.addItem(item)
                if chosen and board.path.stem == chosen.path.stem:
                    self._list.setCurrentItem(item)
        self._list.verticalScrollBar().setValue(scrolled)

    def _mark_open_board(self) -> None:
        """The buttons act on the marked row, so it follows the board on screen."""
        stem = self.app.shelf.stem_of(self.game.timeline.drawing)
        row = next((row for row, board in enumerate(self._boards) if board.path.stem == stem), -1)
        if self._marked != (stem, row >= 0):
            self._marked = stem, row >= 0
            self._list.setCurrentRow(row)

    def _paint(self, picture: tuple[tuple[int, int], ...]) -> QIcon:
        cells = Cells.at([(x, y, 0) for x, y in picture])
        return QIcon(thumbnail(cells, theme_of(self.game), _PICTURE))

    def _show_name(self) -> None:
        self._name.setText(self._chosen.label.name if self._chosen else "")
        self._name.setCursorPosition(0)

    def _open(self) -> None:
        if board := self._chosen:
            files.open_save(self.app, board.path, board.label.name)

    def _rename(self, name: str) -> None:
        if (board := self._chosen) and self._name.isModified():
            self._name.setModified(False)
            self._relabel(board, name=(name := printable(name).strip()))
            if board.path.stem == self.app.shelf.stem_of(self.game.timeline.drawing):
                self.game.timeline.name(name)

    def _pin(self) -> None:
        if board := self._chosen:
            self._relabel(board, pinned=not board.label.pinned)

    def _relabel(self, board: Shelved, **changes: object) -> None:
        self.app.shelf.relabel(board.path, **changes)
        self._listed = None

    def _delete(self) -> None:
        if board := self._chosen:
            data, self._listed = self.app.shelf.delete(board.path), None
            undo = _("Undo"), lambda: self.app.shelf.put_back(board.path, data)
            words = _("Deleted “{name}” from My boards.").format(name=_name_of(board.label))
            self.app.noticed.emit(Notice(words, undo, lasting=True, undoes=True))


def _name_of(label: Label) -> str:
    return printable(label.name) or _("Cells: {count:,}").format(count=label.population)


def _described(label: Label) -> str:
    when = QDateTime.fromSecsSinceEpoch(int(label.saved))
    date = QLocale(language()).toString(when, _("d MMM yyyy, HH:mm"))
    return f"{_name_of(label)}\n{date}" + f" · {_('Pinned')}" * label.pinned
