"""Plots an experiment: a dot for each trial, and a line through the means."""

import math
from collections.abc import Sequence

import numpy as np

from life3d.app.plots.plot import Plot, Series
from life3d.engine import size_text
from life3d.experiments import Experiment, Scatter
from life3d.formats.models.rule import ModelRule
from life3d.game import Vectors
from life3d.i18n import _
from life3d.views.colours.theme import Theme

_MOST_TICKS = 5


def scatter_plot(
    scatter: Scatter, theme: Theme, values: Sequence[float] = (), earlier: Scatter | None = None
) -> Plot:
    """The first series holds the trials. The axis has room for `values` that are still to come."""
    is_alike = earlier and (earlier.x_name, earlier.y_name) == (scatter.x_name, scatter.y_name)
    values = sorted({*values, *(x for x, _y in scatter.points)}) or [0]
    least, span = values[0], values[-1] - values[0] or 1
    before = (
        [p for p in earlier.means if values[0] <= p[0] <= values[-1]]
        if earlier and is_alike
        else []
    )
    highest = max((y for _x, y in (*scatter.points, *before)), default=100)
    top = next(each for each in (5, 10, 20, 50, 100) if each >= highest)

    def shares(points: Sequence[tuple[float, float]]) -> Vectors:
        return (np.reshape(points, (-1, 2)) - (least, 0)) / (span, top)

    return Plot(
        [
            Series(shares(scatter.points), theme.accent, "dots"),
            Series(shares(before), theme.muted, "dashed"),
            Series(shares(scatter.means), theme.ghost),
        ],
        [((x - least) / span, f"{x:g}") for x in values[:: math.ceil(len(values) / _MOST_TICKS)]],
        [(fifth / 5, f"{top * fifth // 5}") for fifth in range(6)],
        scatter.x_name,
        scatter.y_name,
        height=215,
    )


def for_a_file(plot: Plot, experiment: Experiment, done: int) -> Plot:
    """Enlarge it, and say what was run."""
    rule = experiment.world.rule
    words = _("{rule}, {size} cells, at generation {generation}. Trials: {trials}")
    size = size_text(experiment.size, rule.dimensions)
    title = [
        words.format(rule=rule.abridged, size=size, generation=experiment.generations, trials=done)
    ]
    if isinstance(rule, ModelRule):
        others = (each for each in rule.model.parameter if each.id != experiment.key)
        title.append(" · ".join(f"{each} {each.value:g}" for each in others))
    title += [key_of_experiment(plot), ""]
    return plot._replace(width=520, height=380, title=title)


def key_of_experiment(plot: Plot) -> str:
    words = _("A dot is a trial, or several if it is large. The line is their mean.")
    earlier = _("The dashed line is the experiment before.")
    return f"{words} {earlier}" if len(plot.series[1].points) else words
