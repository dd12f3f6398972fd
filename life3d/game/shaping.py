"""The same cells in another world: a new size, edge or rule."""

import numpy as np

from life3d.engine import Box, Cell, Cells, Edge, Rule, Size, World, as_cell, make_world
from life3d.engine.limits import MAX_BOARD_SIDE, MAX_VOLUME_SIDE

DEFAULT_SIDE = 64
_ROOM = 8  # empty cells round a pattern that is given a board of its own


def whole(world: World) -> Box | None:
    """The box of a board or volume; the plane has none."""
    return Box((0, 0, 0), world.size) if world.size else None


def middle(world: World) -> Cell:
    box = whole(world) or world.bounds
    return box.middle if box else (0, 0, 0)


def state_at(world: World, cell: Cell) -> int:
    return int(world.window(Box(cell, (1, 1, 1))).item())


def emptied(world: World) -> World:
    return make_world(Cells.at([]), world.rule, world.edge, world.size)


def room_for(extent: Size, rule: Rule, at_least: Size | None = None) -> Size:
    """A board or volume with space round `extent`, as far as the limits allow."""
    flat = rule.dimensions == 2
    least = at_least or (DEFAULT_SIDE, DEFAULT_SIDE, DEFAULT_SIDE)
    sides = np.where(np.greater(extent, least), np.add(extent, 2 * _ROOM), least)
    width, height, depth = as_cell(np.minimum(sides, MAX_BOARD_SIDE if flat else MAX_VOLUME_SIDE))
    return width, height, 1 if flat else depth


def reshaped(world: World, edge: Edge, size: Size | None = None) -> World:
    """The cells stay centred. Those that fall off are gone: compare the populations."""
    size = None if edge == "infinite" else size or world.size or room_for(world.extent, world.rule)
    cells = world.cells()
    if size:
        cells = cells.moved(np.subtract(Box((0, 0, 0), size).middle, middle(world)))
    return make_world(cells, world.rule, edge, size)


def enlarged(world: World, extent: Size) -> World:
    """With room for `extent`: on a larger board if there is one, or else on the plane."""
    size = room_for(extent, world.rule, world.size)
    if np.greater(extent, size).any() and world.rule.dimensions == 2:
        return reshaped(world, "infinite")
    return reshaped(world, world.edge, size)


def with_rule(world: World, rule: Rule) -> World:
    """Dying states that the new rule lacks are dropped; a volume leaves its middle layer."""
    cells, edge, size = world.cells(), world.edge, world.size
    kept = cells.states < rule.states
    cells = Cells(cells.xyz[kept], cells.states[kept])
    if rule.dimensions != world.rule.dimensions:
        edge = "torus" if edge == "infinite" else edge
        size = room_for(world.extent, rule)
        cells = cells.moved(np.subtract(Box((0, 0, 0), size).middle, middle(world)))
    return make_world(cells, rule, edge, size)
