"""Compiles the kernels, or loads them from the cache, by using each once."""

import contextlib
from collections.abc import Callable

import numpy as np
from numba.core import event

from life3d.engine.grids.grid import Grid
from life3d.engine.kernels import hashlife_pool, soups
from life3d.engine.kernels.drivers import empty_pool, run_board, run_plane
from life3d.engine.kernels.lookup import Patch
from life3d.engine.rules.life_like import LIFE
from life3d.engine.rules.marked import HistoryRule
from life3d.engine.stores.quadtree import Quadtree
from life3d.engine.stores.tiles import Tiles

_KERNELS = 12  # at most, in one use
_TILE = Tiles(np.zeros((1, 2), np.int64), np.ones((1, 1, 64), np.uint64))


def compile_for(use: Callable[[], None], check: Callable[[], None]) -> None:
    """Compile the kernels that `use` calls. `check` may raise, to end the compiling early."""
    with event.install_listener("numba:run_pass", _Checkpoint(check)):
        for _kernel in range(_KERNELS):
            # A full disk fails the writing of a kernel's cache, but the kernel stays compiled.
            with contextlib.suppress(OSError):
                use()
                return
        use()


class _Checkpoint(event.Listener):  # type: ignore[misc]
    def __init__(self, check: Callable[[], None]) -> None:
        self.check = check

    def on_start(self, _event: object) -> None:
        self.check()

    def on_end(self, _event: object) -> None:
        pass


def step_tiles() -> None:
    run_board(np.zeros((1, 1, 1, 1), np.uint64), LIFE, Grid("torus", (1, 1, 1)), 0, 1, None)
    run_plane(_TILE.places, _TILE.words, LIFE, 0, 1, None)
    Patch(np.zeros((3, 3), np.uint8), HistoryRule(LIFE)).step()


def use_the_others() -> None:
    hashlife_pool.use_each_kernel(Quadtree.of(_TILE), LIFE)
    _search_a_soup()


def _search_a_soup() -> None:
    pool, rows, one = empty_pool(1, 4), np.zeros((1, 5), np.int64), np.zeros(1, np.int64)
    soups.sow(pool, np.zeros((1, 1), np.uint8))
    soups.periodic_since(one, soups.list_cells(pool, 0, 0, rows, 0))
    soups.group_cells(rows[:0], rows, one, one, rows, one)
    soups.paths_cross(np.zeros((0, 3, 3)))
