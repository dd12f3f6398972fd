"""The 3D view. It draws only when something has changed, and smoothly once all is at rest."""

import time

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from life3d.game import Game
from life3d.render.stage import Stage
from life3d.views.viewer import Viewer
from life3d.widgets.gl_surface import CopyingScreen, DirectScreen
from life3d.widgets.memory import return_freed_memory

_FRAME_SECONDS = 1 / 60
_REST_MS = 180
_SMOOTH = 2  # real pixels to each of the screen's, along a side
_LARGEST_SMOOTHED = 5200  # pixels a side
_QUICK_SECONDS = 0.012  # if a smoothed picture takes less, every picture is smoothed
_SLOW_SECONDS = 0.085  # a moving picture that takes longer is drawn with fewer pixels
_COARSEST = 0.5


class Viewport(QWidget):
    drawn = Signal()
    fell_back = Signal()  # the voxel shader did not compile

    def __init__(self, game: Game, parent: QWidget | None = None, *, copying: bool = False) -> None:
        """VTK gets no input at all: `Gestures` reads the mouse, and the window the keys."""
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._screen = screen = CopyingScreen(self) if copying else DirectScreen(self)
        self.plotter = screen.plotter if isinstance(screen, CopyingScreen) else screen
        self.viewer = Viewer(game, 1, 1)
        self.stage = Stage(self.plotter)
        screen.resized.connect(self._on_resized)
        self._frame_timer = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self._frame_timer.timeout.connect(self.draw)
        self._rest_timer = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest_timer.timeout.connect(lambda: self._paint(smooth=True))
        self._last_time: float | None = None  # of the frame before, while something moves
        self.adapts = True  # whether a slow machine draws moving pictures with fewer pixels
        self._quick = False
        self._detail = 1.0  # of a moving picture
        self._scale = 1.0  # of the last picture
        self._ready = False

    @property
    def at_rest(self) -> bool:
        return not (self.moving or self._rest_timer.isActive())

    @property
    def moving(self) -> bool:
        return not self._ready or self._frame_timer.isActive()

    def show_game(self, game: Game) -> None:
        self.viewer = Viewer(game, self.viewer.rig.width, self.viewer.rig.height)
        self.refresh()

    def refresh(self) -> None:
        """Draw soon. Any number of calls before then make one frame."""
        if not self._frame_timer.isActive():
            self._frame_timer.start(0)

    def draw(self) -> None:
        if not self._ready:
            return
        now = time.monotonic()
        moving = self.viewer.animate(now - (self._last_time or now - _FRAME_SECONDS))
        self._last_time = now if moving else None
        self._frame_timer.stop()
        self._paint(smooth=self._quick)
        if moving:
            spare = _FRAME_SECONDS - (time.monotonic() - now)
            self._frame_timer.start(max(1, round(spare * 1000)))
        if not self._quick:
            self._rest_timer.start()

    def _paint(self, smooth: bool) -> None:
        viewer, screen = self.viewer, self.devicePixelRatioF()
        frame, began = viewer.compose(), time.monotonic()
        room = max(viewer.rig.width, viewer.rig.height) * screen * _SMOOTH <= _LARGEST_SMOOTHED
        scale = screen * ((_SMOOTH if room else 1) if smooth else self._detail)
        failed = self.stage.shader_failed
        self.stage.draw(frame, viewer.rig.width, viewer.rig.height, scale)
        if self.stage.shader_failed != failed:
            self.fell_back.emit()
        self.plotter.render_window.WaitForCompletion()
        if isinstance(self._screen, CopyingScreen):
            self._screen.copy_picture()
        took = time.monotonic() - began
        if self._quick or not smooth:
            viewer.frame_seconds = took
        if smooth:
            self._quick = took < _QUICK_SECONDS * (2 if self._quick else 1)
        elif took > _SLOW_SECONDS and self.adapts:
            self._detail = max(_COARSEST / screen, self._detail * 0.85)
        elif took < _SLOW_SECONDS / 2:
            self._detail = min(1.0, self._detail / 0.85)
        if scale != self._scale:
            self._scale = scale
            return_freed_memory()
        self.drawn.emit()

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._screen.setGeometry(self.rect())

    def _on_resized(self) -> None:
        self.viewer.rig.resize(max(1, self.width()), max(1, self.height()))
        self._ready = True
        self.draw()

    def close(self) -> bool:
        self._ready = False
        self._frame_timer.stop()
        self._rest_timer.stop()
        self._screen.resized.disconnect(self._on_resized)
        self.stage.close()
        self.plotter.close()
        self.plotter.deleteLater()
        return super().close()
