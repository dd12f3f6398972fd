"""Steps a large world on all cores, in stripes.

Each stripe has a halo of its neighbours' rows. A halo of k rows keeps the stripe itself right for
k generations, so the threads need to meet only that often.
"""

import itertools
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np

from life3d.engine import limits
from life3d.engine.cells import as_cell
from life3d.engine.grids.grid import Grid
from life3d.engine.kernels import drivers
from life3d.engine.rules.rule import Rule
from life3d.engine.stores.bits import Words
from life3d.engine.stores.tiles import Tiles
from life3d.workers import cores

_FEWEST_WORDS = 8192  # in a stripe of a board
_FEWEST_GENERATIONS = 16
_HALO_SHARE = 12  # a stripe has so many rows for each of one halo
_FEWEST_TILES, _FEWEST_TILE_ROWS = 400, 8  # in a stripe of the plane
_BUSY_SHARE = 0.6  # of the tiles; laying sleeping ones out again costs more than a core gains


def run_board(words: Words, rule: Rule, grid: Grid, generation: int, n: int) -> Words:
    """`words` are `[layer, z, y, word]`. A volume is cut along z."""
    axis = 4 - rule.dimensions
    length = words.shape[axis]
    count = min(cores(), words.size // _FEWEST_WORDS, length // (2 * _HALO_SHARE))
    if count < 2 or n < _FEWEST_GENERATIONS or (grid.seams and not grid.wraps):
        return drivers.run_board(words, rule, grid, generation, n, None)
    halo, whole = min(length // count // _HALO_SHARE, 64), np.moveaxis(words.copy(), axis, 0)
    stripes = []
    for first, end in itertools.pairwise(length * part // count for part in range(count + 1)):
        rows = np.arange(first - halo, end + halo)
        rows = rows if grid.wraps else rows[(rows >= 0) & (rows < length)]
        size = as_cell(np.where(np.arange(3) == 3 - axis, len(rows), grid.size_or((1, 1, 1))))
        its = words.take(rows, axis, mode="wrap")
        run = drivers.BoardRun(its, rule, Grid(grid.edge, size), generation)
        stripes.append((run, rows, (rows >= first) & (rows < end), first, end))
    with ThreadPoolExecutor(count - 1) as threads:
        for now in range(generation, generation + n, halo):
            steps = min(halo, generation + n - now)
            others = [threads.submit(run.step, now, steps) for run, *_rest in stripes[1:]]
            stripes[0][0].step(now, steps)
            for other in others:
                other.result()
            is_last = now + steps == generation + n
            views = [np.moveaxis(run.cells(now + steps), axis, 0) for run, *_rest in stripes]
            for view, (_run, rows, is_own, first, end) in zip(views, stripes, strict=True):
                needed = is_own & (is_last | (rows < first + halo) | (rows >= end - halo))
                whole[rows[needed]] = view[needed]
            for view, (_run, rows, is_own, _first, _end) in zip(views, stripes, strict=True):
                view[~is_own] = whole[rows[~is_own] % length]
    return np.moveaxis(whole, 0, axis)


def run_plane(tiles: Tiles, rule: Rule, generation: int, n: int) -> Tiles:
    """It takes stripes for as long as most tiles are busy."""
    end, is_busy = generation + n, True
    while is_busy and end - generation >= _FEWEST_GENERATIONS and tiles.tile_count:
        rows = tiles.places[:, 1]
        height = len(np.unique(rows))
        count = min(cores(), len(rows) // _FEWEST_TILES, height // _FEWEST_TILE_ROWS)
        if count < 2:
            break
        halo = max(1, height // count // _HALO_SHARE)
        steps = min(64 * halo, end - generation)
        cuts = [-np.inf, *rows[[len(rows) * part // count for part in range(1, count)]], np.inf]
        stepping = partial(_stripe, tiles, rule, generation, steps, -(-steps // 64))
        with ThreadPoolExecutor(count) as threads:
            parts, busy = zip(*threads.map(stepping, cuts[:-1], cuts[1:]), strict=True)
        places = np.concatenate([part.places for part in parts])
        tiles = Tiles(places, np.concatenate([part.words for part in parts], axis=1))
        limits.check_population(tiles.population)
        limits.check_plane_bytes(tiles.nbytes)
        generation, is_busy = generation + steps, all(busy)
    left = end - generation
    return Tiles(*drivers.run_plane(tiles.places, tiles.words, rule, generation, left, None)[:2])


def _stripe(
    tiles: Tiles, rule: Rule, generation: int, n: int, halo: int, first: float, end: float
) -> tuple[Tiles, bool]:
    """Step the rows of tiles from `first` to `end`, and tell if they are still busy."""
    rows = tiles.places[:, 1]
    near = tiles.chosen((rows >= first - halo) & (rows < end + halo))
    places, words, awake = drivers.run_plane(near.places, near.words, rule, generation, n, None)
    is_own = (places[:, 1] >= first) & (places[:, 1] < end)
    return Tiles(places, words).chosen(is_own), awake >= _BUSY_SHARE * len(places)
