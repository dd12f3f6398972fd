"""Makes random starts. The same seed gives the same cells."""

import numbers

import numpy as np

from life3d.engine import (
    LIFE,
    Box,
    Cells,
    Edge,
    Grid,
    Rule,
    Size,
    States,
    World,
    as_cell,
    world_from_array,
)
from life3d.engine.limits import check_size
from life3d.errors import LifeError
from life3d.i18n import _


def random_cells(box: Box, density: float, seed: int | None, rule: Rule = LIFE) -> Cells:
    check_size(box.size, 2 if box.size[2] == 1 else 3)
    return Cells.from_array(_random_states(box.size, density, seed, rule), box.corner)


def random_world(
    rule: Rule, like: Edge | Grid, size: Size, density: float, seed: int | None
) -> World:
    """A full board or volume; where the grid is endless, a patch of that size."""
    check_size(size, rule.dimensions)
    return world_from_array(_random_states(size, density, seed, rule), rule, like)


def cube_of_soup(side: int, volume: Size, density: float, mirrors: int, seed: int | None) -> Cells:
    """A cube in the middle of `volume`, cut to fit, and mirrored along its first `mirrors` axes."""
    size = as_cell(np.minimum(side, volume))
    states = _random_states(size, density, seed)
    for axis in range(mirrors):
        places = np.arange(size[axis])
        states = states.take(np.minimum(places, places[::-1]), axis=2 - axis)
    return Cells.from_array(states, as_cell(np.subtract(volume, size) // 2))


def _random_states(size: Size, density: float, seed: int | None, rule: Rule = LIFE) -> States:
    if not (isinstance(density, numbers.Real) and 0 <= density <= 1):
        message = _("The density must be from 0 to 1, such as 0.35, not {density}.")
        raise LifeError(message.format(density=density))
    if seed is not None and not (isinstance(seed, numbers.Integral) and seed >= 0):
        message = _("The seed must be a whole number, 0 or more, not {seed}.")
        raise LifeError(message.format(seed=seed))
    chance, states = np.random.default_rng(seed), rule.soup_states
    is_filled = np.less(chance.random(size[::-1], np.float32), density).view(np.uint8)
    if len(states) == 1:
        return is_filled
    return is_filled * chance.integers(states.start, states.stop, is_filled.shape, np.uint8)
