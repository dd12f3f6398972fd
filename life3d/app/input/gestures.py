"""Tells clicks, drags and pinches apart, for a mouse and for fingers alike."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple, Protocol

Pixel = tuple[float, float]
# A drag with the "main" button, or with a finger, may edit. The other two always move the camera.
MouseButton = Literal["main", "orbit", "pan"]

MOUSE = -1  # in place of a finger's number

MOUSE_SLACK, FINGER_SLACK = 5, 10  # pixels of a hand's tremor; a longer move is a drag
ZOOM_PER_NOTCH = 1.2
_MOST_NOTCHES = 10  # at one go


class Touch(NamedTuple):
    """One event of a finger or of the mouse."""

    finger: int
    act: Literal["hover", "press", "move", "lift"]
    pixel: Pixel
    button: MouseButton = "main"
    shifted: bool = False


class GestureTarget(Protocol):
    """What gestures act on: the window's board, or what a kiosk's visitor is doing."""

    @property
    def every_finger_draws(self) -> bool:
        """Whether each finger draws from the moment that it lands, so that none can pinch."""

    def begin_stroke(self, touch: Touch) -> bool:
        """Return False if a drag from there is no edit, and so turns the camera."""

    def continue_stroke(self, finger: int, pixel: Pixel) -> None: ...

    def end_stroke(self, finger: int) -> None: ...

    def click(self, touch: Touch) -> None: ...

    def hover(self, pixel: Pixel | None) -> None: ...

    def orbit(self, across: float, down: float) -> None: ...

    def pan(self, start: Pixel, end: Pixel) -> None: ...

    def zoom(self, factor: float, toward: Pixel) -> None: ...


@dataclass
class _Press:
    first: Touch
    last: Pixel
    drag: Literal["stroke", "orbit", "pan", "pinch"] | None = None


class Gestures:
    def __init__(self, target: GestureTarget) -> None:
        self.target = target
        self._presses: dict[int, _Press] = {}  # by finger

    @property
    def is_turning(self) -> bool:
        return any(press.drag == "orbit" for press in self._presses.values())

    def touch(self, touch: Touch) -> None:
        press = self._presses.get(touch.finger)
        if touch.act == "hover":
            if press:  # its button was released over another window
                self.cancel()
            self.target.hover(touch.pixel)
        elif press is None:
            if touch.act == "press":
                self._press(touch)
        elif touch.act == "move":
            self._move(press, touch.pixel)
        elif touch.act == "lift":
            self._move(press, touch.pixel)
            self._lift(press)

    def wheel(self, notches: float, toward: Pixel) -> None:
        notches = max(-_MOST_NOTCHES, min(notches, _MOST_NOTCHES))
        self.target.zoom(ZOOM_PER_NOTCH**notches, toward)

    def cancel(self) -> None:
        """Let go of everything, with no click."""
        presses, self._presses = self._presses, {}
        for finger, press in presses.items():
            if press.drag == "stroke":
                self.target.end_stroke(finger)

    def _press(self, touch: Touch) -> None:
        press = self._presses[touch.finger] = _Press(touch, touch.pixel)
        if self.target.every_finger_draws:
            self._begin_drag(press)
        elif len(self._presses) > 1:
            for finger, each in self._presses.items():
                if each.drag == "stroke":
                    self.target.end_stroke(finger)
                each.drag = "pinch"

    def _begin_drag(self, press: _Press) -> None:
        self.target.hover(None)
        if press.first.button != "main":
            press.drag = press.first.button
        else:
            press.drag = "stroke" if self.target.begin_stroke(press.first) else "orbit"

    def _move(self, press: _Press, pixel: Pixel) -> None:
        slack = MOUSE_SLACK if press.first.finger == MOUSE else FINGER_SLACK
        if press.drag is None and math.dist(pixel, press.first.pixel) >= slack:
            self._begin_drag(press)
        if press.drag is None or pixel == press.last:
            return
        last, press.last = press.last, pixel
        if press.drag == "stroke":
            self.target.continue_stroke(press.first.finger, pixel)
        elif press.drag == "orbit":
            self.target.orbit(pixel[0] - last[0], pixel[1] - last[1])
        elif press.drag == "pan":
            self.target.pan(last, pixel)
        elif other := next((each for each in self._presses.values() if each is not press), None):
            self._pinch(other.last, last, pixel)

    def _pinch(self, resting: Pixel, before: Pixel, now: Pixel) -> None:
        """One finger has moved, and the other has not."""
        middle = halfway(resting, now)
        self.target.pan(halfway(resting, before), middle)
        spread, earlier = math.dist(resting, now), math.dist(resting, before)
        self.target.zoom(max(1, spread) / max(1, earlier), middle)

    def _lift(self, press: _Press) -> None:
        first = press.first
        del self._presses[first.finger]
        if press.drag == "stroke":
            self.target.end_stroke(first.finger)
        elif press.drag is None and first.button == "main":
            self.target.click(first)
        # A finger cannot hover, so a tap points at its cell until the next touch.
        is_pointing = first.finger == MOUSE or press.drag is None
        self.target.hover(press.last if is_pointing else None)


def halfway(one: Pixel, other: Pixel) -> Pixel:
    return (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
