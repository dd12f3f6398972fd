"""Lets staff end the show or remove a visitor's tower, with a key or a long touch and a PIN."""

from typing import Literal

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from life3d.app.input.gestures import Touch
from life3d.exhibit.staff.keypad import CANCEL, ENTER, Keypad, key_side
from life3d.i18n import _
from life3d.pacer import Clock

StaffAction = Literal["end", "remove"]

HOLD_SECONDS = 5.0
# On a Mac, Qt calls ⌘ Control, and ⇧⌘Q logs out. There the Control key is Meta.
_CONTROL = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.MetaModifier
_KEYS: dict[int, StaffAction] = {Qt.Key.Key_Q: "end", Qt.Key.Key_Delete: "remove"}
_ON_THE_KEYPAD: dict[int, str] = {
    Qt.Key.Key_Escape: CANCEL,
    Qt.Key.Key_Return: ENTER,
    Qt.Key.Key_Enter: ENTER,
}


class Staff(QObject):
    """Watches the input for what staff ask, and signals it once they have given the PIN."""

    ended = Signal()
    removed = Signal()  # the visitor's tower that is on show

    def __init__(self, screen: QWidget, pin: str | None, clock: Clock) -> None:
        super().__init__(screen)
        self._screen, self._clock = screen, clock
        self._has_pin = pin is not None
        self.keypad = Keypad(screen, pin or "", clock)
        self.keypad.accepted.connect(self._carry_out)
        self.may_remove = False
        self._action: StaffAction = "end"
        self._held: tuple[int, float] | None = None  # a finger in a corner, and since when

    def touch(self, touch: Touch) -> None:
        """Follow a finger that rests in one of the staff's corners."""
        x, y = touch.pixel
        side = key_side(self._screen.size())
        is_right = self.may_remove and x > self._screen.width() - side
        in_corner = y < side and (x < side or is_right)
        is_holding = self._held is not None and self._held[0] == touch.finger
        if touch.act == "press" and in_corner:
            self._action = "remove" if is_right else "end"
            self._held = touch.finger, self._clock()
        elif is_holding and (touch.act == "lift" or not in_corner):
            self._held = None

    def key(self, event: QKeyEvent) -> bool:
        """Handle a key, and return whether it was meant for staff."""
        held = event.modifiers()
        if held & _CONTROL and held & Qt.KeyboardModifier.ShiftModifier and event.key() in _KEYS:
            self._action = _KEYS[event.key()]
            self._ask()
            return True
        if not self.keypad.isVisible():
            return False
        pressed = _ON_THE_KEYPAD.get(event.key(), event.text())
        if pressed in self.keypad.keys:
            self.keypad.press(pressed)
        return True

    def tick(self) -> bool:
        """Answer a finger that has been held long enough, and return whether there was one."""
        if self._held is None or self._clock() - self._held[1] < HOLD_SECONDS:
            return False
        self._held = None
        self._ask()
        return True

    def _ask(self) -> None:
        if self._action == "remove" and not self.may_remove:
            return
        if self._has_pin:
            ends = self._action == "end"
            self.keypad.open(_("PIN to end the show") if ends else _("PIN to remove this tower"))
        else:
            self._carry_out()

    def _carry_out(self) -> None:
        self.keypad.hide()
        signal = self.ended if self._action == "end" else self.removed
        signal.emit()
