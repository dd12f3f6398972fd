"""Cells in the hand, such as a ghost or a lifted selection. Moving a piece costs nothing."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine.cells import Box, Cells, Integers, States, as_cell
from life3d.engine.create import empty_world, filled, world_from_array
from life3d.engine.grid import PLANE, Grid
from life3d.engine.rule import Rule
from life3d.engine.world import World, overlap

Report = Callable[[float], None]  # is told the share that is done, and may raise to cancel

MANY_CELLS = 200_000  # more are handled as an array, or a band at a time
_LARGEST_ARRAY = 2**25


@dataclass(frozen=True, eq=False)
class Piece:
    world: World  # the cells, counted from the corner of the box
    box: Box

    @classmethod
    def of(cls, cells: Cells, rule: Rule) -> "Piece":
        box = cells.bounds or Box((0, 0, 0), (1, 1, 1))
        world = filled(_room_for(rule, box), cells, np.negative(box.corner))
        return cls(world, box)

    @classmethod
    def cut(cls, world: World, box: Box, report: Report = lambda _share: None) -> "Piece":
        """A copy of what lies in `box`."""
        if _suits_an_array(world, box):
            return cls(_from_array(world.window(box), world.rule), box)
        copy = _room_for(world.rule, box)
        for cells in _bands(world, box, report):
            copy = copy.edited(cells.moved(np.negative(box.corner)))
        return cls(copy, box)

    @property
    def _frame(self) -> Box:
        return Box((0, 0, 0), self.box.size)

    def cells(self) -> Cells:
        return self.world.cells().moved(self.box.corner)

    def at(self, corner: ArrayLike) -> "Piece":
        return replace(self, box=Box(as_cell(corner), self.box.size))

    def reoriented(self, turn: bool, report: Report) -> "Piece":
        """Turned a quarter clockwise, or else flipped left to right, about the box's middle."""
        width, height, depth = self.box.size
        frame = Box((0, 0, 0), (height, width, depth) if turn else self.box.size)
        if _suits_an_array(self.world, self._frame):
            states = self.world.window(self._frame)
            states = (states.swapaxes(1, 2) if turn else states)[..., ::-1]
            world = _from_array(np.ascontiguousarray(states), self.world.rule)
        else:
            world = _room_for(self.world.rule, frame)
            for cells in _bands(self.world, self._frame, report):
                cells = cells.rotated() if turn else cells.flipped()
                world = world.edited(cells.moved((frame.size[0] - 1, 0, 0)))
        return Piece(world, frame).at(np.subtract(self.box.middle, frame.middle))

    def onto(self, world: World, report: Report, *, erasing: bool = False) -> World:
        """`world` with these cells set, or emptied. Its other cells stay."""
        if (board := world.grid.box) and self.world.population > MANY_CELLS:
            states, (into, out_of) = world.window(board), overlap(board, self.box)
            ours = self.world.window(self._frame)[out_of]
            states[into] = states[into] * (ours == 0) + ours * (not erasing)
            return world_from_array(states, world.rule, world.edge)
        for cells in _bands(self.world, self._frame, report):
            cells = cells.moved(self.box.corner)
            world = world.edited(Cells.at(cells.xyz, 0) if erasing else cells)
        return world

    def voxels(self, box: Box, pitch: int) -> Integers:
        """Where in `box` the cells lie, counted in squares of `pitch` cells a side."""
        steps = np.array([pitch, pitch, 1])
        if self.world.population <= MANY_CELLS:
            return (self.cells().within(box).xyz - box.corner) // steps
        ours = Box(as_cell(np.subtract(box.corner, self.box.corner) // steps * steps), box.size)
        shown = self.world.window(ours) if pitch == 1 else self.world.density(ours, pitch)
        return np.argwhere(shown)[:, ::-1]


def _suits_an_array(world: World, box: Box) -> bool:
    return min(world.population, box.volume) > MANY_CELLS and box.volume <= _LARGEST_ARRAY


def _room_for(rule: Rule, box: Box) -> World:
    return empty_world(rule, Grid("dead", box.size) if rule.dimensions == 3 else PLANE)


def _from_array(states: States, rule: Rule) -> World:
    return world_from_array(states, rule, "dead" if rule.dimensions == 3 else "infinite")


def _bands(world: World, box: Box, report: Report) -> Iterator[Cells]:
    """The cells in `box`, some rows at a time."""
    (left, top, bottom), (width, height, depth) = box.corner, box.size
    rows = -(-height // (1 + min(world.population, box.volume) // MANY_CELLS))
    for y in range(0, height, rows):
        report(y / height)
        yield world.cells(Box((left, top + y, bottom), (width, min(rows, height - y), depth)))
