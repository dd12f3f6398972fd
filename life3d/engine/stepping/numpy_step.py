"""The plain numpy step. It serves every Life-like rule, and needs no compiling."""

import numpy as np
from numpy.typing import NDArray

from life3d.engine.cells import Cells, States, distinct
from life3d.engine.grids.grid import Grid
from life3d.engine.rules.life_like import life_like
from life3d.engine.rules.rule import Rule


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
    alive = cells.xyz[rule.is_alive(cells.states)]
    touched = (alive[:, None] - np.array(rule.offsets)).reshape(-1, 3)
    places, which = distinct(np.concatenate([cells.xyz, touched]))
    states = np.zeros(len(places), np.uint8)
    states[which[: len(cells)]] = cells.states
    weights = np.tile(life_like(rule).weights, len(alive))
    tally = np.bincount(which[len(cells) :], weights, len(places))
    states = _next_states(states, tally.astype(np.uint8), rule, generation)
    return Cells(places, states).chosen(states > 0)


def array_seconds(volume: int, rule: Rule) -> float:
    """Roughly how long `step_array` takes."""
    return 6e-5 + volume * (2e-9 + 1e-10 * len(rule.offsets))


def cells_seconds(population: int) -> float:
    """Roughly how long `step_cells` takes."""
    return 8e-5 + 4e-7 * population


def _next_states(states: States, tally: NDArray[np.uint8], rule: Rule, generation: int) -> States:
    born, survives = life_like(rule).table(generation)
    older = ((np.arange(rule.states) + 1) % rule.states).astype(np.uint8)
    outcome = np.repeat(older[:, None], len(born), axis=1)
    outcome[0] = born
    outcome[1, survives] = 1
    return outcome.take(states * np.uint16(len(born)) + tally)
