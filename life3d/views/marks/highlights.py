"""Marks in the scene for what is attended to: a cell and its neighbours, a layer, an area."""

from dataclasses import dataclass, replace

from life3d.engine import Box, Cell, Clip
from life3d.game import Game, cell_of
from life3d.views.colours.theme import Theme
from life3d.views.drawing.frame import Frame
from life3d.views.drawing.projection import Projection
from life3d.views.marks.edge_arrows import edge_arrows
from life3d.views.marks.exercises import mark_exercise
from life3d.views.marks.marker import Marker
from life3d.views.marks.ship_arrows import flight_paths
from life3d.views.view import View

MOST_OBJECTS = 1500
_LARGEST_MARKED_PASTE, _MOST_REMOVED = 2**16, 500  # cells


@dataclass(frozen=True)
class Attention:
    cell: Cell | None = None  # of the present, that a click would change
    explained: bool = False
    cube: tuple[Cell, int] | None = None  # that is pointed at, and its generation
    selection_shift: Cell = 0, 0, 0  # while a selection is being dragged
    objects: tuple[Box, ...] = ()
    place: Cell | None = None  # whose coordinates are shown


def highlighted(frame: Frame, view: View, projection: Projection, attention: Attention) -> Frame:
    marker, game, theme = Marker(frame, view, projection), view.game, frame.theme
    marker.mirror_lines()
    if game.exercise:
        mark_exercise(marker, view, frame, game.exercise.marks())
    marker.lines(flight_paths(game, projection), theme.ghost, 2)
    margin = max(0.35, 4 * projection.cells_per_pixel)
    marker.areas(attention.objects[:MOST_OBJECTS], theme.ghost, margin)
    if box := game.editor.selection:
        moved = box.moved(attention.selection_shift)
        marker.areas([moved], theme.accent)
    if paste := game.editor.paste:
        _mark_paste(marker, paste, game, theme)
    if probe := game.probe:
        marker.cubes([probe.cell], theme.text, 0.85, 2.5, probe.generation)
    if attention.cube and game.view.stacks_time:
        view.objects.ask_age(*attention.cube)
    if attention.cube and attention.cube[1] != game.world.generation:
        marker.cubes([attention.cube[0]], theme.text, 0.5, 1.8, attention.cube[1])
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
    """Its box, and the cubes that it would take away."""
    mode = game.editor.paste_mode
    marker.areas([paste.box], theme.ghost, opacity=0.2 if mode == "overwrite" else 0.05)
    if paste.box.volume <= _LARGEST_MARKED_PASTE:
        removed = paste.removes(game.world, mode)
        if len(removed) <= _MOST_REMOVED:
            marker.cubes(removed.xyz, theme.death, 0.85, 0)
