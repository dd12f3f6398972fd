"""What pointing, clicking and dragging in the picture do to the game. Keys do the same."""

import math
from dataclasses import dataclass

import numpy as np

from life3d.engine import Box, Cell, Cells, Clip, World, as_cell, minus, state_at
from life3d.errors import NotNowError
from life3d.formats import UNTITLED, About
from life3d.game import PROBE_TOOLS, Pose, Tool, Vectors, commands
from life3d.game.editing.editor import Editor
from life3d.i18n import _
from life3d.views.drawing.frame import Frame, Hit, Voxels
from life3d.views.marks.highlights import Attention
from life3d.views.viewer import Viewer

Pixel = tuple[float, float]

_WOBBLE, _SLANT = 0.8, 0.3  # cells off a row, and the slope, up to which a drag is straight
_STROKE_PIXELS, _MOST_STROKE_STEPS = 5, 40  # on a curved surface
SAME_SHEET = 4  # cells; a stroke that jumps further has crossed a seam or a fold
_UNSEEN = 0.5  # cells to a pixel, from which one cell cannot be told from the next
_BLIND_AIM = 32  # cells to a pixel, more than on any board that is seen whole


@dataclass
class _Drag:
    frame: Frame  # as it was at the start, so that new cubes do not catch the brush
    first: Cell
    pixel: Pixel
    last: Cell
    moves_selection: bool = False
    straight: Vectors | None = None  # its start on the floor, while it keeps to a row or column


class Pointer:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.game = viewer, viewer.game
        self.pixel: Pixel | None = None  # where the mouse hovers
        self.cursor_shown = False  # the keyboard was used last
        self.selection_shift: Cell = 0, 0, 0  # while a selection is being dragged
        self.marked: tuple[World, tuple[Box, ...]] | None = None  # the objects of a census row
        self._anchor: Cell | None = None  # of a selection that the keyboard is making
        self._drag: _Drag | None = None
        self._aim: Cell | None = None  # where the pointer last took the paste
        self._aimed_from: tuple[Pixel, Pose] | None = None

    @property
    def editor(self) -> Editor:
        return self.game.editor

    @property
    def dragging(self) -> bool:
        return self._drag is not None

    def hover(self, pixel: Pixel | None) -> None:
        self.pixel = pixel
        self.cursor_shown = self.cursor_shown and pixel is None
        self.carry_paste()

    def paste(self, clip: Clip | Cells, about: About = UNTITLED) -> None:
        commands.hold(self.game, clip, as_paste=True, about=about)
        self._aim = self._aimed_from = None
        self.carry_paste()

    def carry_paste(self) -> bool:
        """True if it moved. While the pointer keeps to one cell, the arrows may nudge it away."""
        seen_from = self.pixel and (self.pixel, self.game.look.pose)
        before, self._aimed_from = self._aimed_from, seen_from
        aim = self._aim_at(self.pixel) if self.pixel and seen_from != before else None
        if aim is None or aim == self._aim:
            return False
        self._aim = aim
        self.editor.move_ghost_to(aim)
        return True

    def _aim_at(self, pixel: Pixel) -> Cell | None:
        """In the paste's own layer: if its cubes caught the ray, it would chase itself."""
        if (paste := self.editor.paste) is None:
            return None
        view, layer = self.viewer.view, paste.box.middle[2]
        if self.game.view.curved:
            hit = self.viewer.pick(*pixel)
        else:
            ray = self.viewer.projection.ray(*pixel)
            hit = view.cell_at_height(ray, layer - view.floor_height, layer)
        return hit.cell if hit else None

    def attention(self, frame: Frame) -> Attention:
        game, view, cell, cube = self.game, self.viewer.view, None, None
        if self.cursor_shown:
            cell = self.editor.cursor
            cube = (cell, game.world.generation) if state_at(game.world, cell) else None
        elif self.pixel:
            ray = self.viewer.projection.ray(*self.pixel)
            hit, cube = view.pick(frame, ray), view.cube_at(frame, ray)
            cell = hit.cell if hit and hit.generation is None and game.tool != "spotlight" else None
        busy = self.editor.ghost or game.tool == "select" or self.editor.stroking or game.playing
        in_the_past = cube is not None and cube[1] != game.world.generation
        world, objects = self.marked or (None, ())
        in_mid_air = game.view.stacks_time and not (cube or self.cursor_shown or game.previewing)
        is_hidden = game.is_secret or (
            game.exercise and (game.view.stacks_time or self.editor.lock)
        )
        is_tiny = self._crowding > 1 and not self.cursor_shown
        explained = bool(cell) and not (busy or in_the_past or in_mid_air or is_hidden or is_tiny)
        marked = objects * (world is game.world)
        if self.editor.paste:  # no single cell is about to change
            return Attention(objects=marked, place=self._aim if self.pixel else None)
        place = cube[0] if cube and not (cell and game.tool in ("draw", "select")) else cell
        place = self._drag.last if self._drag else place
        return Attention(cell, explained, cube, self.selection_shift, marked, place)

    def click(self, pixel: Pixel, *, shifted: bool = False) -> None:
        tool, view, projection = self.game.tool, self.viewer.view, self.viewer.projection
        frame, ray = view.compose(projection), projection.ray(*pixel)
        hit, cube = view.pick(frame, ray), view.cube_at(frame, ray)
        if self._is_the_exercises(hit.cell if hit else None, tool):
            return
        if tool != "select" and not self.editor.ghost:
            self._check_aim(frame)
        if self.editor.paste:
            self.hover(pixel)
            if self._aim_at(pixel):
                self.editor.place()
        elif self.editor.ghost is not None:
            if hit:
                self.editor.move_ghost_to(hit.beside or hit.cell)
        elif tool in PROBE_TOOLS:
            self._probe(hit, shifted)
        elif tool == "spotlight":
            commands.spotlight(self.game, cube)
        elif tool == "orbit" and (self.game.view.stacks_time or self._crowding > _UNSEEN):
            self._look_at(hit, cube)
        elif tool == "select":
            self.editor.cancel()
        elif hit and tool == "erase":
            if state_at(self.game.world, hit.cell):
                self.editor.toggle(hit.cell)
        elif hit:
            self.editor.toggle(hit.beside if hit.beside and not shifted else hit.cell)

    @property
    def _crowding(self) -> float:
        """Cells to a pixel."""
        return self.viewer.projection.cells_per_pixel * self.viewer.view.coordinates.scale

    def _look_at(self, hit: Hit | None, cube: tuple[Cell, int] | None) -> None:
        """In a tower, or from far off, a click is too easily a slip to be taken for an edit."""
        game = self.game
        may_light = game.view.stacks_time and "spotlight" in game.view.tools
        if (cube and may_light) or game.look.spotlight:
            commands.spotlight(game, cube)
        elif hit or cube:
            raise NotNowError(_("To change cells here, first choose Draw on the Build page."))

    def _check_aim(self, frame: Frame) -> None:
        """From far out, a click would take a cell that nobody can see."""
        is_coarse = isinstance(frame.cubes, Voxels) and frame.cubes.first_cell is None
        if self._crowding > _BLIND_AIM or (is_coarse and self.game.tool in PROBE_TOOLS):
            raise NotNowError(_("Zoom in until single cells show, and click again."))

    def _is_the_exercises(self, cell: Cell | None, tool: Tool) -> bool:
        exercise = self.game.exercise
        return exercise is not None and tool in ("orbit", "draw") and exercise.touch(cell)

    def _probe(self, hit: Hit | None, shifted: bool) -> None:
        if hit is None:
            self.game.set_look(probe=None)
            return
        adds = shifted and self.game.tool == "what-if"
        generation = self.game.world.generation if hit.generation is None else hit.generation
        commands.probe_at(self.game, hit.beside if hit.beside and adds else hit.cell, generation)

    def drags_to_edit(self, *, shifted: bool) -> bool:
        """Whether a drag that begins on the board would edit it."""
        has_layer = not self.game.is_volume or self.game.look.slice is not None
        return has_layer and (shifted or self.game.tool in ("draw", "select"))

    def begin_drag(self, pixel: Pixel, *, shifted: bool = False) -> bool:
        """False if this drag is not an edit, and so is the camera's."""
        game, editor, tool = self.game, self.editor, "draw" if shifted else self.game.tool
        if not self.drags_to_edit(shifted=shifted):
            return False
        hit = self.viewer.pick(*pixel)
        is_flat = not (game.view.solid or game.view.curved)
        may_edit = hit and not editor.lock and (not editor.area or editor.area.holds(hit.cell))
        if game.exercise and not (is_flat or may_edit):
            return False
        if self._is_the_exercises(hit.cell if hit else None, tool) and not editor.ghost:
            return True
        if hit is None:
            return game.exercise is not None
        selection = editor.selection
        grabbed = tool == "select" and selection is not None and bool(selection.holds(hit.cell))
        floor = self.viewer.projection.ray(*pixel).at_height(0) if is_flat else None
        self._drag = _Drag(self.viewer.compose(), hit.cell, pixel, hit.cell, grabbed, floor)
        if tool == "draw" and not editor.ghost:
            editor.begin_stroke(hit.cell)
        return True

    def _straightened(self, drag: _Drag, cell: Cell) -> Cell:
        """A hand that strays a little over a grid line still draws one row."""
        point = self.viewer.projection.ray(*drag.pixel).at_height(0)
        if drag.straight is None or point is None:
            return cell
        gone = np.abs(point - drag.straight)[:2]
        across = int(gone.argmin())
        if gone[across] > min(_WOBBLE, max(0.35, _SLANT * gone.max())):
            drag.straight = None
            return cell
        return as_cell([(drag.first if axis == across else cell)[axis] for axis in range(3)])

    def drag(self, pixel: Pixel) -> None:
        if (drag := self._drag) is None:
            return
        before, drag.pixel = drag.pixel, pixel
        if self.editor.stroking and self.game.view.curved:
            self._stroke_over_surface(drag, before, pixel)
            return
        was, now = self._cell(drag, before), self._cell(drag, pixel)
        if was is None and now is not None and self.editor.stroking:
            self.editor.continue_stroke(self._last_cell(drag, pixel, before) or now, joined=False)
        elif was is not None and now is None:
            now = self._last_cell(drag, before, pixel)
        if now is None:
            return
        drag.last = now
        if self.editor.paste:
            self.hover(pixel)
        elif self.editor.ghost:
            self.editor.move_ghost_to(now)
        elif self.editor.stroking:
            self.editor.continue_stroke(self._straightened(drag, now))
        elif drag.moves_selection:
            self.selection_shift = minus(now, drag.first)
        elif self.game.tool == "select":
            self.editor.select(drag.first, now)

    def _cell(self, drag: _Drag, pixel: Pixel) -> Cell | None:
        hit = self.viewer.view.pick(drag.frame, self.viewer.projection.ray(*pixel))
        return hit.cell if hit else None

    def _last_cell(self, drag: _Drag, on: Pixel, off: Pixel) -> Cell | None:
        """Where a quick move between two pixels crosses the board's rim."""
        for _halving in range(10):
            middle = (on[0] + off[0]) / 2, (on[1] + off[1]) / 2
            on, off = (middle, off) if self._cell(drag, middle) else (on, middle)
        return self._cell(drag, on)

    def _stroke_over_surface(self, drag: _Drag, start: Pixel, end: Pixel) -> None:
        """A straight line of the screen is none on the board, and may cross a seam or a fold."""
        steps = min(math.ceil(math.dist(start, end) / _STROKE_PIXELS), _MOST_STROKE_STEPS)
        for x, y in np.linspace(start, end, steps + 1)[1:].tolist():
            if (cell := self._cell(drag, (x, y))) and cell != drag.last:
                self.editor.continue_stroke(cell, joined=math.dist(cell, drag.last) < SAME_SHEET)
                drag.last = cell

    def end_drag(self) -> None:
        if self._drag is None:
            return
        shift, self.selection_shift, self._drag = self.selection_shift, (0, 0, 0), None
        self.editor.end_stroke()
        self.editor.move_selection(shift)
        if self.editor.paste and self.pixel:  # it was carried, and is let go
            self.editor.place()

    def press_arrow(self, by: Cell) -> None:
        """Move the ghost, a finished selection, or else the cursor."""
        editor = self.editor
        if editor.selection is None:
            self._anchor = None
        if editor.ghost is not None:
            editor.move_ghost(by)
        elif editor.selection is not None and self._anchor is None:
            editor.move_selection(by)
        else:
            editor.move_cursor(by)
            self.cursor_shown = True
            if self._anchor is not None:
                editor.select(self._anchor, editor.cursor)

    def press_enter(self) -> None:
        """Place the ghost, or use the tool in hand at the cursor."""
        editor, tool = self.editor, self.game.tool
        if editor.ghost or editor.floating:
            editor.place()
            return
        self.cursor_shown = True
        if tool in PROBE_TOOLS:
            commands.probe_at(self.game, editor.cursor, self.game.world.generation)
        elif tool == "spotlight":
            commands.spotlight(self.game, (editor.cursor, self.game.world.generation))
        elif tool == "select" and (self._anchor is None or editor.selection is None):
            self._anchor = editor.cursor
            editor.select(editor.cursor, editor.cursor)
        elif tool == "select":
            self._anchor = None
        elif tool == "erase" and not state_at(self.game.world, editor.cursor):
            return
        elif not self._is_the_exercises(editor.cursor, tool):
            editor.toggle(editor.cursor)
