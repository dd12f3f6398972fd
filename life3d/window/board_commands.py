"""Commands of the game that the window answers with a word or an offer."""

from collections.abc import Callable

from life3d.catalog import Entry
from life3d.engine import LIFE, Edge, Grid, Rule, Size
from life3d.game import ViewKind, commands
from life3d.i18n import _
from life3d.views.surface.shapes import slenderer_size
from life3d.window.controller import Controller
from life3d.window.notice import Notice

_FLAT = 30  # times as wide as it is high, a tower is hardly one


def reshape(app: Controller, edge: Edge | None = None, size: Size | None = None) -> None:
    asked = size or app.game.world.size
    lost, world, told = commands.reshape(app.game, edge, size), app.game.world, ""
    if asked and world.size and world.size != asked:
        told = _("A sphere needs a square, so the board is now {0} × {1}.").format(*world.size)
    _tell_of_losses(app, lost, told)
    if not lost:
        _offer_a_longer_board(app)


def set_rule(app: Controller, rule: Rule, grid: Grid | None = None) -> None:
    was_classic = app.game.world.grid.is_classic
    lost, told = commands.set_rule(app.game, rule, grid), ""
    if app.game.is_volume and not was_classic:
        told = _("A volume has only a torus or a dead edge.")
    _tell_of_losses(app, lost, told)


def _tell_of_losses(app: Controller, lost: int, told: str) -> None:
    losses = _("Cells that no longer fit were removed: {count:,}.").format(count=lost)
    message, undo = f"{told} {losses if lost else ''}".strip(), (_("Undo"), app.game.editor.undo)
    app.noticed.emit(Notice(message, undo, run=app.game.timeline.run) if message else None)


def show_view(app: Controller, view: ViewKind, *, glide: bool = True) -> None:
    def wrap() -> None:
        reshape(app, "torus")
        show_view(app, view)

    if not view.obstacle(app.game.world):
        commands.show_view(app.game, view.name, glide=glide)
        _offer_a_stride(app)
        _offer_a_longer_board(app)
    elif app.game.is_volume:
        app.tell(_("A volume has no tower or surface view."))
    else:
        offer = None if app.game.exercise else (_("Make it a torus"), wrap)
        app.tell(
            _("A cross-surface can only be shown flat.")
            if app.game.world.edge == "cross"
            else _("Only a board with joined edges can be rolled up."),
            offer,
        )


def _offer_a_longer_board(app: Controller) -> None:
    game = app.game
    if game.view.curved and not game.exercise and (size := slenderer_size(game.world)):
        text = _("The board is short for this shape, so its cells are stretched.")
        offer = _("Make it {0} × {1}").format(*size), lambda: reshape(app, size=size)
        app.noticed.emit(Notice(text, offer, run=game.timeline.run))


def _offer_a_stride(app: Controller) -> None:
    game, layers = app.game, app.game.look.layers
    is_long = game.world.generation - game.timeline.start.generation > _FLAT * layers
    is_flat = game.world.size is None and max(game.world.extent) > _FLAT * layers
    if game.view.stacks_time and game.stride == 1 and is_long and is_flat:
        text = _("At this size, {count} generations make only a thin sheet.").format(count=layers)
        offer = _("Whole run"), lambda: commands.stride_over_the_run(game)
        app.noticed.emit(Notice(text, offer, run=game.timeline.run, lasting=True))


def choose_entry(app: Controller, entry: Entry) -> None:
    game, rule = app.game, app.game.world.rule
    app.clear()
    if entry.rule.dimensions == rule.dimensions:
        app.pointer.paste(entry.cells)
    else:
        game.editor.cancel()
    if entry.rule != rule:
        offer_own_rule(app, entry.rule, lambda: commands.open_entry(game, entry))


def offer_own_rule(app: Controller, rule: Rule, open_alone: Callable[[], object]) -> None:
    message = _("This pattern needs the rule {its}, but the board runs {ours}.")
    text = message.format(its=rule.abridged, ours=app.game.world.rule.abridged)
    app.noticed.emit(Notice(text, (_("Open it with its rule"), open_alone), lasting=True))


def clear(app: Controller) -> None:
    commands.reset(app.game)
    if app.game.tool == "orbit" and not app.game.is_volume:
        offer = _("Draw"), lambda: commands.take_tool(app.game, "draw")
        app.tell(_("Click to add a cell. To draw by dragging, choose Draw."), offer)


def back_to_life(app: Controller) -> None:
    """With the cells that the run began with, not what the other rule has made of them."""
    commands.rewind(app.game)
    set_rule(app, LIFE)
