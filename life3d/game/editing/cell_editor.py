"""Changes to single cells and to the whole board, each of which can be undone."""

import secrets
from collections.abc import Callable
from typing import Literal

import numpy as np

from life3d.engine import Box, Cell, Cells, Trail, World, exactly, middle, minus, plus, state_at
from life3d.engine.cells import distinct
from life3d.errors import NotNowError, refuse
from life3d.formats import UNTITLED, About
from life3d.game.editing.undo import UndoStack
from life3d.game.runs.timeline import Snapshot, Timeline
from life3d.i18n import _

Mirror = Literal["off", "left-right", "up-down", "both"]


def line_of_cells(start: Cell, end: Cell, *, share_sides: bool = False) -> Cells:
    """The cells from `start` to `end`. Without `share_sides`, a slant meets only at corners."""
    way = minus(end, start)
    path = np.rint(np.linspace(0, way, max(map(abs, way)) + 1)).astype(np.int64)
    if share_sides:
        elbows = np.stack([path[1:, 0], path[:-1, 1], path[1:, 2]], axis=1)
        path = np.unique(np.vstack([path, elbows]), axis=0)
    return Cells.at(path).moved(start)


class CellEditor:
    def __init__(
        self, snapshot: Snapshot, on_edit: Callable[[World], None], *, edits_start: bool
    ) -> None:
        """`on_edit` is told the world that an edit replaced."""
        self.timeline, self.history, self._on_edit = Timeline(snapshot), UndoStack(), on_edit
        self._edits_start = edits_start  # in an exercise, only the cells of generation 0 are edited
        self.area: Box | None = None  # in an exercise, the only cells that may change
        self.lock = ""  # why none may, if so
        self.mirror: Mirror = "off"
        self.mirror_centre = middle(self.world)  # where endless; sides mirror about their middle
        self.cursor = middle(self.world)
        self.pencil = self.world.rule.usual_state  # the state that the user draws with
        self._ink: int | None = None  # the state that a stroke in progress paints

    @property
    def world(self) -> World:
        return self.timeline.present

    def confine(self, area: Box | None) -> None:
        self.area = area

    def forbid(self, reason: str) -> None:
        """Refuse every edit with these words. With none, allow them again."""
        self.lock = reason

    def replace(self, world: World, about: About = UNTITLED) -> None:
        self.commit(Snapshot.of(world, about))

    def remake(self, world: World, about: About) -> None:
        """The same board, reshaped. If anything is lost, the old drawing stays in My boards."""
        drawing = self.timeline.drawing if world.population else ""
        whole = self.world is self.timeline.start and world.population == self.world.population
        if drawing and not whole:
            drawing = secrets.token_hex(6)
        self.commit(Snapshot(world, world, about, drawing=drawing, file=self.timeline.file))

    def commit(self, snapshot: Snapshot, trail: Trail = ()) -> None:
        self._check_lock()
        self.open(snapshot, trail)

    def open(self, snapshot: Snapshot, trail: Trail = ()) -> None:
        """Show another board, undoably. That is no edit, so a lock does not stop it."""
        self.history.record(self.timeline.snapshot)
        self._restore(snapshot, trail)

    def _check_lock(self) -> None:
        refuse(self.lock)

    def erase(self, cells: Cells) -> None:
        self.draw(Cells.at(cells.xyz, 0))

    def undo(self) -> None:
        if self.history.past and not self.lock:
            self._restore(self.history.undo(self.timeline.snapshot))

    def redo(self) -> None:
        if self.history.future and not self.lock:
            self._restore(self.history.redo(self.timeline.snapshot))

    def _restore(self, snapshot: Snapshot, trail: Trail = ()) -> None:
        before, world = self.world, snapshot.present
        self.timeline.restore(snapshot, trail)
        self._ink = None
        if (world.grid.room, world.rule.states) != (before.grid.room, before.rule.states):
            self._start_afresh()
        if world.rule.states != before.rule.states:
            self.pencil = world.rule.usual_state
        self._on_edit(before)

    def _start_afresh(self) -> None:
        """The world is of another size, or has other states."""
        self.centre_cursor()

    def centre_cursor(self) -> None:
        self.cursor = self.mirror_centre = middle(self.world)

    @property
    def _edited(self) -> World:
        return self.timeline.start if self._edits_start else self.world

    def draw(self, cells: Cells) -> None:
        self.commit(self.timeline.edited_into(self._edited.edited(cells), cells))

    def toggle(self, cell: Cell) -> None:
        self.begin_stroke(cell)
        self.end_stroke()

    @property
    def stroking(self) -> bool:
        return self._ink is not None

    def begin_stroke(self, cell: Cell, *, may_erase: bool = True) -> None:
        """A stroke paints, or erases if it may and begins on a cube of the pencil's state.

        It is one edit.
        """
        self._check_lock()
        if self.area and not self.area.holds(cell):
            raise NotNowError(_("Cells go inside the yellow frame."))
        ink = 0 if may_erase and state_at(self.world, cell) == self.pencil else self.pencil
        self.draw(self._mirrored(Cells.at(cell, ink)))
        self._ink = ink

    def continue_stroke(self, start: Cell, end: Cell) -> None:
        ink = self._ink
        if ink is None:
            return
        cells = self._mirrored(Cells.at(line_of_cells(start, end).xyz, ink))
        self._restore(self.timeline.edited_into(self.world.edited(cells), cells))
        self._ink = ink

    def end_stroke(self) -> None:
        self._ink = None

    @property
    def mirror_sum(self) -> Cell:
        """What a cell's coordinates and those of its mirror image add up to."""
        past_centre = plus(plus(self.mirror_centre, self.mirror_centre), (1, 1, 1))
        return minus(self.world.grid.size_or(past_centre), (1, 1, 1))

    def set_mirror(self, mirror: Mirror, centre: Cell) -> None:
        self.mirror, self.mirror_centre = mirror, centre

    def _mirrored(self, cells: Cells) -> Cells:
        xyz = cells.xyz
        for axis, name in enumerate(("left-right", "up-down")):
            if self.mirror in (name, "both"):
                image = np.where(np.arange(3) == axis, exactly(self.mirror_sum) - xyz, xyz)
                xyz = np.concatenate([xyz, image])
        cells = Cells.at(distinct(xyz)[0], int(cells.states[0]))
        return cells.within(self.area) if self.area else cells

    def move_cursor(self, by: Cell) -> None:
        self.cursor = self.world.grid.nearest(plus(self.cursor, by))
