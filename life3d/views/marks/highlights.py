"""Marks what is attended to in the scene: a cell and its neighbours, a layer, an area, a ship."""

import functools
from dataclasses import dataclass, replace

import numpy as np

from life3d.analysis.components import ship_cycle
from life3d.analysis.needs import can_analyse
from life3d.catalog import census
from life3d.engine import Box, Cell, Cells, Clip, Rule, World
from life3d.game import Game, Vectors, cell_of
from life3d.views.colours.theme import Theme
from life3d.views.drawing.frame import Frame
from life3d.views.drawing.projection import Projection
from life3d.views.marks.edge_arrows import edge_arrows
from life3d.views.marks.exercises import mark_exercise
from life3d.views.marks.marker import CLEARANCE, Marker
from life3d.views.view import View

MOST_OBJECTS = 1500
_LARGEST_MARKED_PASTE, _MOST_REMOVED = 2**16, 500  # cells
_LARGEST_SHIP, _LONGEST_PERIOD = 100, 12


@dataclass(frozen=True)
class Attention:
    """What the pointer or the keyboard's cursor is at."""

    cell: Cell | None = None  # of the present, that a click would change
    explained: bool = False
    cube: tuple[Cell, int] | None = None  # that is pointed at, and its generation
    selection_shift: Cell = 0, 0, 0  # while a selection is being dragged
    objects: tuple[Box, ...] = ()
    place: Cell | None = None  # whose coordinates are shown


def highlighted(frame: Frame, view: View, projection: Projection, attention: Attention) -> Frame:
    """Return `frame` with all its highlights, and with their labels."""
    marker, game, theme = Marker(frame, view, projection), view.game, frame.theme
    marker.mirror_lines()
    if game.exercise:
        mark_exercise(marker, view, frame, game.exercise.marks())
    marker.lines(_ship_arrows(game, projection), theme.ghost, 2)
    margin = max(0.35, 4 * projection.cells_per_pixel)
    marker.areas(attention.objects[:MOST_OBJECTS], theme.ghost, margin)
    if box := game.editor.selection:
        moved = box.moved(attention.selection_shift)
        marker.areas([moved], theme.ghost, height=view.cube_height)  # so that it tints the cubes
    if paste := game.editor.paste:
        _mark_paste(marker, paste, game, theme)
    if probe := game.probe:
        marker.cubes([probe.cell], theme.text, 0.85, 2.5, probe.generation)
    if attention.cube and game.view.stacks_time:
        view.objects.ask_age(*attention.cube)
    if attention.cube and attention.cube[1] != game.world.generation:
        marker.cubes([attention.cube[0]], theme.text, 0.5, 1.8, attention.cube[1])
        if game.look.guides:
            marker.layer(attention.cube[1])
    if game.look.explain and not attention.explained:
        marker.cell(cell_of(game.look.explain), explained=True)
    if attention.cell:
        marker.cell(attention.cell, explained=attention.explained)
    # A number of the ruler gives way to that of the layer pointed at.
    taken = [label.at[2] for label in marker.labels if label.style == "unit"]
    gap = projection.cells_per_pixel * projection.height / 30
    kept = [
        a for a in frame.labels if a.style != "ruler" or all(abs(a.at[2] - z) > gap for z in taken)
    ]
    highlights = *edge_arrows(frame, view, projection), *marker.highlights
    return replace(frame, highlights=highlights, labels=(*kept, *marker.labels))


def _mark_paste(marker: Marker, paste: Clip, game: Game, theme: Theme) -> None:
    """Mark the box of a paste, and the cubes that it would take away."""
    mode = game.editor.paste_mode
    marker.areas([paste.box], theme.ghost, opacity=0.2 if mode == "overwrite" else 0.05)
    if paste.box.volume <= _LARGEST_MARKED_PASTE:
        removed = paste.removes(game.world, mode)
        if len(removed) <= _MOST_REMOVED:
            marker.cubes(removed.xyz, theme.death, 0.85, 0)


def _ship_arrows(game: Game, projection: Projection) -> Vectors:
    """Return lines that show where a ghost, or a ship at a puzzle's start, will fly."""
    ghost, world, ships = game.editor.ghost, game.world, []
    heading = _heading_of_ghost(ghost.world) if ghost else None
    if ghost and heading:
        ships.append((ghost.box, heading))
    if (
        game.mode.teaches
        and game.view.stacks_time
        and not (world.generation or game.editor.stroking)
    ):
        ships += _ships_in(world)
    return np.reshape([_arrowheads(box, heading, projection) for box, heading in ships], (-1, 2, 3))


@functools.lru_cache(maxsize=1)
def _heading_of_ghost(ghost: World) -> Cell | None:
    return _heading(ghost.cells(), ghost.rule) if ghost.population <= _LARGEST_SHIP else None


@functools.lru_cache(maxsize=1)
def _ships_in(world: World) -> list[tuple[Box, Cell]]:
    rows = census(world) if world.population <= _LARGEST_SHIP and can_analyse(world.rule) else []
    found = [(cells.bounds, _heading(cells, world.rule)) for row in rows for cells in row.objects]
    return [(box, heading) for box, heading in found if box and heading]


def _heading(cells: Cells, rule: Rule) -> Cell | None:
    cycle = ship_cycle(cells, rule, _LONGEST_PERIOD)
    return cycle.displacement if cycle else None


def _arrowheads(ship: Box, heading: Cell, projection: Projection) -> Vectors:
    ahead = np.divide(heading, np.abs(heading).max())
    size = max(0.5, 5 * projection.cells_per_pixel)
    middle = projection.pose.coordinates.offsets(ship.corner) + np.divide(ship.size, 2)
    middle[2] -= 0.5 - 3 * CLEARANCE
    tips = middle + np.outer(max(ship.size) / 2 + size * np.arange(1, 14, 3), ahead)
    along = ahead / np.linalg.norm(ahead) * size
    across = np.cross(along, (0, 0, 1) if any(heading[:2]) else (1, 0, 0))
    return np.array([(tip, tip - along + across * side) for tip in tips for side in (1, -1)])
