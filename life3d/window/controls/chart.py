"""Shows a plot, and passes on a click on it."""

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPixmap
from PySide6.QtWidgets import QLabel, QSizePolicy, QWidget

from life3d.app.controls import Chart
from life3d.app.plots.plot import Plot
from life3d.widgets.plot_image import image_of
from life3d.window.controls.view import ControlView

_INTERVAL_MS = 200
_USUAL_TEXT_SIZE = 13
_PANEL_SHARE = 0.93  # of a plot's own width, which leaves room for the scroll bar


class ChartView(ControlView[Chart]):
    plot: Plot | None = None  # the one on screen

    def make(self) -> QWidget:
        label = self._label = QLabel()
        label.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if self.control.pick:
            label.setCursor(Qt.CursorShape.PointingHandCursor)
        self._timer = QTimer(label, singleShot=True, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._redraw)
        return self.adopt(label, Qt.FocusPolicy.NoFocus)

    def update(self, control: Chart, before: Chart | None) -> None:
        if self.plot is None:
            self._redraw()
        elif not self._timer.isActive():
            self._timer.start()

    def _redraw(self) -> None:
        assert self.control.plot
        self.plot, ratio = self.control.plot(), self._label.devicePixelRatio()
        scale = _PANEL_SHARE * self.host.text_size / _USUAL_TEXT_SIZE
        pixmap = QPixmap.fromImage(image_of(self.plot, self.host.theme, scale * ratio))
        pixmap.setDevicePixelRatio(ratio)
        self._label.setPixmap(pixmap)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        pick, size = self.control.pick, self._label.size()
        if pick and isinstance(event, QMouseEvent) and event.type() == QEvent.Type.MouseButtonPress:
            at = event.position()
            self.act(lambda: pick(at.x() / size.width(), at.y() / size.height()))
            return True
        return super().eventFilter(watched, event)
