"""Finds the objects in a soup's ash. Each shape is worked out once, by the census's own methods."""

import itertools
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from life3d.analysis import identify
from life3d.analysis.census.naming import name_by_code
from life3d.analysis.census.splitting import cycles_in
from life3d.analysis.codes import code_of
from life3d.analysis.components import Cycle, cycle_alone
from life3d.catalog import census
from life3d.catalog.named import named_patterns
from life3d.engine import PLANE, Cells, Integers, Rule, make_world
from life3d.engine.kernels import soups
from life3d.engine.kernels.soups import AGE_AT, GROUP_AT, PLACE_BITS, STATE_AT
from life3d.jobs import finish
from life3d.soups.runs import AGES

_LONGEST_PERIOD = {2: 256, 3: 32}
_MOST_SHAPES = 50_000
_MOST_CELLS_OF_A_SHAPE = 2000


class _Shape(NamedTuple):
    codes: list[str]  # of its objects
    box: list[list[float]]  # its low and high corner, and its velocity
    is_ship: bool


class Ash:
    def __init__(self, rule: Rule) -> None:
        self._rule, self._named = rule, named_patterns()
        self._shapes: dict[bytes, _Shape | None] = {}  # None if it does not repeat alone
        self.names: dict[str, str | None] = {}  # by code
        near = range(-2, 3)
        self._touching = np.array(rule.offsets)
        self._sharing = np.array(
            [*itertools.product(near, near, near if rule.dimensions == 3 else [0])]
        )

    def objects(self, rows: Integers) -> tuple[list[str] | None, bool]:
        """List the codes, unless a part does not repeat alone. Tell also if a ship will crash.

        `rows` hold the cells of some generations. An island that repeats alone, just as it does
        there, needs no other. The other islands are tried together with those near them.
        """
        islands, _groups, corners = self._grouped(rows, self._touching)
        found = [(self._shape(key), corners, row) for row, key in islands]
        if not all(shape for shape, _corners, _row in found):
            clusters, groups, corners = self._grouped(rows, self._sharing)
            unsolved = {groups[row] for shape, _corners, row in found if not shape}
            found = [each for each in found if groups[each[2]] not in unsolved]
            found += [(self._shape(key), corners, row) for row, key in clusters if row in unsolved]
        shapes = [shape for shape, _corners, _row in found if shape]
        if len(shapes) < len(found):
            return None, False
        will_crash = False
        if any(shape.is_ship for shape in shapes):
            boxes = np.array([shape.box for shape in shapes])
            boxes[:, :2] += np.array([its[row] for _shape, its, row in found])[:, None]
            will_crash = soups.paths_cross(boxes)
        return [code for shape in shapes for code in shape.codes], will_crash

    def objects_by_census(self, rows: Integers) -> list[str] | None:
        """This is slow, but finds an oscillator or a ship whose parts lie far apart."""
        if self._rule.dimensions == 3:
            return None
        first = rows[rows[:, 4] == 0]
        world = make_world(Cells(first[:, :3], first[:, 3].astype(np.uint8)), self._rule, PLANE)
        if identify(world, 4 * _LONGEST_PERIOD[2]).kind == "unsettled":
            return None
        counted = census(world)
        self.names |= {row.code: row.name for row in counted}
        is_whole = all(row.motions[0] for row in counted)
        return [row.code for row in counted for _object in row.objects] if is_whole else None

    def _grouped(
        self, rows: Integers, offsets: Integers
    ) -> tuple[Iterator[tuple[int, bytes]], Integers, Integers]:
        """Give each group's row and its cells as bytes, each row's group, and the corners."""
        count = len(rows)
        slots, corners = np.zeros(4 << count.bit_length(), np.int64), np.empty((count, 3), np.int64)
        groups, codes = np.empty(count, np.int64), np.empty(count, np.int64)
        soups.group_cells(rows, offsets, slots, groups, corners, codes)
        codes.sort()
        named = (groups == np.arange(count)).nonzero()[0]
        starts = (8 * codes.searchsorted(named << GROUP_AT)).tolist()
        data = (codes & (2**GROUP_AT - 1)).tobytes()
        keys = (data[start:end] for start, end in itertools.pairwise([*starts, len(data)]))
        return zip(named.tolist(), keys, strict=True), groups, corners

    def _shape(self, key: bytes) -> _Shape | None:
        if key not in self._shapes:
            if len(self._shapes) > _MOST_SHAPES:
                self._shapes.clear()
            cycle = self._cycle(np.frombuffer(key, np.int64))
            self._shapes[key] = self._described(cycle) if cycle else None
        return self._shapes[key]

    def _cycle(self, codes: Integers) -> Cycle | None:
        xyz = codes[:, None] >> (0, PLACE_BITS, 2 * PLACE_BITS) & (2**PLACE_BITS - 1)
        cells = Cells(xyz, (codes >> STATE_AT & 255).astype(np.uint8))
        seen = [cells.chosen(codes >> AGE_AT == age) for age in range(AGES)]
        if not 0 < len(seen[0]) <= _MOST_CELLS_OF_A_SHAPE:
            return None
        cycle = finish(cycle_alone(seen[0], self._rule, 0, _LONGEST_PERIOD[self._rule.dimensions]))
        return (
            cycle
            if cycle and all(cycle.at(age).same_as(seen[age]) for age in range(AGES))
            else None
        )

    def _described(self, cycle: Cycle) -> _Shape:
        codes = []
        for part in finish(cycles_in(cycle, self._rule, 0)):
            codes.append(code := code_of(part, self._rule))
            if code not in self.names:
                self.names[code] = name_by_code(code, part, self._rule, self._named)
        velocity = np.divide(cycle.displacement, cycle.period)
        at_rest = np.concatenate(
            [each.xyz - age * velocity for age, each in enumerate(cycle.phases)]
        )
        box = [each.tolist() for each in (at_rest.min(axis=0), at_rest.max(axis=0), velocity)]
        return _Shape(codes, box, any(cycle.displacement))
