"""Runs HashLife on a quadtree. Worlds never point into the pool, so it can forget at any time."""

import threading
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from life3d.engine import limits
from life3d.engine.kernels import hashlife
from life3d.engine.kernels.drivers import aligned_zeros, programs
from life3d.engine.kernels.hashlife import LEAF_SLOTS, NEXT, NODE, SLOT, SPARE_SLOTS, Ids, Pool
from life3d.engine.kernels.lookup import NO_TABLE, lookup_for
from life3d.engine.rules.life_like import LIFE
from life3d.engine.rules.lookup import LookupRule
from life3d.engine.rules.rule import Rule
from life3d.engine.stores import bits
from life3d.engine.stores.bits import Words
from life3d.engine.stores.quadtree import INNER, TILE_BITS, Quadtree, joined_tiles, split_tiles
from life3d.errors import LimitError
from life3d.i18n import _
from life3d.jobs import Job, Progress, finish

_SLOT_BYTES = 32 + 1 + 12  # its numbers, its size, and its share of the table
_FIRST_ROOM, _MOST_SLOTS = 2**15, 2**31
_ALLOWANCE, _SLICE = 10_000, 2**17  # turns of work, and slots of housekeeping, between pauses
_MOST_COLLECTIONS = 12  # in one step; after more, it is only working out again what it forgot
_BYTE_TILES = 1024  # that are handed out between pauses
_FULLEST = 0.8  # of the pool, after a collection

# What the work costs, in the unit of `World.effort`.
_NEW_SLOT_EFFORT, _COPIED_SLOT_EFFORT = 500, 30
_LEVEL_EFFORT = 10_000
_HOUSEKEEPING = Progress(effort=10 * _SLICE)

_lock = threading.Lock()
_idle: "NodePool | None" = None


def stepped(tree: Quadtree, rule: Rule, generation: int, n: int) -> Job[Quadtree]:
    """Step a tree. One pool is kept between steps; a second step at once makes its own."""
    global _idle
    with _lock:
        pool, _idle = _idle, None
    if pool is None or (pool.rule, pool.megabytes) != (rule, limits.memory):
        del pool  # first, or there would be two
        pool = NodePool(rule, limits.memory)
    try:
        return (yield from pool.stepped(tree, generation, n))
    finally:
        with _lock:
            if pool.is_whole and (_idle is None or _idle.used <= pool.used):
                _idle = pool


def forget() -> None:
    global _idle
    _idle = None


class NodePool:
    """HashLife's memory: every square that it has met under one rule, with its future."""

    def __init__(self, rule: Rule, megabytes: int) -> None:
        self.rule, self.megabytes = rule, megabytes
        self.is_whole = True  # False in the middle of housekeeping
        self._capacity = min(megabytes * 2**20 // _SLOT_BYTES, _MOST_SLOTS)
        self._room = min(_FIRST_ROOM, self._capacity)  # the slots that the table has places for
        try:  # the system hands out the pages only as they are touched
            numbers = aligned_zeros(self._capacity * SLOT // 2).view(np.uint32)
        except MemoryError:
            message = _("The system will not set aside {memory:,} MB. --memory asks for less.")
            raise LimitError(message.format(memory=megabytes)) from None
        sizes, used = np.zeros(self._capacity, np.uint8), np.array([LEAF_SLOTS], np.int64)
        self._pool = Pool(numbers, sizes, self._new_table(), used)
        self._stack = np.zeros((1, hashlife.FRAME), np.int64)
        self._root, self._level = 0, 0
        self._tree: Quadtree | None = None  # that the root is known to be
        self._collections = 0
        self._has_bytes = isinstance(rule, LookupRule)
        self._lookup = lookup_for(rule.lookup if isinstance(rule, LookupRule) else NO_TABLE)
        self._leaf_level = hashlife.BYTE_LEAF_LEVEL if self._has_bytes else hashlife.BIT_LEAF_LEVEL

    @property
    def used(self) -> int:
        return int(self._pool.used[0])

    def stepped(self, tree: Quadtree, generation: int, n: int) -> Job[Quadtree]:
        is_known, self._tree, self._collections = tree is self._tree, None, 0
        self._stack[:] = 0
        if not is_known:
            yield from self._take_in(tree)
        if self.rule.blinks and generation % 2 and self._root:  # longer steps begin even
            yield from self._step(0, 1)
            n -= 1
        # Short steps come first, while the world is still small.
        exponents = list(range(n.bit_length()))
        if self.rule.blinks:
            exponents = [*exponents[1:], 0]
        for exponent in exponents:
            if n >> exponent & 1 and self._root:
                yield from self._step(exponent, 0)
        self._tree = yield from self._handed_out()
        return self._tree

    def _step(self, exponent: int, parity: int) -> Job[None]:
        # The result is the middle half, which must hold all that the cells can grow into.
        while self._level < max(exponent + 2, TILE_BITS + 1) or self._touches_rim():
            yield from self._widen()
        yield from self._widen()
        rows, patches = aligned_zeros(2, 1, 64 + 2 * hashlife.RIM), aligned_zeros(2, 32)
        for_bits = *programs(LIFE if self._has_bytes else self.rule), rows
        for_bytes = self._lookup, patches, patches.view(np.uint8)
        step = hashlife.TimeStep(exponent, parity, *for_bits, self._leaf_level, *for_bytes)
        self._stack, level = np.zeros((self._level + 2, hashlife.FRAME), np.int64), self._level
        self._stack[level, [NODE, NEXT]] = self._root, hashlife.BEGIN
        while level <= self._level:
            yield from self._make_room(SPARE_SLOTS)
            before = self.used
            level = hashlife.work(self._pool, self._stack, level, step, self._room, _ALLOWANCE)
            effort = (self.used - before) * _NEW_SLOT_EFFORT
            if level > self._level:
                effort += self._level * _LEVEL_EFFORT  # for widening, and for handing out
            yield Progress(effort=effort)
        self._root, self._level = int(self._stack[level, 0]), self._level - 1
        self._stack[:] = 0

    def _quarters(self, nodes: Ids | int) -> Ids:
        return self._pool.numbers.reshape(-1, SLOT)[nodes, :4]

    def _touches_rim(self) -> bool:
        return bool(self._quarters(self._quarters(self._root))[~INNER].any())

    def _widen(self) -> Job[None]:
        yield from self._make_room(5)
        wrapped = self._added(hashlife.add_nodes, self._quarters(self._root)[:, None] * INNER)
        self._root = int(self._added(hashlife.add_nodes, wrapped[None])[0])
        self._level += 1

    def _added(self, add: Callable[[Pool, Ids, Ids], None], rows: Ids) -> Ids:
        ids = np.empty(len(rows), np.uint32)
        add(self._pool, np.ascontiguousarray(rows), ids)
        return ids

    def _take_in(self, tree: Quadtree) -> Job[None]:
        self._root = 0
        across = 1 << (TILE_BITS - self._leaf_level)  # leaves to a tile's side
        tile_slots = across**2 * LEAF_SLOTS + across**2 // 3
        most = tile_slots * tree.leaves.shape[1] + sum(map(len, tree.levels))
        if self.used + most + SPARE_SLOTS > self._capacity:  # ids must not change halfway
            yield from self._collect()
        batch = max(min(_SLICE, self._capacity // 8) // tile_slots, 1)
        ids = np.zeros(0, np.uint32)
        layers: list[NDArray[Any]] = [tree.leaves.swapaxes(0, 1), *tree.levels]
        for level, rows in enumerate(layers):
            parts = []
            for first in range(0, len(rows), batch):
                part = rows[first : first + batch]
                needed = len(part) * (1 if level else tile_slots)
                yield from self._make_room(needed, may_collect=False)
                if level:
                    parts.append(self._added(hashlife.add_nodes, ids[part]))
                else:
                    parts.append(self._added_tiles(part.swapaxes(0, 1)))
                if first:
                    yield Progress(effort=needed * _COPIED_SLOT_EFFORT)
            ids = np.concatenate(parts)
        self._root, self._level = int(ids[tree.root]), TILE_BITS + len(tree.levels)

    def _added_tiles(self, tiles: Words) -> Ids:
        if self._has_bytes:
            squares = split_tiles(bits.unpack(tiles[..., None]), 8).reshape(-1, 64)
            leaves = np.pad(squares.view(np.uint32), ((0, 0), (0, 16)))
        else:
            leaves = tiles[0].view(np.uint32).reshape(-1, 2, 32, 2).swapaxes(2, 3).reshape(-1, 32)
        ids = self._added(hashlife.add_leaves, leaves)
        for _level in range(self._leaf_level, TILE_BITS):
            ids = self._added(hashlife.add_nodes, ids.reshape(-1, 4))
        return ids

    def _handed_out(self) -> Job[Quadtree]:
        nodes, levels = np.array([self._root], np.uint32), []
        for _level in range(self._level - TILE_BITS):
            nodes, which = np.unique(self._quarters(nodes), return_inverse=True)
            levels.append(which.reshape(-1, 4))
            if len(nodes) > _ALLOWANCE:
                yield Progress(effort=len(nodes) * _COPIED_SLOT_EFFORT)
        tiles, batch = [], _BYTE_TILES if self._has_bytes else len(nodes)
        for first in range(0, len(nodes), batch):
            if first:
                yield Progress(effort=batch * 64**2)
            tiles.append(self._tiles_of(nodes[first : first + batch]))
        return Quadtree.pruned(np.hstack(tiles) if len(tiles) > 1 else tiles[0], levels[::-1])

    def _tiles_of(self, nodes: Ids) -> Words:
        for _level in range(self._leaf_level, TILE_BITS):
            nodes = self._quarters(nodes)
        leaves = sliding_window_view(self._pool.numbers, 16 if self._has_bytes else 32)[::SLOT]
        if self._has_bytes:
            states = joined_tiles(leaves[nodes].view(np.uint8), 8)
            return bits.pack(states, bits.layers_for(self.rule.states))[..., 0]
        leaves, rows = leaves[nodes], np.empty((len(nodes), 2, 32, 2), np.uint32)
        rows[..., 0], rows[..., 1] = leaves[:, 0::2], leaves[:, 1::2]
        return rows.reshape(1, -1, 128).view(np.uint64)

    def _make_room(self, slots: int, *, may_collect: bool = True) -> Job[None]:
        if self.used + slots + SPARE_SLOTS <= self._room:
            return
        needed = self.used + slots + SPARE_SLOTS
        if needed <= self._capacity:
            self._room = min(max(3 * self._room, needed), self._capacity)
            yield from self._index()
        elif may_collect and self._collections < _MOST_COLLECTIONS:
            yield from self._collect()
        else:
            raise self._too_small()

    def _collect(self) -> Job[None]:
        """Keep what the step in hand needs, with its results if there is room for them."""
        self.is_whole, self._collections = False, self._collections + 1
        pool = self._pool = self._pool._replace(table=np.zeros(1, np.uint64))
        for follows_results in (True, False):
            ids, used = np.zeros(self.used, np.uint32), LEAF_SLOTS
            ids[self._stack[:, :NEXT]] = ids[self._root] = 1
            # A result may lie above its node, so its quarters need a second sweep.
            for numbers in (hashlife.SHORT_STEP, 4) if follows_results else (4,):
                for first, end in [*self._slices()][::-1]:
                    hashlife.mark(pool, ids, first, end, numbers)
                    yield _HOUSEKEEPING
            for first, end in self._slices():
                used = hashlife.renumber(pool, ids, first, end, used)
                yield _HOUSEKEEPING
            if used < self._capacity / 2:
                break
        if used > self._capacity * _FULLEST:
            raise self._too_small()
        ids[:LEAF_SLOTS] = range(LEAF_SLOTS)
        for first, end in self._slices():
            hashlife.compact(pool, ids, first, end)
            yield _HOUSEKEEPING
        self._stack[:, :NEXT], self._root = ids[self._stack[:, :NEXT]], int(ids[self._root])
        pool.used[0] = used
        del ids
        yield from self._index()

    def _index(self) -> Job[None]:
        self.is_whole = False
        self._pool = self._pool._replace(table=self._new_table())
        for first, end in self._slices():
            hashlife.index(self._pool, first, end)
            yield Progress(effort=(end - first) * _COPIED_SLOT_EFFORT)
        self.is_whole = True

    def _new_table(self) -> Words:
        return np.zeros(self._room * 3 // 2, np.uint64)

    def _slices(self) -> Iterator[tuple[int, int]]:
        for first in range(LEAF_SLOTS, self.used, _SLICE):
            yield first, min(first + _SLICE, self.used)

    def _too_small(self) -> LimitError:
        message = _("The run does not fit in {memory:,} MB of memory. --memory allows more.")
        return LimitError(message.format(memory=self.megabytes))


def use_each_kernel(tree: Quadtree, rule: Rule) -> None:
    pool = NodePool(rule, 1)
    finish(pool.stepped(tree, 0, 1))
    finish(pool._collect())
