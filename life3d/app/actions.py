"""Each command, declared once. Buttons, keys and the help sheet are built from these rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from life3d.app.app import App
from life3d.app.commands import (
    board,
    clipboard,
    exercises,
    links,
    opening,
    population_csv,
    saving,
    work_file,
)
from life3d.app.navigation import TABS, Tab
from life3d.app.tools import TOOL_KEYS, TOOLS, take_tool
from life3d.engine import Cell
from life3d.engine.editing.clip import PasteMode, Reorientation
from life3d.errors import refuse
from life3d.game import PACES, Game, Tool, commands, probing, selection
from life3d.game.modes import LOCKED
from life3d.i18n import N_, _
from life3d.learn.lessons.session import lesson_in
from life3d.learn.puzzles.session import puzzle_in
from life3d.saves.save_file import Save

WhyDisabled = Callable[[Game], str | None]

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
    effect: Callable[[App], object]
    icon: str = ""
    keys: tuple[str, ...] = ()
    tip: str = ""
    why_disabled: WhyDisabled = lambda game: None
    checked: Callable[[Game], object] | None = None
    in_view_only: bool = False  # its keys mean something else in a text field or list

    def why_not_now(self, app: App) -> str | None:
        if self.id == "undo" and app.notices.offers_undo:
            return None
        return self.why_disabled(app.game)

    def run(self, app: App) -> None:
        refuse(self.why_not_now(app))
        self.effect(app)


def _needs(test: Callable[[Game], object], reason: str) -> WhyDisabled:
    return lambda game: None if test(game) else _(reason)


def _why_not_ahead(game: Game) -> str | None:
    return None if game.play_request else game.mode.why_not_generation(game.world.generation + 1)


def _why_not_back(game: Game) -> str | None:
    if game.world.generation == game.timeline.start.generation:
        return _("This is the first generation.")
    return game.mode.why_not_generation(game.world.generation - 1)


def _why_locked(game: Game) -> str | None:
    return game.editor.lock or None


def _why_not_undo(game: Game) -> str | None:
    return _why_locked(game) or (
        None if game.editor.history.past else _("There is nothing to undo.")
    )


def _why_not_redo(game: Game) -> str | None:
    return _why_locked(game) or (
        None if game.editor.history.future else _("There is nothing to redo.")
    )


def _why_fixed(game: Game) -> str | None:
    return game.mode.why_fixed()


def _why_single_steps(game: Game) -> str | None:
    return game.mode.why_fixed() if game.mode.teaches else None


_IN_HAND = _needs(
    lambda game: game.editor.ghost or game.editor.selection,
    N_("First choose a pattern, or select some cells."),
)
_IN_A_PUZZLE = _needs(puzzle_in, N_("First choose a puzzle on the Learn page."))


def _experiment(app: App) -> None:
    app.navigation.show("models", "experiment")
    app.lab.start()


def why_no_objects(game: Game) -> str | None:
    return _("Names, ancestry and what-if need a stride of 1.") if game.stride > 1 else None


def _switch(option: str, label: str, icon: str, tip: str, *keys: str) -> Action:
    """An action that turns an option of the look on and off."""

    def flip(app: App) -> None:
        app.game.set_look(**{option: not getattr(app.game.look, option)})

    return Action(option, label, flip, icon, keys, tip, checked=lambda g: getattr(g.look, option))


def _speed(name: str, label: str, key: str, tip: str) -> Action:
    def choose(app: App) -> None:
        app.game.set_look(pace=PACES[name])

    return Action(
        name, label, choose, "", (key,), tip, checked=lambda g: g.look.pace == PACES[name]
    )


def _step_size(id: str, label: str, key: str, change: Callable[[int], int]) -> Action:
    def effect(app: App) -> None:
        app.game.set_look(step=change(app.game.look.step))

    return Action(id, label, effect, keys=(key,), why_disabled=_why_single_steps, in_view_only=True)


def _slice(key: str, by: int) -> Action:
    def move(app: App) -> None:
        if app.game.view.solid:
            commands.move_layer(app.game, by)

    return Action(f"slice-{key}", N_("Move the slice"), move, keys=(key,), in_view_only=True)


def _zoom(app: App, factor: float) -> None:
    app.viewer.zoom(factor, app.viewer.rig.width / 2, app.viewer.rig.height / 2)


def _command(command: Callable[[Game], str | None]) -> Callable[[App], None]:
    """The effect of a command after which the last notice is stale. It may return a new one."""
    return lambda app: app.notices.tell(command(app.game) or "")


def _reorient(id: str, how: Reorientation, label: str, icon: str, *keys: str) -> Action:
    return Action(
        id, label, lambda app: app.game.editor.reorient(how), icon, keys, why_disabled=_IN_HAND
    )


def _next_paste_mode(app: App) -> None:
    editor, modes = app.game.editor, list(PASTE_MODES)
    editor.set_paste_mode(modes[(modes.index(editor.paste_mode) + 1) % len(modes)])
    if not editor.paste:  # whose card shows the mode
        app.notices.tell(_(PASTE_MODES[editor.paste_mode][1]))


def _undo(app: App) -> None:
    if app.notices.offers_undo:
        app.notices.accept()
    else:
        _command(commands.undo)(app)


def _arrow(key: str, by: Cell) -> tuple[Action, ...]:
    def orbit(app: App) -> None:
        app.viewer.rig.land()
        app.viewer.rig.orbit(by[0] * _ORBIT_DEGREES, -by[1] * _ORBIT_DEGREES)

    def pan(app: App) -> None:
        x, y, step = app.viewer.rig.width / 2, app.viewer.rig.height / 2, _PAN_PIXELS
        app.viewer.pan((x + by[0] * step, y + by[1] * step), (x, y))

    def move(app: App) -> None:
        app.pointer.press_arrow(by)

    moves = N_("Move the cursor, ghost or selection")
    return (
        Action(f"move-{key}", moves, move, keys=(key,), in_view_only=True),
        Action(f"orbit-{key}", N_("Orbit"), orbit, keys=(f"Shift+{key}",), in_view_only=True),
        Action(f"pan-{key}", N_("Pan"), pan, keys=(f"Ctrl+{key}",), in_view_only=True),
    )


def _cancel(app: App) -> None:
    """Give up one thing, the latest first."""
    game = app.game
    if app.is_editing or app.opening.is_busy or app.questions.is_busy:
        app.cancel_work()
        app.questions.cancel()
    elif app.share and app.share.world is game.world:
        app.share = None
    elif game.editor.ghost or game.editor.selection:
        game.editor.cancel()
    elif game.goal is not None:
        commands.stop(game)
    elif game.probe or game.look.spotlight:
        game.set_look(probe=None, spotlight=None)
    elif app.presentation.is_on:
        app.presentation.turn(False)
    app.notices.dismiss()


def _toggle_presenting(app: App) -> None:
    app.clear()
    app.presentation.turn(not app.presentation.is_on)


def _toggle_lock(app: App) -> None:
    app.game.lock(not app.game.is_locked)
    app.notices.dismiss()


def _toggle_play(app: App) -> None:
    if app.scenes.scene:
        app.scenes.toggle()
    else:
        commands.toggle_play(app.game)
    if app.game.playing or app.scenes.playing:
        app.notices.dismiss()


def _enter(app: App) -> None:
    if (lesson := lesson_in(app.game)) and lesson.task.done and app.game.editor.lock:
        exercises.go_on(app)
    else:
        app.pointer.press_enter()


def _tool(tool: Tool) -> Action:
    def why_not(game: Game) -> str | None:
        has_it = tool in game.view.tools and (tool == "orbit" or not game.is_locked)
        return None if has_it else why_no_objects(game) or _("This view has no such tool now.")

    label, effect = TOOLS[tool][0], partial(take_tool, tool=tool)
    return Action(
        f"tool-{tool}",
        label,
        effect,
        keys=(TOOL_KEYS[tool],),
        why_disabled=why_not,
        in_view_only=True,
    )


def _page(tab: Tab) -> Action:
    return Action(tab.page, tab.label, lambda app: app.navigation.show(tab.page), keys=(tab.key,))


_ROWS = (
    Action(
        "play", N_("Play or stop"), _toggle_play, "play", ("Space",), why_disabled=_why_not_ahead
    ),
    Action(
        "step",
        N_("Step"),
        lambda app: app.game.step(1),
        "step-forward",
        ("N",),
        why_disabled=_why_not_ahead,
    ),
    Action(
        "back",
        N_("Step back"),
        lambda app: app.game.step(-1),
        "step-backward",
        ("B",),
        why_disabled=_why_not_back,
    ),
    Action(
        "rewind",
        N_("Back to generation 0"),
        lambda app: app.game.head_for(0),
        "skip-backward",
        ("Home", "Ctrl+R"),
        why_disabled=_why_not_back,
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
        why_disabled=_needs(
            lambda game: not game.mode.secret, N_("Not now: it would show the answer.")
        ),
    ),
    Action(
        "random",
        N_("Random"),
        lambda app: commands.randomise(app.game),
        "dice-5-outline",
        tip=N_("Fill the board, or the selection, with random cells"),
        why_disabled=_why_fixed,
    ),
    Action(
        "soup",
        N_("Small soup"),
        _command(commands.small_soup),
        tip=N_("Random cells in a small cube in the middle"),
        why_disabled=_why_fixed,
    ),
    Action(
        "reset",
        N_("Reset"),
        board.reset,
        "broom",
        tip=N_("Take away all the cells"),
        why_disabled=_why_locked,
    ),
    Action(
        "gun",
        N_("Glider gun"),
        _command(commands.glider_gun),
        "send-outline",
        tip=N_("Replace the board with a gun that fires gliders for ever"),
        why_disabled=_why_fixed,
    ),
    Action(
        "catalog",
        N_("Catalog"),
        lambda app: app.navigation.show("patterns", "catalog"),
        "book-open-page-variant-outline",
        tip=N_("Choose a famous pattern, and place it"),
    ),
    Action(
        "undo",
        N_("Undo"),
        _undo,
        "undo",
        ("Ctrl+Z", "Z"),
        why_disabled=_why_not_undo,
    ),
    Action(
        "redo",
        N_("Redo"),
        _command(commands.redo),
        "redo",
        ("Ctrl+Shift+Z", "Ctrl+Y", "Shift+Z"),
        why_disabled=_why_not_redo,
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
    Action(
        "place",
        N_("Place"),
        lambda app: commands.place_ghost(app.game),
        "check",
        why_disabled=_IN_HAND,
    ),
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
        why_disabled=selection.why_no_selection,
    ),
    Action(
        "clear-outside",
        N_("Clear outside"),
        _command(selection.clear_outside),
        keys=("Shift+Del", "Shift+Backspace"),
        tip=N_("Take away all cells outside the selection"),
        why_disabled=selection.why_nothing_outside,
    ),
    Action(
        "advance",
        N_("Advance inside"),
        _command(selection.advance),
        keys=("I", "Ctrl+Space"),
        tip=N_("Only the selected cells go on by a generation"),
        why_disabled=selection.why_not_advance,
    ),
    Action(
        "move-back",
        N_("Move back"),
        _command(selection.move_back),
        keys=("Shift+I",),
        tip=N_("The selected ship goes back along its path by a generation"),
        why_disabled=selection.why_not_advance,
    ),
    Action(
        "advance-outside",
        N_("Advance outside"),
        _command(selection.advance_outside),
        keys=("Shift+Space",),
        tip=N_("All but the selected cells go on by a generation"),
        why_disabled=selection.why_not_advance_outside,
    ),
    Action(
        "select-all",
        N_("Select all"),
        _command(selection.select_all),
        "select-all",
        ("Ctrl+A", "A"),
        why_disabled=selection.why_not_select_all,
    ),
    Action(
        "shrink",
        N_("Shrink selection"),
        _command(selection.shrink),
        "arrow-collapse-all",
        ("S",),
        N_("Shrink the selection to the box round its cells"),
        selection.why_nothing_inside,
    ),
    Action(
        "deselect",
        N_("Deselect"),
        lambda app: app.game.editor.put_down(),
        keys=("K", "Ctrl+K"),
        why_disabled=selection.why_no_selection,
    ),
    Action(
        "done",
        N_("Done"),
        lambda app: app.game.editor.place(),
        "check",
        why_disabled=selection.why_no_selection,
    ),
    Action("cancel", N_("Cancel"), _cancel, "close", ("Esc",)),
    Action(
        "keep",
        N_("Keep the change"),
        lambda app: probing.keep_what_if(app.game),
        "check",
    ),
    Action("drop", N_("Drop the change"), lambda app: app.game.set_look(probe=None), "close"),
    Action(
        "unlight", N_("Show everything"), lambda app: probing.spotlight(app.game, None), "close"
    ),
    Action(
        "check", N_("Check"), exercises.check_answer, "check", ("C",), why_disabled=_IN_A_PUZZLE
    ),
    Action(
        "hint", N_("Hint"), exercises.hint, "lightbulb-outline", ("H",), why_disabled=_IN_A_PUZZLE
    ),
    Action("try-again", N_("Try again"), exercises.try_again, "restore"),
    Action("mend", N_("Go back and mend"), lambda app: app.game.step(-1), "restore"),
    Action("next", N_("Next"), exercises.go_on, "arrow-right"),
    Action("previous", N_("Back"), exercises.go_back, "arrow-left"),
    Action("finish", N_("Next lesson"), exercises.finish, "arrow-right"),
    Action("leave", N_("Back to the free board"), _command(Game.end_exercise), "close"),
    *map(_page, TABS),
    *map(_tool, TOOLS),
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
        why_disabled=why_no_objects,
        checked=lambda game: game.look.labels and game.stride == 1,
    ),
    _switch("trails", N_("Trails"), "blur-linear", N_("Let the floor glow where cells have been")),
    _switch("arrows", N_("Edge arrows"), "swap-horizontal", N_("Show which edges are joined")),
    _switch("cutaway", N_("Cutaway"), "cube-scan", N_("Cut away the near corner, to look inside")),
    Action("copy", N_("Copy"), clipboard.copy, "content-copy", ("Ctrl+C",)),
    Action(
        "cut",
        N_("Cut"),
        clipboard.cut,
        "content-cut",
        ("Ctrl+X",),
        why_disabled=selection.why_no_selection,
    ),
    Action("paste", N_("Paste"), clipboard.ask_to_paste, "content-paste", ("Ctrl+V", "V")),
    Action(
        "paste-mode",
        N_("Paste: add, overwrite or toggle"),
        _next_paste_mode,
        keys=("Shift+M",),
        why_disabled=_why_fixed,
    ),
    Action(
        "open-clipboard",
        N_("Open the clipboard"),
        lambda app: app.front.read_clipboard(partial(clipboard.open_dropped, app)),
        "clipboard-text-outline",
        ("Ctrl+Shift+O",),
        N_("Open a copied pattern as a new board, with its own rule"),
    ),
    Action("open", N_("Open…"), opening.ask_to_open, "folder-open-outline", ("Ctrl+O",)),
    Action("save", N_("Save…"), saving.ask_to_save, "content-save-outline", ("Ctrl+S",)),
    Action(
        "keep-board",
        N_("Keep"),
        lambda app: saving.keep(app, Save.on_screen(app.game)),
        "pin-outline",
        ("Ctrl+D",),
        N_("Keep what is on screen in My boards"),
        _needs(lambda game: game.world.population, N_("There are no cells to keep.")),
    ),
    Action(
        "share",
        N_("Share"),
        links.share,
        "share-variant-outline",
        tip=N_("Make a link and a QR code that open this board in a browser"),
    ),
    Action(
        "save-work",
        N_("Save all my work…"),
        work_file.ask_to_save,
        "briefcase-download-outline",
        tip=N_("Put your boards and your progress in one file, which Open reads anywhere"),
    ),
    Action(
        "hand-in",
        N_("Hand in…"),
        work_file.ask_to_hand_in,
        "file-send-outline",
        tip=N_("Save your work as one small file, to give to your teacher"),
    ),
    Action("save-scene", N_("Save as a scene…"), saving.ask_to_save_scene, "movie-open-outline"),
    Action(
        "experiment",
        N_("Run the experiment"),
        _experiment,
        "flask-outline",
        why_disabled=lambda game: game.mode.why_not_tune(),
    ),
    Action("csv", N_("Save as CSV…"), population_csv.ask_to_save, "table-arrow-right"),
    Action("export", N_("Export a picture, film or solid…"), saving.export, "export-variant"),
    Action(
        "new",
        N_("New board"),
        _command(commands.new_board),
        "file-outline",
        ("Ctrl+N",),
        why_disabled=_needs(lambda game: not game.is_locked, LOCKED),
    ),
    Action("full-screen", N_("Full screen"), _toggle_presenting, "presentation-play", ("F11",)),
    Action(
        "unlock",
        N_("Edit"),
        _toggle_lock,
        "pencil-outline",
        tip=N_("Let clicks change the cells"),
        checked=lambda game: not game.is_locked,
    ),
    Action(
        "help",
        N_("Keys and gestures"),
        lambda app: app.front.show_help(),
        "keyboard-outline",
        ("F1",),
    ),
    Action("quit", N_("Quit"), lambda app: app.front.quit(), keys=("Ctrl+Q",)),
)

ACTIONS = {action.id: action for action in _ROWS}
