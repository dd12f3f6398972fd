"""The board that a visitor draws on. It fills the picture, and is seen from above."""

from dataclasses import dataclass, field, replace

import numpy as np

from life3d.app.input.gestures import Pixel, Touch
from life3d.app.input.strokes import Stroke
from life3d.catalog import entry
from life3d.engine import Cell, Cells, plus
from life3d.engine.editing.move_rotate import added
from life3d.game import Pose
from life3d.game.editing.cell_editor import line_of_cells
from life3d.saves.visitor_towers import HEIGHT
from life3d.views.viewer import Viewer

CELLS_ALONG = 40  # the longer side of the picture
_FLOURISHING = 60  # cells in a tower's top layer
_MOST_TRIED = 60
_SEEDS = "r-pentomino", "b-heptomino", "pi-heptomino"  # a tap's one cell would die at once


@dataclass(eq=False)
class _Line:
    stroke: Stroke
    path: list[Cell]  # that its finger has been seen on
    added: set[Cell] = field(default_factory=set)

    @property
    def is_tap(self) -> bool:
        """A finger often slips into the next cell."""
        return bool(np.ptp(self.path, axis=0).max() <= 1)


class Drawing:
    def __init__(self, viewer: Viewer) -> None:
        self._viewer, self._game, rig = viewer, viewer.game, viewer.rig
        side = max(rig.width, rig.height) / CELLS_ALONG  # pixels
        self._size = int(rig.width / side + 0.01), int(rig.height / side + 0.01), 1
        above = Pose((self._size[0] / 2, self._size[1] / 2, 0), 1, 0, 90)
        per_pixel = replace(viewer.projection, pose=above).cells_per_pixel
        self.pose = replace(above, distance=1 / (side * per_pixel))
        self._lines: list[_Line] = []
        self.was_helped = False
        self._fingers: dict[int, _Line] = {}

    @property
    def is_touched(self) -> bool:
        return bool(self._fingers)

    @property
    def is_one_tap(self) -> bool:
        return len(self._lines) == 1 and self._lines[0].is_tap

    def begin_stroke(self, touch: Touch) -> None:
        stroke = Stroke(self._viewer, touch.pixel)
        assert stroke.first  # the board is an endless plane
        line = self._fingers[touch.finger] = _Line(stroke, [stroke.first])
        self._lines.append(line)
        self._add(Cells.at(stroke.first), line)

    def continue_stroke(self, finger: int, pixel: Pixel) -> None:
        if line := self._fingers.get(finger):
            for start, end in line.stroke.move_to(pixel):
                # A line that met only at corners would just wither from its ends.
                self._add(line_of_cells(start, end, share_sides=True), line)
                line.path.append(end)

    def end_stroke(self, finger: int) -> None:
        line = self._fingers.pop(finger, None)
        if line and line.is_tap:
            self._erase(line)
            middle = np.clip(line.path[0], (2, 2, 0), np.subtract(self._size, (3, 3, 1)))
            seed = entry(_SEEDS[middle.sum() % len(_SEEDS)]).cells
            self._add(seed.centred_on(tuple(middle.tolist())), line)

    def add_helpful_cell(self) -> None:
        """Most lines wither to a stalk. If this drawing would, add the one cell that helps most."""
        world = self._game.world
        if not self._lines or world.step(HEIGHT).population >= _FLOURISHING:
            return
        places = world.cells().places
        beside = sorted(
            {plus(cell, step) for cell in places for step in world.rule.offsets} - places
        )
        choices = [Cells.at(cell) for cell in beside[:: 1 + len(beside) // _MOST_TRIED]]
        best = max(
            choices, key=lambda cell: added(world, self._inside(cell)).step(HEIGHT).population
        )
        self._add(best, self._lines[-1])
        self.was_helped = True

    def undo(self) -> None:
        """Take back the last stroke."""
        self._fingers.clear()
        if self._lines:
            self._erase(self._lines.pop())

    def _inside(self, cells: Cells) -> Cells:
        return Cells.at(cells.xyz.clip(0, np.subtract(self._size, 1)))

    def _add(self, cells: Cells, line: _Line) -> None:
        cells = self._inside(cells)
        line.added |= cells.places - self._game.world.cells().places
        self._game.editor.draw(cells)

    def _erase(self, line: _Line) -> None:
        if line.added:
            self._game.editor.draw(Cells.at(list(line.added), 0))
        line.added.clear()
