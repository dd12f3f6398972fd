"""Making the right kind of world from cells or from an array."""

from typing import get_args

import numpy as np

from life3d.engine import bits, limits
from life3d.engine.board import Board
from life3d.engine.cells import Cells, Edge, Size, States, as_cell
from life3d.engine.plane import Plane
from life3d.engine.rule import Rule
from life3d.engine.world import World, check_states
from life3d.errors import LifeError
from life3d.i18n import _


def make_world(
    cells: Cells, rule: Rule, edge: Edge, size: Size | None, generation: int = 0
) -> World:
    """A world of `cells`. A board or volume starts at the origin, and drops what lies outside."""
    _check_edge(edge, rule)
    if edge == "infinite":
        if cells.xyz[:, 2].any():
            raise LifeError(_("A 2D rule needs a flat board, not a volume."))
        return Plane.empty(rule).edited(cells).at_generation(generation)
    if size is None:
        raise LifeError(_("A world with edges needs a size."))
    width, height, depth = size
    limits.check_size(size, rule.dimensions)
    words = np.zeros((bits.layers_for(rule.states), depth, height, -(-width // 64)), np.uint64)
    return Board(words, int(width), rule, edge, 0).edited(cells).at_generation(generation)


def world_from_array(states: States, rule: Rule, edge: Edge, generation: int = 0) -> World:
    """A world of a `[z, y, x]` array, whose first cell is at the origin."""
    _check_edge(edge, rule)
    check_states(states, rule)
    size = as_cell(states.shape[::-1])
    limits.check_size((1, 1, size[2]) if edge == "infinite" else size, rule.dimensions)
    words = bits.pack(states.astype(np.uint8, copy=False), bits.layers_for(rule.states))
    if edge != "infinite":
        return Board(words, size[0], rule, edge, generation)
    limits.check_population(bits.count(words))
    layers, _depth, height, across = words.shape
    down = -(-height // 64)
    words = np.pad(words[:, 0], ((0, 0), (0, -height % 64), (0, 0)))
    words = words.reshape(layers, down, 64, across).swapaxes(2, 3).reshape(layers, -1, 64)
    tiles = np.indices((down, across), np.int64).reshape(2, -1)[::-1].T
    return Plane(np.ascontiguousarray(tiles), np.ascontiguousarray(words), rule, generation)


def _check_edge(edge: Edge, rule: Rule) -> None:
    if edge not in get_args(Edge):
        raise LifeError(
            _("The edge must be torus, dead or infinite, not {edge}.").format(edge=edge)
        )
    if edge == "infinite" and rule.dimensions == 3:
        raise LifeError(_("A 3D rule needs a volume with a torus or dead edge."))
