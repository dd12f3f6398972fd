"""What fingers on the picture do for whoever is visiting: draw, or turn and pinch."""

import math

from life3d.exhibit.visitor.drawing_session import DrawingSession
from life3d.exhibit.visitor.fingers import Touch
from life3d.exhibit.visitor.scene_control import SceneControl
from life3d.views.pointer import Pixel


class Hands:
    def __init__(self) -> None:
        self.obeyed: set[str] = set()  # the hints that have been followed
        self._down: dict[int, Pixel] = {}

    def touch(self, guest: DrawingSession | SceneControl, touch: Touch) -> None:
        finger, act, pixel = touch
        if act != "press" and finger not in self._down:
            return
        last = self._down.pop(finger, pixel)
        if act == "lift":
            guest.lift(finger)
            return
        if guest.is_drawing:
            (guest.press if act == "press" else guest.move)(finger, pixel)
            self.obeyed.add(hint_for(guest))
        else:
            self._look(guest, last, pixel)
        self._down[finger] = pixel

    def _look(self, guest: DrawingSession | SceneControl, last: Pixel, pixel: Pixel) -> None:
        guest.look()
        if other := next(iter(self._down.values()), None):
            guest.camera.zoom(max(1, math.dist(pixel, other)) / max(1, math.dist(last, other)))
        else:
            guest.camera.drag(pixel[0] - last[0], pixel[1] - last[1])
        if pixel != last:
            self.obeyed.add("look")

    def lift_all(self, guest: DrawingSession | SceneControl) -> None:
        for finger in self._down:
            guest.lift(finger)
        self._down.clear()


def hint_for(guest: DrawingSession | SceneControl) -> str:
    if not guest.is_drawing:
        return "more" if isinstance(guest, DrawingSession) and guest.is_sprouting else "look"
    return "add" if isinstance(guest, SceneControl) else "stamp" if guest.stamp else "draw"
