"""The very first window's choice."""

from PySide6.QtWidgets import QHBoxLayout

from life3d.i18n import N_, _
from life3d.learn.course import FIRST_LESSON
from life3d.widgets.style import styled_label
from life3d.window import lesson_commands
from life3d.window.cards.card import Card
from life3d.window.controller import Controller

HOW_TO_LOOK = N_("Drag to look around, scroll to zoom, click to add or remove a cell.")


class Welcome(Card):
    """It goes by itself when the board is played or changed, since it holds up nothing."""

    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(20, 12, 20, 16)
        self.column.setSpacing(8)
        self._first = app.game.world
        self.row(styled_label(_("New to the Game of Life? Learn it in five minutes."), "title"))
        start = self.button(
            _("Start here"),
            lambda: lesson_commands.begin(app, FIRST_LESSON),
            "school-outline",
            "primary",
        )
        free = self.button(_("Free play"), self._dismiss)
        for button in (start, free):
            button.setProperty("large", True)
        row = self.row(start, free).layout()
        assert isinstance(row, QHBoxLayout)
        row.setStretch(0, 2)

    def refresh(self) -> None:
        self.app.is_new &= self.game.world is self._first
        self.setVisible(self.app.is_new)

    def _dismiss(self) -> None:
        self.app.is_new = False
        self.app.tell(_(HOW_TO_LOOK))
