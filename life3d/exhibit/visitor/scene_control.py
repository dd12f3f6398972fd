"""Lets a visitor play with the scene that was on show. None of it is ever saved."""

import contextlib

import numpy as np

from life3d.app.controls import Button
from life3d.app.input.gestures import Pixel, Touch
from life3d.app.input.strokes import Segment, Stroke
from life3d.app.play.clock import PlayClock
from life3d.engine import Cells
from life3d.errors import LifeError
from life3d.exhibit.visitor.activity import LOOK_HINT, PACE, Activity
from life3d.exhibit.visitor.camera import VisitorCamera
from life3d.game import VIEWS, Following, ViewKind
from life3d.game.editing.cell_editor import line_of_cells
from life3d.i18n import N_, _
from life3d.playback.narration import counter_of
from life3d.views.drawing.projection import Room
from life3d.views.lettering import ScreenText
from life3d.views.viewer import Viewer

_ROOM: Room = 0.06, 0.08, 0.94, 0.94
_VOLUME_PACE = 0.5  # seconds a generation; a whole volume may light up and go dark again
_LEAST_ROOM = 20  # cells of floor across a followed pattern


class SceneControl(Activity):
    def __init__(self, viewer: Viewer, obeyed: set[str]) -> None:
        super().__init__(viewer, obeyed)
        self.camera = VisitorCamera(viewer.rig, viewer.rig.pose.azimuth, viewer.rig.pose.elevation)
        self.camera.turn(0)
        self._has_pencil = False
        self._strokes: dict[int, Stroke] = {}
        pace = _VOLUME_PACE if self.game.is_volume else PACE
        self._clock = PlayClock(pace)
        self.game.set_look(pace=pace, preview=False, explain=None)
        self.game.play()

    @property
    def is_drawing(self) -> bool:
        return self._has_pencil

    @property
    def hint(self) -> str:
        return N_("Draw into this world with your finger.") if self.is_drawing else LOOK_HINT

    def words(self) -> list[ScreenText]:
        return [counter_of(self.game.world)]

    def buttons(self, *, has_earlier: bool) -> list[Button]:
        game = self.game
        buttons = [Button(_("My tower"), icon="layers-triple-outline", id="again")]
        if game.playing:
            buttons.append(Button(_("Stop"), game.pause, "stop", id="play"))
        else:
            buttons.append(Button(_("Play"), game.play, "play", id="play"))
        # In a tower with a stride, a stroke could not be seen and would fell the tower.
        if not game.is_volume and game.look.stride == 1:
            buttons.append(
                Button(_("Draw"), self._take_pencil, "pencil", checked=self.is_drawing, id="add")
            )
        look = Button(_("Look"), self.look, "rotate-3d-variant", "", not self.is_drawing, id="look")
        return [*buttons, look, self._view_button()]

    def _view_button(self) -> Button:
        game = self.game
        if game.is_volume:  # which has one view, to be cut open and closed again
            is_cut = game.look.cutaway
            label = _("Make whole") if is_cut else _("Cut open")
            return Button(
                label, lambda: game.set_look(cutaway=not is_cut), "cube-outline", id="view"
            )
        views = [view for view in VIEWS.values() if not view.obstacle(game.world)]
        coming = views[(views.index(VIEWS[game.view.name]) + 1) % len(views)]
        label = coming.label_for(game.world.edge)
        return Button(label, lambda: self._show_view(coming), coming.icon, id="view")

    def _show_view(self, view: ViewKind) -> None:
        game, was_playing = self.game, self.game.playing
        game.set_look(view=view.name)
        if game.colouring == "kind" and game.look.colour != "kind":
            game.set_look(colour="time")  # by kind, all that has no name would be grey
        self.camera = VisitorCamera(self.viewer.rig, *game.angles)
        if was_playing:
            game.play()

    def look(self) -> None:
        self._has_pencil = False

    def _take_pencil(self) -> None:
        self._has_pencil = True

    def begin_stroke(self, touch: Touch) -> bool:
        if self.is_drawing:
            self.obeyed.add(self.hint)
            stroke = self._strokes[touch.finger] = Stroke(self.viewer, touch.pixel)
            if stroke.first:
                self._draw([(stroke.first, stroke.first)])
        return self.is_drawing

    def continue_stroke(self, finger: int, pixel: Pixel) -> None:
        if segments := self._strokes[finger].move_to(pixel):
            self._draw(segments)

    def end_stroke(self, finger: int) -> None:
        del self._strokes[finger]

    def _draw(self, segments: list[Segment]) -> None:
        lines = [line_of_cells(start, end, share_sides=True).xyz for start, end in segments]
        with contextlib.suppress(LifeError):  # such as beyond the plane's last cell
            self.game.editor.draw(Cells.at(np.unique(np.vstack(lines), axis=0)))

    def advance(self, seconds: float) -> bool:
        if self._strokes:  # time and the camera wait while a finger draws
            return False
        game, before = self.game, self.game.world
        if game.playing:
            self._clock.advance(seconds)
        if game.playing and self._clock.take_steps(game.look.pace, most=1):
            self._clock.wait = game.look.pace  # never sooner, or a late frame could flash
            with contextlib.suppress(LifeError):  # at a limit, the game pauses by itself
                game.go_to(before.generation + game.stride)
        height = min(game.look.layers, len(game.layers) + 8)
        following: Following = "off" if game.world.size else "body"
        coordinates, points = self.viewer.rig.subject(following, _LEAST_ROOM, height)
        return self.camera.follow(points, _ROOM, seconds, coordinates) or game.world is not before
