"""Puts the same cells into another world, with a new size, edge or rule."""

from weakref import WeakKeyDictionary

import numpy as np

from life3d.engine import limits
from life3d.engine.cells import ORIGIN, Box, Cell, Size, States, as_cell, exactly, minus
from life3d.engine.grids.grid import VOLUME_EDGES, Grid
from life3d.engine.grids.notation import Edge
from life3d.engine.limits import check_grid, check_size
from life3d.engine.rules.marked import MarkedRule
from life3d.engine.rules.rule import Rule
from life3d.engine.world import World
from life3d.engine.worlds.create import make_world, world_from_array

_USUAL_SIDE = 64
_MARGIN = 8  # round a pattern too large for the usual side, so that it does not meet itself
_UNMARKED: WeakKeyDictionary[World, World] = WeakKeyDictionary()


def middle(world: World) -> Cell:
    """The middle of the grid, and where that is endless, of the cells."""
    x, y, z = (world.grid.box or world.bounds or Box(ORIGIN, ORIGIN)).middle
    width, height = world.grid.sides
    return width // 2 if width else x, height // 2 if height else y, z


def state_at(world: World, cell: Cell) -> int:
    return int(world.window(Box(cell, (1, 1, 1))).item())


def size_of(world: World) -> Size:
    """Its size, and where it is endless, one that suits its cells."""
    return world.grid.size_or(usual_size(world.rule, world.bounds))


def reshaped(world: World, like: Edge | Grid, size: Size | None = None) -> World:
    """Change the edge or the size. The cells stay centred, and those that fall off are gone."""
    size = size or size_of(world)
    grid = Grid.of(like, size)
    check_grid(grid, world.rule.dimensions)
    world.rule.check_grid(grid)
    if grid.size:
        return _remade(world, world.rule, grid, grid.size)
    if world.grid == grid:
        return world.at_generation(0)
    if not grid.room and world.size:
        return _remade(world, world.rule, grid, world.size)
    if not grid.room:
        return make_world(world.cells(), world.rule, grid)
    shift = np.where((*grid.sides, 0), exactly(minus(grid.room.middle, middle(world))), 0)
    return make_world(world.cells(grid.room.moved(-shift)).moved(shift), world.rule, grid)


def enlarged(world: World, extent: Size) -> World:
    """Make room for `extent`: on a larger board if there is one, or else on the plane."""
    roomy, size = usual_size(world.rule, Box((0, 0, 0), extent)), world.grid.size_or(extent)
    size = as_cell(np.where(np.greater(extent, size), np.maximum(roomy, size), size))
    if np.greater(extent, size).any() and world.rule.dimensions == 2:
        return reshaped(world, "infinite")
    return reshaped(world, world.grid, suited(size, world.edge))


def with_rule(world: World, rule: Rule) -> World:
    """Change the rule. States that it lacks are dropped, and a volume leaves its middle layer."""
    states = states_under(rule, world.rule)
    if rule.has_chance and not world.size:
        world = reshaped(world, "dead")
    if rule.dimensions != world.rule.dimensions:
        world = world.recoded(world.rule, states)
        edge = world.edge if world.edge in VOLUME_EDGES else "torus"
        return _remade(world, rule, edge, usual_size(rule, world.bounds))
    return world.recoded(rule, states).at_generation(0)


def states_under(rule: Rule, old: Rule) -> States:
    """What each state of the `old` rule becomes. Marks mean nothing under an unmarked rule."""
    states = np.arange(256, dtype=np.uint8)
    if isinstance(old, MarkedRule) and not (isinstance(rule, MarkedRule) and rule.keeps_marks(old)):
        return old.is_alive(states).view(np.uint8)
    return states * (states <= rule.states - 1)


def unmarked(world: World) -> World:
    """The live cells under the base rule, if the marks cannot disturb them. Else `world` itself."""
    rule = world.rule
    if not isinstance(rule, MarkedRule) or any(world.state_counts[each] for each in rule.meddlers):
        return world
    if world not in _UNMARKED:
        _UNMARKED[world] = world.recoded(rule.base, states_under(rule.base, rule))
    return _UNMARKED[world]


def _remade(world: World, rule: Rule, like: Edge | Grid, size: Size) -> World:
    """A world of what lies in a box of `size` round the middle of `world`."""
    check_size(size, rule.dimensions)
    corner = minus(middle(world), Box((0, 0, 0), size).middle)
    return world_from_array(world.window(Box(corner, size)), rule, like)


def usual_size(rule: Rule, bounds: Box | None = None) -> Size:
    """64 cells a side, or as much more as the pattern needs."""
    extent = bounds.size if bounds else (0, 0, 0)
    if rule.dimensions == 3:
        side = _side_for(max(extent), limits.MAX_VOLUME_SIDE)
        return side, side, side
    width, height = (_side_for(length, limits.MAX_BOARD_SIDE) for length in extent[:2])
    return width, height, 1


def suited(size: Size, edge: Edge) -> Size:
    """`size`, or for a sphere the square that holds it."""
    return (max(size[:2]), max(size[:2]), size[2]) if edge == "sphere" else size


def bottle_of(size: Size) -> Grid:
    """The Klein bottle that is as long as the longer side, and so has the squarer cells."""
    return Grid("klein", size, axis=int(size[0] >= size[1]))


def _side_for(extent: int, most: int) -> int:
    return _USUAL_SIDE if extent <= _USUAL_SIDE else min(extent + 2 * _MARGIN, most)
