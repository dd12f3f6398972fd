"""The plain numpy step. It serves every Life-like rule, and needs no compiling."""

import functools

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Box, Cells, States, distinct
from life3d.engine.grids.grid import PLANE, Grid
from life3d.engine.rules.life_like import life_like
from life3d.engine.rules.rule import Rule, aging_outcomes

_FEW_CELLS, _MANY_CELLS = 200, 100_000
_CROWDED = 64  # places for each cell, within which an array is quicker than a list
_LARGEST_ARRAY = 2**22


def step_array(states: States, rule: Rule, generation: int, grid: Grid) -> States:
    """The generation after a `[z, y, x]` array."""
    return _next_states(states, tallies(rule.is_alive(states), rule, grid), rule, generation)


def tallies(alive: NDArray[np.bool_], rule: Rule, grid: Grid) -> States:
    """For each cell, the sum of its live neighbours' weights."""
    depth, height, width = alive.shape
    rim, padded = rule.dimensions - 2, grid.padded(alive.view(np.uint8), rule.dimensions)
    tally = np.zeros(alive.shape, np.uint8)
    for (x, y, z), weight in zip(rule.offsets, life_like(rule).weights, strict=True):
        neighbour = padded[rim + z :, 1 + y :, 1 + x :][:depth, :height, :width]
        tally += neighbour if weight == 1 else neighbour * np.uint8(weight)
    return tally


def neighbours_of(chosen: NDArray[np.bool_], rule: Rule, grid: Grid) -> NDArray[np.bool_]:
    """The cells that the chosen ones count, on a flat board.

    Across a twist, these need not be the cells that count them: a hexagon is not its mirror image.
    """
    _depth, height, width = chosen.shape
    padded = np.zeros((height + 2, width + 2), np.bool_)
    for x, y, _z in rule.offsets:
        padded[1 + y :, 1 + x :][:height, :width] |= chosen[0]
    places, cells = grid.rim()
    x, y, _z = cells[padded[places[:, 1] + 1, places[:, 0] + 1]].T
    padded[y + 1, x + 1] = True
    return padded[None, 1:-1, 1:-1]


def step_cells(cells: Cells, rule: Rule, generation: int) -> Cells:
    """The generation after some cells in endless empty space, in reading order."""
    if len(cells) > _FEW_CELLS and (bounds := cells.bounds):
        box = bounds.grown((1, 1, rule.dimensions - 2))
        if box.volume <= min(_CROWDED * len(cells), _LARGEST_ARRAY):
            return _step_crowd(cells, box, rule, generation)
        if len(cells) > _MANY_CELLS:
            return _step_halves(cells, box, rule, generation)
    alive = cells.xyz[rule.is_alive(cells.states)]
    touched = (alive[:, None] - np.array(rule.offsets)).reshape(-1, 3)
    places, which = distinct(np.concatenate([cells.xyz, touched]))
    states = np.zeros(len(places), np.uint8)
    states[which[: len(cells)]] = cells.states
    weights = np.tile(life_like(rule).weights, len(alive))
    tally = np.bincount(which[len(cells) :], weights, len(places))
    states = _next_states(states, tally.astype(np.uint8), rule, generation)
    return Cells(places, states).chosen(states > 0)


def _step_crowd(cells: Cells, box: Box, rule: Rule, generation: int) -> Cells:
    states = np.zeros(box.size[::-1], np.uint8)
    states[tuple((cells.xyz - box.corner).T[::-1])] = cells.states
    return Cells.from_array(step_array(states, rule, generation, PLANE), box.corner)


def _step_halves(cells: Cells, box: Box, rule: Rule, generation: int) -> Cells:
    """Stepping a list takes some 800 bytes a cell, which a tablet cannot spare for a million."""
    axis = box.size.index(max(box.size))
    column, middle = cells.xyz[:, axis], box.middle[axis]
    low = step_cells(cells.chosen(column <= middle), rule, generation)
    high = step_cells(cells.chosen(column >= middle - 1), rule, generation)
    halves = low.chosen(low.xyz[:, axis] < middle), high.chosen(high.xyz[:, axis] >= middle)
    return Cells.joined(halves).in_reading_order()


def array_seconds(volume: int, rule: Rule) -> float:
    """Roughly how long `step_array` takes."""
    return 6e-5 + volume * (2e-9 + 1e-10 * len(rule.offsets))


def cells_seconds(population: int) -> float:
    """Roughly how long `step_cells` takes."""
    return 8e-5 + 4e-7 * population


def _next_states(states: States, tally: NDArray[np.uint8], rule: Rule, generation: int) -> States:
    outcome = _outcomes(rule, generation % 2)
    return outcome.take(states * np.uint16(outcome.shape[1]) + tally)


@functools.lru_cache(maxsize=8)
def _outcomes(rule: Rule, parity: int) -> States:
    """The next state, as `[state, tally]`."""
    born, survives = life_like(rule).table(parity)
    return aging_outcomes(born, survives, rule.states)
