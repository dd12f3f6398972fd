"""One frame's labels: where their dots can be seen, and where there is room for their words."""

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
from life3d.views.drawing.frame import Frame, Label, Voxels
from life3d.views.drawing.projection import Projection, Ray, corners_of
from life3d.views.lettering import extent_of, unit_of
from life3d.views.view import View

Rect = tuple[float, float, float, float]  # left, top, right, bottom

SLACK = 2.5  # cells that a label's dot may wander before its words follow
_MANY_CUBES = 50_000  # too many to list for a label
_MARGIN = 8  # pixels round a new label, so that things may move a little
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
            (45, 80, 125, 180, 250, 330), (1, -1), (0.25, -0.3, 0.9, -0.9, 1.35, -1.35)
        )
    ]
)
_BESIDE = _OFFSETS[(np.abs(_OFFSETS) <= (180, 65)).all(axis=1)]


class LabelSheet:
    def __init__(
        self, frame: Frame, view: View, projection: Projection, foot: float, covered: Sequence[Rect]
    ) -> None:
        self.frame, self.view, self.projection, self.game = frame, view, projection, view.game
        self.labels: list[Label] = []
        self._unit = unit = (
            unit_of((width := projection.width, height := projection.height)) * frame.lettering
        )
        self._room: Rect = 4, 4, width - 4, height * (1 - max(foot, 0.02))
        # The top corners hold the title or the counts, and the legend.
        legend = (20 * len(frame.legend) + 26) * unit
        self._taken: list[Rect] = [
            (0, 0, 330 * unit, 92 * unit),
            (width - 200 * unit, 0, width, legend),
            *covered,
        ]
        marks = Projection(frame.pose, width, height).project(
            np.reshape([a.at for a in frame.labels], (-1, 3))
        )
        self._taken += [
            (x - 45 * unit, y - 9 * unit, x + 12, y + 9 * unit) for x, y in marks.tolist()
        ]
        if place := view.game.look.explain:  # its neighbours are to be counted
            around = corners_of(
                np.subtract(cell_of(place), (1, 1, 0)), np.add(cell_of(place), (2, 2, 1))
            )
            pixels = np.nan_to_num(projection.project(view.place(around)))
            self._taken.append((*pixels.min(axis=0), *pixels.max(axis=0)))
        self._leaders: list[Vectors] = []
        timeline, stacked = view.game.timeline, view.game.view.stacks_time
        self._worlds = timeline.trail[-view.game.look.layers if stacked else -4 :]
        if not stacked:  # the latest whose objects are known
            known = [world for world in self._worlds if view.objects.layer(world)]
            self._worlds = tuple(known[-1:]) or self._worlds[-1:]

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
        """In a tower those in front are seen whole, and not as a sliver."""

        def distance(thing: LiveObject | None) -> float:
            cells = self._cells(thing, self._worlds[-1])
            return math.dist(cells[0, :2], self.projection.pose.eye[:2]) if len(cells) else math.inf

        return sorted(things[:_MOST_COMPARED], key=distance)

    def hidden_by(self, text: str, detail: str, base: Vectors, offset: Vectors) -> int:
        size = extent_of(text, detail, self._unit)
        rect = _rect(self.projection.project(base) + offset, offset[0] < 0, size, -4)
        return self._cubes_under(rect)

    def _cubes_under(self, rect: Rect) -> int:
        """A large cube counts as several small ones."""
        half = min(0.55 / self.projection.cells_per_pixel, 100)
        count = _within(self._cubes, np.add(rect, (-half, -half, half, half))).sum()
        return int(count * max(1, half / 4))

    def dots_on(self, thing: LiveObject | None, near: Vectors | None) -> Iterator[Vectors]:
        """The middles of cubes that can be seen, one to a layer; close to `near` if it is given."""
        view, projection, present = self.view, self.projection, self.game.world.generation
        stacked, indices = self.game.view.stacks_time, self._heights()
        if near is not None and stacked:
            index = round(near[2] - 0.5 - view.place(np.zeros(3))[2]) + len(self._worlds) - 1
            indices = [
                i for i in (index, index + 2, index - 2, index + 5) if 0 <= i < len(self._worlds)
            ]
        for world in (self._worlds[index] for index in indices):
            lift = (world.generation - present) * stacked
            points = view.place(self._cells(thing, world) + np.array([0.5, 0.5, 0.5 + lift]))
            pixels = projection.project(points)
            points = points[
                ((pixels > 0) & (pixels < (projection.width, projection.height))).all(axis=1)
            ]
            if near is None and not stacked and len(points):
                # The outermost cubes, so that a label's line need not cross the object.
                sides = points @ np.vstack([projection.pose.axes[:2], -projection.pose.axes[:2]]).T
                yield from (p for p in points[np.unique(sides.argmax(0))] if self._shows(thing, p))
                continue
            aim = projection.pose.eye if near is None else near
            gaps = np.linalg.norm(points - aim, axis=1)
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
        self, labels: list[Label], most: float, *, level: bool = False
    ) -> tuple[Label, Vectors] | None:
        """The one, of labels that differ in their dots, whose words hide least; and its offset.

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
            if (cost := self._cost(dot, dot + offset, rect)) < least:
                best, least = (label, offset), cost
        return best

    def add(self, label: Label, base: Vectors, offset: Vectors) -> bool:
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

    @functools.cached_property
    def _cubes(self) -> Vectors:
        """The pixels of some of the cubes, enough to tell where the picture is busy."""
        cubes = self.frame.cubes
        if isinstance(cubes, Voxels):
            lattice = cubes.lattice
            places = lattice.cells[0] if lattice.count < _MANY_CUBES else lattice.brick_middles
            centres = (places[:: 1 + len(places) // 1500] + 0.5) * cubes.pitch + cubes.corner
        else:
            centres = cubes.centres[:: 1 + len(cubes.centres) // 1500]
        return self.projection.project(centres + self.frame.origin)

    def _cost(self, dot: Vectors, end: Vectors, rect: Rect) -> float:
        line, leaders = dot + _ALONG * (end - dot), np.reshape(self._leaders, (-1, len(_ALONG), 2))
        crossed = _within(line, np.array(self._taken)[:, None]).any(axis=1).sum()
        crossed += _within(leaders, np.array(rect)).any(axis=1).sum()
        crossed += (np.abs(leaders[:, :, None] - line).sum(axis=3) < 10).any(axis=(1, 2)).sum()
        over_cubes = np.isin(self._squares(line), self._busy).mean()
        length = math.dist(dot, end) / self._unit
        hidden = math.sqrt(self._cubes_under(rect))
        return float(140 * hidden + 220 * crossed + length * (1 + 4 * over_cubes))

    def _squares(self, pixels: Vectors) -> Vectors:
        return np.floor(pixels / (14 * self._unit)) @ (1, 4096)

    @functools.cached_property
    def _busy(self) -> Vectors:
        return np.unique(self._squares(self._cubes))


def _within(points: Vectors, rects: Vectors) -> NDArray[np.bool_]:
    x, y = points[..., 0], points[..., 1]
    return (x > rects[..., 0]) & (y > rects[..., 1]) & (x < rects[..., 2]) & (y < rects[..., 3])


def _rect(end: Vectors, leftward: bool, size: tuple[float, float], margin: float) -> Rect:
    left, top = end[0] - size[0] * leftward, end[1] - size[1] / 2
    return left - margin, top - margin, left + size[0] + margin, top + size[1] + margin
