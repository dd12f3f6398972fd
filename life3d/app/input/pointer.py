"""What pointing, clicking and dragging in the picture do to the game. Keys do the same."""

from life3d.app.input.gestures import Pixel
from life3d.app.input.strokes import Stroke
from life3d.engine import Box, Cell, Cells, Clip, World, minus, state_at
from life3d.errors import NotNowError
from life3d.formats import UNTITLED, About
from life3d.game import PROBE_TOOLS, Pose, Tool, commands, probing
from life3d.game.editing.editor import Editor
from life3d.i18n import _
from life3d.views.drawing.frame import Frame, Hit, Voxels
from life3d.views.marks.highlights import Attention
from life3d.views.viewer import Viewer

_UNSEEN = 0.5  # cells to a pixel, from which one cell cannot be told from the next
_BLIND_AIM = 32  # cells to a pixel, more than on any board that is seen whole


class Pointer:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.game = viewer, viewer.game
        self.pixel: Pixel | None = None  # where the mouse hovers
        self.cursor_shown = False  # the keyboard was used last
        self.probes_objects = False  # and not single cells
        self.selection_shift: Cell = 0, 0, 0  # while a selection is being dragged
        self.marked: tuple[World, tuple[Box, ...]] | None = None  # the objects of a census row
        self._anchor: Cell | None = None  # of a selection that the keyboard is making
        self._stroke: Stroke | None = None
        self._moves_selection = False  # rather than make one
        self._aim: Cell | None = None  # where the pointer last took the ghost
        self._aimed_from: tuple[Pixel, Pose] | None = None

    @property
    def editor(self) -> Editor:
        return self.game.editor

    @property
    def dragging(self) -> bool:
        return self._stroke is not None

    def hover(self, pixel: Pixel | None) -> None:
        self.pixel = pixel
        if pixel:
            self.cursor_shown = False
        self.carry_ghost()

    def pick_up(self, cells: Clip | Cells, about: About = UNTITLED, *, is_paste: bool) -> None:
        """Take cells in hand, as a ghost that follows the pointer until a click places it."""
        commands.hold(self.game, cells, "paste" if is_paste else "carried", about)
        self._aim = self._aimed_from = None
        self.carry_ghost()

    def carry_ghost(self) -> bool:
        """Bring a carried ghost under the pointer, and return whether it moved.

        While the pointer keeps to one cell, the arrows may nudge the ghost away.
        """
        before = self._aimed_from
        self._aimed_from = self.pixel and (self.pixel, self.game.look.pose)
        if self.pixel is None or self._aimed_from == before:
            return False
        aim = self._aim_at(self.pixel)
        if aim is None or aim == self._aim:
            return False
        self._aim = aim
        self.editor.move_ghost_to(aim)
        return True

    def _aim_at(self, pixel: Pixel) -> Cell | None:
        """Aim in the ghost's own layer: if its cubes caught the ray, it would chase itself."""
        if (ghost := self.editor.carried) is None:
            return None
        view, layer = self.viewer.view, ghost.box.middle[2]
        if self.game.view.curved:
            hit = self.viewer.pick(*pixel)
        else:
            ray = self.viewer.projection.ray(*pixel)
            hit = view.cell_at_height(ray, layer - view.floor_height, layer)
        return hit.cell if hit else None

    def attention(self, frame: Frame) -> Attention:
        """What is pointed at, for the view to highlight and the cards to explain."""
        game = self.game
        objects = self.marked[1] if self.marked and self.marked[0] is game.world else ()
        if self.editor.carried:  # no single cell is about to change
            return Attention(objects=objects, place=self._aim if self.pixel else None)
        cell, cube = self._pointed_at(frame)
        if self._stroke:
            place = self._stroke.last
        elif cube and not (cell and game.tool in ("draw", "select")):
            place = cube[0]
        else:
            place = cell
        is_in_the_past = cube is not None and cube[1] != game.world.generation
        explained = cell is not None and self._explains_cells and not is_in_the_past
        return Attention(cell, explained, cube, self.selection_shift, objects, place)

    def _pointed_at(self, frame: Frame) -> tuple[Cell | None, tuple[Cell, int] | None]:
        """Return the cell that a click would change, and the cube in front with its generation."""
        world, view = self.game.world, self.viewer.view
        if self.cursor_shown:
            cell = self.editor.cursor
            return cell, (cell, world.generation) if state_at(world, cell) else None
        if self.pixel is None:
            return None, None
        ray = self.viewer.projection.ray(*self.pixel)
        hit = view.pick(frame, ray)
        is_editable = hit and hit.generation is None and self.game.tool != "spotlight"
        return hit.cell if hit and is_editable else None, view.cube_at(frame, ray)

    @property
    def _explains_cells(self) -> bool:
        """Neighbours are counted with the preview, and while an exercise's board is edited."""
        game, editor = self.game, self.editor
        if editor.ghost or editor.stroking or game.playing or game.tool == "select":
            return False
        if game.mode.secret or (self._crowding > 1 and not self.cursor_shown):
            return False
        if game.mode.teaches:
            return not (game.view.stacks_time or editor.lock)
        return game.previewing

    def click(self, pixel: Pixel, *, shifted: bool = False) -> None:
        tool, view, projection = self.game.tool, self.viewer.view, self.viewer.projection
        frame, ray = view.compose(projection), projection.ray(*pixel)
        hit, cube = view.pick(frame, ray), view.cube_at(frame, ray)
        if self._mode_takes(hit.cell if hit else None, tool):
            return
        if tool != "select" and not self.editor.ghost:
            self._check_aim(frame)
        if self.editor.carried:
            self.hover(pixel)
            if self._aim_at(pixel):
                commands.place_ghost(self.game)
        elif self.editor.ghost is not None:
            if hit:
                self.editor.move_ghost_to(hit.beside or hit.cell)
        elif tool in PROBE_TOOLS:
            self._probe(hit, shifted)
        elif tool == "spotlight":
            probing.spotlight(self.game, cube)
        elif tool == "orbit" and self._hides_the_board:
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

    @property
    def _hides_the_board(self) -> bool:
        return self.game.view.stacks_time or self.viewer.has_backdrop or self._crowding > _UNSEEN

    def _look_at(self, hit: Hit | None, cube: tuple[Cell, int] | None) -> None:
        """In a tower or the garden, or from far off, a click is more likely a slip than an edit."""
        game = self.game
        may_light = game.view.stacks_time and "spotlight" in game.view.tools
        if (cube and may_light) or game.look.spotlight:
            probing.spotlight(game, cube)
        elif hit or cube:
            raise NotNowError(_("To change cells here, first choose Draw on the Build page."))

    def _check_aim(self, frame: Frame) -> None:
        """From far out, a click would take a cell that nobody can see."""
        is_coarse = isinstance(frame.cubes, Voxels) and frame.cubes.first_cell is None
        if self._crowding > _BLIND_AIM or (is_coarse and self.game.tool in PROBE_TOOLS):
            raise NotNowError(_("Zoom in until single cells show, and click again."))

    def _mode_takes(self, cell: Cell | None, tool: Tool) -> bool:
        """Offer a click to the mode first. A lesson may take it as an answer."""
        return tool in ("orbit", "draw") and self.game.mode.touch(cell)

    def _probe(self, hit: Hit | None, shifted: bool) -> None:
        if hit is None:
            self.game.set_look(probe=None)
            return
        adds = shifted and self.game.tool == "what-if"
        generation = self.game.world.generation if hit.generation is None else hit.generation
        if self.probes_objects and not (adds or self.game.mode.teaches):
            probing.probe_object(self.game, hit.cell, generation)
            return
        probing.probe_at(self.game, hit.beside if hit.beside and adds else hit.cell, generation)

    def drags_to_edit(self, *, shifted: bool) -> bool:
        """Whether a drag that begins on the board would edit it."""
        has_layer = not self.game.is_volume or self.game.look.slice is not None
        return has_layer and (shifted or self.game.tool in ("draw", "select"))

    def begin_drag(self, pixel: Pixel, *, shifted: bool = False, may_erase: bool = True) -> bool:
        """Begin to draw, select or move. Return False if the drag is the camera's instead."""
        game, editor = self.game, self.editor
        if not self.drags_to_edit(shifted=shifted):
            return False
        tool = "draw" if shifted else game.tool
        is_flat = not (game.view.solid or game.view.curved)
        draws = tool == "draw" and not editor.ghost
        stroke = Stroke(
            self.viewer, pixel, straightens=is_flat and draws and not game.world.rule.is_hexagonal
        )
        cell = stroke.first
        may_edit = cell and not editor.lock and (not editor.area or editor.area.holds(cell))
        if game.mode.teaches and not (is_flat or may_edit):
            return False
        if self._mode_takes(cell, tool) and not editor.ghost:
            return True
        if cell is None and tool != "select":  # a selection may begin outside the board
            return game.mode.teaches  # a pupil's slip does not turn a flat board
        self._stroke = stroke
        selection = editor.selection
        self._moves_selection = bool(
            tool == "select" and selection and cell and selection.holds(cell)
        )
        if draws and cell:
            editor.begin_stroke(cell, may_erase=may_erase)
        return True

    def drag(self, pixel: Pixel) -> None:
        stroke, editor = self._stroke, self.editor
        if stroke is None:
            return
        for start, end in stroke.move_to(pixel):
            first = stroke.first or start
            if editor.carried:
                self.hover(pixel)
            elif editor.ghost:
                editor.move_ghost_to(end)
            elif editor.stroking:
                editor.continue_stroke(start, end)
            elif self._moves_selection:
                self.selection_shift = minus(end, first)
            elif self.game.tool == "select":
                editor.select(first, end)

    def end_drag(self) -> None:
        if self._stroke is None:
            return
        self._stroke = None
        shift, self.selection_shift = self.selection_shift, (0, 0, 0)
        self.editor.end_stroke()
        self.editor.move_selection(shift)
        if self.editor.carried and self.pixel:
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
            commands.place_ghost(self.game)
            return
        self.cursor_shown = True
        if tool in PROBE_TOOLS:
            probing.probe_at(self.game, editor.cursor, self.game.world.generation)
        elif tool == "spotlight":
            probing.spotlight(self.game, (editor.cursor, self.game.world.generation))
        elif tool == "select" and (self._anchor is None or editor.selection is None):
            self._anchor = editor.cursor
            editor.select(editor.cursor, editor.cursor)
        elif tool == "select":
            self._anchor = None
        elif tool == "erase" and not state_at(self.game.world, editor.cursor):
            return
        elif not self._mode_takes(editor.cursor, tool):
            editor.toggle(editor.cursor)
