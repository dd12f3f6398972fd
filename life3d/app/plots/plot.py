"""A plot as plain arrays, and its picture."""

import math
from collections.abc import Sequence
from html import escape
from typing import Literal, NamedTuple

import numpy as np

from life3d.formats.about import printable
from life3d.game import Vectors
from life3d.i18n import _, language
from life3d.views.colours.theme import Theme

WIDTH = 290  # in the panel; a front scales the picture to the room that it has
_LETTER = 12
_COLUMNS = 300

_STYLES = {
    "line": 'stroke-width="2"',
    "area": 'stroke-width="1.2"',
    "dashed": 'stroke-width="1.5" stroke-dasharray="4,4" stroke-opacity=".75"',
}


class Series(NamedTuple):
    points: Vectors  # rows of x and y, both from 0 to 1
    colour: str
    style: Literal["line", "area", "dashed", "dots"] = "line"


class Plot(NamedTuple):
    series: Sequence[Series]
    x_ticks: Sequence[tuple[float, str]]
    y_ticks: Sequence[tuple[float, str]]
    x_name: str = ""
    y_name: str = ""
    settled_at: float | None = None
    height: int = 128
    width: int = WIDTH
    title: Sequence[str] = ()  # its lines

    def placed(self, points: Vectors) -> Vectors:
        """Take points to the picture, whose y runs down."""
        left = 12 + 7 * max((len(text) for _at, text in self.y_ticks), default=0)
        top = 12 + 1.5 * _LETTER * (len(self.title) + bool(self.y_name))
        bottom = self.height - 1.7 * _LETTER - 1.4 * _LETTER * bool(self.x_name)
        return np.add((left, bottom), points * (self.width - 24 - left, top - bottom))

    def nearest(self, points: Vectors, across: float, down: float) -> int:
        """Find the point nearest to a place, which is given in shares of the picture."""
        ways = self.placed(points) - (across * self.width, down * self.height)
        return int(np.hypot(*ways.T).argmin())

    def svg(self, theme: Theme, font: str = "sans-serif") -> str:
        """With no `font`, that of whoever paints it is used."""
        (left, bottom), (right, top) = self.placed(np.array([(0, 0), (1, 1)])).tolist()

        def text(words: str, x: float, y: float, anchor: str, colour: str = theme.muted) -> str:
            place = f'x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}"'
            return f'<text {place} fill="{colour}">{escape(printable(words))}</text>'

        parts = [f'<rect width="{self.width}" height="{self.height}" fill="{theme.panel}"/>']
        for at, words in self.y_ticks:
            y = bottom + at * (top - bottom)
            parts.append(f'<path d="M{left} {y:.1f}H{right}" stroke="{theme.border}"/>')
            parts.append(text(words, left - 6, y + 4, "end"))
        for at, words in self.x_ticks:
            x = left + at * (right - left)
            parts.append(f'<path d="M{x:.1f} {top}V{bottom + 3}" stroke="{theme.border}"/>')
            parts.append(text(words, x, bottom + 1.3 * _LETTER, "middle"))
        parts += [self._drawn(series, bottom) for series in self.series if len(series.points)]
        if self.settled_at is not None:
            line = np.array([(self.settled_at, 0), (self.settled_at, 1)])
            parts.append(self._drawn(Series(line, theme.ghost, "dashed"), bottom))
            parts.append(
                text(_("settled"), self.placed(line)[0, 0] - 4, top + 8, "end", theme.text)
            )
        for row, words in enumerate([*self.title, self.y_name]):
            parts.append(text(words, 4, (1.5 * row + 1.2) * _LETTER, "start", theme.text))
        parts.append(text(self.x_name, (left + right) / 2, self.height - 5, "middle", theme.text))
        lettering = f'font-size="{_LETTER}"' + (f' font-family="{font}"' if font else "")
        size = f'width="{self.width}" height="{self.height}"'
        return (
            f'<svg xmlns="http://www.w3.org/2000/svg" {size} xml:lang="{language()}" '
            f'viewBox="0 0 {self.width} {self.height}" {lettering}>{"".join(parts)}</svg>'
        )

    def _drawn(self, series: Series, bottom: float) -> str:
        points, colour, style = series
        if style == "dots":
            spots, counts = np.unique(self.placed(points).round(), axis=0, return_counts=True)
            radii = (2.6 * counts**0.35).round(1).clip(max=8)  # so that a heap looks like one
            rows = np.column_stack([spots, radii]).tolist()
            dots = "".join(f'<circle cx="{x}" cy="{y}" r="{r}"/>' for x, y, r in rows)
            return f'<g fill="{colour}" fill-opacity=".6">{dots}</g>'
        places = self.placed(_thinned(points)).round(1).tolist()
        way = "M" + "L".join(f"{x} {y}" for x, y in places)
        line = f'<path d="{way}" fill="none" stroke="{colour}" stroke-linejoin="round" '
        area = f'<path d="{way}V{bottom}H{places[0][0]}z" fill="{colour}" fill-opacity=".18"/>'
        return (area if style == "area" else "") + line + _STYLES[style] + "/>"


def _thinned(points: Vectors) -> Vectors:
    """Each column of the picture keeps its lowest and highest value."""
    if len(points) <= 2 * _COLUMNS:
        return points
    firsts = np.flatnonzero(np.diff(np.floor(points[:, 0] * _COLUMNS), prepend=-1))
    ends = np.minimum.reduceat(points, firsts), np.maximum.reduceat(points, firsts)
    return np.stack(ends, axis=1).reshape(-1, 2)


def round_numbers(most: float) -> range:
    """Choose three or four round numbers from 0 up, for an axis."""
    power = 10 ** math.floor(math.log10(most / 4))
    step = next(power * digit for digit in (1, 2, 5, 10) if 4 * power * digit > most)
    return range(0, int(most) + 1, step)
