"""The live chart of population against generation."""

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor

from life3d.game import Game
from life3d.i18n import _
from life3d.views.theme import theme_of

_COLUMNS = 600
_INTERVAL_MS = 200


class PopulationChart(pyqtgraph.PlotWidget):  # type: ignore[misc]
    def __init__(self, game: Game) -> None:
        theme = theme_of(game)
        super().__init__(background=theme.panel, enableMenu=False)
        self._game = game
        self._shown: object = None
        self.setAccessibleName(_("Population"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setFixedHeight(140)
        self.setMouseEnabled(False, False)
        self.hideButtons()
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(theme.border)
            self.getAxis(side).setTextPen(theme.muted)
            self.getAxis(side).setStyle(maxTextLevel=0, maxTickLevel=0)
        fill = QColor(theme.accent)
        fill.setAlpha(45)
        self.curve = self.plot(pen=theme.accent, fillLevel=0, brush=fill)
        self._timer = QTimer(self, singleShot=True, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._redraw)

    def refresh(self) -> None:
        if self._game.world is not self._shown and not self._timer.isActive():
            self._timer.start()

    def _redraw(self) -> None:
        self._shown = self._game.world
        first, counts = self._game.timeline.populations()
        generations = np.arange(len(counts), dtype=float)
        first = first if first < 10**15 else 0  # beyond that, floats cannot tell them apart
        # Each column of pixels keeps its lowest and highest value.
        self.curve.setDownsampling(ds=max(1, len(counts) // _COLUMNS), method="peak")
        self.curve.setData(generations + first, counts)
        self.setXRange(first, first + max(10, generations.max(initial=0)))
        self.setYRange(0, max(10, counts.max(initial=0) * 1.08))
