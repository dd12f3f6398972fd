"""Finds where the dots of one frame's labels can be seen, and where their words have room."""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from life3d.analysis import LiveObject
from life3d.engine import Cells, Integers, World
from life3d.game import Vectors, cell_of
from life3d.views.drawing.frame import Frame, SceneLabel, Voxels
from life3d.views.drawing.projection import Projection, Ray, corners_of
from life3d.views.lettering import (
    LEGEND_GAP,
    LEGEND_MARGIN,
    LEGEND_ROW,
    RAMP_SWATCH,
    SWATCH,
    extent_of,
    text_width,
    unit_of,
)
from life3d.views.view import View

Rect = tuple[float, float, float, float]  # left, top, right, bottom

SLACK = 2.5  # cells that a label's dot may wander before its words follow
COVERING = 5000  # the least cost of words that hide a cube; clear words always cost less
_CORNER = 330, 92  # the top left of the picture holds the title or the counts
_MANY_CUBES = 50_000  # too many to list for a label
_MARGIN = 6  # pixels round a new label, so that things may move a little
_SQUARE = 7  # pixels along a square of the picture, which is either busy or clear
_MOST_COMPARED = 12  # objects of a sort
TRIES = 3  # cubes of an object, and objects of a sort
_HEIGHTS = (0.5, 0.3, 0.75, 0.08, 0.97)  # of a tower, where a dot is tried
_UNSETTLED = ""  # the sort of the cells that belong to no object
_ORDER = ("gun", "spaceship", "oscillator", "still")
_ALONG = np.linspace(0, 1, 16)[:, None]  # points of a leading line
_OFFSETS = np.array(
    [
        (side * reach * math.cos(angle), -reach * math.sin(angle))
        for reach, side, angle in itertools.product(
            (45, 80, 125, 180, 250, 330, 420), (1, -1), (0.25, -0.3, 0.9, -0.9, 1.35, -1.35)
        )
    ]
)
_BESIDE = _OFFSETS[(np.abs(_OFFSETS) <= (180, 65)).all(axis=1)]


class LabelSheet:
    """Collects the labels of one frame, so that none lies on another or on a card.

    An object of None stands for the cells that belong to no object.
    """

    def __init__(
        self, frame: Frame, view: View, projection: Projection, foot: float, covered: Sequence[Rect]
    ) -> None:
        self.frame, self.view, self.projection, self.game = frame, view, projection, view.game
        self.labels: list[SceneLabel] = []
        self._leaders: list[Vectors] = []
        width, height = projection.width, projection.height
        self._unit = unit = unit_of((width, height)) * frame.lettering
        self._room: Rect = 4, 4, width - 4, height * (1 - max(foot, 0.02))

        self._taken: list[Rect] = [(0, 0, _CORNER[0] * unit, _CORNER[1] * unit), *covered]
        if frame.legend:
            across, down = _legend_size(frame, frame.legend_rows)
            self._taken.append((width - across * unit, 0, width, down * unit))
        for x, y in pixels_of_labels(frame, projection):  # the numbers of the ruler
            self._taken.append((x - 45 * unit, y - 9 * unit, x + 12, y + 9 * unit))
        if self.game.look.explain:  # its neighbours are to be counted
            cell = cell_of(self.game.look.explain)
            around = corners_of(np.subtract(cell, (1.0, 1, 0)), np.add(cell, (2.0, 2, 1)))
            pixels = np.nan_to_num(projection.project(view.place(around)))
            self._taken.append((*pixels.min(axis=0), *pixels.max(axis=0)))

        trail = self.game.timeline.trail
        if self.game.view.stacks_time:
            self._worlds = trail[-self.game.look.layers :]
        else:  # the latest world whose objects are known
            known = [world for world in trail[-4:] if view.objects.layer(world)]
            self._worlds = tuple(known[-1:]) or trail[-1:]

    @property
    def is_zoomed_in(self) -> bool:
        """Whether cubes reach past the picture's edges, so that there may be no clear margin."""
        return not self.projection.holds(self._cubes).all()

    def sorts(self) -> dict[str, list[LiveObject | None]]:
        """The objects of each sort. Named ones come first, and of those the livelier kinds."""
        objects = self.view.objects
        layers = filter(None, (objects.layer(self._worlds[index]) for index in self._heights()))
        things = dict.fromkeys(thing for layer in layers for thing in layer.objects)
        sorts: dict[str, list[LiveObject | None]] = {}
        for thing in sorted(things, key=lambda t: (t.name is None, _ORDER.index(t.kind))):
            if objects.lit in (None, thing):
                sorts.setdefault(thing.code + (thing.name or ""), []).append(thing)
        if self.game.view.stacks_time and self.game.colouring == "kind" and not objects.lit:
            sorts = dict([*list(sorts.items())[:3], (_UNSETTLED, [None]), *sorts.items()])
        return sorts

    def _heights(self) -> list[int]:
        return list(dict.fromkeys(round(share * (len(self._worlds) - 1)) for share in _HEIGHTS))

    def _cells(self, thing: LiveObject | None, world: World) -> Integers:
        layer = self.view.objects.layer(world)
        if layer is None or (thing is not None and thing not in layer.objects):
            return np.zeros((0, 3), np.int64)
        if thing:
            return layer.cells.xyz[layer.owners == layer.objects.index(thing)]
        # Outside the box nothing was looked at, and there may be more cells than can be listed.
        rest = world.edited(Cells.at(layer.cells.xyz, 0)).cells(self.view.objects.box)
        return rest.xyz[:: 1 + len(rest) // 2000]

    def nearest_first(self, things: list[LiveObject | None]) -> list[LiveObject | None]:
        """Sort objects by distance. In a tower, only those in front are seen whole."""

        def distance(thing: LiveObject | None) -> float:
            cells = self._cells(thing, self._worlds[-1])
            return math.dist(cells[0, :2], self.projection.pose.eye[:2]) if len(cells) else math.inf

        return sorted(things[:_MOST_COMPARED], key=distance)

    def hidden_by(self, label: SceneLabel, base: Vectors, offset: Vectors) -> int:
        """Count the cubes under the words of `label`, if they lie at `offset` from `base`."""
        size = extent_of(label.text, label.detail, self._unit)
        rect = _rect(self.projection.project(base) + offset, offset[0] < 0, size, -4)
        return self._cubes_under(rect)

    def _cubes_under(self, rect: Rect) -> int:
        """Count the busy squares under `rect`. A large cube counts as several squares."""
        half = min(0.55 / self.projection.cells_per_pixel, 100)
        reach = 4 * half if self._has_many_cubes else half
        grown = np.add(rect, (-reach, -reach, reach, reach)).clip(0)
        left, top, right, bottom = (grown / (_SQUARE * self._unit)).astype(int).tolist()
        return int(
            np.count_nonzero(self._busy[top : bottom + 1, left : right + 1]) * max(1, half / 4)
        )

    def dots_on(self, thing: LiveObject | None, near: Vectors | None) -> Iterator[Vectors]:
        """Yield the middles of an object's cubes that can be seen, close to `near` if given."""
        projection, stacked = self.projection, self.game.view.stacks_time
        indices = self._heights()
        if near is not None and stacked:
            index = round(near[2] - 0.5 - self.view.place(np.zeros(3))[2]) + len(self._worlds) - 1
            indices = [index + by for by in (0, 2, -2, 5) if 0 <= index + by < len(self._worlds)]
        for world in (self._worlds[index] for index in indices):
            lift = world.generation - self.game.world.generation if stacked else 0
            points = self.view.place(self._cells(thing, world) + np.array([0.5, 0.5, 0.5 + lift]))
            points = points[projection.holds(projection.project(points))]
            if near is None and not stacked and len(points):
                # The outermost cubes, so that a label's line need not cross the object.
                sides = points @ np.vstack([projection.pose.axes[:2], -projection.pose.axes[:2]]).T
                yield from (p for p in points[np.unique(sides.argmax(0))] if self._shows(thing, p))
                continue
            gaps = np.linalg.norm(points - (projection.pose.eye if near is None else near), axis=1)
            for point in points[np.argsort(gaps)[:TRIES]]:
                if near is not None and math.dist(point, near) > 4 * SLACK:
                    break
                if self._shows(thing, point):
                    yield point
                    break

    def _shows(self, thing: LiveObject | None, point: Vectors) -> bool:
        kind = self.game.view
        if not (kind.solid or kind.curved) or (kind.solid and self.view.objects.lit):
            return True
        cube = self.view.cube_at(self.frame, Ray.toward(self.projection.pose.eye, point))
        late = not kind.stacks_time and self._worlds[-1] is not self.game.world
        return late or (cube is not None and self.view.objects.owner(*cube) is thing)

    def best_of(
        self, labels: list[SceneLabel], most: float, *, level: bool = False
    ) -> tuple[SceneLabel, Vectors] | None:
        """Choose the cheapest of labels that differ in their dots, and its words' offset.

        None if each place would cost over `most`, which is in pixels of leading line. With
        `level`, the words stay near their dot, and at about its height.
        """
        choices, offsets = [], _BESIDE if level else _OFFSETS
        for label in labels:
            dot = self.projection.project(np.add(label.at, self.frame.origin))
            size = extent_of(label.text, label.detail, self._unit)
            for offset in offsets * self._unit:
                rect = _rect(dot + offset, offset[0] < 0, size, _MARGIN)
                if self._is_free(rect):
                    choices.append((math.hypot(*offset) / self._unit, dot, rect, label, offset))
        best, least = None, most
        for length, dot, rect, label, offset in sorted(choices, key=lambda choice: choice[0]):
            if length >= least:
                break
            hidden = self._cubes_under(rect)
            cost = COVERING + 140 * math.sqrt(hidden) if hidden else 0
            if cost + length >= least:
                continue
            cost += self._cost(dot, dot + offset, rect)
            if cost < least:
                best, least = (label, offset), cost
        return best

    def add(self, label: SceneLabel, base: Vectors, offset: Vectors) -> bool:
        """Put the words at `offset` from `base`, if there is room."""
        start, dot = self.projection.project(np.array([base, np.add(label.at, self.frame.origin)]))
        size = extent_of(label.text, label.detail, self._unit)
        rect = _rect(start + offset, offset[0] < 0, size, 0)
        if not ((dot > 0).all() and (dot < self._room[2:]).all() and self._is_free(rect)):
            return False
        self._taken.append(rect)
        self._leaders.append(dot + _ALONG * (start + offset - dot))
        dx, dy = (start + offset - dot).round().tolist()
        self.labels.append(replace(label, offset=(math.copysign(max(abs(dx), 1), offset[0]), dy)))
        return True

    def _is_free(self, rect: Rect) -> bool:
        (left, top, right, bottom), room = rect, self._room
        inside = room[0] <= left and room[1] <= top and right <= room[2] and bottom <= room[3]
        return inside and not any(
            left < r and a < right and top < b and t < bottom for a, t, r, b in self._taken
        )

    @property
    def _has_many_cubes(self) -> bool:
        cubes = self.frame.cubes
        return isinstance(cubes, Voxels) and cubes.lattice.count >= _MANY_CUBES

    @functools.cached_property
    def _cubes(self) -> Vectors:
        """The pixel of each cube, or of each brick if the cubes are many."""
        cubes = self.frame.cubes
        if isinstance(cubes, Voxels):
            places = cubes.lattice.brick_middles if self._has_many_cubes else cubes.lattice.cells[0]
            centres = (places[:: 1 + len(places) // _MANY_CUBES] + 0.5) * cubes.pitch + cubes.corner
        else:
            centres = cubes.centres
        return self.projection.project(centres + self.frame.origin)

    @functools.cached_property
    def _busy(self) -> NDArray[np.bool_]:
        """The picture in small squares, as `[y, x]`: True where the middle of a cube shows."""
        size = np.array([self.projection.height, self.projection.width])
        busy = np.zeros((size / (_SQUARE * self._unit)).astype(int) + 1, bool)
        busy[self._squares(self._cubes)] = True
        return busy

    def _squares(self, pixels: Vectors) -> tuple[Integers, Integers]:
        x, y = (pixels[self.projection.holds(pixels)] / (_SQUARE * self._unit)).astype(int).T
        return y, x

    def _cost(self, dot: Vectors, end: Vectors, rect: Rect) -> float:
        """How bad a place is, in pixels of leading line."""
        line = dot + _ALONG * (end - dot)
        leaders = np.reshape(self._leaders, (-1, len(_ALONG), 2))
        crossed = _within(line, np.array(self._taken)[:, None]).any(axis=1).sum()
        crossed += _within(leaders, np.array(rect)).any(axis=1).sum()
        crossed += (np.abs(leaders[:, :, None] - line).sum(axis=3) < 10).any(axis=(1, 2)).sum()
        over_cubes = self._busy[self._squares(line)].sum() / len(line)
        return float(220 * crossed + math.dist(dot, end) / self._unit * (1 + 4 * over_cubes))


def with_legend_laid_out(frame: Frame, projection: Projection, covered: Sequence[Rect]) -> Frame:
    """Give the legend as few rows as there is room for, so that it lies above the subject."""
    width = projection.width
    unit = unit_of((width, projection.height)) * frame.lettering
    titles = [
        right for left, top, right, _bottom in covered if left < width / 4 and top < 45 * unit
    ]
    room = (width - max([_CORNER[0] * unit, *titles])) / unit
    rows = 1
    while rows < len(frame.legend) and _legend_size(frame, rows)[0] > room:
        rows += 1
    return replace(frame, legend_rows=rows)


def _legend_size(frame: Frame, rows: int) -> tuple[float, float]:
    """A width and a height that are enough for the legend and its margin."""
    widths = [
        text_width(key.text, "legend") + (RAMP_SWATCH if len(key.colours) > 1 else SWATCH)
        for key in frame.legend
    ]
    columns = [max(widths[first : first + rows]) for first in range(0, len(widths), rows)]
    width = sum(columns) + LEGEND_GAP * (len(columns) + 1)
    return width + LEGEND_MARGIN, rows * LEGEND_ROW + 2 * LEGEND_MARGIN


def pixels_of_labels(frame: Frame, projection: Projection) -> list[list[float]]:
    """Return the pixel of each label that the frame holds already."""
    points = np.reshape([label.at for label in frame.labels], (-1, 3)) + frame.origin
    pixels: list[list[float]] = projection.project(points).tolist()
    return pixels


def _within(points: Vectors, rects: Vectors) -> NDArray[np.bool_]:
    x, y = points[..., 0], points[..., 1]
    return (x > rects[..., 0]) & (y > rects[..., 1]) & (x < rects[..., 2]) & (y < rects[..., 3])


def _rect(end: Vectors, leftward: bool, size: tuple[float, float], margin: float) -> Rect:
    left = end[0] - size[0] if leftward else end[0]
    top = end[1] - size[1] / 2
    return left - margin, top - margin, left + size[0] + margin, top + size[1] + margin
