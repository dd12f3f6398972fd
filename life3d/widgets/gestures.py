"""Turns the viewport's mouse, wheel and touch events into moves of the camera and the pointer."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QInputDevice, QMouseEvent, QNativeGestureEvent, QTouchEvent, QWheelEvent
from PySide6.QtWidgets import QApplication

from life3d.views.pointer import Pixel, Pointer
from life3d.widgets.viewport import Viewport

Button = Qt.MouseButton

_SCREEN = QInputDevice.DeviceType.TouchScreen
_DEGREES_PER_PIXEL = 0.3
_ZOOM_PER_NOTCH = 1.2
_CLICK_PIXELS = 5  # a hand's tremor; a longer move is a drag


@dataclass
class _Press:
    button: Button
    shifted: bool
    first: Pixel
    last: Pixel
    slack: float
    pans: bool = False
    drag: Literal["edit", "orbit", "pan"] | None = None


class Gestures(QObject):
    hovered = Signal()
    looked = Signal()  # the camera moved

    def __init__(self, viewport: Viewport, perform: Callable[[Callable[[], None]], None]) -> None:
        """`perform` runs each change to the game, and shows its result or its error."""
        super().__init__(viewport)
        self._viewport, self._perform = viewport, perform
        self._pointer = Pointer(viewport.viewer)
        self._press: _Press | None = None
        self._fingers: tuple[Pixel, float] | None = None  # their middle and their spread
        viewport.setMouseTracking(True)
        viewport.setAttribute(Qt.WidgetAttribute.WA_AcceptTouchEvents)
        viewport.installEventFilter(self)
        self.looked.connect(viewport.refresh)
        viewport.drawn.connect(self._carry_paste)

    @property
    def pointer(self) -> Pointer:
        if self._pointer.viewer is not self._viewport.viewer:  # another game is on show
            self._pointer, self._press = Pointer(self._viewport.viewer), None
        return self._pointer

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QMouseEvent):
            if event.deviceType() != _SCREEN:  # Windows repeats each touch as mouse events
                self._mouse(event)
        elif isinstance(event, QTouchEvent):
            if event.deviceType() == _SCREEN:  # a Mac's trackpad sends wheel events as well
                self._touch(event)
        elif isinstance(event, QWheelEvent):
            notches = event.angleDelta().y() / 120  # a trackpad sends fractions
            self._zoom(_ZOOM_PER_NOTCH ** max(-10, min(notches, 10)), event.position().toTuple())
        elif isinstance(event, QNativeGestureEvent):
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self._zoom(max(0.1, 1 + event.value()), event.position().toTuple())
        else:
            if event.type() == QEvent.Type.Leave:
                self.hover(None)
            return False
        event.accept()
        return True

    def _mouse(self, event: QMouseEvent) -> None:
        pixel, press = event.position().toTuple(), self._press
        if event.type() == QEvent.Type.MouseMove:
            if press and not event.buttons():  # the release went to another window
                self._release(click=False)
            if self._press:
                self._move(self._press, pixel)
            else:
                self.hover(pixel)
        elif event.type() == QEvent.Type.MouseButtonRelease:
            if press and press.button == event.button():
                self._move(press, pixel)
                self._release(click=True)
                self.hover(pixel)
        elif press is None:
            shifted = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            pans = event.button() == Button.MiddleButton or bool(
                event.modifiers() & Qt.KeyboardModifier.ControlModifier  # a trackpad has no middle
            )
            self._press = _Press(event.button(), shifted, pixel, pixel, _CLICK_PIXELS, pans)

    def _touch(self, event: QTouchEvent) -> None:
        """One finger acts as the left button; two pinch and pan."""
        pixels = [point.position().toTuple() for point in event.points()]
        if event.type() == QEvent.Type.TouchBegin:
            slack = QApplication.startDragDistance()
            self._press = _Press(Button.LeftButton, False, pixels[0], pixels[0], slack)
        if event.type() in (QEvent.Type.TouchEnd, QEvent.Type.TouchCancel):
            tapped = self._press if self._press and self._press.drag is None else None
            self._release(click=event.type() == QEvent.Type.TouchEnd)
            self._fingers = None
            self.hover(tapped.first if tapped else None)  # a finger cannot hover otherwise
        elif len(pixels) > 1:
            self._release(click=False)
            self._pinch(pixels[0], pixels[1])
        elif self._press:
            self._move(self._press, pixels[0])
        else:
            self._fingers = None

    def _pinch(self, one: Pixel, other: Pixel) -> None:
        middle = (one[0] + other[0]) / 2, (one[1] + other[1]) / 2
        spread = max(1.0, math.dist(one, other))
        if self._fingers:
            self._viewport.viewer.pan(self._fingers[0], middle)
            self._zoom(spread / self._fingers[1], middle)
        self._fingers = middle, spread

    def _move(self, press: _Press, pixel: Pixel) -> None:
        if press.drag is None:
            if math.dist(pixel, press.first) < press.slack:
                return
            self._begin_drag(press)
        last, press.last, viewer = press.last, pixel, self._viewport.viewer
        if press.drag == "edit":
            self._perform(lambda: self.pointer.drag(pixel))
            return
        if press.drag == "pan":
            viewer.pan(last, pixel)
        else:
            turn, tilt = last[0] - pixel[0], pixel[1] - last[1]
            viewer.rig.orbit(turn * _DEGREES_PER_PIXEL, tilt * _DEGREES_PER_PIXEL)
        self.looked.emit()

    def _begin_drag(self, press: _Press) -> None:
        def try_editing() -> None:
            if not self.pointer.begin_drag(press.first, shifted=press.shifted):
                press.drag = "orbit"

        press.drag = "pan" if press.pans else "orbit"
        self.hover(None)
        is_left = press.button == Button.LeftButton and not press.pans
        if is_left and self.pointer.drags_to_edit(shifted=press.shifted):
            press.drag = "edit"  # one that waits its turn, or is refused, does not turn the camera
            self._perform(try_editing)

    def _release(self, click: bool) -> None:
        press, self._press = self._press, None
        if press and press.drag == "edit":
            self._perform(self.pointer.end_drag)
        elif press and press.drag is None and click and press.button == Button.LeftButton:
            self._perform(lambda: self.pointer.click(press.first, shifted=press.shifted))

    def _zoom(self, factor: float, toward: Pixel) -> None:
        self._viewport.viewer.zoom(factor, *toward)
        self.looked.emit()

    def _carry_paste(self) -> None:
        """The camera may have moved under a resting pointer."""
        if self.pointer.carry_paste():
            self._viewport.refresh()

    def hover(self, pixel: Pixel | None) -> None:
        self.pointer.hover(pixel)
        self.hovered.emit()
