"""Each command, declared once. Buttons, keys and the help sheet are built from these rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import Qt

from life3d.engine import Cell
from life3d.engine.editing.clip import PasteMode, Reorientation
from life3d.errors import NotNowError
from life3d.game import PACES, Game, commands, selection
from life3d.i18n import N_, _
from life3d.learn.lessons.session import lesson_in
from life3d.learn.puzzles import writer as puzzle_writer
from life3d.learn.puzzles.session import puzzle_in
from life3d.saves.save_file import Save
from life3d.window import board_commands, files, lesson_commands, population_csv
from life3d.window.controller import Controller
from life3d.window.dialogs.help import HelpSheet
from life3d.window.page_table import PAGES, PageKind

Obstacle = Callable[[Game], str | None]

_ORBIT_DEGREES = 7.5
_ZOOM = 1.25
_PAN_PIXELS = 60

PASTE_MODES: dict[PasteMode, tuple[str, str]] = {
    "add": (N_("Add"), N_("A paste adds its cells to those that are there")),
    "overwrite": (N_("Overwrite"), N_("A paste empties its whole rectangle first")),
    "toggle": (N_("Toggle"), N_("A paste removes the cells that it lands on, and adds the rest")),
}


@dataclass(frozen=True)
class Action:
    id: str
    label: str
    effect: Callable[[Controller], object]
    icon: str = ""
    keys: tuple[str, ...] = ()
    tip: str = ""
    obstacle: Obstacle = lambda game: None  # why it cannot be used now, if it cannot
    checked: Callable[[Game], object] | None = None
    in_view_only: bool = False  # its keys mean something else in a text field or list

    def run(self, app: Controller) -> None:
        if reason := self.obstacle(app.game):
            raise NotNowError(reason)
        self.effect(app)


def _needs(test: Callable[[Game], object], reason: str) -> Obstacle:
    return lambda game: None if test(game) else _(reason)


def _ahead(game: Game) -> str | None:
    return None if game.play_request else game.obstacle_to(game.world.generation + 1)


def _behind(game: Game) -> str | None:
    if game.world.generation == game.timeline.start.generation:
        return _("This is the first generation.")
    return game.obstacle_to(game.world.generation - 1)


def _locked(game: Game) -> str | None:
    return game.editor.lock or None


def _undoable(game: Game) -> str | None:
    return _locked(game) or (None if game.editor.history.past else _("There is nothing to undo."))


def _redoable(game: Game) -> str | None:
    return _locked(game) or (None if game.editor.history.future else _("There is nothing to redo."))


ON_THE_FREE_BOARD = commands.obstacle_in_exercise
_SELECTING = _needs(lambda game: game.editor.selection, N_("First select some cells."))
_IN_HAND = _needs(
    lambda game: game.editor.ghost or game.editor.selection,
    N_("First choose a pattern, or select some cells."),
)
_IN_A_PUZZLE = _needs(puzzle_in, N_("First choose a puzzle on the Learn page."))


def with_a_stride(game: Game) -> str | None:
    return _("Names, ancestry and what-if need a stride of 1.") if game.stride > 1 else None


def _switch(option: str, label: str, icon: str, tip: str, *keys: str) -> Action:
    """An action that turns an option of the look on and off."""

    def flip(app: Controller) -> None:
        app.game.set_look(**{option: not getattr(app.game.look, option)})

    return Action(option, label, flip, icon, keys, tip, checked=lambda g: getattr(g.look, option))


def _speed(name: str, label: str, key: str, tip: str) -> Action:
    def choose(app: Controller) -> None:
        app.game.set_look(pace=PACES[name])

    return Action(
        name, label, choose, "", (key,), tip, checked=lambda g: g.look.pace == PACES[name]
    )


def _step_size(id: str, label: str, key: str, change: Callable[[int], int]) -> Action:
    def effect(app: Controller) -> None:
        app.game.set_look(step=change(app.game.look.step))

    return Action(id, label, effect, keys=(key,), obstacle=ON_THE_FREE_BOARD, in_view_only=True)


def _slice(key: str, by: int) -> Action:
    def move(app: Controller) -> None:
        if app.game.view.solid:
            commands.move_layer(app.game, by)

    return Action(f"slice-{key}", N_("Move the slice"), move, keys=(key,), in_view_only=True)


def _zoom(app: Controller, factor: float) -> None:
    app.viewer.zoom(factor, app.viewer.rig.width / 2, app.viewer.rig.height / 2)


def _command(command: Callable[[Game], str | None]) -> Callable[[Controller], None]:
    """The effect of a command after which the last notice is stale. It may return a new one."""
    return lambda app: app.tell(command(app.game) or "")


def _reorient(id: str, how: Reorientation, label: str, icon: str, *keys: str) -> Action:
    return Action(
        id, label, lambda app: app.game.editor.reorient(how), icon, keys, obstacle=_IN_HAND
    )


def _next_paste_mode(app: Controller) -> None:
    editor, modes = app.game.editor, list(PASTE_MODES)
    editor.set_paste_mode(modes[(modes.index(editor.paste_mode) + 1) % len(modes)])
    if not editor.paste:  # whose card shows the mode
        app.tell(_(PASTE_MODES[editor.paste_mode][1]))


def _undo(app: Controller) -> None:
    if (notice := app.notice) and notice.undoes and notice.offer:
        notice.offer[1]()
        app.tell("")
    else:
        _command(commands.undo)(app)


def _arrow(key: str, by: Cell) -> tuple[Action, ...]:
    def orbit(app: Controller) -> None:
        app.viewer.rig.land()
        app.viewer.rig.orbit(by[0] * _ORBIT_DEGREES, -by[1] * _ORBIT_DEGREES)

    def pan(app: Controller) -> None:
        x, y, step = app.viewer.rig.width / 2, app.viewer.rig.height / 2, _PAN_PIXELS
        app.viewer.pan((x + by[0] * step, y + by[1] * step), (x, y))

    def move(app: Controller) -> None:
        app.pointer.press_arrow(by)

    moves = N_("Move the cursor, ghost or selection")
    return (
        Action(f"move-{key}", moves, move, keys=(key,), in_view_only=True),
        Action(f"orbit-{key}", N_("Orbit"), orbit, keys=(f"Shift+{key}",), in_view_only=True),
        Action(f"pan-{key}", N_("Pan"), pan, keys=(f"Ctrl+{key}",), in_view_only=True),
    )


def _cancel(app: Controller) -> None:
    if app.is_editing or app.opening.running or app.task.running:
        app.cancel_work()
        app.task.cancel()
    elif app.game.editor.ghost or app.game.editor.selection:
        app.game.editor.cancel()
    elif app.game.goal is not None:
        commands.stop(app.game)
    elif app.game.probe or app.game.look.spotlight:
        app.game.set_look(probe=None, spotlight=None)
    elif app.window.isFullScreen():
        _toggle_full_screen(app)
    app.noticed.emit(None)
    app.viewport.setFocus()


def _toggle_full_screen(app: Controller) -> None:
    app.window.setWindowState(app.window.windowState() ^ Qt.WindowState.WindowFullScreen)


def _toggle_play(app: Controller) -> None:
    if app.scene_player.scene:
        app.scene_player.toggle()
    else:
        commands.toggle_play(app.game)
    if app.game.playing or app.scene_player.playing:
        app.tell("")


def _enter(app: Controller) -> None:
    if (lesson := lesson_in(app.game)) and lesson.task.done and app.game.editor.lock:
        lesson_commands.go_on(app)
    else:
        app.pointer.press_enter()


def _page(page: PageKind) -> Action:
    return Action(
        page.name, page.label, lambda app: app.page_wanted.emit(page.name), keys=(page.key,)
    )


def _help(app: Controller) -> None:
    HelpSheet(app.window, [(_(row.label), row.keys[0]) for row in _ROWS if row.keys]).open()


_ROWS = (
    Action("play", N_("Play or pause"), _toggle_play, "play", ("Space",), obstacle=_ahead),
    Action(
        "step", N_("Step"), lambda app: app.game.step(1), "step-forward", ("N",), obstacle=_ahead
    ),
    Action(
        "back",
        N_("Step back"),
        lambda app: app.game.step(-1),
        "step-backward",
        ("B",),
        obstacle=_behind,
    ),
    Action(
        "rewind",
        N_("Back to generation 0"),
        lambda app: app.game.head_for(0),
        "skip-backward",
        ("Home", "Ctrl+R"),
        obstacle=_behind,
    ),
    _speed("slow", N_("Slow"), "1", N_("1 generation a second")),
    _speed("normal", N_("Normal"), "2", N_("5 generations a second")),
    _speed("fast", N_("Fast"), "3", N_("20 generations a second")),
    _speed("fastest", N_("Fastest"), "4", N_("As fast as this computer can")),
    replace(
        _switch(
            "preview",
            N_("Preview"),
            "eye-outline",
            N_("While stopped, a ring marks each birth to come and a cross each death"),
            "P",
        ),
        obstacle=_needs(lambda game: not game.is_secret, N_("Not now: it would show the answer.")),
    ),
    Action(
        "random",
        N_("Random"),
        lambda app: commands.randomise(app.game),
        "dice-5-outline",
        tip=N_("Fill the board, or the selection, with random cells"),
        obstacle=ON_THE_FREE_BOARD,
    ),
    Action(
        "soup",
        N_("Small soup"),
        _command(commands.small_soup),
        tip=N_("Random cells in a small cube in the middle"),
        obstacle=commands.obstacle_to_small_soup,
    ),
    Action(
        "reset",
        N_("Clear"),
        board_commands.clear,
        "broom",
        tip=N_("Take away all the cells"),
        obstacle=_locked,
    ),
    Action(
        "gun",
        N_("Glider gun"),
        _command(commands.glider_gun),
        "send-outline",
        tip=N_("Replace the board with a gun that fires gliders for ever"),
        obstacle=ON_THE_FREE_BOARD,
    ),
    Action(
        "undo",
        N_("Undo"),
        _undo,
        "undo",
        ("Ctrl+Z", "Z"),
        obstacle=_undoable,
    ),
    Action(
        "redo",
        N_("Redo"),
        _command(commands.redo),
        "redo",
        ("Ctrl+Shift+Z", "Ctrl+Y", "Shift+Z"),
        obstacle=_redoable,
    ),
    *_arrow("Left", (-1, 0, 0)),
    *_arrow("Right", (1, 0, 0)),
    *_arrow("Up", (0, -1, 0)),
    *_arrow("Down", (0, 1, 0)),
    Action(
        "enter",
        N_("Toggle the cell, or place the ghost"),
        _enter,
        keys=("Return",),
        in_view_only=True,
    ),
    Action("place", N_("Place"), lambda app: app.game.editor.place(), "check", obstacle=_IN_HAND),
    _reorient("rotate", "clockwise", N_("Rotate"), "rotate-right", "R", ">"),
    _reorient("rotate-back", "anticlockwise", N_("Rotate anticlockwise"), "rotate-left", "<"),
    _reorient("flip", "left-right", N_("Flip"), "flip-horizontal", "M", "X"),
    _reorient("flip-over", "up-down", N_("Flip top to bottom"), "flip-vertical", "Y"),
    Action(
        "delete",
        N_("Delete"),
        lambda app: app.game.editor.delete_selection(),
        "delete-outline",
        ("Del", "Backspace"),
        obstacle=_SELECTING,
    ),
    Action(
        "clear-outside",
        N_("Clear outside"),
        _command(selection.clear_outside),
        keys=("Shift+Del", "Shift+Backspace"),
        tip=N_("Take away all cells outside the selection"),
        obstacle=selection.obstacle_outside,
    ),
    Action(
        "advance",
        N_("Advance inside"),
        _command(selection.advance),
        keys=("I", "Ctrl+Space"),
        tip=N_("Only the selected cells go on by a generation"),
        obstacle=selection.obstacle_to_advance,
    ),
    Action(
        "advance-outside",
        N_("Advance outside"),
        _command(selection.advance_outside),
        keys=("Shift+Space",),
        tip=N_("All but the selected cells go on by a generation"),
        obstacle=selection.obstacle_to_advance_outside,
    ),
    Action(
        "select-all",
        N_("Select all"),
        _command(selection.select_all),
        "select-all",
        ("Ctrl+A", "A"),
        obstacle=selection.obstacle_to_all,
    ),
    Action(
        "shrink",
        N_("Shrink selection"),
        _command(selection.shrink),
        "arrow-collapse-all",
        ("S",),
        N_("Shrink the selection to the box round its cells"),
        selection.obstacle_inside,
    ),
    Action(
        "deselect",
        N_("Deselect"),
        lambda app: app.game.editor.put_down(),
        keys=("K", "Ctrl+K"),
        obstacle=_SELECTING,
    ),
    Action("done", N_("Done"), lambda app: app.game.editor.place(), "check", obstacle=_SELECTING),
    Action("cancel", N_("Cancel"), _cancel, "close", ("Esc",)),
    Action(
        "keep",
        N_("Keep the change"),
        lambda app: commands.keep_what_if(app.game),
        "check",
    ),
    Action("drop", N_("Drop the change"), lambda app: app.game.set_look(probe=None), "close"),
    Action(
        "unlight", N_("Show everything"), lambda app: commands.spotlight(app.game, None), "close"
    ),
    Action(
        "check", N_("Check"), lesson_commands.check_answer, "check", ("C",), obstacle=_IN_A_PUZZLE
    ),
    Action(
        "hint", N_("Hint"), lesson_commands.hint, "lightbulb-outline", ("H",), obstacle=_IN_A_PUZZLE
    ),
    Action("try-again", N_("Try again"), lesson_commands.try_again, "restore"),
    Action("mend", N_("Go back and mend"), lambda app: app.game.step(-1), "restore"),
    Action("next", N_("Next"), lesson_commands.go_on, "arrow-right"),
    Action("finish", N_("Next lesson"), lesson_commands.finish, "arrow-right"),
    Action("leave", N_("Back to the free board"), _command(Game.end_exercise), "close"),
    *map(_page, PAGES),
    Action("top", N_("Top view"), lambda app: app.game.reframe((0, 90)), "grid", ("T",)),
    Action("fit", N_("Fit"), lambda app: app.game.reframe(), "fit-to-screen-outline", ("F",)),
    _step_size("longer-steps", N_("Double the step size"), "*", lambda size: size * 2),
    _step_size("shorter-steps", N_("Halve the step size"), "/", lambda size: max(size // 2, 1)),
    Action("zoom-in", N_("Zoom in"), lambda app: _zoom(app, _ZOOM), keys=("+", "=", "]")),
    Action("zoom-out", N_("Zoom out"), lambda app: _zoom(app, 1 / _ZOOM), keys=("-", "[")),
    _slice("PgUp", 1),
    _slice("PgDown", -1),
    Action(
        "slicing",
        N_("Slice"),
        lambda app: commands.toggle_slice(app.game),
        "layers-outline",
        tip=N_("Hide all above one layer, and draw in that layer"),
        checked=lambda game: game.look.slice is not None,
    ),
    replace(
        _switch("labels", N_("Names"), "label-outline", N_("Name the objects in the scene"), "L"),
        obstacle=with_a_stride,
        checked=lambda game: game.look.labels and game.stride == 1,
    ),
    _switch("trails", N_("Trails"), "blur-linear", N_("Let the floor glow where cells have been")),
    _switch("arrows", N_("Edge arrows"), "swap-horizontal", N_("Show which edges are joined")),
    _switch("cutaway", N_("Cutaway"), "cube-scan", N_("Cut away the near corner, to look inside")),
    Action("copy", N_("Copy"), files.copy, "content-copy", ("Ctrl+C",)),
    Action("cut", N_("Cut"), files.cut, "content-cut", ("Ctrl+X",), obstacle=_SELECTING),
    Action("paste", N_("Paste"), files.paste, "content-paste", ("Ctrl+V", "V")),
    Action(
        "paste-mode",
        N_("Paste: add, overwrite or toggle"),
        _next_paste_mode,
        keys=("Shift+M",),
        obstacle=ON_THE_FREE_BOARD,
    ),
    Action("open", N_("Open…"), files.ask_to_open, "folder-open-outline", ("Ctrl+O",)),
    Action("save", N_("Save…"), files.ask_to_save, "content-save-outline", ("Ctrl+S",)),
    Action(
        "keep-board",
        N_("Keep"),
        lambda app: files.keep(app, Save.on_screen(app.game)),
        "pin-outline",
        ("Ctrl+D",),
        N_("Keep what is on screen in My boards"),
        _needs(lambda game: game.world.population, N_("There are no cells to keep.")),
    ),
    Action("save-scene", N_("Save as a scene…"), files.ask_to_save_scene, "movie-open-outline"),
    Action(
        "save-puzzle",
        N_("Save as a puzzle…"),
        files.ask_to_save_puzzle,
        "puzzle-plus-outline",
        tip=N_("These cells become the answer, and their fate the task"),
        obstacle=lambda game: puzzle_writer.obstacle(game.world),
    ),
    Action("csv", N_("Save as CSV…"), population_csv.ask_to_save, "table-arrow-right"),
    Action("export", N_("Export a picture, film or model…"), files.export, "export-variant"),
    Action("new", N_("New board"), _command(commands.new_board), "file-outline", ("Ctrl+N",)),
    Action("full-screen", N_("Full screen"), _toggle_full_screen, "fullscreen", ("F11",)),
    Action("help", N_("Keys and gestures"), _help, "keyboard-outline", ("F1",)),
    Action("quit", N_("Quit"), lambda app: app.window.close(), keys=("Ctrl+Q",)),
)

ACTIONS = {action.id: action for action in _ROWS}
BY_KEY = {key: action for action in _ROWS for key in action.keys}
