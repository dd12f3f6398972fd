"""Gestures on the user's own board: they move the camera, or edit through the pointer."""

from life3d.app.input.gestures import MOUSE, Pixel, Touch
from life3d.app.input.pointer import Pointer
from life3d.app.job_queue import Effect, Perform

DEGREES_PER_PIXEL = 0.3


class BoardGestures:
    every_finger_draws = False

    def __init__(self, pointer: Pointer, request: Perform, redraw: Effect) -> None:
        """`request` runs each change to the game in its turn."""
        self._pointer = pointer
        self._viewer = pointer.viewer
        self._request = request
        self._redraw = redraw

    def begin_stroke(self, touch: Touch) -> bool:
        # An edit that waits its turn, or is refused, does not turn the camera instead.
        is_edit = self._pointer.drags_to_edit(shifted=touch.shifted)

        def begin() -> None:
            nonlocal is_edit
            may_erase = touch.finger == MOUSE  # a finger writes, and its strokes begin on others
            is_edit = self._pointer.begin_drag(
                touch.pixel, shifted=touch.shifted, may_erase=may_erase
            )

        if is_edit:
            self._request(begin)
        return is_edit

    def continue_stroke(self, finger: int, pixel: Pixel) -> None:
        self._request(lambda: self._pointer.drag(pixel))

    def end_stroke(self, finger: int) -> None:
        self._request(self._pointer.end_drag)

    def click(self, touch: Touch) -> None:
        self._request(lambda: self._pointer.click(touch.pixel, shifted=touch.shifted))

    def hover(self, pixel: Pixel | None) -> None:
        viewer = self._viewer
        self._pointer.hover(pixel)
        if self._pointer.attention(viewer.view.compose(viewer.projection)) != viewer.attention:
            self._redraw()

    def orbit(self, across: float, down: float) -> None:
        self._viewer.rig.orbit(-across * DEGREES_PER_PIXEL, down * DEGREES_PER_PIXEL)
        self._redraw()

    def pan(self, start: Pixel, end: Pixel) -> None:
        self._viewer.pan(start, end)
        self._redraw()

    def zoom(self, factor: float, toward: Pixel) -> None:
        self._viewer.zoom(factor, *toward)
        self._redraw()
