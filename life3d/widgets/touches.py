"""Turns Qt's mouse, wheel and touch events into the app's touches."""

from typing import Literal

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QEventPoint,
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QTouchEvent,
    QWheelEvent,
)

from life3d.app.input.gestures import MOUSE, Gestures, MouseButton, Touch

Button, Modifier = Qt.MouseButton, Qt.KeyboardModifier

_OF_A_FINGER: dict[QEventPoint.State, Literal["press", "move", "lift"]] = {
    QEventPoint.State.Pressed: "press",
    QEventPoint.State.Updated: "move",
    QEventPoint.State.Released: "lift",
}


def touches_in(event: QEvent) -> list[Touch]:
    """Systems repeat a touch as a mouse event, and a trackpad as touches. Neither repeat counts."""
    screen = QInputDevice.DeviceType.TouchScreen
    if isinstance(event, QTouchEvent) and event.deviceType() == screen:
        points = (point for point in event.points() if point.state() in _OF_A_FINGER)
        return [Touch(p.id(), _OF_A_FINGER[p.state()], p.position().toTuple()) for p in points]
    if isinstance(event, QMouseEvent) and event.deviceType() != screen:
        return [_of_the_mouse(event)]
    return []


def _of_the_mouse(event: QMouseEvent) -> Touch:
    pixel = event.position().toTuple()
    is_release = event.type() == QEvent.Type.MouseButtonRelease
    if is_release and not event.buttons() & Button.LeftButton:
        return Touch(MOUSE, "lift", pixel)
    if not event.buttons():
        return Touch(MOUSE, "hover", pixel)
    if event.button() != event.buttons():  # it moves, or a second button is used meanwhile
        return Touch(MOUSE, "move", pixel)
    button: MouseButton = "main" if event.button() == Button.LeftButton else "orbit"
    # A trackpad has no middle button.
    if event.button() == Button.MiddleButton or event.modifiers() & Modifier.ControlModifier:
        button = "pan"
    return Touch(MOUSE, "press", pixel, button, bool(event.modifiers() & Modifier.ShiftModifier))


def pass_on_zoom(event: QEvent, gestures: Gestures) -> None:
    """Hand `gestures` a turn of the wheel, or a pinch on a trackpad."""
    if isinstance(event, QWheelEvent):
        gestures.wheel(event.angleDelta().y() / 120, event.position().toTuple())
    elif (
        isinstance(event, QNativeGestureEvent)
        and event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture
    ):
        gestures.target.zoom(max(0.1, 1 + event.value()), event.position().toTuple())
