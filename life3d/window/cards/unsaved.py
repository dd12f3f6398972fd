"""The sign that stays on screen while any work is not saved."""

from PySide6.QtWidgets import QBoxLayout

from life3d.i18n import _
from life3d.window.cards.card import Card
from life3d.window.controller import Controller

_WIDTH = 460  # pixels


class Unsaved(Card):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setObjectName("error")
        self.column.setContentsMargins(14, 8, 8, 8)
        close = self.button(_("Close"), app.writer.failures.clear, "close", "icon")
        self.column.setDirection(QBoxLayout.Direction.LeftToRight)
        self.column.setSpacing(6)
        self.column.addWidget(self.text(self._words), 1)
        self.row(close, when=lambda: app.writer.failures)
        self.hide()

    def _words(self) -> str:
        waiting = _(
            "The class folder cannot be reached. "
            "Your work is kept on this computer, and will be sent when it is back."
        )
        return "\n".join(self.app.unsaved) or (waiting if self.app.is_sending else "")

    def refresh(self) -> None:
        super().refresh()
        self.setVisible(bool(self._words()))

    def fit(self, room: int) -> None:
        width = min(room, _WIDTH)
        self.resize(width, self.heightForWidth(width))
