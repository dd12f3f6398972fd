"""Every change that a person makes to the cells, and the means: cursor, ghost and selection."""

from collections.abc import Callable
from typing import Literal

import numpy as np

from life3d.engine import Box, Cell, Cells, Size, Trail, World, as_cell, middle, state_at
from life3d.engine.transform import enlarged
from life3d.errors import NoRoomError
from life3d.formats import UNTITLED, About
from life3d.game.timeline import Snapshot, Timeline
from life3d.game.undo import UndoStack
from life3d.i18n import _

Mirror = Literal["off", "left-right", "up-down", "both"]


_LONGEST_STROKE = 8192  # near the horizon, one pixel spans any number of cells


class Editor:
    def __init__(
        self, snapshot: Snapshot, on_edit: Callable[[World], None], *, edits_start: bool = False
    ) -> None:
        """`on_edit` is told the world that an edit replaced. An exercise `edits_start` only."""
        self.timeline, self.history = Timeline(snapshot), UndoStack()
        self._on_edit, self._edits_start = on_edit, edits_start
        self.mirror: Mirror = "off"
        self.mirror_centre = middle(self.world)  # on the plane; a board mirrors about its middle
        self.cursor = middle(self.world)
        self.ghost: Cells | None = None
        self.selection: Box | None = None
        self._stroke: tuple[Cell, int] | None = None  # where the brush is, and what it paints

    @property
    def world(self) -> World:
        return self.timeline.present

    def replace(self, world: World, about: About = UNTITLED) -> None:
        self.commit(Snapshot.of(world, about))

    def enlarge(self, extent: Size) -> None:
        """Make room for `extent`, keeping the ghost or selection in hand."""
        ghost, selection, before = self.ghost, self.selection, middle(self.world)
        self.replace(enlarged(self.world, extent), self.timeline.about)
        shift = np.subtract(middle(self.world), before) if self.world.size else np.zeros(3, int)
        self.ghost = ghost and ghost.moved(shift)
        self.selection = selection and Box(as_cell(selection.corner + shift), selection.size)

    def commit(self, snapshot: Snapshot, trail: Trail = ()) -> None:
        self.history.record(self.timeline.snapshot)
        self._restore(snapshot, trail)

    def undo(self) -> None:
        if self.history.past:
            self._restore(self.history.undo(self.timeline.snapshot))

    def redo(self) -> None:
        if self.history.future:
            self._restore(self.history.redo(self.timeline.snapshot))

    def _restore(self, snapshot: Snapshot, trail: Trail = ()) -> None:
        before, world = self.world, snapshot.present
        self.timeline.restore(snapshot, trail)
        self._stroke = None
        if (world.size, world.rule.states) != (before.size, before.rule.states):
            self.ghost = self.selection = None
            self.centre_cursor()
        self._on_edit(before)

    def centre_cursor(self) -> None:
        self.cursor = self.mirror_centre = middle(self.world)

    @property
    def _edited(self) -> World:
        return self.timeline.start if self._edits_start else self.world

    def _set(self, cells: Cells) -> None:
        self.commit(self.timeline.edited_into(self._edited.edited(cells)))

    def toggle(self, cell: Cell) -> None:
        self.begin_stroke(cell)
        self.end_stroke()

    @property
    def stroking(self) -> bool:
        return self._stroke is not None

    def begin_stroke(self, cell: Cell) -> None:
        """A stroke paints if it begins on an empty cell and erases otherwise. It is one edit."""
        state = int(not state_at(self.world, cell))
        self._set(self._mirrored(Cells.at(cell, state)))
        self._stroke = cell, state

    def continue_stroke(self, cell: Cell, *, joined: bool = True) -> None:
        if self._stroke is None or cell == self._stroke[0]:
            return
        last, state = self._stroke[0] if joined else cell, self._stroke[1]
        length = int(np.abs(np.subtract(cell, last)).max())
        if length > _LONGEST_STROKE:
            return
        line = np.rint(np.linspace(0, np.subtract(cell, last), length + 1)).astype(np.int64) + last
        world = self.world.edited(self._mirrored(Cells.at(line, state)))
        self._restore(self.timeline.edited_into(world))
        self._stroke = cell, state

    def end_stroke(self) -> None:
        self._stroke = None

    @property
    def mirror_sum(self) -> Cell:
        """What a cell's coordinates and those of its mirror image add up to."""
        size = self.world.size
        return as_cell(np.subtract(size, 1) if size else np.multiply(self.mirror_centre, 2))

    def set_mirror(self, mirror: Mirror, centre: Cell) -> None:
        self.mirror, self.mirror_centre = mirror, centre

    def _mirrored(self, cells: Cells) -> Cells:
        xyz = cells.xyz
        for axis, name in enumerate(("left-right", "up-down")):
            if self.mirror in (name, "both"):
                image = xyz.copy()
                image[:, axis] = self.mirror_sum[axis] - image[:, axis]
                xyz = np.concatenate([xyz, image])
        return Cells.at(np.unique(xyz, axis=0), int(cells.states[0]))

    def move_cursor(self, by: Cell) -> None:
        self.cursor = self.world.grid.nearest(np.add(self.cursor, by))

    def hold(self, cells: Cells, at: Cell) -> None:
        """Show `cells` as a ghost round `at`. `NoRoomError` if the board is too small for them."""
        bounds, size = cells.bounds, self.world.size
        if bounds and size and np.greater(bounds.size, size).any():
            message = _("The pattern is {width} × {height}, too large for this board.")
            raise NoRoomError(
                message.format(width=bounds.size[0], height=bounds.size[1]), bounds.size
            )
        self.ghost, self.selection = cells if bounds else None, None
        self.move_ghost_to(at)

    def move_ghost_to(self, cell: Cell) -> None:
        """The ghost stops at a board's rim, so that all that is seen is placed."""
        if self.ghost is None:
            return
        ghost, board = self.ghost.centred_on(cell), self.world.grid.box
        if board and (bounds := ghost.bounds):
            past_end = np.minimum(np.subtract(board.end, bounds.end), 0)
            ghost = ghost.moved(np.maximum(past_end, np.negative(bounds.corner)))
        self.ghost = ghost

    def move_ghost(self, by: Cell) -> None:
        if self.ghost is not None and (bounds := self.ghost.bounds):
            self.move_ghost_to(as_cell(np.add(bounds.middle, by)))

    def rotate(self) -> None:
        self._reorient(turn=True)

    def flip(self) -> None:
        self._reorient(turn=False)

    def _reorient(self, turn: bool) -> None:
        """Turn or flip the ghost, or else the selected cells where they are."""
        if self.ghost is not None and (bounds := self.ghost.bounds):
            self.hold(self.ghost.rotated() if turn else self.ghost.flipped(), bounds.middle)
        elif box := self.selection:
            # The box's own corners go along, so that the cells keep their place within it.
            ends = Cells.at([box.corner, as_cell(np.subtract(box.end, 1))])
            cells, ends = (c.rotated() if turn else c.flipped() for c in (self._selected(), ends))
            turned = ends.bounds or box
            self._move_selected(cells, turned, as_cell(np.subtract(box.middle, turned.middle)))

    def place(self) -> None:
        if self.ghost is not None:
            self._set(self.ghost)
            self.ghost = None

    def cancel(self) -> None:
        self.ghost = self.selection = None

    def select(self, one: Cell, other: Cell) -> None:
        box = Box(one, (1, 1, 1)) | Box(other, (1, 1, 1))
        self.selection = box & (self.world.grid.box or box)

    def delete_selection(self) -> None:
        if len(cells := self._selected()):
            self._set(Cells.at(cells.xyz, 0))

    def move_selection(self, by: Cell) -> None:
        if self.selection and any(by):
            self._move_selected(self._selected(), self.selection, by)

    def _selected(self) -> Cells:
        return self._edited.cells(self.selection) if self.selection else Cells.at([])

    def _move_selected(self, cells: Cells, box: Box, by: Cell) -> None:
        corner, size = np.add(box.corner, by), self.world.size
        if size:
            if np.greater(box.size, size).any():
                message = _("Turned, the selection does not fit this board.")
                raise NoRoomError(message, box.size)
            corner = np.clip(corner, 0, np.subtract(size, box.size))
        lifted = self._edited.edited(Cells.at(self._selected().xyz, 0))
        self.commit(self.timeline.edited_into(lifted.edited(cells.moved(corner - box.corner))))
        self.selection = Box(as_cell(corner), box.size)
