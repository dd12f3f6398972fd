"""Steps one soup after another, on the plane or in a volume. It needs the kernels."""

import numpy as np

from life3d.engine import MAX_VOLUME_SIDE, Box, Cells, Integers, Rule, States, world_from_array
from life3d.engine.kernels import compiled, drivers, soups
from life3d.engine.stores import bits

_MOST_GROWTH = 80  # times a soup's first population
_LARGEST_SOUP = 32 * 32
AGES = 4  # generations that are listed, and in which a glider comes round
_MOST_TILES = 2**15
_ORIGIN = np.zeros((1, 2), np.int64)
_HOP, _MARGIN = 8, 14


class TooLargeError(Exception):
    """The soup has outgrown what a search follows."""


class PlaneRun:
    """One pool of tiles serves every soup."""

    def __init__(self, rule: Rule) -> None:
        layers = bits.layers_for(rule.states)
        self._pool = drivers.empty_pool(layers, _MOST_TILES)
        self._rules, self._registers = drivers.programs(rule)
        self._fresh = drivers.aligned_zeros(layers, 64)
        self._rows = np.zeros((AGES * _MOST_GROWTH * _LARGEST_SOUP, 5), np.int64)
        self._parity = 0

    def begin(self, soup: States) -> None:
        self._most = _MOST_GROWTH * np.count_nonzero(soup)
        pool, self._parity = self._pool, 0
        soups.sow(pool, np.ascontiguousarray(soup[0]))
        compiled.start_plane(pool, _ORIGIN, 0)
        woken = int(pool.used[0]) + 2
        pool.awake[1, :woken], pool.stirred[1, :woken] = (
            pool.awake[0, :woken],
            pool.stirred[0, :woken],
        )

    def step(self, populations: Integers) -> None:
        """Step once for each of `populations`, and fill them in."""
        pool, rules, parity = self._pool, self._rules, self._parity
        compiled.run_plane(pool, rules, self._registers, self._fresh, parity, populations, 2**62)
        if pool.used[0] >= _MOST_TILES or populations[-1] > self._most:
            raise TooLargeError
        self._parity = (parity + len(populations)) % 2

    def cells(self, populations: Integers) -> Integers:
        """Step likewise, and list the cells before each step: x, y, z, state and age."""
        count = 0
        for age in range(len(populations)):
            count = soups.list_cells(self._pool, self._parity, age, self._rows, count)
            self.step(populations[age : age + 1])
        return self._rows[:count]


class VolumeRun:
    """Space is endless: the volume is made anew before a cell can reach its faces."""

    def __init__(self, rule: Rule) -> None:
        self._rule = rule

    def begin(self, soup: States) -> None:
        self._most = _MOST_GROWTH * np.count_nonzero(soup)
        self._world = world_from_array(np.pad(soup, _MARGIN), self._rule, "dead")

    def step(self, populations: Integers) -> None:
        for first in range(0, len(populations), _HOP):
            self._make_room(_HOP)
            part = populations[first : first + _HOP]
            self._world, part[:] = self._world.trace(len(part))
            if part[-1] > self._most:
                raise TooLargeError

    def cells(self, populations: Integers) -> Integers:
        self._make_room(len(populations))
        listed: list[Cells] = []
        for age in range(len(populations)):
            listed.append(self._world.cells())
            self._world, populations[age : age + 1] = self._world.trace(1)
        ages = np.arange(len(listed)).repeat([len(each) for each in listed])
        cells = Cells.joined(listed)
        return np.column_stack([cells.xyz, cells.states, ages])

    def _make_room(self, generations: int) -> None:
        bounds, whole = self._world.bounds, self._world.grid.box
        if bounds is None or whole is None:
            return
        reached: Box = bounds.grown((generations,) * 3)
        if reached & whole != reached:
            box = bounds.grown((_MARGIN,) * 3)
            if max(box.size) > MAX_VOLUME_SIDE:
                raise TooLargeError
            self._world = world_from_array(self._world.window(box), self._rule, "dead")
