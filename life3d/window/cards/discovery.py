"""A quiet word when the user's own drawing has made something new."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy

from life3d.catalog import Entry
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.widgets.style import styled_label
from life3d.widgets.thumbnails import thumbnail
from life3d.window.cards.card import Card
from life3d.window.controller import Controller

_SHOWN_MS = 4000


class Discovery(Card):
    changed = Signal()

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.column.setContentsMargins(8, 6, 14, 6)
        self._picture, self._words = QLabel(), styled_label("", "")
        self._picture.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.row(self._picture, self._words)
        self._waiting: list[Entry] = []
        self._timer = QTimer(self, singleShot=True, interval=_SHOWN_MS)
        self._timer.timeout.connect(self._show_next)
        self.hide()

    def announce(self, found: list[Entry]) -> None:
        self._waiting += found
        if not self._timer.isActive():
            self._show_next()

    def _show_next(self) -> None:
        self.setVisible(bool(self._waiting))
        if self._waiting:
            entry, theme = self._waiting.pop(0), theme_of(self.game)
            self._picture.setPixmap(thumbnail(entry.cells, theme, 40, colour=theme.ghost))
            words = _("★ Discovered: {name}!\nIt is now marked in the catalog.")
            self._words.setText(words.format(name=entry.name))
            self._timer.start()
        self.changed.emit()
