"""Draws the marks of a lesson or puzzle: where to look, the pupil's guesses, and the goals."""

import numpy as np

from life3d.analysis import explain
from life3d.engine import Box, Cell, state_at
from life3d.game import Game, Marks, Vectors, as_point
from life3d.i18n import _
from life3d.views.colours.theme import Theme, theme_of
from life3d.views.drawing.frame import Frame, SceneLabel, grid_lines
from life3d.views.drawing.projection import corners_of
from life3d.views.marks.marker import CLEARANCE, FACES, Marker
from life3d.views.view import View

_HOOP = 2.9, 3.5  # its inner and outer radius
_ARM = np.array([(-0.34, -0.24, 0), (-0.24, -0.34, 0), (0.34, 0.24, 0), (0.24, 0.34, 0)])
_CROSS = np.array([_ARM, _ARM * (1, -1, 1)])


def mark_exercise(marker: Marker, view: View, frame: Frame, marks: Marks) -> None:
    game, theme = view.game, frame.theme
    floor = view.floor_height
    if game.exercise and game.view.stacks_time and game.editor.area:
        # Firmer than the floor's own grid, since a glider's way is counted in squares.
        ink = theme.slab if theme.is_pale else theme.grid
        marker.lines(grid_lines(game.exercise.stage, floor + CLEARANCE), ink, 0.6)
    if area := game.editor.area:
        low, high = (*area.corner[:2], floor), (*area.end[:2], floor + CLEARANCE)
        marker.add(corners_of(low, high)[FACES[:1]], theme.ghost, 0.12, 2.6)
    for cell in marks.outlines:
        marker.frame_round(cell, theme.ghost, 0.4)
    if game.view.stacks_time:
        marker.cubes(sorted(marks.base), theme.present, 0.9, 0, generation=-2 * view.is_smooth)
    if marks.pointed:
        _point_at(marker, game, marks.pointed, marks)
    _guesses(marker, view, marks, theme)
    for place, is_passed in marks.hoops.items():
        colour = {None: theme.accent, True: theme.birth, False: theme.death}[is_passed]
        label = _hoop(marker, view, place, colour)
        at = as_point(view.place(label) - frame.origin)
        words = _("Generation {generation:,}").format(generation=place[2])
        marker.labels.append(SceneLabel(at, words, theme.text, style="unit"))
    if marks.pillar:
        _pillar(marker, view, marks.pillar, theme)
    if game.view.stacks_time:
        gaps = [[_in_tower(game, end) for end in gap] for gap in marks.gaps]
        marker.lines(gaps, theme.death, 3.5)


def _point_at(marker: Marker, game: Game, cell: Cell, marks: Marks) -> None:
    theme, around = theme_of(game), explain(game.world, cell).neighbours
    if marks.neighbours:
        marker.areas([Box(cell, (1, 1, 1)).grown((1, 1, 0))], theme.ghost, opacity=0.1)
    if marks.counted:
        marker.counted(around.xyz[game.world.rule.is_alive(around.states)])
    marker.frame_round(cell, theme.kinds[1], 0)


def _guesses(marker: Marker, view: View, marks: Marks, theme: Theme) -> None:
    def top_of(cell: Cell) -> Vectors:
        height = view.cube_height if state_at(view.game.world, cell) else 0
        return np.add(cell, (0.5, 0.5, height + 3 * CLEARANCE))

    for cell in marks.rings:
        marker.band(top_of(cell), (0.22, 0.35), theme.birth)
    for cell in marks.crosses:
        marker.add(_CROSS + top_of(cell), theme.cross, 1, 0)
    for cell, count in marks.misses.items():
        marker.frame_round(cell, theme.ghost, 0.25)
        if count is not None:
            marker.number(view.place(top_of(cell)), count)


def _in_tower(game: Game, place: tuple[float, float, float]) -> Vectors:
    return np.add(place, (0.5, 0.5, 0.5 - game.world.generation))


def _hoop(marker: Marker, view: View, place: Cell, colour: str) -> Vectors:
    """Draw a hoop with a shadow and a plumb line, and return a place for its words."""
    centre, (inner, outer) = _in_tower(view.game, place), _HOOP
    foot = np.append(centre[:2], view.floor_height + 2 * CLEARANCE)
    marker.band(foot, (inner, inner + 0.25), colour, 0.7)
    marker.squares([(*place[:2], view.floor_height)], colour, 0.7, 0)
    if not view.game.view.stacks_time:
        return foot - (0, outer + 0.5, 0)
    dashes = np.linspace(foot, centre, 2 * place[2])
    marker.lines(dashes, colour, 1)
    for radius in _HOOP:
        marker.band(centre - (0, 0, 0.6), (radius, radius), colour, 0.55, 0.6)
    marker.band(centre, _HOOP, colour)
    return centre + np.array([outer + 4.5, 0, 0])


def _pillar(marker: Marker, view: View, box: Box, theme: Theme) -> None:
    height = view.game.look.layers if view.game.view.stacks_time else 1
    low = np.add((*box.corner[:2], view.floor_height), (-0.1, -0.1, 0))
    high = np.add((*box.end[:2], view.floor_height + height), (0.1, 0.1, 0))
    marker.add(corners_of(low, high)[FACES], theme.accent, 0.07, 1.3)
