"""A tube or a strip: endless one way. Its cells are in tiles, and are stepped as a board."""

from typing import Self

import numpy as np

from life3d.engine import limits
from life3d.engine.cells import Box, Cells, Integers
from life3d.engine.stores.tiles import TILE_BYTES, Tiles
from life3d.engine.world import World
from life3d.engine.worlds.board import Board
from life3d.engine.worlds.plane import Plane

_SMALL_BYTES = 2**14  # a smaller world gets wider margins, as laying it out costs more than steps
_WIDE_MARGIN = 4  # tiles


class Band(Plane):
    store: Tiles

    @property
    def can_leap(self) -> bool:
        return False

    def edited(self, cells: Cells) -> Self:
        return super().edited(cells.chosen(self.grid.holds(cells.xyz)))

    def same_shape(self, other: World) -> bool:
        """The cells may have moved along the band, but not across it."""
        return self._offset(self) == self._offset(other) and super().same_shape(other)

    def fingerprint(self) -> tuple[int, ...]:
        return *super().fingerprint(), self._offset(self)

    def _offset(self, world: World) -> int:
        return world.bounds.corner[1 - self.grid.axis] if world.bounds else 0

    def _run(self, n: int, populations: Integers | None) -> Self:
        tiles, reach = self.store, self.rule.reach
        done = 0
        while done < n and len(tiles.places):
            margin = _WIDE_MARGIN if tiles.nbytes * self.grid.breadth < 64 * _SMALL_BYTES else 1
            count = min(n - done, 64 * margin)
            board, slices = self._laid_out(tiles, -(-count * reach // 64), self.generation + done)
            board = board._run(count, None if populations is None else populations[done:])
            limits.check_population(board.population)
            tiles, done = Tiles.cut(board.words[:, 0]), done + count
            tiles.places[:, self.grid.axis] = slices[tiles.places[:, self.grid.axis]]
        if np.abs(tiles.places).max(initial=0) >= limits.MAX_COORDINATE // 64:
            limits.check_reach(tiles.cells().xyz)
        return type(self)(tiles, self.rule, self.generation + n, self.grid)

    def _laid_out(self, tiles: Tiles, margin: int, generation: int) -> tuple[Board, Integers]:
        """A board without the empty stretches, and where each of its slices of 64 cells belongs.

        `margin` is in slices, and so wide that nothing crosses it before the board is cut up again.
        """
        axis, layers, places = self.grid.axis, len(tiles.words), tiles.places.copy()
        slices = np.unique(np.unique(places[:, axis])[:, None] + np.arange(-margin, margin + 1))
        places[:, axis] = np.searchsorted(slices, places[:, axis])
        size = self.grid.size_or((64 * len(slices), 64 * len(slices), 1))
        across, down = -(-size[0] // 64), -(-size[1] // 64)
        limits.check_plane_bytes(layers * across * down * TILE_BYTES)
        words = np.zeros((layers, down, 64, across), np.uint64)
        words[:, places[:, 1], :, places[:, 0]] = tiles.words.swapaxes(0, 1)
        words = words.reshape(layers, 1, -1, across)[:, :, : size[1]]
        return Board(words, self.rule, self.grid.part(Box((0, 0, 0), size)), generation), slices
