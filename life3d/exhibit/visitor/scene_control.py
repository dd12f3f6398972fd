"""A visitor's hands on the scene that was on show. None of it is ever saved."""

import contextlib
import math
from collections.abc import Hashable

import numpy as np

from life3d.engine import Cells
from life3d.errors import LifeError
from life3d.exhibit.visitor import drawing
from life3d.exhibit.visitor.camera import VisitorCamera
from life3d.exhibit.visitor.drawing_session import PACE
from life3d.game import VIEWS, ViewKind
from life3d.views.drawing.projection import Room
from life3d.views.pointer import SAME_SHEET, Pixel
from life3d.views.viewer import Viewer

_ROOM: Room = 0.06, 0.08, 0.94, 0.94
_VOLUME_PACE = 0.5  # seconds a generation; a whole volume may light up and go dark again
_LEAST_ROOM = 20  # cells of floor across a followed pattern
_LONGEST_STROKE = 200  # cells; near the horizon, one pixel spans any number
_STEP_PIXELS, _MOST_STEPS = 8, 24


class SceneControl:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.game = viewer, viewer.game
        self.camera = VisitorCamera(viewer.rig, viewer.rig.pose.azimuth, viewer.rig.pose.elevation)
        self.camera.turn(0)
        self.is_drawing = False  # or else looking
        self._strokes: dict[Hashable, Pixel] = {}
        self._seconds = 0.0
        pace = _VOLUME_PACE if self.game.is_volume else PACE
        self.game.set_look(pace=pace, preview=False, explain=None)
        self.game.play()

    def look(self) -> None:
        self.is_drawing = False

    @property
    def can_draw(self) -> bool:
        """In deep time a stroke could not be seen, and would fell the tower."""
        return not self.game.is_volume and self.game.look.stride == 1

    def take_pencil(self) -> None:
        self.is_drawing = self.can_draw

    def toggle_play(self) -> None:
        (self.game.pause if self.game.playing else self.game.play)()

    @property
    def coming_view(self) -> ViewKind:
        views = [view for view in VIEWS.values() if not view.obstacle(self.game.world)]
        return views[(views.index(VIEWS[self.game.view.name]) + 1) % len(views)]

    def next_view(self) -> None:
        """A volume has one view, which is cut open and closed again."""
        game, playing = self.game, self.game.playing
        if game.is_volume:
            game.set_look(cutaway=not game.look.cutaway)
        else:
            game.set_look(view=self.coming_view.name)
            if game.view.stacks_time and game.look.colour != game.colouring == "kind":
                game.set_look(colour="time")  # by kind, all that has no name would be grey
            self.camera = VisitorCamera(self.viewer.rig, *game.angles)
        if playing:
            game.play()

    def press(self, finger: Hashable, pixel: Pixel) -> None:
        self._strokes[finger] = pixel
        self.move(finger, pixel)

    def move(self, finger: Hashable, pixel: Pixel) -> None:
        """In short steps, since a straight line of the screen is none on a curved surface."""
        last, self._strokes[finger] = self._strokes.get(finger, pixel), pixel
        steps = min(math.ceil(math.dist(last, pixel) / _STEP_PIXELS), _MOST_STEPS)
        view, projection = self.viewer.view, self.viewer.projection
        frame, path = view.compose(projection), np.linspace(last, pixel, steps + 1).tolist()
        cells = [hit.cell for x, y in path if (hit := view.pick(frame, projection.ray(x, y)))]
        longest = SAME_SHEET if self.game.view.curved else _LONGEST_STROKE
        lines = [
            drawing.line(start if math.dist(start, end) < longest else end, end).xyz
            for start, end in zip(cells[:1] + cells, cells, strict=False)
        ]
        if lines:
            self._add(Cells.at(np.unique(np.vstack(lines), axis=0)))

    def lift(self, finger: Hashable) -> None:
        self._strokes.pop(finger, None)

    def _add(self, cells: Cells) -> None:
        with contextlib.suppress(LifeError):  # such as beyond the plane's last cell
            self.game.editor.draw(cells)

    def advance(self, seconds: float) -> bool:
        """True if the picture has changed. Time and the camera wait while a finger draws."""
        if self._strokes:
            return False
        game, before = self.game, self.game.world
        self._seconds += seconds * game.playing
        if self._seconds >= game.look.pace:
            self._seconds = 0
            with contextlib.suppress(LifeError):  # at a limit, the game pauses by itself
                game.go_to(before.generation + game.stride)
        height = min(game.look.layers, len(game.layers) + 8)
        coordinates, points = self.viewer.rig.subject(
            "off" if game.world.size else "body", _LEAST_ROOM, height
        )
        return self.camera.follow(points, _ROOM, seconds, coordinates) or game.world is not before
