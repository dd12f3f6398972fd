"""The chart of population against generation."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QWidget

from life3d.app.controls import Chart
from life3d.i18n import _
from life3d.window.controls.view import ControlView

_COLUMNS = 600
_INTERVAL_MS = 200


class ChartView(ControlView[Chart]):
    def make(self) -> QWidget:
        import pyqtgraph  # it is slow to load, and most users never open this page

        theme = self.host.theme
        chart = self._chart = pyqtgraph.PlotWidget(background=theme.panel, enableMenu=False)
        chart.setAccessibleName(self.control.label)
        chart.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        chart.setFixedHeight(120)
        chart.setMouseEnabled(False, False)
        chart.hideButtons()
        chart.setRange(xRange=(-0.03, 1.18), yRange=(-0.04, 1.12), padding=0)
        for side in ("left", "bottom"):
            chart.getAxis(side).setPen(theme.border)
            chart.getAxis(side).setTextPen(theme.muted)
            chart.getAxis(side).setStyle(maxTextLevel=0, maxTickLevel=0)
        fill = QColor(theme.accent)
        fill.setAlpha(45)
        self.curve = chart.plot(pen=theme.accent, fillLevel=0, brush=fill)
        self.dots = chart.plot(pen=None, symbolSize=5, symbolPen=None, symbolBrush=theme.accent)
        dashed = pyqtgraph.mkPen(theme.ghost, style=Qt.PenStyle.DashLine)
        words = {"position": 0.9, "color": theme.text}
        self.settled = chart.addLine(x=0, pen=dashed, label=_("settled"), labelOpts=words)
        self.settled.hide()
        self.lines: list[pyqtgraph.PlotDataItem] = []
        self._timer = QTimer(chart, singleShot=True, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._redraw)
        return chart

    def update(self, control: Chart, before: Chart | None) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _redraw(self) -> None:
        assert self.control.plot
        plot = self.control.plot()
        # Each column of pixels keeps its lowest and highest value.
        self.curve.setDownsampling(ds=max(1, len(plot.curve) // _COLUMNS), method="peak")
        self.curve.setData(*plot.curve.T)
        self.dots.setData(*plot.dots.T)
        while len(self.lines) < len(plot.lines):
            self.lines.append(self._chart.plot())
        for item, (colour, points) in zip(self.lines, plot.lines, strict=False):
            item.setData(*points.T, pen={"color": colour, "width": 2})
        for item in self.lines[len(plot.lines) :]:
            item.clear()
        self._chart.getAxis("left").setTicks([plot.y_ticks])
        self._chart.getAxis("bottom").setTicks([plot.x_ticks])
        self.settled.setVisible(plot.settled_at is not None)
        self.settled.setValue(plot.settled_at or 0)
