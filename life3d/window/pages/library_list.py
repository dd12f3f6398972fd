"""The library's rows. A file is read for its preview only once its row is painted."""

import functools
import logging
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRect,
    QSignalBlocker,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QColor, QIcon, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from life3d.library.files import PatternFile
from life3d.library.preview import Preview, preview_of
from life3d.views.colours.theme import Theme
from life3d.widgets.style import icon
from life3d.widgets.thumbnails import density_thumbnail
from life3d.widgets.worker import Worker

Index = QModelIndex | QPersistentModelIndex

_PICTURE, _MARGIN = 40, 3
_MOST_PREVIEWS = 2000


class FileRows(QStyledItemDelegate):
    previewed = Signal()

    def __init__(self, listing: QListWidget, theme: Theme) -> None:
        super().__init__(listing)
        self.files: list[PatternFile] = []
        self._list, self._theme = listing, theme
        self._previews: dict[PatternFile, Preview] = {}
        self._icon: Callable[[Preview], QIcon] = functools.lru_cache(64)(self._icon_of)
        self._worker = Worker(self)
        listing.destroyed.connect(self._worker.close)
        listing.setUniformItemSizes(True)
        listing.setItemDelegate(self)

    @property
    def busy(self) -> bool:
        return self._worker.busy

    @property
    def chosen(self) -> PatternFile | None:
        row = self._list.currentRow()
        return self.files[row] if 0 <= row < len(self.files) else None

    def preview(self, file: PatternFile | None) -> Preview | None:
        return self._previews.get(file) if file else None

    def show(self, files: list[PatternFile]) -> None:
        """The chosen file stays chosen if it is among them."""
        chosen, self.files = self.chosen, files
        with QSignalBlocker(self._list):
            self._list.clear()
            self._list.addItems([file.name for file in files])
            if chosen and chosen.path in (paths := [file.path for file in files]):
                self._list.setCurrentRow(paths.index(chosen.path))

    def sizeHint(self, _option: QStyleOptionViewItem, _index: Index) -> QSize:
        return QSize(1, max(_PICTURE, 2 * self._list.fontMetrics().height()) + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        file, row = self.files[index.row()], option.rect.adjusted(_MARGIN, 0, -_MARGIN, 0)
        panel = QStyle.PrimitiveElement.PE_PanelItemViewItem
        self._list.style().drawPrimitive(panel, option, painter, self._list)
        if preview := self.preview(file):
            square = QRect(row.x(), row.y() + (row.height() - _PICTURE) // 2, _PICTURE, _PICTURE)
            self._icon(preview).paint(painter, square)
        else:
            self._preview_next()
        upper = row.adjusted(_PICTURE + 8, 0, 0, -row.height() // 2)
        lower, theme = upper.translated(0, upper.height()), self._theme
        refusal = preview.summary if preview and not preview.opens else ""
        self._write(painter, upper, file.name, theme.muted if refusal else theme.text)
        below = refusal or " › ".join(file.place[-2:])
        self._write(painter, lower, below, theme.muted, Qt.AlignmentFlag.AlignTop)

    def _write(
        self,
        painter: QPainter,
        room: QRect,
        text: str,
        colour: str,
        align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignBottom,
    ) -> None:
        painter.setPen(QColor(colour))
        fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
        painter.drawText(room, align | Qt.TextFlag.TextSingleLine, fitted)

    def _icon_of(self, preview: Preview) -> QIcon:
        if preview.picture is not None:
            return QIcon(density_thumbnail(preview.picture, self._theme, _PICTURE))
        name = "file-outline" if preview.opens else "file-cancel-outline"
        return QIcon(icon(name, self._theme, self._theme.faint).pixmap(_PICTURE * 2 // 3))

    def _preview_next(self) -> None:
        """One file at a time, so that what has scrolled out of sight is never waited for."""
        if self.busy or not self._list.isVisible():
            return
        sight = self._list.viewport().rect()
        first, last = (self._list.indexAt(p).row() for p in (sight.topLeft(), sight.bottomLeft()))
        seen = self.files[max(first, 0) : last + 1 or None]
        wanted = (file for file in (self.chosen, *seen) if file and file not in self._previews)
        if file := next(wanted, None):
            self._worker.start(lambda: preview_of(file), lambda done: self._keep(file, done))

    def _keep(self, file: PatternFile, done: Future[Preview]) -> None:
        if len(self._previews) >= _MOST_PREVIEWS:
            del self._previews[next(iter(self._previews))]
        if fault := done.exception():  # it is kept as the reason, or each painting would meet it
            logging.getLogger(__name__).error("No preview of %r", file.path, exc_info=fault)
        self._previews[file] = Preview(repr(fault), opens=False) if fault else done.result()
        self._list.viewport().update()
        self._preview_next()
        self.previewed.emit()
