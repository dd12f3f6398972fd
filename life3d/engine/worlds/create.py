"""Makes the right kind of world from cells or from an array."""

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine import limits
from life3d.engine.cells import Cells, States, as_cell
from life3d.engine.grids.grid import Grid
from life3d.engine.grids.notation import Edge
from life3d.engine.rules.rule import Rule
from life3d.engine.stores import bits
from life3d.engine.stores.tiles import Tiles
from life3d.engine.world import World, check_states
from life3d.engine.worlds.band import Band
from life3d.engine.worlds.board import Board
from life3d.engine.worlds.plane import Plane
from life3d.errors import LifeError
from life3d.i18n import _

_BATCH = 2**18


def make_world(cells: Cells, rule: Rule, grid: Grid, generation: int = 0) -> World:
    """A world of `cells`. A grid's sides start at the origin, and what lies outside is dropped."""
    limits.check_grid(grid, rule.dimensions)
    return unchecked_world(cells, rule, grid, generation)


def unchecked_world(cells: Cells, rule: Rule, grid: Grid, generation: int) -> World:
    """Like `make_world`, for an analysis that needs more room than the page allows its user."""
    layers = bits.layers_for(rule.states)
    if grid.size is None:
        _check_flat(cells.xyz[:, 2].any())
        return _endless(Tiles.empty(layers), rule, grid, 0).edited(cells).at_generation(generation)
    width, height, depth = grid.size
    words = np.zeros((layers, depth, height, -(-width // 64)), np.uint64)
    return Board(words, rule, grid, 0).edited(cells).at_generation(generation)


def empty_world(rule: Rule, grid: Grid) -> World:
    return make_world(Cells.at([]), rule, grid)


def world_from_array(states: States, rule: Rule, like: Edge | Grid, generation: int = 0) -> World:
    """A world of a `[z, y, x]` array, whose first cell is at the origin."""
    grid = Grid.of(like, as_cell(states.shape[::-1]))
    limits.check_grid(grid, rule.dimensions)
    _check_flat(not grid.size and len(states) != 1)
    check_states(states, rule)
    words = bits.pack(states.astype(np.uint8, copy=False), bits.layers_for(rule.states))
    if grid.size:
        return Board(words, rule, grid, generation)
    limits.check_population(bits.count(words))
    return _endless(Tiles.cut(words[:, 0]), rule, grid, generation)


def _endless(tiles: Tiles, rule: Rule, grid: Grid, generation: int) -> World:
    return (Band if grid.breadth else Plane)(tiles, rule, generation, grid)


def _check_flat(has_depth: object) -> None:
    if has_depth:
        raise LifeError(_("A 2D rule needs a flat board, not a volume."))


def filled(world: World, cells: Cells, shift: ArrayLike = (0, 0, 0)) -> World:
    """Add cells, moved by `shift`. Millions go in twice as fast in batches that fit the cache."""
    start = 0
    while start < len(cells):
        # Each edit copies the world, so a larger world takes larger batches.
        end = start + max(_BATCH, world.nbytes // 8)
        world = world.edited(Cells(cells.xyz[start:end], cells.states[start:end]).moved(shift))
        start = end
    return world
