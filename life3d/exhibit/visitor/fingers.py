"""The mouse and every finger on the screen, as plain presses, moves and lifts."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent
from PySide6.QtGui import QEventPoint, QInputDevice, QMouseEvent, QPointerEvent, QTouchEvent

from life3d.views.pointer import Pixel

Act = Literal["press", "move", "lift"]

MOUSE = -1
_OF_THE_MOUSE: dict[QEvent.Type, Act] = {
    QEvent.Type.MouseButtonPress: "press",
    QEvent.Type.MouseMove: "move",
    QEvent.Type.MouseButtonRelease: "lift",
}
_OF_A_FINGER: dict[QEventPoint.State, Act] = {
    QEventPoint.State.Pressed: "press",
    QEventPoint.State.Updated: "move",
    QEventPoint.State.Released: "lift",
}


class Touch(NamedTuple):
    finger: int
    act: Act
    pixel: Pixel


def touches_in(event: QPointerEvent) -> list[Touch]:
    """Systems repeat a touch as a mouse event, and a trackpad as touches. Neither counts."""
    is_on_screen = event.deviceType() == QInputDevice.DeviceType.TouchScreen
    if isinstance(event, QTouchEvent) and is_on_screen:
        points = (point for point in event.points() if point.state() in _OF_A_FINGER)
        return [Touch(p.id(), _OF_A_FINGER[p.state()], p.position().toTuple()) for p in points]
    if isinstance(event, QMouseEvent) and not is_on_screen and event.type() in _OF_THE_MOUSE:
        return [Touch(MOUSE, _OF_THE_MOUSE[event.type()], event.position().toTuple())]
    return []
