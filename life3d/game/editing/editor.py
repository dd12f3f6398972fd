"""Edits many cells at once: the ghost that waits to be placed, and the selection."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

import numpy as np

from life3d.engine import (
    MANY_CELLS,
    Box,
    Cell,
    Cells,
    Clip,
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
from life3d.jobs import Job, finish, in_one_go

_MOST_IN_AN_EXERCISE = 10_000  # cells of one paste, since its bookmark lists each

# An edit reads the editor when its turn comes, and may run on any thread. It changes nothing
# itself, but returns the call that does.
Edit = Job[Callable[[], object]]
# A "resting" ghost waits for a click. The others follow the pointer, and a paste obeys the mode.
GhostKind = Literal["resting", "carried", "paste"]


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
        work: Callable[[Edit, bool], None],
        *,
        edits_start: bool = False,
    ) -> None:
        """`work` gets each edit, and whether it is a slow one."""
        super().__init__(snapshot, on_edit, edits_start=edits_start)
        self._work = work
        self.ghost: Clip | None = None
        self.paste_mode: PasteMode = "add"
        self.selection: Box | None = None
        self._ghost_kind: GhostKind = "resting"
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
        self, held: Cells | Clip, at: Cell, kind: GhostKind = "resting", about: About = UNTITLED
    ) -> None:
        """Show a ghost round `at`. `NoRoomError` if the board is too small for it."""
        self._check_lock()
        self._check_room(held.box if isinstance(held, Clip) else held.bounds)
        clip = held if isinstance(held, Clip) else Clip.of(held, self.world.rule)
        if self._edits_start and clip.world.population > _MOST_IN_AN_EXERCISE:
            raise NotNowError(_("The pattern is too large to be placed here."))
        self.put_down()
        self.ghost = clip if clip.world.population else None
        self._ghost_kind = kind
        self._ghost_about = about
        self.move_ghost_to(at)

    @property
    def carried(self) -> Clip | None:
        """The ghost, if it follows the pointer."""
        return None if self._ghost_kind == "resting" else self.ghost

    @property
    def paste(self) -> Clip | None:
        """The ghost, if it obeys the paste mode."""
        return self.ghost if self._ghost_kind == "paste" else None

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
        """Move a clip. It stops at a board's rim, so that all that is seen is placed."""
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

        def turn_selected(clip: Clip) -> Job[Clip]:
            whole = clip if self.floating else clip.joined(self.world.grid, how)
            return self._on_board((yield from whole.reoriented(how)))

        world, box = self.world, self.ghost.box if self.ghost else self.selection
        is_in_place = not (self.ghost or self.floating)
        if box and is_in_place and world.grid.seams and world.population <= MANY_CELLS:
            box = finish(Clip.cut(world, box)).joined(world.grid, how).box
        if box:
            self._check_room(Box(box.corner, reoriented_size(box.size, how)))
        self._submit(self._turning_ghost(how) if self.ghost else self._floating_by(turn_selected))

    def _turning_ghost(self, how: Reorientation) -> Edit:
        if self.ghost is None:
            return _nothing
        turned = yield from self.ghost.reoriented(how)

        def apply() -> None:
            if self.ghost:  # which may have moved meanwhile
                self.hold(turned, self.ghost.box.middle, self._ghost_kind, self._ghost_about)

        return apply

    def move_selection(self, by: Cell) -> None:
        if any(by):
            self._submit(
                self._floating_by(lambda clip: in_one_go(lambda: self._on_board(clip, by)))
            )

    def delete_selection(self) -> None:
        def empty(clip: Clip) -> Job[Clip]:
            return in_one_go(lambda: replace(clip, world=_emptied(clip.world)))

        self._submit(self._floating_by(empty, is_final=True))

    def advance_selection(self) -> None:
        self._submit(self._floating_by(lambda clip: clip.advanced(self.world.grid), is_final=True))

    def _floating_by(self, change: Callable[[Clip], Job[Clip]], *, is_final: bool = False) -> Edit:
        """Lift the selection if it is not floating yet, and change it.

        All changes to one lifted selection are one step of undo, unless a change `is_final`.
        """
        box, world, lifted = self.selection, self._edited, self.floating
        if box is None:
            return _nothing
        clip = lifted.clip if lifted else (yield from Clip.cut(world, box))
        under = lifted.under if lifted else (yield from clip.onto(world, "toggle"))
        changed = yield from change(clip)
        differs = clip.world.population and changed is not clip
        shown = (yield from changed.onto(under)) if differs else world
        home = lifted.home if lifted and not (is_final and differs) else box
        floats = not is_final or (lifted and changed.world.population)

        def apply() -> None:
            if self._edited is not world or self.selection is not box:
                return
            if shown is not world:
                by_hand = changed.cells() if self._edits_start else None
                snapshot = self.timeline.edited_into(shown, by_hand)
                if lifted and not is_final:
                    self._restore(snapshot)
                else:
                    self.commit(snapshot)
            self.selection = changed.box
            self._floating = _Floating(changed, under, shown, home) if floats else None

        return apply

    def rework(self, change: Callable[[World, Box], Job[tuple[World, Box]]]) -> None:
        """Put the selection down, and make another world and selection of the present ones."""

        def edit() -> Edit:
            world, box = self.world, self.selection
            if box is None:
                return _nothing
            changed, selection = yield from change(world, box)

            def apply() -> None:
                if self.world is world and self.selection is box:
                    if changed is not world:
                        self.commit(self.timeline.edited_into(changed))
                    self.selection, self._floating = selection, None

            return apply

        self._work(edit(), self.world.population > MANY_CELLS)

    def place(self) -> None:
        """Set the ghost's cells, or put the selection down."""
        self._submit(self._placing())

    def _placing(self) -> Edit:
        ghost, world = self.ghost, self._edited
        if ghost is None:
            return self.put_down
        placed = yield from ghost.onto(world, self._mode)

        def apply() -> None:
            if self._edited is world and self.ghost:
                self.ghost = None
                # In a puzzle's area, the answer is where a piece goes.
                edited = self.timeline.edited_into(placed, ghost.cells() if self.area else None)
                about = _joined(edited.about, self._ghost_about, is_first=not world.population)
                self.commit(replace(edited, about=about))

        return apply

    def copy(self, then: Callable[[str], None]) -> None:
        """Hand `then` the selected cells, or else the whole world, as RLE."""
        self._submit(in_one_go(lambda: partial(then, self._selected_text())))

    def _selected_text(self) -> str:
        about, whole = self.timeline.about, self.world.bounds
        if self.selection and whole and self.selection & whole != whole:
            # The name and the scripts are of the whole, but the credits hold for a part.
            about = About("", about.author, about.readable_comments)
        if lifted := self.floating:
            return pattern_text(lifted.clip.world, about, Box((0, 0, 0), lifted.clip.box.size))
        return pattern_text(self.world, about, self.selection)

    def _submit(self, edit: Edit) -> None:
        box = self.ghost.box if self.ghost else self.selection
        covered = min(self.world.population, box.volume if box else math.inf)
        if self.ghost is None:
            handled = covered
        else:
            handled = self.ghost.world.population + (covered if self._mode == "overwrite" else 0)
        self._work(edit, handled > MANY_CELLS)


def _nothing() -> None:
    """End an edit that found nothing to work on."""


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
