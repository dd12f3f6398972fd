"""The live chart of population against generation, for the whole run."""

import math

import numpy as np
import pyqtgraph
from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor

from life3d.formats import brief
from life3d.game import Game, Vectors
from life3d.i18n import _
from life3d.views.colours.theme import theme_of

_COLUMNS = 600
_LARGEST = 10**300
_LARGEST_PLOTTED = 10**9  # beyond this, the plot is given shares
_INTERVAL_MS = 200
_SETTLING_SHARE = 0.6  # of the width, at least, for the generations before the world settled
_SETTLED_POINTS = 300


class PopulationChart(pyqtgraph.PlotWidget):  # type: ignore[misc]
    """Its x runs from 0 to 1, and is squeezed after the run has settled."""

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
        self.setXRange(-0.03, 1.18, padding=0)
        for side in ("left", "bottom"):
            self.getAxis(side).setPen(theme.border)
            self.getAxis(side).setTextPen(theme.muted)
            self.getAxis(side).setStyle(maxTextLevel=0, maxTickLevel=0)
        fill = QColor(theme.accent)
        fill.setAlpha(45)
        self.curve = self.plot(pen=theme.accent, fillLevel=0, brush=fill)
        self.leaps = self.plot(pen=None, symbolSize=5, symbolPen=None, symbolBrush=theme.accent)
        dashed = pyqtgraph.mkPen(theme.ghost, style=Qt.PenStyle.DashLine)
        words = {"position": 0.9, "color": theme.text}
        self.settled = self.addLine(x=0, pen=dashed, label=_("settled"), labelOpts=words)
        self.settled.hide()
        self._timer = QTimer(self, singleShot=True, interval=_INTERVAL_MS)
        self._timer.timeout.connect(self._redraw)

    def refresh(self) -> None:
        if self._game.world is not self._shown and not self._timer.isActive():
            self._timer.start()

    def _redraw(self) -> None:
        timeline, self._shown = self._game.timeline, self._game.world
        first, fate = timeline.start.generation, timeline.fate
        length = max(10, timeline.present.generation - first)
        settling = fate.since - first if fate and fate.kind != "unsettled" else 0
        share = max(settling / length, _SETTLING_SHARE) if settling else 0
        ages, counts = self._points()
        leap_ages, leap_counts = self._leaps(ages)
        knee = ([0, settling, length], [0, share, 1]) if settling else ([0, length], [0, 1])
        most = max(10.0, counts.max(initial=0), leap_counts.max(initial=0))
        unit = most if most > _LARGEST_PLOTTED else 1
        # Each column of pixels keeps its lowest and highest value.
        self.curve.setDownsampling(ds=max(1, len(counts) // _COLUMNS), method="peak")
        self.curve.setData(np.interp(ages, _floats(knee[0]), knee[1]), counts / unit)
        self.leaps.setData(np.interp(leap_ages, _floats(knee[0]), knee[1]), leap_counts / unit)
        self.setYRange(0, 1.08 * most / unit)
        self.getAxis("left").setTicks([[(n / unit, brief(n, 6)) for n in _round_numbers(most)]])
        self.settled.setVisible(settling > 0)
        self.settled.setValue(share)
        ticks = {0.0: 0, share: settling} | ({1.0: length} if share < 0.75 else {})
        self.getAxis("bottom").setTicks([[(x, brief(first + age, 7)) for x, age in ticks.items()]])

    def _points(self) -> tuple[Vectors, Vectors]:
        """Generations since the start, and populations. A cycle's repeats are spread evenly."""
        timeline = self._game.timeline
        record, fate, start = timeline.run.populations, timeline.fate, timeline.start.generation
        now = timeline.present.generation
        repeats = fate and fate.kind not in ("scattered", "unsettled")
        last = min(now, fate.since + _SETTLED_POINTS) if fate and repeats else now
        first, counts = record.until(last, fate)
        ages = np.arange(len(counts), dtype=float) + _floats([first - start])
        if fate and last < now:
            after = ages >= fate.since - start
            ages[after] = np.linspace(
                float(fate.since - start), min(now - start, 1e300), after.sum()
            )
        early = record.sampled[record.sampled[:, 0] <= _floats([now])]
        return (
            np.append(early[:, 0] - _floats([start]), ages),
            np.append(early[:, 1], _floats(counts.tolist()) if counts.dtype == object else counts),
        )

    def _leaps(self, ages: Vectors) -> tuple[Vectors, Vectors]:
        """Past those points only some generations are known, and nothing of what lies between."""
        timeline = self._game.timeline
        start, now = timeline.start.generation, timeline.present.generation
        known = timeline.run.populations.noted | {now: timeline.present.population}
        later = sorted(
            g for g in known if ages.max(initial=-1) < min(g - start, 1e300) and g <= now
        )
        return (
            _floats([generation - start for generation in later]),
            _floats([known[generation] for generation in later]),
        )


def _floats(numbers: list[int]) -> Vectors:
    return np.array([min(number, _LARGEST) for number in numbers], float)


def _round_numbers(most: float) -> range:
    """Three or four, from 0 up."""
    power = 10 ** math.floor(math.log10(most / 4))
    step = next(power * digit for digit in (1, 2, 5, 10) if 4 * power * digit > most)
    return range(0, int(most) + 1, step)
