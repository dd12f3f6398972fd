"""Editing by pieces: the ghost that waits to be placed, and the selection."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from life3d.engine import (
    MANY_CELLS,
    Box,
    Cell,
    Cells,
    Clip,
    Report,
    Size,
    World,
    as_cell,
    empty_world,
    middle,
    minus,
    plus,
)
from life3d.engine.editing.clip import PasteMode, Reorientation, reoriented_size
from life3d.engine.editing.transform import enlarged
from life3d.errors import NoRoomError, NotNowError
from life3d.formats import UNTITLED, About, pattern_text
from life3d.game.editing.cell_editor import CellEditor
from life3d.game.runs.timeline import Snapshot
from life3d.i18n import _

_MOST_IN_AN_EXERCISE = 10_000  # cells of one paste, since its bookmark lists each

# Slow work is planned when its turn comes, done on any thread, and finished where it was planned.
Chore = Callable[[Report], Callable[[], object]]
Plan = Callable[[], Chore | None]


@dataclass(frozen=True, eq=False)
class _Floating:
    """A selection that has been lifted. The cells that it passes over are kept `under` it."""

    clip: Clip
    under: World
    shown: World
    home: Box  # where an undo puts the selection


class Editor(CellEditor):
    def __init__(
        self,
        snapshot: Snapshot,
        on_edit: Callable[[World], None],
        work: Callable[[Plan, bool], None],
        *,
        edits_start: bool = False,
    ) -> None:
        """`work` gets each plan, and whether it is a slow one."""
        super().__init__(snapshot, on_edit, edits_start=edits_start)
        self._work = work
        self.ghost: Clip | None = None
        self.paste_mode: PasteMode = "add"
        self.selection: Box | None = None
        self._is_paste = False
        self._ghost_about = UNTITLED
        self._floating: _Floating | None = None

    def _start_afresh(self) -> None:
        super()._start_afresh()
        self.ghost = self.selection = None

    def enlarge(self, extent: Size) -> None:
        """Make room for `extent`, keeping the ghost or selection in hand."""
        ghost, selection, before = self.ghost, self.selection, middle(self.world)
        self.remake(enlarged(self.world, extent), self.timeline.about)
        shift = minus(middle(self.world), before) if self.world.grid.room else (0, 0, 0)
        self.ghost = ghost and ghost.at(plus(ghost.box.corner, shift))
        self.selection = selection and selection.moved(shift)

    @property
    def _room(self) -> Box | None:
        return self.area or self.world.grid.room

    def clear(self) -> None:
        """All cells go, or all in the area."""
        self.cancel()
        if self.area:
            self.erase(self._edited.cells(self.area))
        else:
            self.replace(_emptied(self.world))

    def undo(self) -> None:
        if (lifted := self.floating) and not self.lock:
            self.selection = lifted.home
        super().undo()

    def hold(
        self, held: Cells | Clip, at: Cell, *, as_paste: bool = False, about: About = UNTITLED
    ) -> None:
        """Show a ghost round `at`. `NoRoomError` if the board is too small for it."""
        self._check_lock()
        self._check_room(held.box if isinstance(held, Clip) else held.bounds)
        clip = held if isinstance(held, Clip) else Clip.of(held, self.world.rule)
        if self._edits_start and clip.world.population > _MOST_IN_AN_EXERCISE:
            raise NotNowError(_("The pattern is too large to be placed here."))
        self.put_down()
        self.ghost, self._is_paste = clip if clip.world.population else None, as_paste
        self._ghost_about = about
        self.move_ghost_to(at)

    @property
    def paste(self) -> Clip | None:
        """The ghost, if it is one that follows the pointer and obeys the paste mode."""
        return self.ghost if self._is_paste else None

    @property
    def _mode(self) -> PasteMode:
        return self.paste_mode if self.paste else "add"

    def set_paste_mode(self, mode: PasteMode) -> None:
        self.paste_mode = mode

    def _check_room(self, box: Box | None) -> None:
        if box and self._room and np.greater(box.size, self._room.size).any():
            if self._edits_start:  # an exercise's board cannot be made larger
                raise NotNowError(_("The pattern is too large to be placed here."))
            message = _("The pattern is {width} × {height}, too large for this board.")
            raise NoRoomError(message.format(width=box.size[0], height=box.size[1]), box.size)

    def _on_board(self, clip: Clip, by: Cell = (0, 0, 0)) -> Clip:
        """A piece stops at a board's rim, so that all that is seen is placed."""
        corner, room = plus(clip.box.corner, by), self._room
        if room:
            corner = as_cell(np.clip(corner, room.corner, minus(room.end, clip.box.size)))
        return clip.at(corner)

    def move_ghost_to(self, cell: Cell) -> None:
        if self.ghost:
            self.move_ghost(minus(cell, self.ghost.box.middle))

    def move_ghost(self, by: Cell) -> None:
        if self.ghost:
            self.ghost = self._on_board(self.ghost, by)

    def select(self, one: Cell, other: Cell) -> None:
        self._check_lock()
        box = Box(one, (1, 1, 1)) | Box(other, (1, 1, 1))
        box &= self._room or box
        self.selection, self._floating = box if box.volume else None, None
        if self.selection:
            self.ghost = None

    def put_down(self) -> None:
        """End the selection, leaving its cells where they now are."""
        self.selection = self._floating = None

    def cancel(self) -> None:
        self.ghost = None
        self.put_down()

    @property
    def floating(self) -> _Floating | None:
        """Any other edit, or a step, puts a lifted selection down."""
        lifted = self._floating
        return lifted if lifted and self.selection and lifted.shown is self.world else None

    def reorient(self, how: Reorientation) -> None:
        """Turn or flip the ghost, or else the selected cells where they are."""

        def change(clip: Clip, report: Report) -> Clip:
            return self._on_board(clip.reoriented(how, report))

        def change_selected(clip: Clip, report: Report) -> Clip:
            return change(clip if self.floating else clip.joined(self.world.grid, how), report)

        def job(ghost: Clip, report: Report) -> Callable[[], None]:
            return functools.partial(finish, change(ghost, report))

        def finish(turned: Clip) -> None:
            if self.ghost:  # which may have moved meanwhile
                at = self.ghost.box.middle
                self.hold(turned, at, as_paste=self._is_paste, about=self._ghost_about)

        world, box = self.world, self.ghost.box if self.ghost else self.selection
        is_in_place = not (self.ghost or self.floating)
        if box and is_in_place and world.grid.seams and world.population <= MANY_CELLS:
            box = Clip.cut(world, box).joined(world.grid, how).box
        if box:
            self._check_room(Box(box.corner, reoriented_size(box.size, how)))
        if self.ghost:
            self._submit(lambda: functools.partial(job, self.ghost) if self.ghost else None)
        else:
            self._float(change_selected)

    def move_selection(self, by: Cell) -> None:
        if any(by):
            self._float(lambda clip, _report: self._on_board(clip, by))

    def delete_selection(self) -> None:
        self._float(lambda clip, _report: replace(clip, world=_emptied(clip.world)), last=True)

    def advance_selection(self) -> None:
        self._float(lambda clip, report: clip.advanced(self.world.grid, report), last=True)

    def _float(self, change: Callable[[Clip, Report], Clip], *, last: bool = False) -> None:
        """Lift the selection if it is not floating yet, and change it.

        All of that is one edit. A `last` change is an edit of its own, and lifts nothing.
        """

        def plan() -> Chore | None:
            box, world, lifted = self.selection, self._edited, self.floating
            if box is None:
                return None

            def job(report: Report) -> Callable[[], None]:
                clip = lifted.clip if lifted else Clip.cut(world, box, report)
                under = lifted.under if lifted else clip.onto(world, report, "toggle")
                changed = change(clip, report)
                differs = clip.world.population and changed is not clip
                shown = changed.onto(under, report) if differs else world
                home = lifted.home if lifted and not (last and differs) else box
                return functools.partial(finish, _Floating(changed, under, shown, home))

            def finish(result: _Floating) -> None:
                if self._edited is not world or self.selection is not box:
                    return
                if result.shown is not world:
                    moved = result.clip.cells() if self._edits_start else None
                    snapshot = self.timeline.edited_into(result.shown, moved)
                    (self._restore if lifted and not last else self.commit)(snapshot)
                floats = not last or (lifted and result.clip.world.population)
                self.selection, self._floating = result.clip.box, result if floats else None

            return job

        self._submit(plan)

    def rework(self, change: Callable[[World, Box, Report], tuple[World, Box]]) -> None:
        """Put the selection down, and make another world and selection of the present ones."""

        def plan() -> Chore | None:
            world, box = self.world, self.selection
            if box is None:
                return None

            def finish(changed: World, selection: Box) -> None:
                if self.world is world and self.selection is box:
                    if changed is not world:
                        self.commit(self.timeline.edited_into(changed))
                    self.selection, self._floating = selection, None

            return lambda report: functools.partial(finish, *change(world, box, report))

        self._work(plan, self.world.population > MANY_CELLS)

    def place(self) -> None:
        """Set the ghost's cells, or put the selection down."""

        def plan() -> Chore | None:
            ghost, world, mode = self.ghost, self._edited, self._mode
            if ghost is None:
                self.put_down()
                return None

            def finish(placed: World) -> None:
                if self._edited is world and self.ghost:
                    self.ghost = None
                    # In a puzzle's area, the answer is where a piece goes.
                    edited = self.timeline.edited_into(placed, ghost.cells() if self.area else None)
                    about = _joined(edited.about, self._ghost_about, is_first=not world.population)
                    self.commit(replace(edited, about=about))

            return lambda report: functools.partial(finish, ghost.onto(world, report, mode))

        self._submit(plan)

    def copy(self, then: Callable[[str], None]) -> None:
        """Hand on the selected cells, or else the whole world, as RLE."""

        def plan() -> Chore:
            lifted = self.floating
            world = lifted.clip.world if lifted else self.world
            box = Box((0, 0, 0), lifted.clip.box.size) if lifted else self.selection
            about, whole = self.timeline.about, self.world.bounds
            if self.selection and whole and self.selection & whole != whole:
                # The name and the scripts are of the whole, but the credits hold for a part.
                about = About("", about.author, about.readable_comments)
            return lambda _report: functools.partial(then, pattern_text(world, about, box))

        self._submit(plan)

    def _submit(self, plan: Plan) -> None:
        box = self.ghost.box if self.ghost else self.selection
        count = min(self.world.population, box.volume if box else math.inf)
        if self.ghost:
            count = self.ghost.world.population + count * (self._mode == "overwrite")
        self._work(plan, count > MANY_CELLS)


def _joined(board: About, pasted: About, *, is_first: bool) -> About:
    """The board's comments, followed by a paste's name, author and comments if they are new."""
    if is_first and board == UNTITLED:
        return pasted
    known = {board.name, board.author, *board.comments, *board.readable_comments}
    credits = [line for line in (pasted.name, pasted.author) if line and line not in known]
    comments = () if known.issuperset(pasted.comments) else pasted.comments
    return replace(board, comments=(*board.comments, *credits, *comments))


def _emptied(world: World) -> World:
    return empty_world(world.rule, world.grid)
