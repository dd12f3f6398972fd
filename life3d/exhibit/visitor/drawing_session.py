"""A visitor draws anything, and watches it grow into a tower. Time passes only in `advance`."""

from collections import Counter
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

import numpy as np

from life3d.app.controls import Button
from life3d.app.input.gestures import Pixel, Touch
from life3d.app.input.strokes import Stroke
from life3d.app.play.clock import PlayClock
from life3d.app.thumbnails import Thumbnail
from life3d.catalog import entry
from life3d.engine import LIFE, PLANE, Box, Cell, Cells, empty_world
from life3d.exhibit.visitor import stamps
from life3d.exhibit.visitor.activity import LOOK_HINT, PACE, Activity
from life3d.exhibit.visitor.camera import VisitorCamera
from life3d.exhibit.visitor.result_summary import objects_in, sentence
from life3d.game import Exercise, Marks, Pose, Vectors
from life3d.game.editing.cell_editor import line_of_cells
from life3d.game.looks.look import OwnLabel
from life3d.i18n import N_, _, translate
from life3d.playback.narration import counter_of
from life3d.views.drawing.projection import Room, corners_of
from life3d.views.lettering import ScreenText
from life3d.views.viewer import Viewer

Phase = Literal["drawing", "growing", "rewinding", "grown", "card"]

HEIGHT, _TALLEST = 48, 144  # generations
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
_RULER_ROOM = 3  # cells, on the left of the tower
_YOURS = N_("Your drawing")


@dataclass
class _Finger:
    stroke: Stroke
    path: list[Cell]  # that it has been seen on
    added: set[Cell] = field(default_factory=set)


class DrawingSession(Activity, Exercise):
    def __init__(self, viewer: Viewer, obeyed: set[str]) -> None:
        Activity.__init__(self, viewer, obeyed)
        Exercise.__init__(self, "visit", Box((0, 0, 0), (1, 1, 1)))
        self.stamp: str | None = None  # in the hand
        self.card_room = _ROOM  # what the card leaves for the tower
        self.objects: Counter[str] = Counter()
        self._pause = _PAUSE_SECONDS
        self.draw_again()

    def draw_again(self, *, keeping: bool = False) -> None:
        game, rig = self.game, self.viewer.rig
        start = game.timeline.start if keeping else empty_world(LIFE, PLANE)
        self.stage, self.worlds = Box((0, 0, 0), (1, 1, 1)), [start]
        game.begin_exercise(self, start, pace=PACE)
        game.take_fit_request()
        cell = max(rig.width, rig.height) / _CELLS_ALONG  # pixels
        self._board = Box(
            (0, 0, 0), (int(rig.width / cell + 0.01), int(rig.height / cell + 0.01), 1)
        )
        above = Pose((self._board.size[0] / 2, self._board.size[1] / 2, 0), 1, 0, 90)
        rig.put(above)
        rig.put(replace(above, distance=1 / (cell * rig.projection.cells_per_pixel)))
        self._fingers: dict[int, _Finger] = {}
        self._begin("drawing")
        self._is_waiting = keeping  # for something to be added
        self.has_withered = False  # it was gone at once, and nothing has been added since

    def draw_more(self) -> None:
        """Go back to the board, with the drawing on it."""
        if not self.is_drawing:
            self._pause = _LONGER_PAUSE_SECONDS
        self.draw_again(keeping=True)

    def resume(self, viewer: Viewer) -> None:
        """Go on after a while with the show, in a new viewer of the same game."""
        self.viewer, self._sprouting = viewer, 0.0
        if self.is_drawing:
            self.draw_again(keeping=True)
            self._is_waiting = False
        else:
            self.camera = VisitorCamera(viewer.rig, viewer.rig.pose.azimuth, _ELEVATION)
            self.look()

    def _begin(self, phase: Phase, wait: float = 0) -> None:
        self.phase, self._seconds = phase, 0.0
        self._clock = PlayClock(wait)
        self._sprouting = 0.0  # seconds left in which a touch goes on with the drawing

    def begin_stroke(self, touch: Touch) -> bool:
        if not self.is_drawing:
            return False
        stroke = Stroke(self.viewer, touch.pixel)
        assert stroke.first  # the board is an endless plane, seen from above
        self.obeyed.add(self.hint)
        self._is_waiting = self.has_withered = False
        finger = self._fingers[touch.finger] = _Finger(stroke, [stroke.first])
        if self.stamp:
            self._add(stamps.stamp(self.stamp, stroke.first, self._board), finger)
        else:
            self._add(Cells.at(stroke.first), finger)
        return True

    def continue_stroke(self, finger: int, pixel: Pixel) -> None:
        drawing = self._fingers.get(finger)
        if drawing and not self.stamp:
            for start, end in drawing.stroke.move_to(pixel):
                # A line that met only at corners would just wither from its ends.
                self._add(line_of_cells(start, end, share_sides=True), drawing)
                drawing.path.append(end)

    def _add(self, cells: Cells, finger: _Finger) -> None:
        cells = Cells.at(cells.xyz.clip(0, np.subtract(self._board.size, 1)))
        finger.added |= cells.places - self.game.world.cells().places
        self.game.editor.draw(cells)

    def end_stroke(self, finger: int) -> None:
        drawing = self._fingers.pop(finger, None)
        if drawing and not self.stamp and stamps.is_tap(drawing.path):
            if drawing.added:  # they would spoil the seed
                self.game.editor.draw(Cells.at(list(drawing.added), 0))
            self.game.editor.draw(stamps.seed(drawing.path[0], self._board))
        self._seconds = 0

    @property
    def hint(self) -> str:
        if self.is_drawing and self.stamp:
            return N_("Touch the board to stamp it.")
        if self.is_drawing:
            return N_("Draw anything with your finger.")
        return N_("Not finished? Just go on drawing.") if self.is_sprouting else LOOK_HINT

    def words(self) -> list[ScreenText]:
        if self.phase == "grown":
            return [ScreenText("title", (sentence(self.objects, self.game.world),))]
        if self.has_withered:
            return [ScreenText("title", (_("That was gone in a moment. Draw some more!"),))]
        return [] if self.is_drawing else [counter_of(self.game.world)]

    def buttons(self, *, has_earlier: bool) -> list[Button]:
        pencil = Button(_("Draw"), partial(self._take, None), "pencil", id="pencil")
        if self.stamp and self.is_drawing:
            return [pencil, *map(self._stamp_button, stamps.STAMPS)]
        if self.is_drawing:
            pencil.checked = True
        else:
            pencil.label = _("Draw more")
        back = Button(
            _("Rewind"), self.rewind, "rewind", "", self.phase == "rewinding", id="rewind"
        )
        if self.is_drawing and has_earlier:
            back = Button(_("Last tower"), icon="layers-triple-outline", id="earlier")
        elif self.is_drawing:
            back.why_disabled = "there is no tower yet"
        taller = Button(_("Taller"), self._rise, "arrow-up-bold", id="taller")
        if not (self.phase in ("grown", "card") and self._may_rise):
            taller.why_disabled = "it cannot grow now"
        look = Button(_("Look"), self.look, "rotate-3d-variant", id="look")
        look.checked = self.phase in ("growing", "grown")
        if not self.game.timeline.start.population:
            look.why_disabled = "nothing is drawn"
        again = Button(_("New drawing"), icon="file-outline", id="again")
        stamp = Button(_("Stamp"), partial(self._take, "glider"), "stamper", id="stamps")
        scene = Button(_("The show"), icon="movie-open-play-outline", id="scene")
        return [pencil, again, stamp, back, taller, look, scene]

    def _stamp_button(self, id: str) -> Button:
        label, picture = _(stamps.STAMPS[id]), Thumbnail(entry(id).cells)
        return Button(label, partial(self._take, id), picture, checked=self.stamp == id, id=id)

    def _take(self, stamp: str | None) -> None:
        """Take a stamp in hand, or with None the pencil."""
        self.draw_more()
        self.stamp = stamp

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
        self.camera = VisitorCamera(self.viewer.rig, _AZIMUTH, _ELEVATION)
        self.worlds = [game.world]
        self._rise()
        self._clock.wait += _TILT_SECONDS

    @property
    def _may_rise(self) -> bool:
        return len(self.worlds) <= _TALLEST and self.worlds[-1].population > 0

    def _rise(self) -> None:
        worlds = self.worlds
        for _layer in range(HEIGHT):
            if self._may_rise:
                worlds.append(worlds[-1].step())
        self._begin("growing", PACE)

    def rewind(self) -> None:
        """Go down to the drawing, and up again."""
        self._begin("rewinding", _REWINDING_PACE)

    def advance(self, seconds: float) -> bool:
        self._seconds += seconds
        self._clock.advance(seconds)
        if self.is_drawing:
            is_done = not (self._fingers or self._is_waiting) and self._seconds >= self._pause
            if is_done and not self.is_blank:
                self._grow()
                self._sprouting = _SPROUTING_SECONDS
            return not self.is_drawing
        before = self.game.world
        self._sprouting = max(0, self._sprouting - seconds)
        if self.phase in ("growing", "rewinding"):
            self._step()
        elif self.phase == "grown" and self._seconds >= _ADMIRING_SECONDS:
            self._begin("card")
            self.camera.step_back()
        if self.is_drawing:
            return True
        self.camera.turn(_DRIFT * seconds if self.phase == "grown" else 0)
        room = self.card_room if self.phase == "card" else _ROOM
        # The camera sets off slowly, so that a late stroke lands about where it was aimed.
        seconds *= (1 - self._sprouting / _SPROUTING_SECONDS) ** 3
        return self.camera.follow(self._points(), room, seconds) or self.game.world is not before

    def _step(self) -> None:
        game, top, is_rising = self.game, len(self.worlds) - 1, self.phase == "growing"
        count = self._clock.take_steps(PACE if is_rising else _REWINDING_PACE)
        game.go_to(min(game.world.generation + (count if is_rising else -count), top))
        game.play()  # so that the labels know that the world is in motion
        if is_rising and game.world.generation == top < _SHORTEST_LIFE:
            self.draw_more()
            self.has_withered = True
        elif is_rising and game.world.generation == top:
            game.pause()
            self.objects = objects_in(game.world)
            self._begin("grown")
        elif not is_rising and game.world.generation == 0:
            self._begin("growing", _TILT_SECONDS + PACE)

    def _points(self) -> Vectors:
        """The camera lags, so it is shown a few layers more than there are."""
        shown = self.worlds[: self.game.world.generation + 10]
        boxes = [(z, world.bounds) for z, world in enumerate(shown) if world.bounds]
        corners = [corners_of((*b.corner[:2], z), (*b.end[:2], z + 1)) for z, b in boxes[::-3]]
        base = corners_of(self.stage.corner, self.stage.end)
        points, right = np.vstack([*corners, base, self._least()]), self.viewer.rig.pose.axes[0]
        x, y, _z = points[(points @ right).argmin()] - _RULER_ROOM * right
        return np.vstack([points, (x, y, 0), (x, y, len(shown))])

    def _least(self) -> Vectors:
        return corners_of(
            np.subtract(self.stage.middle, (7, 7, 0)), np.add(self.stage.middle, (7, 7, 6))
        )

    def marks(self) -> Marks:
        return Marks() if self.is_drawing else Marks(base=self._base)
