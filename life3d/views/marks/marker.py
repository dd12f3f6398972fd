"""Builds the highlights of one frame: tinted cubes, squares, rings and lines in the scene."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from life3d.analysis import explain
from life3d.engine import Box, Cell, Cells, Integers, exactly, minus, state_at
from life3d.formats import brief
from life3d.game import PLAIN, Vectors, as_point
from life3d.game.looks.hexagons import CORNERS
from life3d.views.drawing.frame import CUBE_SIDE, Frame, Highlight, LabelStyle, SceneLabel
from life3d.views.drawing.projection import Projection, Ray, corners_of
from life3d.views.view import View

FACES = np.array(
    [(1, 5, 7, 3), (0, 2, 6, 4), (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6)]
)  # top first
_NUMBER_PIXELS = 19  # the depth of a square on the screen
_MOST_NUMBERS = 26
CLEARANCE = 0.015  # cells between a highlight and the surface that it lies on


class Marker:
    """Collects highlights and their labels. Heights count from the present's layer."""

    def __init__(self, frame: Frame, view: View, projection: Projection) -> None:
        self._frame, self._view, self._projection, self._game = frame, view, projection, view.game
        self.highlights: list[Highlight] = []
        self.labels: list[SceneLabel] = []

    def add(self, faces: Vectors, colour: str, opacity: float, width: float) -> None:
        if len(faces):
            placed = self._view.place(faces) - self._frame.origin
            self.highlights.append(Highlight(placed, colour, opacity, width))

    def _offsets(self, cells: ArrayLike) -> Vectors:
        return self._view.coordinates.offsets(exactly(cells).reshape(-1, 3))

    def cubes(
        self,
        cells: ArrayLike,
        colour: str,
        opacity: float,
        width: float,
        generation: int | None = None,
    ) -> None:
        side = 1 if self._game.view.solid else CUBE_SIDE
        gap, top = (1 - side) / 2 - CLEARANCE, self._view.cube_height + CLEARANCE
        if self._frame.is_hexagonal:
            lift = 0 if generation is None else self._view.lift(generation)
            self._hexagons(cells, top + lift, colour, opacity, width)
            return
        faces = corners_of((gap, gap, 0), (1 - gap, 1 - gap, top))[FACES]
        lift = 0 if generation is None else self._view.lift(generation)
        places = self._offsets(cells).reshape(-1, 1, 1, 3) + np.array([0, 0, lift])
        self.add((faces + places).reshape(-1, 4, 3), colour, opacity, width)

    def squares(self, cells: ArrayLike, colour: str, opacity: float, width: float) -> None:
        if self._frame.is_hexagonal:
            self._hexagons(cells, CLEARANCE, colour, opacity, width)
            return
        square = corners_of((0.06, 0.06, 0), (0.94, 0.94, CLEARANCE))[FACES[0]]
        self.add(square + self._offsets(cells).reshape(-1, 1, 3), colour, opacity, width)

    def _hexagons(
        self, cells: ArrayLike, height: float, colour: str, opacity: float, width: float
    ) -> None:
        corners = self._offsets(cells)[:, None] + CORNERS * CUBE_SIDE + (0.5, 0.5, height)
        self.add(corners[:, [(0, 1, 2, 3), (3, 4, 5, 0)]].reshape(-1, 4, 3), colour, opacity, 0)
        if width:
            self.lines(np.stack([corners, np.roll(corners, 1, axis=1)], axis=2), colour, width)

    def frame_round(self, cell: Cell, colour: str, opacity: float, width: float = 4.5) -> None:
        """Outline a cell's cube, or its square if it is empty."""
        if self._game.is_volume or state_at(self._game.world, cell):
            self.cubes([cell], colour, opacity, width)
        else:
            self.squares([cell], colour, opacity, width)

    def cell(self, cell: Cell, *, explained: bool) -> None:
        """Outline a cell. If it is `explained`, also light and count its neighbours."""
        theme = self._frame.theme
        if explained:
            around = explain(self._game.world, cell).neighbours
            if not self._game.is_volume:
                self.squares(around.xyz[around.states == 0], theme.ghost, 0.38, 0)
            self.counted(around.xyz[around.states == 1])
        self.frame_round(cell, theme.text, 0.15, 1.8)

    def counted(self, cells: Integers) -> None:
        """Light these cubes, and number them in reading order if they are large enough."""
        self.cubes(cells, self._frame.theme.ghost, 0.8, 0)
        depth = np.sin(np.radians(self._projection.pose.elevation))  # of a square, as it is seen
        if self._game.view.solid:
            depth = max(depth, 0.5)
        if depth / self._projection.cells_per_pixel < _NUMBER_PIXELS or len(cells) > _MOST_NUMBERS:
            return
        cells = Cells.at(cells).in_reading_order().xyz
        view, eye = self._view, self._projection.pose.eye
        tops = view.place(self._offsets(cells) + np.array([0.5, 0.5, view.cube_height - 0.01]))
        for number, (cell, top) in enumerate(zip(cells.tolist(), tops, strict=True), 1):
            first = view.cube_at(self._frame, Ray.toward(eye, top))
            if first is None or first[0] == tuple(cell):
                self.number(top, number)

    def number(self, at: Vectors, number: int) -> None:
        style: LabelStyle = "large count" if self._projection.cells_per_pixel < 1 / 48 else "count"
        place = as_point(at - self._frame.origin)
        self.labels.append(SceneLabel(place, str(number), "#1a1300", style=style))

    def lines(self, ends: ArrayLike, colour: str, width: float) -> None:
        self.add(np.reshape(ends, (-1, 2, 3))[:, [0, 1, 1, 0]], colour, 0, width)

    def band(
        self,
        centre: ArrayLike,
        radii: tuple[float, float],
        colour: str,
        opacity: float = 1,
        height: float = 0,
    ) -> None:
        """Add the surface between two circles, the second `height` above the first."""
        turns = np.linspace(0, 2 * np.pi, 41)
        circle = np.stack([np.cos(turns), np.sin(turns), np.zeros_like(turns)], axis=1)
        one, other = circle * radii[0], circle * radii[1] + (0, 0, height)
        faces = np.stack([one[:-1], one[1:], other[1:], other[:-1]], axis=1)
        self.add(faces + np.asarray(centre), colour, opacity, 0)

    def areas(
        self,
        boxes: Sequence[Box],
        colour: str,
        margin: float = 0,
        opacity: float = 0.2,
        height: float = 0,
    ) -> None:
        """Tint boxes on or above the floor. A curved view cuts each into faces that follow it."""
        if not boxes:
            return
        margin *= self._view.coordinates.scale
        low = self._offsets([box.corner for box in boxes]) - (margin, margin, -CLEARANCE - height)
        size = PLAIN.offsets([(*box.size[:2], 0) for box in boxes]) + np.array([2, 2, 0]) * margin
        count, width = 1, 1.6
        if self._game.view.curved:  # an outline would show each cut, so the tint is stronger
            count, width, opacity = 6, 0, 2 * opacity
        unit = corners_of((0, 0, 0), (1, 1, 0))[FACES[0]]
        patches = (unit + np.reshape(list(np.ndindex(count, count, 1)), (-1, 1, 3))) / count
        faces = low[:, None, None] + patches * size[:, None, None]
        self.add(faces.reshape(-1, 4, 3), colour, opacity, width)

    def layer(self, generation: int) -> None:
        """Lay a pane through the tower at a generation, and write its number on the ruler."""
        view, accent = self._view, self._frame.theme.accent
        box = view.footprint()
        if box is None:
            return
        height = view.lift(generation) + 0.5
        low, high = self._offsets([box.corner, box.end]) * (1, 1, 0) + (0, 0, height)
        self.add(corners_of(low, high)[FACES[:1]], accent, 0.13, 1.2)
        beside = self._projection.pose.axes[0] * self._projection.cells_per_pixel * 30
        at = view.ruler[0] + (0, 0, height - view.floor_height) - beside - self._frame.origin
        self.labels.append(SceneLabel(as_point(at), brief(generation), accent, style="unit"))

    def mirror_lines(self) -> None:
        """Draw the lines in which the pencil is mirrored."""
        game, coordinates = self._game, self._view.coordinates
        if game.view.curved:
            return
        board = game.world.grid.box
        doubled = coordinates.offsets(minus(game.editor.mirror_sum, coordinates.anchor)) + 1
        centre = np.append(doubled[:2] / 2, CLEARANCE)
        for axis, name in ((1, "left-right"), (0, "up-down")):
            if game.editor.mirror in (name, "both"):
                length = board.size[axis] if board else game.look.pose.distance
                half = np.eye(3)[axis] * length / 2
                self.lines([centre - half, centre + half], self._frame.theme.ghost, 1)
