"""The 3D view. It draws only when something has changed, and refines the picture once at rest."""

import math
import time

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from life3d.app.event_loop import EventLoop
from life3d.app.play.animator import FRAME_SECONDS, REST_SECONDS, Animator
from life3d.engine import LIFE, PLANE, empty_world
from life3d.game import Game
from life3d.render.exposure import SAMPLES, Exposure
from life3d.render.garden.garden import Garden
from life3d.render.stage import Stage
from life3d.render.words.captions import Plate
from life3d.render.words.labels import plates_of
from life3d.shading.detail import Detail
from life3d.views.drawing.frame import Frame
from life3d.views.viewer import Viewer
from life3d.widgets.gl_surface import Canvas, DirectScreen, draws_in_software
from life3d.widgets.memory import return_freed_memory
from life3d.widgets.plates import PlateLayer

_TURN_MS = 4
_LONG_TURN = 0.05  # seconds
_LARGEST_SUPERSAMPLED = 2600  # pixels a side
_LONGEST_SAMPLE = 0.1  # seconds; input waits no longer for a picture that is being refined


class Viewport(QWidget):
    drawn = Signal()
    fell_back = Signal()  # the voxel shader did not compile

    def __init__(self, loop: EventLoop, parent: QWidget | None = None) -> None:
        """VTK gets no input at all: the viewport's owner reads the mouse and the keys."""
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.loop = loop
        self._copying = draws_in_software()  # then a copy of the pixels is quicker to show
        self.plotter = DirectScreen(None if self._copying else self)
        if self._copying:
            self.plotter.resize(8, 8)
            self.plotter.grabFramebuffer()  # makes its OpenGL context without showing it
            self.plotter.render_window.SwapBuffersOff()
        else:
            self.plotter.resized.connect(self._on_resized)
        self._backdrop = PlateLayer(self)
        self._canvas, self._plates = Canvas(self), PlateLayer(self)
        self._canvas.hide()
        self.stage = Stage(self.plotter)
        self.garden = Garden(self.stage)
        self.frame: Frame | None = None
        self._frame_timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frame_timer.timeout.connect(self.draw)
        self._show_timer = QTimer(self, singleShot=True, interval=_TURN_MS)
        self._show_timer.timeout.connect(self._show)
        self._rest_timer = QTimer(self, singleShot=True)
        self._rest_timer.timeout.connect(self._refine)
        self.animator = Animator(loop, self.refresh)
        self._detail = Detail(supersampled=not self._copying)
        self.adapts = True  # whether a slow machine draws moving pictures more plainly
        self._exposure: Exposure | None = None
        self._scale, self._took = 1.0, 0.0  # of the last picture
        self._ready = False
        self.viewer = Viewer(Game(empty_world(LIFE, PLANE)), 1, 1)

    @property
    def at_rest(self) -> bool:
        return not (self.moving or self._rest_timer.isActive())

    @property
    def moving(self) -> bool:
        return not self._ready or self.is_frame_due or self.animator.recogniser.is_busy

    @property
    def is_frame_due(self) -> bool:
        return self._frame_timer.isActive() or self._show_timer.isActive()

    def show_viewer(self, viewer: Viewer) -> None:
        self.viewer = viewer
        viewer.objects.deferred = True
        self.refresh()

    def show_game(self, game: Game) -> None:
        self.show_viewer(Viewer(game, self.viewer.rig.width, self.viewer.rig.height))

    def show_garden(self, seconds: float | None, *over: Plate) -> None:
        """Show the garden at that moment behind the cells, or with None hide it."""
        plates = []
        if seconds is not None and self._ready:
            game = self.viewer.game
            is_dimmed = bool(game.exercise or game.world.population)
            plates = [*self.garden.plates(self.real_size, seconds, is_dimmed=is_dimmed), *over]
        self._backdrop.show_plates(dict.fromkeys(plates, 1.0))
        if self.viewer.has_backdrop != bool(plates):
            self.viewer.has_backdrop = bool(plates)
            self.refresh()

    @property
    def real_size(self) -> tuple[int, int]:
        return (self.size() * self.devicePixelRatioF()).toTuple()

    def refresh(self) -> None:
        """Draw soon. Any number of calls before then make one frame."""
        self._rest_timer.stop()
        if not self._frame_timer.isActive():
            self._frame_timer.start(0)

    def draw(self) -> None:
        if not self._ready:
            return
        if self._show_timer.isActive():
            self._frame_timer.start(_TURN_MS)
            return
        now = time.monotonic()
        self.animator.advance(self.viewer)
        self._frame_timer.stop()
        self._compose()
        if self.adapts and time.monotonic() - now > _LONG_TURN:
            self._rest_timer.stop()
            self._show_timer.start()  # input gets a turn between composing and painting
        else:
            self._show()

    def _show(self) -> None:
        level, screen = self._detail.level, self.devicePixelRatioF()
        is_large = max(self.width(), self.height()) * screen > _LARGEST_SUPERSAMPLED
        self.stage.shading.lighting.moving = self._copying
        self._paint(screen * min(level.scale, 1 if is_large else 2), 0)
        self._canvas.is_clear = bool(self.frame and self.frame.has_backdrop)
        if self._copying or self._canvas.is_clear:
            self._canvas.show_pixels(self.stage.pixels())
        else:
            self._canvas.hide()
        self.viewer.frame_seconds, self._exposure = self._took, None
        self._rest_timer.start(round(REST_SECONDS * 1000))
        self.drawn.emit()
        if self.animator.is_moving:
            spare = FRAME_SECONDS - (time.monotonic() - self.animator.advanced_at)
            self._frame_timer.start(
                max(_TURN_MS if spare < -_LONG_TURN else 1, round(spare * 1000))
            )

    def _compose(self) -> None:
        rig = self.viewer.rig
        self.frame = self.animator.compose(self.viewer)
        plates = plates_of(self.frame, (rig.width, rig.height), self.devicePixelRatioF())
        self._plates.show_plates(dict.fromkeys(plates, 1.0))

    def _paint(self, scale: float, sample: int) -> None:
        assert self.frame
        rig, failed, began = self.viewer.rig, self.stage.shading.shader_failed, time.monotonic()
        self.stage.shading.lighting.full = self._detail.level.lit
        self.stage.draw(self.frame, rig.width, rig.height, scale, sample)
        self.plotter.render_window.WaitForCompletion()
        self._took = time.monotonic() - began
        if self.adapts and scale == self.devicePixelRatioF() * self._detail.level.scale:
            self._detail.note(self._took)
        if self.stage.shading.shader_failed != failed:
            self.fell_back.emit()
        if scale != self._scale:
            self._scale = scale
            return_freed_memory()

    def _refine(self) -> None:
        """One more sample. Between two, the window takes any input, and a change starts anew."""
        if self._exposure is None:
            self.viewer.rest()
            self.stage.shading.lighting.moving = False
            self._compose()
            affordable = self._scale * max(1, math.sqrt(_LONGEST_SAMPLE / max(self._took, 1e-6)))
            self._paint(min(self.devicePixelRatioF(), affordable), 0)
            self._exposure = Exposure(self.stage.pixels())
        else:
            self._paint(self._scale, self._exposure.count)
            self._exposure.add(self.stage.pixels())
        if self._exposure.count in (1, SAMPLES["normal"]):
            self._canvas.show_pixels(self._exposure.mean)
        if self._exposure.count == SAMPLES["normal"]:
            self._exposure = None
        elif not self._frame_timer.isActive():
            self._rest_timer.start(_TURN_MS)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        for layer in (self._backdrop, self._canvas, self._plates):
            layer.setGeometry(self.rect())
        if self._copying:
            self._on_resized()
        else:
            self.plotter.setGeometry(self.rect())

    def _on_resized(self) -> None:
        self.viewer.rig.resize(max(1, self.width()), max(1, self.height()))
        self._ready = True
        self.draw()

    def close(self) -> bool:
        self._ready = False
        self._frame_timer.stop()
        self._show_timer.stop()
        self._rest_timer.stop()
        self.plotter.blockSignals(True)
        self.stage.close()
        self.plotter.close()
        self.plotter.deleteLater()
        return super().close()
