"""The lesson on rows: a table of what each length came to, which fills in as they are tried."""

from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QAbstractButton, QGridLayout

from life3d.engine import Cells
from life3d.i18n import N_, _
from life3d.learn.lessons.session import lesson_in
from life3d.learn.lessons.steps import LONGEST_ROW, Rows
from life3d.views.colours.theme import theme_of
from life3d.widgets.thumbnails import thumbnail
from life3d.window.cards.card import Card
from life3d.window.controller import Controller

_PICTURE = 30
# Neither generation nor period is told, since two puzzles ask for them.
_ENDINGS = {"extinct": N_("vanishes"), "still": N_("stays"), "oscillator": N_("repeats")}


class RowTable(Card):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(6, 6, 6, 6)
        self.column.addLayout(grid := QGridLayout())
        grid.setSpacing(4)
        self._buttons = {length: self._button(length) for length in range(1, LONGEST_ROW + 1)}
        for length, button in self._buttons.items():
            grid.addWidget(button, *divmod(length - 1, 2))
        self._shown: object = None
        self.hide()

    @property
    def _task(self) -> Rows | None:
        lesson = lesson_in(self.game)
        return lesson.task if lesson and isinstance(lesson.task, Rows) else None

    def _button(self, length: int) -> QAbstractButton:
        name = _("A row of {length}").format(length=length)
        button = self.button(name, partial(self._lay, length), style="tile")
        button.setIconSize(QSize(_PICTURE, _PICTURE))
        button.setMinimumWidth(button.fontMetrics().horizontalAdvance(f"12 {_('vanishes')}…"))
        return self.checked_when(button, lambda: bool(self._task and self._task.length == length))

    def _lay(self, length: int) -> None:
        if self._task:
            self.app.clear()
            self._task.lay_row(length)

    def refresh(self) -> None:
        self.setVisible((task := self._task) is not None)
        if task and self._shown != (task, len(task.table)):
            self._shown = task, len(task.table)
            for length, button in self._buttons.items():
                fate, cells = task.table.get(length, (None, Cells.at([])))
                button.setText(f"{length} {_(_ENDINGS[fate.kind]) if fate else '?'}")
                button.setIcon(QIcon(thumbnail(cells, theme_of(self.game), _PICTURE)))
        super().refresh()
