"""One card that floats over the picture."""

from collections.abc import Iterator

from PySide6.QtCore import QPropertyAnimation, Qt
from PySide6.QtGui import QEnterEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QGraphicsOpacityEffect, QWidget

from life3d.app.controls import Card, Picture, Space, Text, flattened
from life3d.window.controls.group import column
from life3d.window.controls.view import Host

Direction = QBoxLayout.Direction

_NARROW = 620  # pixels; under that, an exercise's buttons go below its words
_WIDEST_IN_A_CORNER = 36  # letters' heights
_FADE_MS = 500


def exercise_height(host: Host) -> int:
    """An exercise's card keeps one height, so that nothing moves, unless its words need more."""
    return 13 * host.text_size - 11


class CardWidget(QFrame):
    def __init__(self, host: Host, card: Card) -> None:
        super().__init__(host.viewport)
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)  # to the cell behind it
        self._host, self.card = host, card
        is_exercise = card.place == "exercise"
        self._words = column(host, (0, 0, 0, 0), 3 if is_exercise else 4, "")
        self._buttons = column(host, (0, 0, 0, 0), 5, "exercise")
        self._box = QBoxLayout(Direction.LeftToRight, self)
        self._box.setSpacing(12)
        self._box.addWidget(self._words.widget, 1)
        if is_exercise:
            self._words.box.addStretch()
            self._box.addWidget(self._buttons.widget)
        has_words = any(isinstance(control, Text) for control in flattened(card.controls))
        self._box.setContentsMargins(14 if has_words else 8, 8, 10 if has_words else 8, 8)
        self._fade: QPropertyAnimation | None = None

    def show_card(self, card: Card, room: int) -> None:
        """Show the card, no wider than `room`."""
        self.card = card
        self._words.show_all(card.controls)
        self._buttons.show_all(card.buttons)
        controls = flattened([*card.controls, *card.buttons])
        is_passive = all(isinstance(control, Text | Picture | Space) for control in controls)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, is_passive)
        if card.is_error != (self.objectName() == "error"):
            self.setObjectName("error" if card.is_error else "card")
            self.style().polish(self)
        self._show_or_fade(card.is_faded and not self.underMouse())
        self._fit(room)

    def _show_or_fade(self, is_faded: bool) -> None:
        if not is_faded:
            if self._fade:
                self._fade.stop()
                self._fade = None
                self.setGraphicsEffect(None)  # type: ignore[arg-type]
            self.show()
        elif self._fade is None:
            effect = QGraphicsOpacityEffect(self)
            self.setGraphicsEffect(effect)
            self._fade = QPropertyAnimation(effect, b"opacity", effect)
            self._fade.setDuration(_FADE_MS)
            self._fade.setEndValue(0)
            self._fade.finished.connect(self.hide)
            self._fade.start()

    def _fit(self, room: int) -> None:
        least_height, width = 0, room
        if self.card.place == "exercise":
            is_beside = room >= _NARROW
            self._box.setDirection(Direction.LeftToRight if is_beside else Direction.TopToBottom)
            side = 9 * self._host.text_size + 120
            self._buttons.widget.setFixedWidth(side if is_beside else room - 24)
            least_height = exercise_height(self._host)
        elif self.card.place in ("top-left", "bottom-left"):
            width = min(room, self.sizeHint().width(), _WIDEST_IN_A_CORNER * self._host.text_size)
        elif self.card.place != "middle":
            width = min(room, self.sizeHint().width())
        self.resize(width, self.height())
        self._box.activate()  # a sentence is broken into lines for the width that it gets
        height = (
            self.heightForWidth(width) if self.hasHeightForWidth() else self.sizeHint().height()
        )
        self.resize(width, max(least_height, height))

    def tab_stops(self) -> Iterator[QWidget]:
        yield from self._words.tab_stops()
        yield from self._buttons.tab_stops()

    def enterEvent(self, _event: QEnterEvent) -> None:
        """The picture gets no Leave event, since the pointer is still within it."""
        self._host.app.gestures.target.hover(None)
