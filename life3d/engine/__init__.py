"""Rules, grids and worlds. Importing this does not import numba."""

from life3d.engine.cells import (
    Box,
    Cell,
    Cells,
    Integers,
    Size,
    States,
    as_cell,
    exactly,
    minus,
    plus,
    size_text,
)
from life3d.engine.editing.clip import MANY_CELLS, Clip
from life3d.engine.editing.transform import middle, state_at, unmarked, usual_size
from life3d.engine.grids.grid import PLANE, Grid
from life3d.engine.grids.notation import Edge
from life3d.engine.grids.seams import Seam
from life3d.engine.limits import MAX_COORDINATE, MAX_POPULATION, MAX_VOLUME_SIDE
from life3d.engine.rules.life_like import LIFE, LifeLikeRule
from life3d.engine.rules.marked import HistoryRule, MarkedRule
from life3d.engine.rules.notation import RuleText, parse_rule, parse_rule_and_grid
from life3d.engine.rules.rule import Rule, State
from life3d.engine.stepping.stepper import Stepper
from life3d.engine.stores.quadtree import Quadtree
from life3d.engine.world import Trail, World
from life3d.engine.worlds.create import empty_world, filled, make_world, world_from_array
from life3d.engine.worlds.plane import Plane
