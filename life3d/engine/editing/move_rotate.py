"""Moves, turns and joins whole worlds. Each keeps its rule, its grid and its generation.

Cells wrap round a joined edge. No cell is ever dropped: what does not fit is refused.
"""

import numpy as np

from life3d.engine.cells import Box, Cell, Cells, Integers, distinct, size_text
from life3d.engine.editing.clip import MATRICES, Clip, Reorientation
from life3d.engine.stores import tree_edits
from life3d.engine.world import World
from life3d.engine.worlds.create import empty_world, filled
from life3d.engine.worlds.plane import Plane, tree_of
from life3d.errors import LifeError
from life3d.i18n import _
from life3d.jobs import finish


def moved(world: World, shift: Cell) -> World:
    return placed(_emptied(world), world, shift)


def rotated(world: World, turns: int) -> World:
    """Turn by quarters, clockwise as seen from above. The extent's first corner stays."""
    if not turns % 4:
        return world
    if world.is_tree:
        return rotated(_reoriented(world, "clockwise"), turns - 1)
    return _transformed(world, np.linalg.matrix_power(MATRICES["clockwise"], turns % 4))


def flipped(world: World, axis: int) -> World:
    """Reverse x, y or z, which are 0, 1 and 2. The extent stays."""
    if world.is_tree and axis == 2:
        return world
    if world.is_tree:
        return _reoriented(world, "up-down" if axis else "left-right")
    return _transformed(world, np.diag(np.where(np.arange(3) == axis, -1, 1)))


def placed(world: World, other: World, shift: Cell) -> World:
    """Add the cells of `other`, moved by `shift`. Where both have a cell, `other`'s stays."""
    if world.can_leap and other.is_tree and other.rule.states == world.rule.states and not shift[2]:
        tree = tree_edits.moved(tree_of(other), *shift[:2])
        tree = tree_edits.combined(tree_of(world), tree, tree_edits.laid_over)
        return Plane.of_tree(tree, world.rule, world.generation)
    return added(world, other.cells().moved(shift))


def added(world: World, cells: Cells) -> World:
    bounds = cells.bounds
    if not bounds:
        return world
    if world.rule.dimensions == 2 and cells.xyz[:, 2].any():
        raise LifeError(_("Under a 2D rule, every cell must have a z of 0."))
    if room := world.grid.room:
        if np.greater(bounds.size, room.size).any():
            message = _("The pattern is {extent} cells, which does not fit in {size}.")
            extent = size_text(bounds.size, world.rule.dimensions)
            raise LifeError(message.format(extent=extent, size=_size_text(world)))
        cells = Cells(world.grid.locate(cells.xyz), cells.states)
        check_inside(world, cells)
        if not world.grid.wraps and len(distinct(cells.xyz)[0]) < len(cells):
            raise LifeError(_("At a corner of this grid, the pattern would lie on itself."))
    return filled(world, cells).at_generation(world.generation)


def cropped(world: World, box: Box) -> World:
    box &= world.bounds or box
    if not (world.bounds and box.volume):
        return _emptied(world)
    return placed(_emptied(world), finish(Clip.cut(world, box)).world, box.corner)


def without(world: World, cells: Cells) -> World:
    places = world.grid.locate(cells.xyz)
    places = distinct(places[world.states_at(places) != 0])[0]
    return world.edited(Cells.at(places, 0)).at_generation(world.generation)


def places_of(shape: Cells, world: World) -> Integers:
    """The moves that lay `shape` on cells of `world` that touch no others, in reading order."""
    if not len(shape):
        raise LifeError(_("The pattern has no cells."))
    steps = np.argwhere(np.ones((3, 3, 3 if world.rule.dimensions == 3 else 1)))
    steps -= (1, 1, int(world.rule.dimensions == 3))
    around = (shape.xyz[:, None] + steps).reshape(-1, 3)
    places, which = distinct(np.vstack([shape.xyz, around]))
    states = np.zeros(len(places), np.uint8)
    states[which[: len(shape)]] = shape.states
    shifts = world.cells().in_reading_order().xyz - shape.xyz[0]
    for index in np.argsort(states == 0, kind="stable"):  # its cells rule out more than its rim
        shifts = shifts[world.states_at(world.grid.locate(shifts + places[index])) == states[index]]
    return shifts


def check_inside(world: World, cells: Cells) -> None:
    outside = cells.xyz[~world.grid.holds(cells.xyz)]
    if len(outside):
        message = _("The cell {cell} would lie outside the world, whose size is {size}.")
        cell = tuple(outside[0, : world.rule.dimensions].tolist())
        raise LifeError(message.format(cell=cell, size=_size_text(world)))


def _size_text(world: World) -> str:
    return world.grid.size_text(world.rule.dimensions)


def _transformed(world: World, matrix: Integers) -> World:
    """Multiply each cell by `matrix`, and leave the extent's first corner where it was."""
    if not world.bounds:
        return world
    cells = world.grid.joined_for(world.cells(), matrix, world.bounds)
    return added(_emptied(world), cells.transformed(matrix, cells.bounds or world.bounds))


def _reoriented(world: World, how: Reorientation) -> World:
    """Turn or flip a world whose cells may be too many to list."""
    assert world.bounds
    clip = finish(finish(Clip.cut(world, world.bounds)).reoriented(how))
    return placed(_emptied(world), clip.world, world.bounds.corner)


def _emptied(world: World) -> World:
    return empty_world(world.rule, world.grid).at_generation(world.generation)
