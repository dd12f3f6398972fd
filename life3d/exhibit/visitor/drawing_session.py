"""A visit: draw anything, and watch it grow into your tower. Time passes only in `advance`."""

import math
from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from life3d.engine import LIFE, PLANE, Box, Cell, Cells, as_cell, empty_world
from life3d.exhibit.visitor import drawing
from life3d.exhibit.visitor.camera import VisitorCamera
from life3d.exhibit.visitor.result_summary import offspring_of
from life3d.game import Exercise, Marks, Pose, Vectors
from life3d.game.looks.look import OwnLabel
from life3d.i18n import N_, translate
from life3d.views.drawing.projection import Room, corners_of
from life3d.views.pointer import Pixel
from life3d.views.viewer import Viewer

Phase = Literal["drawing", "growing", "rewinding", "grown", "card"]

HEIGHT, _TALLEST = 48, 144  # generations
PACE = 0.18  # seconds a generation; a blinker then flashes less than three times a second
_REWINDING_PACE = 0.04
_PAUSE_SECONDS, _LONGER_PAUSE_SECONDS = 2.5, 4.0  # after the last stroke; and after Draw more
_SPROUTING_SECONDS = 2.0  # of growth, in which a touch still goes on with the drawing
_SHORTEST_LIFE = 8  # generations; what is gone sooner is no tower
_TILT_SECONDS = 0.7  # before the tower begins to rise
_ADMIRING_SECONDS = 4.5  # untouched, before the card
_OWN_CARD_SECONDS = 8.0  # untouched, after which a touch is taken for the next visitor's
_CELLS_ALONG = 40  # the longer side of the picture
_AZIMUTH, _ELEVATION = 16, 24
_DRIFT = 4  # degrees a second
_ROOM: Room = 0.1, 0.15, 0.93, 0.95
_YOURS = N_("Your drawing")


@dataclass
class _Stroke:
    cells: list[Cell]  # that the finger has been seen on
    added: set[Cell] = field(default_factory=set)


class DrawingSession(Exercise):
    def __init__(self, viewer: Viewer) -> None:
        super().__init__("visit", Box((0, 0, 0), (1, 1, 1)))
        self.viewer, self.game = viewer, viewer.game
        self.stamp: str | None = None  # in the hand
        self.card_room = _ROOM  # what the card leaves for the tower
        self.offspring: Counter[str] = Counter()
        self._pause = _PAUSE_SECONDS
        self.draw_again()

    def draw_again(self, *, history_need: bool = False) -> None:
        game, rig = self.game, self.viewer.rig
        start = game.timeline.start if history_need else empty_world(LIFE, PLANE)
        self.stage, self.worlds = Box((0, 0, 0), (1, 1, 1)), [start]
        game.begin_exercise(self, start, pace=PACE)
        game.take_fit_request()
        cell = max(rig.width, rig.height) / _CELLS_ALONG  # pixels
        self._board = Box(
            (0, 0, 0), (int(rig.width / cell + 0.01), int(rig.height / cell + 0.01), 1)
        )
        rig.put(above := Pose((self._board.size[0] / 2, self._board.size[1] / 2, 0), 1, 0, 90))
        rig.put(replace(above, distance=1 / (cell * rig.projection.cells_per_pixel)))
        self._strokes: dict[Hashable, _Stroke] = {}
        self._begin("drawing")
        self._is_waiting = history_need  # for something to be added
        self.has_withered = False  # it was gone at once, and nothing has been added since

    def draw_more(self) -> None:
        """Back to the board, with the drawing on it."""
        if not self.is_drawing:
            self._pause = _LONGER_PAUSE_SECONDS
        self.draw_again(history_need=True)

    def resume(self, viewer: Viewer) -> None:
        """After a while with the show. `viewer` is a new one of the same game."""
        self.viewer, self._sprouting = viewer, 0.0
        if self.is_drawing:
            self.draw_again(history_need=True)
            self._is_waiting = False
        else:
            self.camera = VisitorCamera(viewer.rig, viewer.rig.pose.azimuth, _ELEVATION)
            self.look()

    def _begin(self, phase: Phase) -> None:
        self.phase, self._seconds = phase, 0.0
        self._sprouting = 0.0  # seconds left in which a touch goes on with the drawing

    def _cell(self, pixel: Pixel) -> Cell:
        point = self.viewer.projection.ray(*pixel).at_height(0.35)
        assert point is not None
        return as_cell(np.floor(point).clip(0, np.subtract(self._board.size, 1)))

    def press(self, finger: Hashable, pixel: Pixel) -> None:
        cell = self._cell(pixel)
        self._is_waiting = self.has_withered = False
        stroke = self._strokes[finger] = _Stroke([cell])
        self._add(
            drawing.stamp(self.stamp, cell, self._board) if self.stamp else Cells.at(cell), stroke
        )

    def move(self, finger: Hashable, pixel: Pixel) -> None:
        cell, stroke = self._cell(pixel), self._strokes.get(finger)
        if stroke and stroke.cells[-1] != cell and not self.stamp:
            self._add(drawing.line(stroke.cells[-1], cell), stroke)
            stroke.cells.append(cell)

    def _add(self, cells: Cells, stroke: _Stroke) -> None:
        stroke.added |= cells.places - self.game.world.cells().places
        self.game.editor.draw(cells)

    def lift(self, finger: Hashable) -> None:
        stroke = self._strokes.pop(finger, None)
        if stroke and not self.stamp and drawing.is_tap(stroke.cells):
            if stroke.added:  # they would spoil the seed
                self.game.editor.draw(Cells.at(list(stroke.added), 0))
            self.game.editor.draw(drawing.seed(stroke.cells[0], self._board))
        self._seconds = 0

    @property
    def is_drawing(self) -> bool:
        return self.phase == "drawing"

    @property
    def is_blank(self) -> bool:
        return self.is_drawing and not self.game.world.population

    @property
    def is_sprouting(self) -> bool:
        """It has just begun to grow by itself, perhaps while a child was only thinking."""
        return self._sprouting > 0

    @property
    def is_left(self) -> bool:
        """Whether whoever drew it has probably gone."""
        return self.phase == "card" and self._seconds >= _OWN_CARD_SECONDS

    def look(self) -> None:
        """Grow now, or put the card away."""
        if self.is_drawing and self.game.world.population:
            self._grow()
        elif self.phase in ("grown", "card"):
            self._begin("grown")

    def _grow(self) -> None:
        game, cells = self.game, self.game.world.cells()
        assert cells.bounds
        self.stage, self._base = cells.bounds, cells.places
        x, y, _z = max(self._base, key=lambda cell: cell[::-1])
        yours = OwnLabel(en=_YOURS, ja=translate(_YOURS, "ja"), place=[x, y, 0])
        game.set_look(view="tower", layers=_TALLEST + 1, colour="time", labels=True, label=[yours])
        self.camera, self.worlds = (
            VisitorCamera(self.viewer.rig, _AZIMUTH, _ELEVATION),
            [game.world],
        )
        self._rise()
        self._seconds = -_TILT_SECONDS

    @property
    def can_grow_taller(self) -> bool:
        return self.phase in ("grown", "card") and self._may_rise

    @property
    def _may_rise(self) -> bool:
        return len(self.worlds) <= _TALLEST and self.worlds[-1].population > 0

    def grow_taller(self) -> None:
        if self.can_grow_taller:  # another finger may have just changed the phase
            self._rise()

    def _rise(self) -> None:
        worlds = self.worlds
        for _layer in range(HEIGHT):
            if self._may_rise:
                worlds.append(worlds[-1].step())
        self._begin("growing")

    def rewind(self) -> None:
        """Down to the drawing, and up again."""
        if not self.is_drawing:
            self._begin("rewinding")

    def advance(self, seconds: float) -> bool:
        """True if the picture has changed."""
        self._seconds += seconds
        if self.is_drawing:
            if not (self._strokes or self._is_waiting) and self._seconds >= self._pause:
                self.look()
                self._sprouting = _SPROUTING_SECONDS * (not self.is_drawing)
            return not self.is_drawing
        before, self._sprouting = self.game.world, max(0, self._sprouting - seconds)
        if self.phase in ("growing", "rewinding"):
            self._step()
        elif self.phase == "grown" and self._seconds >= _ADMIRING_SECONDS:
            self._begin("card")
            self.camera.step_back()
        if self.is_drawing:
            return True
        self.camera.turn(_DRIFT * seconds * (self.phase == "grown"))
        room = self.card_room if self.phase == "card" else _ROOM
        # The camera sets off slowly, so that a late stroke lands about where it was aimed.
        seconds *= (1 - self._sprouting / _SPROUTING_SECONDS) ** 3
        return self.camera.follow(self._points(), room, seconds) or self.game.world is not before

    def _step(self) -> None:
        game, top, is_rising = self.game, len(self.worlds) - 1, self.phase == "growing"
        pace = PACE if is_rising else _REWINDING_PACE
        count = max(0, math.floor(self._seconds / pace))
        self._seconds -= count * pace
        game.go_to(min(game.world.generation + (count if is_rising else -count), top))
        game.play()  # so that the labels know that the world is in motion
        if is_rising and game.world.generation == top < _SHORTEST_LIFE:
            self.draw_more()
            self.has_withered = True
        elif is_rising and game.world.generation == top:
            game.pause()
            self.offspring = offspring_of(game.world)
            self._begin("grown")
        elif not is_rising and game.world.generation == 0:
            self._begin("growing")
            self._seconds = -_TILT_SECONDS

    def _points(self) -> Vectors:
        """The camera lags, so it is shown a few layers more than there are."""
        shown = self.worlds[: self.game.world.generation + 10]
        boxes = [(z, world.bounds) for z, world in enumerate(shown) if world.bounds]
        corners = [corners_of((*b.corner[:2], z), (*b.end[:2], z + 1)) for z, b in boxes[::-3]]
        base = corners_of(self.stage.corner, self.stage.end)
        return np.vstack([*corners, base, self._least(), self._ruler(len(shown))])

    def _ruler(self, height: int) -> Vectors:
        """It stands on the corner of the tower's floor that is furthest left."""
        floor, right = self.viewer.view.footprint() or self.stage, self.viewer.rig.pose.axes[0]
        x, y, _z = min(corners_of(floor.corner, floor.end), key=lambda corner: corner @ right)
        return np.array([(x, y, 0), (x, y, height)])

    def _least(self) -> Vectors:
        return corners_of(
            np.subtract(self.stage.middle, (7, 7, 0)), np.add(self.stage.middle, (7, 7, 6))
        )

    def marks(self) -> Marks:
        return Marks() if self.is_drawing else Marks(base=self._base)
