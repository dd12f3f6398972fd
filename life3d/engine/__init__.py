"""Rules, grids and worlds. Importing this does not import numba."""

from life3d.engine.cells import Box, Cell, Cells, Edge, Size, States, as_cell
from life3d.engine.create import make_world, world_from_array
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
    "Box",
    "Cell",
    "Cells",
    "Edge",
    "Rule",
    "RuleText",
    "Size",
    "States",
    "Trail",
    "World",
    "as_cell",
    "make_world",
    "parse_rule",
    "parse_rule_and_grid",
    "world_from_array",
]
