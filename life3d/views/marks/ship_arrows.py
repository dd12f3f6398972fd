"""Arrows that show where a ship will fly: a ghost, or one at the foot of a puzzle's tower."""

import functools

import numpy as np

from life3d.analysis.components import cycle_alone
from life3d.analysis.progress import finish
from life3d.catalog import census
from life3d.engine import Box, Cell, Cells, Rule, World
from life3d.game import Game, Vectors
from life3d.views.drawing.projection import Projection
from life3d.views.marks.marker import CLEARANCE

_MOST_CELLS, _LONGEST_PERIOD = 100, 12


def flight_paths(game: Game, projection: Projection) -> Vectors:
    """Lines, as pairs of points."""
    ghost, world, ships = game.editor.ghost, game.world, []
    if ghost and (heading := _heading_of_ghost(ghost.world)):
        ships.append((ghost.box, heading))
    if game.exercise and game.view.stacks_time and not (world.generation or game.editor.stroking):
        ships += _ships_in(world)
    return np.reshape([_arrowheads(box, heading, projection) for box, heading in ships], (-1, 2, 3))


@functools.lru_cache(maxsize=1)
def _heading_of_ghost(ghost: World) -> Cell | None:
    return _heading(ghost.cells(), ghost.rule) if ghost.population <= _MOST_CELLS else None


@functools.lru_cache(maxsize=1)
def _ships_in(world: World) -> list[tuple[Box, Cell]]:
    rows = census(world) if world.population <= _MOST_CELLS else []
    found = [(cells.bounds, _heading(cells, world.rule)) for row in rows for cells in row.objects]
    return [(box, heading) for box, heading in found if box and heading]


def _heading(cells: Cells, rule: Rule) -> Cell | None:
    cycle = finish(cycle_alone(cells, rule, 0, _LONGEST_PERIOD))
    return cycle.displacement if cycle and any(cycle.displacement) else None


def _arrowheads(ship: Box, heading: Cell, projection: Projection) -> Vectors:
    ahead = np.divide(heading, np.abs(heading).max())
    size = max(0.5, 5 * projection.cells_per_pixel)
    middle = (
        projection.pose.coordinates.offsets(ship.corner)
        + np.divide(ship.size, 2)
        - (0, 0, 0.5 - 3 * CLEARANCE)
    )
    tips = middle + np.outer(max(ship.size) / 2 + size * np.arange(1, 14, 3), ahead)
    along = ahead / np.linalg.norm(ahead) * size
    across = np.cross(along, (0, 0, 1) if any(heading[:2]) else (1, 0, 0))
    return np.array([(tip, tip - along + across * side) for tip in tips for side in (1, -1)])
