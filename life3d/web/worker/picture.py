"""Sends the page a picture when something has changed, and a finer one once all is at rest."""

import math
from collections.abc import Callable

from life3d.app.app import App
from life3d.app.event_loop import Timer
from life3d.app.input.board_gestures import DEGREES_PER_PIXEL
from life3d.app.input.gestures import FINGER_SLACK, MOUSE_SLACK, ZOOM_PER_NOTCH
from life3d.app.play.animator import REST_SECONDS, Animator
from life3d.shading.detail import Detail
from life3d.shading.shading import Shading
from life3d.views.drawing.frame import Frame
from life3d.views.drawing.projection import VIEW_ANGLE, Projection
from life3d.views.lettering import SIZES, unit_of
from life3d.web.worker.messages import Json
from life3d.web.worker.webgl import PartWriter

_FINEST = 2  # real pixels to each of the picture's
_LONGEST_FINE_FRAME = 0.25  # seconds
_LARGEST_TEXTURE = 2048  # that WebGL promises
_TURNING_DEGREES = 12  # a second


class Picture:
    """The next picture waits until the page has drawn the last, so a slow one builds no queue."""

    def __init__(self, app: App, show: Callable[[Json], None]) -> None:
        self._app, self._show = app, show
        self._animator = Animator(app.loop, self.redraw)
        self.shading, self._writer = Shading(), PartWriter()
        self.shading.textures.grow_to(_LARGEST_TEXTURE)
        self._detail = Detail(supersampled=False)
        self._frame_timer = Timer(app.loop, self.draw)
        self._rest_timer = Timer(app.loop, self._refine)
        self._is_stale = self._is_awaited = False
        self.is_fine = False  # the last picture was
        self._scale, self._took = 1.0, 0.0  # of the last moving picture
        self.pixel_ratio = 1.0
        self.turns_by_itself = False
        app.viewer.objects.deferred = True

    @property
    def is_moving(self) -> bool:
        return self._is_stale or self._animator.recogniser.is_busy

    def redraw(self) -> None:
        self._is_stale = True
        self._rest_timer.stop()
        if not (self._is_awaited or self._frame_timer.is_active):
            self._frame_timer.start(0)

    def note_drawn(self, seconds: float) -> None:
        """The page has drawn the last picture. `seconds` is what a recent moving one took it."""
        self._is_awaited = False
        if not self.is_fine:
            self._detail.note(seconds)
            self._app.viewer.frame_seconds = self._took = seconds
        if self._is_stale:
            self._frame_timer.start(0)
        elif not self.is_fine:
            self._rest_timer.start(REST_SECONDS)

    def give_up_voxels(self) -> bool:
        """Draw glyphs from now on. Return False if it was not the voxel walk that was drawn."""
        self.shading.shader_failed = True
        self.redraw()
        return self.shading.drawer == "voxels"

    def draw(self) -> None:
        app, animator, level = self._app, self._animator, self._detail.level
        self._is_stale = False
        if self.turns_by_itself:
            seconds = min(app.loop.clock() - animator.advanced_at, 0.2)
            app.viewer.rig.orbit(_TURNING_DEGREES * seconds, 0)
        animator.advance(app.viewer)
        self._scale = min(self.pixel_ratio, _FINEST) * level.scale
        self._send(self._scale, is_lit=level.lit, is_fine=False)
        if animator.is_moving or self.turns_by_itself:
            self.redraw()

    def _refine(self) -> None:
        self._app.viewer.rest()
        affordable = self._scale * math.sqrt(_LONGEST_FINE_FRAME / max(self._took, 1e-3))
        self._send(min(_FINEST, max(1, self._scale, affordable)), is_lit=True, is_fine=True)

    def _send(self, scale: float, *, is_lit: bool, is_fine: bool) -> None:
        app, rig = self._app, self._app.viewer.rig
        frame = self._animator.compose(app.viewer)
        self.shading.lighting.full = is_lit
        parts = self.shading.parts(frame, Projection(frame.pose, rig.width, rig.height), scale)
        picture = {
            "scale": scale,
            "isFine": is_fine,
            "sky": frame.theme.sky[0],
            "parts": [self._writer.describe(part) for part in parts],
            "camera": self._camera(frame),
            **_words(frame, unit_of((rig.width, rig.height)) * frame.lettering),
        }
        self._show(picture)
        self._is_awaited, self.is_fine = True, is_fine

    def _camera(self, frame: Frame) -> Json:
        """With this the page can move the camera itself, until the next picture catches up."""
        app, pose = self._app, frame.pose
        return {
            "target": pose.target,
            "distance": pose.distance,
            "azimuth": pose.azimuth,
            "elevation": pose.elevation,
            "lowest": app.game.view.lowest,
            "reach": float(frame.reach),
            "viewAngle": VIEW_ANGLE,
            "degreesPerPixel": DEGREES_PER_PIXEL,
            "zoomPerNotch": ZOOM_PER_NOTCH,
            "slack": {"mouse": MOUSE_SLACK, "finger": FINGER_SLACK},
            "dragTurns": app.gestures.is_turning or not app.pointer.drags_to_edit(shifted=False),
        }


def _words(frame: Frame, unit: float) -> Json:
    return {
        "labels": [vars(label) for label in frame.labels],
        "legend": [vars(key) for key in frame.legend],
        "legendRows": frame.legend_rows,
        "letterSizes": {style: size * unit for style, size in SIZES.items()},
    }
