"""Marks in the scene for what is attended to: a cell and its neighbours, a layer, an area."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from life3d.analysis import explain
from life3d.engine import Box, Cell, Integers, as_cell, state_at
from life3d.game import Vectors, as_point, cell_of
from life3d.views.frame import FLAT_CUBE, Frame, Highlight, Label
from life3d.views.lens import Lens, Ray, corners_of
from life3d.views.view import View

MOST_OBJECTS = 1500
_FACES = np.array(
    [(1, 5, 7, 3), (0, 2, 6, 4), (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6)]
)  # top first
_CLEARANCE = 0.015  # cells between a highlight and the surface that it lies on


@dataclass(frozen=True)
class Attention:
    cell: Cell | None = None  # of the present, that a click would change
    explained: bool = False
    cube: tuple[Cell, int] | None = None  # that is pointed at, and its generation
    selection_shift: Cell = 0, 0, 0  # while a selection is being dragged
    objects: tuple[Box, ...] = ()


def highlighted(frame: Frame, view: View, lens: Lens, attention: Attention) -> Frame:
    marker, game, theme = _Marker(frame, view, lens), view.game, frame.theme
    marker.mirror_lines()
    margin = max(0.35, 4 * lens.cells_per_pixel)
    marker.areas(attention.objects[:MOST_OBJECTS], theme.ghost, margin)
    if box := game.editor.selection:
        moved = Box(as_cell(np.add(box.corner, attention.selection_shift)), box.size)
        marker.areas([moved], theme.accent)
    if probe := game.probe:
        marker.cubes([probe.cell], theme.text, 0.85, 2.5, probe.generation)
    if attention.cube and attention.cube[1] != game.world.generation:
        marker.cubes([attention.cube[0]], theme.text, 0.5, 1.8, attention.cube[1])
        marker.layer(attention.cube[1])
    if game.look.explain and not attention.explained:
        marker.cell(cell_of(game.look.explain), explained=True)
    if attention.cell:
        marker.cell(attention.cell, explained=attention.explained)
    # A number of the ruler gives way to that of the layer pointed at.
    taken = [label.at[2] for label in marker.labels if label.style == "unit"]
    gap = lens.cells_per_pixel * lens.height / 30
    kept = [
        a for a in frame.labels if a.style != "ruler" or all(abs(a.at[2] - z) > gap for z in taken)
    ]
    return replace(frame, highlights=tuple(marker.highlights), labels=(*kept, *marker.labels))


class _Marker:
    def __init__(self, frame: Frame, view: View, lens: Lens) -> None:
        self._frame, self._view, self._lens, self._game = frame, view, lens, view.game
        self.highlights: list[Highlight] = []
        self.labels: list[Label] = []

    def _add(self, faces: Vectors, colour: str, opacity: float, width: float) -> None:
        if len(faces):
            placed = self._view.place(faces) - self._frame.origin
            self.highlights.append(Highlight(placed, colour, opacity, width))

    def cubes(
        self,
        cells: ArrayLike,
        colour: str,
        opacity: float,
        width: float,
        generation: int | None = None,
    ) -> None:
        side, _depth, height = (1, 1, 1) if self._game.view.solid else FLAT_CUBE
        gap = (1 - side) / 2 - _CLEARANCE
        faces = corners_of((gap, gap, 0), (1 - gap, 1 - gap, height + _CLEARANCE))[_FACES]
        lift = 0 if generation is None else generation - self._game.world.generation
        places = np.reshape(cells, (-1, 1, 1, 3)) + np.array([0, 0, lift])
        self._add((faces + places).reshape(-1, 4, 3), colour, opacity, width)

    def squares(self, cells: ArrayLike, colour: str, opacity: float, width: float) -> None:
        square = corners_of((0.06, 0.06, 0), (0.94, 0.94, _CLEARANCE))[_FACES[0]]
        self._add(square + np.reshape(cells, (-1, 1, 3)), colour, opacity, width)

    def cell(self, cell: Cell, *, explained: bool) -> None:
        game, theme = self._game, self._frame.theme
        if explained:
            around = explain(game.world, cell).neighbours
            alive = around.xyz[around.states == 1]
            if not game.is_volume:
                self.squares(around.xyz[around.states == 0], theme.ghost, 0.38, 0)
            self.cubes(alive, theme.ghost, 0.8, 0)
            self._count(alive)
        is_cube = game.is_volume or state_at(game.world, cell)
        (self.cubes if is_cube else self.squares)([cell], theme.text, 0.15, 1.8)

    def _count(self, cells: Integers) -> None:
        if self._lens.cells_per_pixel > 1 / 11:  # a number would not fit on its cube
            return
        view, eye, solid = self._view, self._lens.pose.eye, self._game.view.solid
        tops = view.place(cells + np.array([0.5, 0.5, 0.99 if solid else FLAT_CUBE[2] - 0.01]))
        for number, (cell, top) in enumerate(zip(cells.tolist(), tops, strict=True), 1):
            first = view.cube_at(self._frame, Ray.toward(eye, top))
            if first is None or first[0] == tuple(cell):
                at = as_point(top - self._frame.origin)
                self.labels.append(Label(at, str(number), "#1a1300", style="count"))

    def areas(self, boxes: Sequence[Box], colour: str, margin: float = 0) -> None:
        """On a curved view, each is cut into faces that follow the surface."""
        if not boxes:
            return
        low = np.array([box.corner for box in boxes]) - (margin, margin, -_CLEARANCE)
        size = np.array([(*box.size[:2], 0) for box in boxes]) + np.array([2, 2, 0]) * margin
        count = 6 if self._game.view.curved else 1
        unit = corners_of((0, 0, 0), (1, 1, 0))[_FACES[0]]
        tiles = (unit + np.reshape(list(np.ndindex(count, count, 1)), (-1, 1, 3))) / count
        faces = low[:, None, None] + tiles * size[:, None, None]
        self._add(faces.reshape(-1, 4, 3), colour, 0.2 * (1 + (count > 1)), 1.6 * (count == 1))

    def layer(self, generation: int) -> None:
        """A pane through the tower, which meets the ruler at that generation."""
        if (box := self._view.footprint()) is None:
            return
        height = generation - self._game.world.generation + 0.5
        pane = corners_of((*box.corner[:2], height), (*box.end[:2], height))[_FACES[:1]]
        self._add(pane, self._frame.theme.accent, 0.13, 1.2)
        right = self._lens.pose.axes[0]
        corner = min(self.highlights[-1].faces[0], key=lambda point: point @ right)
        at = as_point(corner - right * self._lens.cells_per_pixel * 30)
        self.labels.append(Label(at, f"{generation:,}", self._frame.theme.accent, style="unit"))

    def mirror_lines(self) -> None:
        game, board = self._game, self._game.world.grid.box
        centre = np.add(game.editor.mirror_sum, 1) / 2 * (1, 1, 0) + (0, 0, _CLEARANCE)
        for axis, name in ((1, "left-right"), (0, "up-down")):
            if game.editor.mirror in (name, "both") and not game.view.curved:
                half = (
                    np.eye(3)[axis] * (board.size[axis] if board else game.look.pose.distance) / 2
                )
                ends = centre + np.array([[-half, half, half, -half]])
                self._add(ends, self._frame.theme.ghost, 0, 1)
