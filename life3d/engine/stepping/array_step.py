"""Steps the rules that work on arrays of states, on a board or on the plane."""

import numpy as np

from life3d.engine import kernels, limits
from life3d.engine.cells import Integers, States, exactly
from life3d.engine.grids.grid import PLANE, Grid
from life3d.engine.rules.lookup import LookupRule
from life3d.engine.rules.rule import ArrayRule
from life3d.engine.stores.tiles import Tiles

_CALL_SECONDS, _CELL_SECONDS = 6e-5, 2e-8  # roughly, by numpy
_SPARSEST = 3  # times the area of its tiles, that one array may cover
_LEAST_MARGIN = 16  # cells
_SMALL_SIDE, _LARGEST_PATCH = 256, 2**23  # cells


def seconds_for(cells: int) -> float:
    return _CALL_SECONDS + cells * _CELL_SECONDS


def run_board(
    states: States,
    rule: ArrayRule,
    grid: Grid,
    generation: int,
    n: int,
    populations: Integers | None,
) -> States:
    """Step the `[y, x]` array of a whole grid."""
    if isinstance(rule, LookupRule) and kernels.take_over(n, seconds_for(states.size)):
        return _run_compiled(states, rule, grid, n, populations)
    for done in range(n):
        if rule.is_at_rest(states, grid):
            if populations is not None:
                populations[done:] = rule.count(states)
            break
        states = rule.next_board(states, grid, generation + done)
        if populations is not None:
            populations[done] = rule.count(states)
    return states


def _run_compiled(
    states: States, rule: LookupRule, grid: Grid, n: int, populations: Integers | None
) -> States:
    from life3d.engine.kernels.lookup import Patch

    patch, (places, cells) = Patch(np.pad(states, 1), rule), grid.rim()
    rim, sources = (
        (xyz[:, 1] + 1) * patch.states.shape[1] + xyz[:, 0] + 1 for xyz in (places, cells)
    )
    for done in range(n):
        flat = patch.states.ravel()
        flat[rim] = flat[sources]
        patch.step(has_new_rim=bool(len(rim)))
        if populations is not None:
            populations[done] = rule.count(patch.states[1:-1, 1:-1])
    return patch.states[1:-1, 1:-1]


def run_tiles(
    tiles: Tiles, rule: ArrayRule, generation: int, n: int, populations: Integers | None
) -> Tiles:
    rule.check_grid(PLANE)
    done = 0
    while done < n and tiles.tile_count:
        counts = None if populations is None else populations[done:]
        if _suits_a_patch(tiles, rule):
            tiles, count = _run_patch(tiles, rule, generation + done, n - done, counts)
        else:
            tiles, count = _step_halves(tiles, rule, generation + done), 1
            if counts is not None:
                by_state = tiles.state_counts(rule.states)
                counts[0] = np.dot(by_state, rule.is_counted(range(rule.states)))
        limits.check_population(tiles.population)
        limits.check_plane_bytes(tiles.nbytes)
        limits.check_reach(exactly([tiles.bounds.reach if tiles.bounds else 0]))
        done += count
    return tiles


def _suits_a_patch(tiles: Tiles, rule: ArrayRule) -> bool:
    """Whether the cells lie close enough together to be stepped as one array."""
    box = tiles.bounds
    if box is None or max(box.size) <= _SMALL_SIDE + 6 * rule.reach:
        return True
    return box.volume <= min(_SPARSEST * 64**2 * tiles.tile_count, _LARGEST_PATCH)


def _run_patch(
    tiles: Tiles, rule: ArrayRule, generation: int, most: int, populations: Integers | None
) -> tuple[Tiles, int]:
    """Step up to `most` generations, on a board whose edge they cannot reach. Tell how many."""
    if (box := tiles.bounds) is None:
        return tiles, most
    count = min(most, max(1, max(min(box.size[:2]) // 16, _LEAST_MARGIN) // rule.reach))
    margin = count * rule.reach
    # The board begins at an even place, since a rule of triangles tells odd from even.
    box = box.grown((margin, margin, 0)).snapped(2)
    states = run_board(tiles.window(box)[0], rule, PLANE, generation, count, populations)
    return Tiles.of_patch(states, box.corner, len(tiles.words)), count


def _step_halves(tiles: Tiles, rule: ArrayRule, generation: int) -> Tiles:
    """Step one generation in parts, each with the tiles that lie within its reach."""
    if tiles.bounds is None or _suits_a_patch(tiles, rule):
        return _run_patch(tiles, rule, generation, 1, None)[0]
    axis = int(tiles.bounds.size[1] > tiles.bounds.size[0])
    middle, rim = tiles.bounds.middle[axis] // 64, -(-rule.reach // 64)
    places = tiles.places[:, axis]
    low = _step_halves(tiles.chosen(places < middle + rim), rule, generation)
    high = _step_halves(tiles.chosen(places >= middle - rim), rule, generation)
    return low.chosen(low.places[:, axis] < middle).joined(
        high.chosen(high.places[:, axis] >= middle)
    )
