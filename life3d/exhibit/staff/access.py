"""The two things that only staff may do, and the gestures and the PIN by which they ask."""

from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from life3d.exhibit.buttons import tile_side
from life3d.exhibit.staff.keypad import CANCEL, ENTER, Keypad
from life3d.exhibit.visitor.fingers import Touch
from life3d.exhibit.visitor.idle import Clock

Errand = Literal["end", "remove"]
Key, Modifier = Qt.Key, Qt.KeyboardModifier

HOLD_SECONDS = 5.0
# On a Mac, Qt calls ⌘ Control, and ⇧⌘Q logs out. There the Control key is Meta.
_CONTROL = Modifier.ControlModifier | Modifier.MetaModifier
_KEYS: dict[int, Errand] = {Key.Key_Q: "end", Key.Key_Delete: "remove"}
_ON_THE_KEYPAD: dict[int, str] = {
    Key.Key_Escape: CANCEL,
    Key.Key_Return: ENTER,
    Key.Key_Enter: ENTER,
}


class Staff(QObject):
    ended = Signal()
    removed = Signal()  # the visitor's tower that is on show

    def __init__(self, screen: QWidget, pin: str | None, clock: Clock) -> None:
        super().__init__(screen)
        self._screen, self._has_pin, self._clock = screen, pin is not None, clock
        self.keypad = Keypad(screen, pin or "", clock)
        self.keypad.accepted.connect(self._carry_out)
        self.may_remove = False
        self._errand: Errand = "end"
        self._held: tuple[int, float] | None = None  # a finger in a corner, and since when

    @property
    def is_busy(self) -> bool:
        """Whether the show should wait, so that the tower on show is the one that is meant."""
        return self._held is not None or self.keypad.isVisible()

    def touch(self, touch: Touch) -> bool:
        """True if it is in one of the staff's corners."""
        (x, y), side = touch.pixel, tile_side(self._screen.size())
        is_right = self.may_remove and x > self._screen.width() - side
        in_corner = y < side and (x < side or is_right)
        if touch.act == "press" and in_corner:
            self._errand, self._held = (
                "remove" if is_right else "end",
                (touch.finger, self._clock()),
            )
        elif (
            self._held and self._held[0] == touch.finger and (touch.act == "lift" or not in_corner)
        ):
            self._held = None
        return in_corner

    def key(self, event: QKeyEvent) -> bool:
        """True if it was for staff."""
        held = event.modifiers()
        if held & _CONTROL and held & Modifier.ShiftModifier and event.key() in _KEYS:
            self._errand = _KEYS[event.key()]
            self._ask()
        elif not self.keypad.isVisible():
            return False
        elif (pressed := _ON_THE_KEYPAD.get(event.key(), event.text())) in self.keypad.tiles:
            self.keypad.press(pressed)
        return True

    def tick(self) -> bool:
        """True as a hold is answered."""
        if is_due := self._held is not None and self._clock() - self._held[1] >= HOLD_SECONDS:
            self._held = None
            self._ask()
        return is_due

    def _ask(self) -> None:
        if self._errand == "end" or self.may_remove:
            (self.keypad.open if self._has_pin else self._carry_out)()

    def _carry_out(self) -> None:
        self.keypad.hide()
        (self.ended if self._errand == "end" else self.removed).emit()
