"""Commands for the board that are answered with a word or an offer."""

from collections.abc import Callable

from life3d.app.app import App
from life3d.app.notices import Notice
from life3d.catalog import Entry
from life3d.engine import Edge, Grid, Rule, Size
from life3d.game import ViewKind, commands
from life3d.i18n import _, ngettext
from life3d.views.surface.shapes import slenderer_size

_STEEP = 80  # degrees of elevation
_FLAT = 30  # times as wide as it is high, a tower is hardly one


def reshape(app: App, edge: Edge | None = None, size: Size | None = None) -> None:
    asked = size or app.game.world.size
    lost = commands.reshape(app.game, edge, size)
    size, told = app.game.world.size, ""
    if asked and size and size != asked:
        told = _("A sphere needs a square, so the board is now {0} × {1}.").format(*size)
    _tell_of_losses(app, lost, told)
    if not lost:
        _offer_a_longer_board(app)


def set_rule(app: App, rule: Rule, grid: Grid | None = None) -> None:
    was_classic = app.game.world.grid.is_classic
    lost = commands.set_rule(app.game, rule, grid)
    told = ""
    if app.game.is_volume and not was_classic:
        told = _("A volume has only a torus or a dead edge.")
    _tell_of_losses(app, lost, told)


def _tell_of_losses(app: App, lost: int, told: str) -> None:
    if lost:
        words = ngettext(
            "{count:,} cell that no longer fits was removed.",
            "{count:,} cells that no longer fit were removed.",
            lost,
        )
        told += " " + words.format(count=lost)
    undo = _("Undo"), app.game.editor.undo
    app.notices.show(Notice(told.strip(), undo, run=app.game.timeline.run))


def show_view(app: App, view: ViewKind, *, glide: bool = True) -> None:
    if reason := view.obstacle(app.game.world):
        app.notices.tell(_("This view cannot be shown: {reason}.").format(reason=reason))
        return
    commands.show_view(app.game, view.name, glide=glide)
    _offer_a_stride(app)
    _offer_a_longer_board(app)


def _offer_a_longer_board(app: App) -> None:
    game = app.game
    if game.view.curved and not game.mode.why_fixed() and (size := slenderer_size(game.world)):
        text = _("The board is short for this shape, so its cells are stretched.")
        offer = _("Make it {0} × {1}").format(*size), lambda: reshape(app, size=size)
        app.notices.show(Notice(text, offer, run=game.timeline.run))


def _offer_a_stride(app: App) -> None:
    game, layers = app.game, app.game.look.layers
    is_long = game.world.generation - game.timeline.start.generation > _FLAT * layers
    is_flat = game.world.size is None and max(game.world.extent) > _FLAT * layers
    if game.view.stacks_time and game.stride == 1 and is_long and is_flat:
        text = _("At this size, {count} generations make only a thin sheet.").format(count=layers)
        offer = _("Whole run"), lambda: commands.stride_over_the_run(game)
        app.notices.show(Notice(text, offer, run=game.timeline.run, lasting=True))


def choose_entry(app: App, entry: Entry) -> None:
    """Take a pattern of the catalog in hand."""
    game, rule = app.game, app.game.world.rule
    app.clear()
    if entry.rule.dimensions == rule.dimensions:
        app.pointer.pick_up(entry.cells, is_paste=False)
    else:
        game.editor.cancel()
    if entry.rule != rule and not entry.repeats_under(rule):
        offer_own_rule(app, entry.rule, lambda: commands.open_entry(game, entry))


def offer_own_rule(app: App, rule: Rule, open_alone: Callable[[], object]) -> None:
    message = _("This pattern needs the rule {its}, but the board runs {ours}.")
    if rule.abridged == app.game.world.rule.abridged:
        message = _("This pattern comes with another version of the rule {its}.")
    text = message.format(its=rule.abridged, ours=app.game.world.rule.abridged)
    app.notices.show(Notice(text, (_("Open it with its rule"), open_alone), lasting=True))


def reset(app: App) -> None:
    commands.reset(app.game)
    if app.game.tool == "orbit" and not app.game.is_volume:
        offer = _("Draw"), lambda: commands.take_tool(app.game, "draw")
        app.notices.tell(_("Click to add a cell. To draw by dragging, choose Draw."), offer)


def offer_drawing_from_above(app: App) -> None:
    game = app.game

    def look_down() -> None:
        commands.show_view(game, "board", glide=False)
        app.viewer.obey()  # or the camera would be carried over from the other view
        game.reframe((0, 90))

    if game.view.stacks_time:
        words = _("In the tower you draw on its top layer, which then becomes generation 0.")
    else:
        words = _("Drag to draw, and scroll to zoom. Click a cell to take it away.")
    is_above = game.view.name == "board" and game.look.pose.elevation > _STEEP
    app.notices.tell(words, None if is_above else (_("Draw from above"), look_down))
