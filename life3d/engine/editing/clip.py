"""A clip is cells in the hand, such as a ghost or a lifted selection. Moving it costs nothing.

Cutting, turning and pasting may take long, so they are jobs.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine.cells import (
    ORIGIN,
    Box,
    Cells,
    Integers,
    Size,
    States,
    as_cell,
    exactly,
    minus,
    overlap,
)
from life3d.engine.grids.grid import PLANE, Grid
from life3d.engine.limits import MAX_COORDINATE
from life3d.engine.rules.rule import Rule
from life3d.engine.stores import tree_edits
from life3d.engine.world import World
from life3d.engine.worlds.create import empty_world, filled, world_from_array
from life3d.engine.worlds.plane import Plane, tree_of
from life3d.jobs import Job, Progress

PasteMode = Literal["add", "overwrite", "toggle"]
Reorientation = Literal["clockwise", "anticlockwise", "left-right", "up-down"]

MANY_CELLS = 200_000  # more are handled as an array, or a band at a time
_LARGEST_ARRAY = 2**25
_WITHIN_TWO = np.argwhere(np.ones((5, 5, 1))) - (2, 2, 0)  # so near, cells share a neighbour
_MOST_COUNTED = 1_000_000  # cells that are listed just to be counted

# Whether x and y change places, and whether each then runs backwards.
_AXES: dict[Reorientation, tuple[bool, bool, bool]] = {
    "clockwise": (True, True, False),
    "anticlockwise": (True, False, True),
    "left-right": (False, True, False),
    "up-down": (False, False, True),
}
MATRICES: dict[Reorientation, Integers] = {  # by which rows of x, y and z are multiplied
    "clockwise": np.array([(0, 1, 0), (-1, 0, 0), (0, 0, 1)]),
    "anticlockwise": np.array([(0, -1, 0), (1, 0, 0), (0, 0, 1)]),
    "left-right": np.diag([-1, 1, 1]),
    "up-down": np.diag([1, -1, 1]),
}


@dataclass(frozen=True, eq=False)
class Clip:
    world: World  # the cells, counted from the corner of the box
    box: Box

    @classmethod
    def of(cls, cells: Cells, rule: Rule, box: Box | None = None) -> "Clip":
        box = box or cells.bounds or Box((0, 0, 0), (1, 1, 1))
        world = filled(_room_for(rule, box), cells, minus(ORIGIN, box.corner))
        return cls(world, box)

    @classmethod
    def cut(cls, world: World, box: Box) -> Job["Clip"]:
        """A copy of what lies in `box`."""
        if _suits_a_tree(world, box):
            (x, y, _z), tree = box.corner, tree_edits.clipped(tree_of(world), box)
            return cls(Plane.of_tree(tree_edits.moved(tree, -x, -y), world.rule), box)
        if _suits_an_array(world, box):
            return cls(_from_array(world.window(box), world.rule), box)
        copy = _room_for(world.rule, box)
        for progress, cells in _bands(world, box):
            yield progress
            copy = copy.edited(cells.moved(minus(ORIGIN, box.corner)))
        return cls(copy, box)

    @property
    def _frame(self) -> Box:
        return Box((0, 0, 0), self.box.size)

    def cells(self) -> Cells:
        return self.world.cells().moved(self.box.corner)

    def at(self, corner: ArrayLike) -> "Clip":
        return replace(self, box=Box(as_cell(corner), self.box.size))

    def reoriented(self, how: Reorientation) -> Job["Clip"]:
        """Turned a quarter, or flipped, about the box's middle."""
        swaps, back_x, back_y = _AXES[how]
        frame = Box((0, 0, 0), reoriented_size(self.box.size, how))
        world: World
        if _suits_a_tree(self.world, self._frame):
            tree = tree_edits.reoriented(tree_of(self.world), swaps, back_x, back_y)
            tree = tree_edits.moved(tree, frame.size[0] * back_x, frame.size[1] * back_y)
            world = Plane.of_tree(tree, self.world.rule)
        elif _suits_an_array(self.world, self._frame):
            states = self.world.window(self._frame)
            states = states.swapaxes(1, 2) if swaps else states
            states = states[:, :: -1 if back_y else 1, :: -1 if back_x else 1]
            world = _from_array(np.ascontiguousarray(states), self.world.rule)
        else:
            world, last = _room_for(self.world.rule, frame), np.subtract(frame.size, 1)
            for progress, cells in _bands(self.world, self._frame):
                yield progress
                xyz = cells.xyz[:, [1, 0, 2]] if swaps else cells.xyz
                xyz = np.where((back_x, back_y, False), last - xyz, xyz)
                world = world.edited(Cells(xyz, cells.states))
        return Clip(world, frame).at(minus(self.box.middle, frame.middle))

    def joined(self, grid: Grid, how: Reorientation) -> "Clip":
        """With the cells that meet across a seam of `grid` joined up, if `how` would part them."""
        if not (grid.seams and grid.room) or self.world.population > MANY_CELLS:
            return self
        cells = self.cells()
        near = cells.xyz[grid.near_seam(cells.xyz, np.array([2, 2, 0]))]
        around = (near[:, None] + _WITHIN_TWO).reshape(-1, 3)
        beyond = grid.locate(around[~grid.holds(around)])
        if not self.world.states_at(beyond - self.box.corner).any():
            return self
        joined = grid.joined_for(cells, MATRICES[how], self.box)
        clip = Clip.of(joined, self.world.rule)
        fits = np.less_equal(reoriented_size(clip.box.size, how), grid.room.size).all()
        return clip if fits and joined is not cells else self

    def advanced(self, grid: Grid) -> Job["Clip"]:
        """A generation later, had it been alone on `grid`. What is born outside the box is lost."""
        alone = yield from self.onto(empty_world(self.world.rule, grid))
        later = yield from Clip.cut(alone.step(), self.box)
        return self if later.world.same_cells(self.world) else later

    def onto(self, world: World, mode: PasteMode = "add") -> Job[World]:
        """`world` with these cells set.

        To overwrite is to empty the box first. To toggle is to empty the places that both fill.
        """
        if (board := world.grid.box) and self.world.population > MANY_CELLS:
            states, (into, out_of) = world.window(board), overlap(board, self.box)
            ours, theirs = self.world.window(self._frame)[out_of], states[into]
            added = ours * (theirs == 0) if mode == "toggle" else ours
            states[into] = added if mode == "overwrite" else added + theirs * (ours == 0)
            return world_from_array(states, world.rule, world.grid)
        if mode == "overwrite":
            covered = yield from Clip.cut(world, self.box)
            world = yield from covered.onto(world, "toggle")
        if world.can_leap and _suits_a_tree(self.world, self._frame):
            tree = tree_edits.moved(tree_of(self.world), *self.box.corner[:2])
            operator = tree_edits.toggled if mode == "toggle" else tree_edits.laid_over
            return Plane.of_tree(tree_edits.combined(tree_of(world), tree, operator), world.rule)
        for progress, cells in _bands(self.world, self._frame):
            yield progress
            cells = cells.moved(self.box.corner)
            if mode == "toggle":
                cells = Cells(cells.xyz, cells.states * (world.states_at(cells.xyz) == 0))
            world = world.edited(cells)
        return world

    def removes(self, world: World, mode: PasteMode) -> Cells:
        """The cells of `world` that `onto` would take away."""
        cells = Cells.at([]) if mode == "add" else world.cells(self.box)
        is_covered = self.world.states_at(cells.moved(minus(ORIGIN, self.box.corner)).xyz) != 0
        return cells.chosen(is_covered if mode == "toggle" else ~is_covered)

    def voxels(self, box: Box, pitch: int) -> Integers:
        """Where in `box` the cells lie, counted in squares of `pitch` cells a side."""
        x, y, z = minus(box.corner, self.box.corner)
        if self.world.population <= MANY_CELLS:
            cells = self.world.cells(Box((x, y, z), box.size)).moved((-x, -y, -z))
            return exactly(cells.xyz // exactly([pitch, pitch, 1]))
        ours = Box((x - x % pitch, y - y % pitch, z), box.size)
        shown = self.world.window(ours) if pitch == 1 else self.world.density(ours, pitch)
        return exactly(np.argwhere(shown)[:, ::-1])


def reoriented_size(size: Size, how: Reorientation) -> Size:
    width, height, depth = size
    return (height, width, depth) if _AXES[how][0] else size


def population_in(world: World, box: Box) -> int | None:
    """None if they cannot be counted in a moment."""
    if world.bounds is None or _holds_all(box, world):
        return world.population
    box &= world.bounds
    if world.is_tree:
        return tree_edits.clipped(tree_of(world), box).population
    if _suits_an_array(world, box):
        return int(np.count_nonzero(world.window(box)))
    return len(world.cells(box)) if min(world.population, box.volume) <= _MOST_COUNTED else None


def _holds_all(box: Box, world: World) -> bool:
    return world.bounds is None or world.bounds & box == world.bounds


def _suits_a_tree(world: World, box: Box) -> bool:
    is_crowded = min(world.population, box.volume) > MANY_CELLS
    is_vast = box.volume > _LARGEST_ARRAY and (is_crowded or max(box.size) > MAX_COORDINATE)
    return world.is_tree or (world.can_leap and is_vast)


def _suits_an_array(world: World, box: Box) -> bool:
    return min(world.population, box.volume) > MANY_CELLS and box.volume <= _LARGEST_ARRAY


def _room_for(rule: Rule, box: Box) -> World:
    return empty_world(rule, Grid("dead", box.size) if rule.dimensions == 3 else PLANE)


def _from_array(states: States, rule: Rule) -> World:
    return world_from_array(states, rule, "dead" if rule.dimensions == 3 else "infinite")


def _bands(world: World, box: Box) -> Iterator[tuple[Progress, Cells]]:
    """The cells in `box`, some rows at a time."""
    (left, top, bottom), (width, height, depth) = box.corner, box.size
    rows = -(-height // (1 + min(world.population, box.volume) // MANY_CELLS))
    for y in range(0, height, rows):
        band = Box((left, top + y, bottom), (width, min(rows, height - y), depth))
        yield Progress(y / height), world.cells(band)
