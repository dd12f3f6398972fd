"""A bounded world: a board, or a volume if its rule is 3D."""

import functools
import zlib
from collections.abc import Sequence
from typing import Self

import numpy as np
from numpy.typing import NDArray

from life3d.engine import kernels
from life3d.engine.cells import Box, Cells, Integers, Size, States, overlap
from life3d.engine.grids.grid import Grid
from life3d.engine.limits import check_array
from life3d.engine.rules.rule import ArrayRule, Rule
from life3d.engine.stepping import array_step, numpy_step
from life3d.engine.stepping.stepper import stepped
from life3d.engine.stores import bits
from life3d.engine.world import World, check_states


class Board(World):
    """A world in one array of `words`, as `[layer, z, y, word]`. The bits past the width are 0."""

    size: Size

    def __init__(self, words: bits.Words, rule: Rule, grid: Grid, generation: int) -> None:
        super().__init__(rule, grid, generation)
        words.flags.writeable = False
        self.words, self._whole = words, Box((0, 0, 0), self.size)

    @property
    def nbytes(self) -> int:
        return self.words.nbytes

    def _count(self) -> int:
        return bits.count(self.words)

    def _count_states(self) -> list[int]:
        flat = self.words.reshape(len(self.words), -1)
        return bits.state_counts(flat, self.rule.states).tolist()

    def recoded(self, rule: Rule, states: States) -> Self:
        words = bits.recoded(self.words, states, bits.layers_for(rule.states))
        return type(self)(words, rule, self.grid, self.generation)

    def _same_storage(self, other: Self) -> bool:
        return np.array_equal(self.words, other.words)

    @functools.cached_property
    def bounds(self) -> Box | None:
        occupied = bits.occupied(self.words)
        z, y = np.nonzero(occupied.any(axis=2))
        if not len(z):
            return None
        x = np.flatnonzero(bits.unpack(np.bitwise_or.reduce(occupied, axis=(0, 1))[None]))
        return Box.between((x[0], y.min(), z[0]), (x[-1] + 1, y.max() + 1, z[-1] + 1))

    def cells(self, box: Box | None = None) -> Cells:
        words, covered = self._around(box or self._whole)
        index, bit, states = bits.find(words)
        (left, top, bottom), (_width, height, _depth) = covered.corner, covered.size
        row = index // max(words.shape[3], 1)
        z = row // max(height, 1)
        x, y = (index - row * words.shape[3]) * 64 + bit, row - z * height
        cells = Cells(np.stack([x + left, y + top, z + bottom], axis=1), states)
        return cells.within(box) if box else cells

    def window(self, box: Box) -> States:
        check_array(box.size)
        words, covered = self._around(box)
        if covered == box:
            return bits.unpack(words)
        states = np.zeros(box.size[::-1], np.uint8)
        into, out_of = overlap(box, covered)
        states[into] = bits.unpack(words)[out_of]
        return states

    def states_at(self, xyz: Integers) -> States:
        (x, y, z), (width, height, depth) = xyz.T, self.size
        inside = (x >= 0) & (x < width) & (y >= 0) & (y < height) & (z >= 0) & (z < depth)
        index = (z * height + y) * self.words.shape[3] + (x >> 6)
        return bits.read(self.words, index * inside, x & 63) * inside

    def edited(self, cells: Cells) -> Self:
        check_states(cells.states, self.rule)
        cells = cells.within(self._whole)
        x, y, z = cells.xyz.T
        words = self.words.copy()
        bits.write(words, (z * self.size[1] + y) * words.shape[3] + (x >> 6), x & 63, cells.states)
        return self._with(words, 0)

    def fingerprint(self) -> tuple[int, int]:
        return self.population, zlib.crc32(self.words.data)

    def overlaid(self, others: Sequence[Self]) -> Self:
        words = functools.reduce(np.bitwise_or, (other.words for other in others), self.words)
        return self._with(bits.all_alive(words), self.generation)

    def _with(self, words: bits.Words, generation: int) -> Self:
        return type(self)(words, self.rule, self.grid, generation)

    def _around(self, box: Box) -> tuple[bits.Words, Box]:
        """The words that hold the board's part of `box`, and the box that they cover."""
        shared = box & self._whole
        (left, top, bottom), (right, end, lid) = shared.corner, shared.end
        words = self.words[:, bottom:lid, top:end, left // 64 : -(-right // 64)]
        _layers, depth, height, across = words.shape
        return words, Box((left // 64 * 64, top, bottom), (across * 64, height, depth))

    def fullness(self, box: Box, pitch: int) -> NDArray[np.float32]:
        words, covered = self._around(Box((*box.corner[:2], 0), (*box.size[:2], 1)))
        side = min(pitch, 64)
        rows = bits.occupied(words)[0]
        counts: NDArray[np.integer] = bits.block_counts(
            np.pad(rows, ((0, -len(rows) % side), (0, 0))), side
        )
        if pitch > side and counts.size:
            for axis in (0, 1):
                starts = range(0, counts.shape[axis], pitch // side)
                counts = np.add.reduceat(counts, starts, axis, np.int64)
        squares = np.zeros((1, box.size[1] // pitch, box.size[0] // pitch), counts.dtype)
        into, out_of = overlap(
            Box((box.corner[0] // pitch, box.corner[1] // pitch, 0), squares.shape[::-1]),
            Box(
                (covered.corner[0] // pitch, covered.corner[1] // pitch, 0),
                (counts.shape[1], counts.shape[0], 1),
            ),
        )
        squares[into] = counts[None][out_of]
        return bits.shares(squares[0], pitch)

    def step(self, n: int = 1) -> Self:
        return stepped(self, n)

    @property
    def _numpy_seconds(self) -> float:
        if isinstance(self.rule, ArrayRule):
            return array_step.seconds_for(self._whole.volume)
        return numpy_step.array_seconds(self._whole.volume, self.rule)

    def _run(self, n: int, populations: Integers | None) -> Self:
        if isinstance(self.rule, ArrayRule):
            flat = bits.unpack(self.words)[0, :, : self.size[0]]
            flat = array_step.run_board(flat, self.rule, self.grid, self.generation, n, populations)
            return self._with(bits.pack(flat[None], len(self.words)), self.generation + n)
        if kernels.take_over(n, self._numpy_seconds):
            from life3d.engine.kernels import drivers, stripes

            board = self.words, self.rule, self.grid, self.generation, n
            is_traced = populations is not None
            words = (
                drivers.run_board(*board, populations) if is_traced else stripes.run_board(*board)
            )
            return self._with(words, self.generation + n)
        states = bits.unpack(self.words)[..., : self.size[0]]
        for done in range(n):
            states = numpy_step.step_array(states, self.rule, self.generation + done, self.grid)
            if populations is not None:
                populations[done] = np.count_nonzero(states)
        return self._with(bits.pack(states, len(self.words)), self.generation + n)
