"""Rules, grids and worlds. Importing this does not import numba."""

from life3d.engine.cells import Box, Cell, Cells, Size, States, as_cell
from life3d.engine.create import empty_world, make_world, world_from_array
from life3d.engine.grid import PLANE, Edge, Grid
from life3d.engine.limits import MAX_BOARD_SIDE, MAX_COORDINATE, MAX_POPULATION, MAX_VOLUME_SIDE
from life3d.engine.notation import RuleText, parse_rule, parse_rule_and_grid
from life3d.engine.rule import LIFE, Rule
from life3d.engine.world import Trail, World

__all__ = [
    "LIFE",
    "MAX_BOARD_SIDE",
    "MAX_COORDINATE",
    "MAX_POPULATION",
    "MAX_VOLUME_SIDE",
    "PLANE",
    "Box",
    "Cell",
    "Cells",
    "Edge",
    "Grid",
    "Rule",
    "RuleText",
    "Size",
    "States",
    "Trail",
    "World",
    "as_cell",
    "empty_world",
    "make_world",
    "parse_rule",
    "parse_rule_and_grid",
    "world_from_array",
]
