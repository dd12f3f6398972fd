"""Turns a pointer's path over the picture into lines of cells."""

import math

import numpy as np

from life3d.app.input.gestures import Pixel, halfway
from life3d.engine import Cell, as_cell
from life3d.views.viewer import Viewer

Segment = tuple[Cell, Cell]

_WOBBLE, _SLANT = 0.8, 0.3  # cells off a row, and the slope, up to which a stroke is straight
_STEP_PIXELS, _MOST_STEPS = 5, 40  # on a curved surface
_SAME_SHEET = 4  # cells; a stroke that jumps further over a surface has crossed a seam or a fold
_LONGEST_SEGMENT = 8192  # cells; near the horizon, one pixel spans any number


class Stroke:
    def __init__(self, viewer: Viewer, pixel: Pixel, *, straightens: bool = False) -> None:
        """With `straightens`, a hand that strays a little over a grid line still draws one row."""
        self._viewer = viewer
        # The frame stays as it was at the start, so that new cubes do not catch the brush.
        self._frame = viewer.view.compose(viewer.projection)
        self._pixel = pixel
        self.first = self.last = self._cell_at(pixel)  # None while it has not met the board
        self._start = viewer.projection.ray(*pixel).at_height(0) if straightens else None

    def move_to(self, pixel: Pixel) -> list[Segment]:
        """Return the straight pieces of the board that the move has passed over."""
        before, self._pixel = self._pixel, pixel
        if self._viewer.game.view.curved:
            return self._over_surface(before, pixel)
        start, end = self.last, self._cell_at(pixel)
        if self._cell_at(before) is None:
            start = end and self._cell_at_rim(pixel, before)
        elif end is None:
            end = self._cell_at_rim(before, pixel)
        if start is None or end is None:
            return []
        self.first = self.first or start
        end = self._straightened(end)
        if start == end == self.last:
            return []
        self.last = end
        return [(start if math.dist(start, end) <= _LONGEST_SEGMENT else end, end)]

    def _over_surface(self, start: Pixel, end: Pixel) -> list[Segment]:
        """A straight line of the screen is none on a curved board, so it goes in short steps."""
        steps = min(math.ceil(math.dist(start, end) / _STEP_PIXELS), _MOST_STEPS)
        segments = []
        for x, y in np.linspace(start, end, steps + 1)[1:].tolist():
            cell, last = self._cell_at((x, y)), self.last
            if cell and cell != last:
                is_joined = last and math.dist(cell, last) < _SAME_SHEET
                segments.append((last if last and is_joined else cell, cell))
                self.last = cell
        return segments

    def _cell_at(self, pixel: Pixel) -> Cell | None:
        hit = self._viewer.view.pick(self._frame, self._viewer.projection.ray(*pixel))
        return hit.cell if hit else None

    def _cell_at_rim(self, on: Pixel, off: Pixel) -> Cell | None:
        """Find where a quick move between a pixel on the board and one off it crosses the rim."""
        for _halving in range(10):
            middle = halfway(on, off)
            if self._cell_at(middle):
                on = middle
            else:
                off = middle
        return self._cell_at(on)

    def _straightened(self, cell: Cell) -> Cell:
        point = self._viewer.projection.ray(*self._pixel).at_height(0)
        if self._start is None or self.first is None or point is None:
            return cell
        moved = np.abs(point - self._start)[:2]
        across = int(moved.argmin())
        if moved[across] > min(_WOBBLE, max(0.35, _SLANT * moved.max())):
            self._start = None
            return cell
        straight = list(cell)
        straight[across] = self.first[across]
        return as_cell(straight)
