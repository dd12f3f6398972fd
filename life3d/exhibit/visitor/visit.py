"""A visitor draws anything, and watches it grow into a tower. Time passes only in `advance`."""

from dataclasses import replace
from typing import Literal

import numpy as np

from life3d.app.input.gestures import Pixel, Touch
from life3d.app.play.clock import PlayClock
from life3d.engine import Box, Trail, World
from life3d.exhibit.visitor.camera import VisitorCamera
from life3d.exhibit.visitor.drawing import Drawing
from life3d.game import Exercise, Marks, Pose, Vectors
from life3d.game.looks.look import PaletteName
from life3d.i18n import _
from life3d.saves.visitor_towers import FIRST_SHOWN, VisitorTower, layers_from, tower_look
from life3d.views.colours.theme import PALETTES
from life3d.views.drawing.projection import Room, corners_of
from life3d.views.viewer import Viewer

Phase = Literal["drawing", "explaining", "growing", "grown", "card"]

PAUSE_SECONDS = 7.0  # after the last stroke
_RULE_SECONDS = 5.0, 1.5  # for the marks, and then for what came of them
_PACE = 0.13  # seconds a layer
_TILT_SECONDS = 1.2  # before the tower begins to rise
_ADMIRING_SECONDS = 3.0  # before the card
_PRESENCE_SECONDS = 15.0  # untouched, after which the maker has probably gone
_SHORTEST_LIFE = 10  # generations; what is gone sooner is no tower
_AZIMUTH, _ELEVATION = 10, 20
_DRIFT = 2  # degrees a second
_ROOM: Room = 0.06, 0.14, 0.94, 0.96


class Visit(Exercise):
    """It is the target of the visitor's gestures: they draw, and later they turn and zoom."""

    def __init__(self, viewer: Viewer, palette: PaletteName) -> None:
        super().__init__("visit", Box((0, 0, 0), (1, 1, 1)))
        self.viewer, self.game, self.palette = viewer, viewer.game, palette
        self.drawing = Drawing(viewer)
        self.replayed: VisitorTower | None = None  # someone else's tower
        self.card_room = _ROOM  # what the card leaves for the tower
        self.worlds: Trail = ()  # the whole tower, as soon as it begins to grow
        self._untouched = 0.0
        self.draw_more()

    def _begin(self, phase: Phase, wait: float = 0) -> None:
        self.phase, self._seconds, self._clock = phase, 0.0, PlayClock(wait)
        self._has_withered = False

    def draw_more(self) -> None:
        """Go back to the board, with the drawing on it."""
        look = {"colour": "state", "glow": True, "palette": self.palette}
        self.game.begin_exercise(self, self.game.timeline.start, **look)
        self.game.take_fit_request()
        self.viewer.rig.put(self.drawing.pose)
        self._begin("drawing")

    def undo(self) -> None:
        self.draw_more()
        self.drawing.undo()

    def next_colour(self) -> None:
        names = list(PALETTES)
        self.palette = names[(names.index(self.palette) + 1) % len(names)]
        self.draw_more()

    @property
    def is_on_board(self) -> bool:
        return self.phase in ("drawing", "explaining")

    @property
    def is_blank(self) -> bool:
        return not self.game.timeline.start.population

    @property
    def seconds_to_draw(self) -> float | None:
        """What is left before the drawing grows by itself, while that is being counted."""
        is_counted = self.phase == "drawing" and not (self.is_blank or self._has_withered)
        return PAUSE_SECONDS - self._seconds if is_counted else None

    @property
    def is_moving_on(self) -> bool:
        """It goes on by itself, so a visitor who only watches is not idle."""
        is_before_card = self.phase == "grown" and not self.replayed
        return is_before_card or self.phase in ("explaining", "growing")

    def go_on(self) -> None:
        """Show the rule, or after that let the tower grow."""
        if self.phase == "explaining":
            self._grow(self.game.timeline.start)
            return
        self.drawing.add_helpful_cell()
        if not self.game.world.step(_SHORTEST_LIFE).population:
            self._has_withered = True
        else:
            self.game.set_look(
                preview=True, glow=False, palette="sunset"
            )  # the marks suit plain blue
            self._begin("explaining")

    def replay(self, tower: VisitorTower) -> None:
        self.replayed, self.palette = tower, tower.palette
        self._grow(tower.world.step(FIRST_SHOWN))
        side = replace(self.viewer.projection, pose=Pose(azimuth=_AZIMUTH, elevation=_ELEVATION))
        self.viewer.rig.put(side.fitted(self._points(), room=_ROOM))

    def _grow(self, start: World) -> None:
        assert start.bounds
        self.stage, self.worlds = start.bounds, layers_from(start)
        self.game.begin_exercise(self, start, **tower_look(self.palette))
        self.game.take_fit_request()
        self.viewer.rig.put(self.drawing.pose)
        self.camera = VisitorCamera(self.viewer.rig, _AZIMUTH, _ELEVATION)
        self._begin("growing", 0 if self.replayed else _TILT_SECONDS)

    def advance(self, seconds: float) -> bool:
        """Let time pass, and return whether the picture has changed."""
        before = self.game.world, self.phase
        self._seconds = 0 if self.drawing.is_touched else self._seconds + seconds
        was_there, self._untouched = self._is_maker_there, self._untouched + seconds
        self._clock.advance(seconds)
        if (
            self.phase == "drawing" and (left := self.seconds_to_draw) is not None and left <= 0
        ) or (self.phase == "explaining" and self._seconds >= sum(_RULE_SECONDS)):
            self.go_on()
        elif self.phase == "explaining" and self._seconds >= _RULE_SECONDS[0]:
            self.game.set_look(preview=False)
            self.game.go_to(1)
        elif self.phase == "growing":
            top = self.worlds[-1].generation
            self.game.go_to(min(self.game.world.generation + self._clock.take_steps(_PACE), top))
            if self.game.world.generation == top:
                self._begin("grown")
        elif self.phase == "grown" and self._seconds >= _ADMIRING_SECONDS and not self.replayed:
            self._begin("card")
            self._untouched = 0
        has_changed = (self.game.world, self.phase) != before or was_there != self._is_maker_there
        return (not self.is_on_board and self._follow(seconds)) or has_changed

    def _follow(self, seconds: float) -> bool:
        self.camera.turn(0 if self.phase == "card" else _DRIFT * seconds)
        room = self.card_room if self.phase == "card" else _ROOM
        return self.camera.follow(self._points(), room, seconds)

    def _points(self) -> Vectors:
        """The camera lags, so it is shown more layers than there are."""
        shown = self.worlds[: len(self.game.layers) + 14]
        boxes = [(z, world.bounds) for z, world in enumerate(shown) if world.bounds]
        corners = [corners_of((*b.corner[:2], z), (*b.end[:2], z + 1)) for z, b in boxes[::-3]]
        return np.vstack([*corners, corners_of(self.stage.corner, self.stage.end)])

    @property
    def _is_maker_there(self) -> bool:
        return not self.replayed and (self.phase != "card" or self._untouched < _PRESENCE_SECONDS)

    def marks(self) -> Marks:
        is_shown = self._is_maker_there and not self.is_on_board
        return Marks(base=self.game.timeline.start.cells().places) if is_shown else Marks()

    def words(self) -> str:
        if self._has_withered:
            return _("That is too small to grow. Draw some more!")
        if self.phase == "drawing":
            return _("Draw anything with your finger.") if self.is_blank else ""
        if self.phase == "explaining":
            born = _("Green rings come alive: they touch exactly three squares.")
            return f"{born}\n{_('Red crosses go: they are too lonely, or too crowded.')}"
        if self.replayed:
            return _("This tower grew from a drawing.")
        if self.phase == "growing":
            words = _("Again and again, each step on top of the last…")
            helped = (
                _("We added one square to your drawing, so that it grows tall.")
                if self.drawing.was_helped
                else ""
            )
            return f"{words}\n{helped}".strip()
        return _("Your drawing grew into this!") if self.phase == "grown" else ""

    @property
    def is_drawn_high(self) -> bool:
        """Whether the drawing lies nearer to the top of the picture than to its foot."""
        bounds = self.game.timeline.start.bounds
        return self.is_on_board and bool(bounds and bounds.middle[1] < self.drawing.pose.target[1])

    @property
    def every_finger_draws(self) -> bool:
        return self.is_on_board

    def begin_stroke(self, touch: Touch) -> bool:
        if self.is_on_board:
            self.draw_more()
            self.drawing.begin_stroke(touch)
        return self.is_on_board

    def continue_stroke(self, finger: int, pixel: Pixel) -> None:
        self.drawing.continue_stroke(finger, pixel)

    def end_stroke(self, finger: int) -> None:
        self.drawing.end_stroke(finger)

    def orbit(self, across: float, down: float) -> None:
        if not self.is_on_board:
            self._untouched = 0
            self.camera.drag(across, down)

    def zoom(self, factor: float, toward: Pixel) -> None:
        if not self.is_on_board:
            self.camera.zoom(factor)

    def click(self, touch: Touch) -> None:
        self._untouched = 0

    def hover(self, pixel: Pixel | None) -> None:
        """Nothing is pointed at on a touch screen."""

    def pan(self, start: Pixel, end: Pixel) -> None:
        """A visitor's camera always has the tower in its middle."""
