"""Outlines to lay over the picture. They are flat polygons, so showing one redraws no cubes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np

from life3d.analysis import Explanation, explain
from life3d.engine import Box, Cell, as_cell, state_at
from life3d.game import Vectors
from life3d.views.frame import FLAT_CUBE
from life3d.views.lens import corners_of
from life3d.views.pointer import Pointer
from life3d.views.viewer import Viewer

Kind = Literal["cell", "neighbour", "live-neighbour", "selection", "object", "mirror"]

MOST_OBJECTS = 1500
_FACES = np.array(
    [(1, 5, 7, 3), (0, 2, 6, 4), (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6)]
)  # top first; all wound the same way


@dataclass(frozen=True, eq=False)
class Highlight:
    kind: Kind
    pixels: Vectors


def highlights(
    pointer: Pointer, objects: Sequence[Box] = ()
) -> tuple[list[Highlight], Explanation | None]:
    """All outlines, and the explanation of the cell that is pointed at."""
    viewer, game, editor = pointer.viewer, pointer.game, pointer.editor
    found = list(_mirror_lines(viewer))
    for box in objects[:MOST_OBJECTS]:
        found += _area(viewer, "object", box, margin=max(0.35, 4 * viewer.lens.cells_per_pixel))
    if selection := editor.selection:
        corner = as_cell(np.add(selection.corner, pointer.selection_shift))
        found += _area(viewer, "selection", Box(corner, selection.size))
    hit, explanation = pointer.pointed_at(), None
    if hit is not None and hit.generation is not None:
        found += _cube(viewer, "cell", hit.cell, True, hit.generation - game.world.generation)
    elif hit is not None:
        if editor.ghost is None and game.tool != "select" and not (editor.stroking or game.playing):
            explanation = explain(game.world, hit.cell)
            neighbours = explanation.neighbours
            for place, alive in zip(neighbours.xyz.tolist(), neighbours.states, strict=True):
                if alive or not game.is_volume:
                    kind: Kind = "live-neighbour" if alive else "neighbour"
                    found += _cube(viewer, kind, tuple(place), bool(alive))
        found += _cube(
            viewer, "cell", hit.cell, game.is_volume or state_at(game.world, hit.cell) > 0
        )
    return [shape for shape in found if np.isfinite(shape.pixels).all()], explanation


def _pixels(viewer: Viewer, points: Vectors) -> Vectors:
    return viewer.lens.project(viewer.view.place(points))


def _cube(
    viewer: Viewer, kind: Kind, cell: Cell, solid: bool, lift: int = 0
) -> Iterator[Highlight]:
    """The faces of a cube that the camera sees, or the square of an empty cell."""
    full = viewer.game.view.solid
    width, _depth, height = (1, 1, 1) if full else FLAT_CUBE
    gap = (1 - width) / 2
    corners = corners_of((gap, gap, 0), (1 - gap, 1 - gap, height * solid))
    faces = _pixels(viewer, corners + np.add(cell, (0, 0, lift)))[_FACES if solid else _FACES[:1]]
    for face in faces:
        (x, y), (u, v) = face[2] - face[0], face[3] - face[1]
        if x * v > y * u or (full and not solid):
            yield Highlight(kind, face)


def _area(viewer: Viewer, kind: Kind, box: Box, margin: float = 0) -> Iterator[Highlight]:
    corners = corners_of(np.subtract(box.corner, margin), np.add(box.end, margin))[[0, 4, 6, 2, 0]]
    corners[:, 2] = box.corner[2]
    pieces = 8 if viewer.game.view.curved else 1
    rim = np.linspace(corners[:-1], corners[1:], pieces, endpoint=False, axis=1)
    yield Highlight(kind, _pixels(viewer, rim.reshape(-1, 3)))


def _mirror_lines(viewer: Viewer) -> Iterator[Highlight]:
    game = viewer.game
    if game.view.curved:
        return
    centre, board = np.add(game.editor.mirror_sum, 1) / 2 * (1, 1, 0), game.world.grid.box
    for axis, name in ((1, "left-right"), (0, "up-down")):
        if game.editor.mirror in (name, "both"):
            half = np.eye(3)[axis] * (
                board.size[axis] / 2 if board else game.look.pose.distance / 2
            )
            yield Highlight("mirror", _pixels(viewer, np.array([centre - half, centre + half])))
