"""The Build page: cells, size, edge and rule. What a newcomer does not need is folded away."""

from functools import partial

from life3d.app.app import App
from life3d.app.buttons import action_button, action_row, section_opener, tool_row
from life3d.app.commands import board
from life3d.app.controls import (
    Button,
    Control,
    Field,
    Number,
    Row,
    disabled,
    heading,
    labelled,
    menu_of,
    segments,
)
from life3d.app.edge_names import PLAIN_EDGES, SURFACES
from life3d.app.panel.rule_editor import rule_editor
from life3d.app.panel.state_picker import state_picker
from life3d.catalog import Choices
from life3d.game import commands
from life3d.game.editing.cell_editor import Mirror
from life3d.i18n import N_, _

_SIZES = (24, 48, 64, 96, 256)
_MIRRORS: dict[Mirror, str] = {
    "off": N_("Off"),
    "left-right": N_("Left-right"),
    "up-down": N_("Up-down"),
    "both": N_("Both"),
}
_SOUP_SIDES = 3, 4, 5, 6, 7, 8, 9, 10, 12, 16, 24, 32
_SOUP_MIRRORS = N_("No mirror"), N_("1 mirror"), N_("2 mirrors"), N_("3 mirrors")


def build_page(app: App) -> list[Control]:
    game = app.game
    controls = [heading(_("Start with")), *_starts(app), heading(_("Edit"))]
    if game.exercise:  # which is why most of the page is disabled
        controls.insert(0, action_button(app, "leave", "primary"))
    controls.append(tool_row(app, "orbit", "draw", "erase", "select", "spotlight"))
    if game.tool == "select" and not game.mode.teaches:
        controls.append(action_row(app, "select-all", "shrink"))
    controls.append(action_row(app, "undo", "redo", "keep-board"))
    controls += state_picker(game)
    controls += [heading(_("Size and edge")), *disabled(_size_and_edge(app), game.mode.why_fixed())]
    if app.pupil:
        return controls
    rules = section_opener(app, "rule", _("Change the rule"))
    controls += [rules, *disabled(rule_editor(app) if rules.checked else [], game.mode.why_fixed())]
    more = section_opener(app, "more", _("More"))
    return [*controls, more, *(_more(app) if more.checked else [])]


def _starts(app: App) -> list[Control]:
    game = app.game
    starts = [action_row(app, "random", "reset"), action_row(app, "gun", "catalog")]
    if not game.is_volume:
        return [*starts]

    def choose(**choice: int) -> None:
        """A choice makes a new soup at once, which shows what the menu is for."""
        game.prefer(**choice)
        commands.small_soup(game)

    side = menu_of(
        _("Size of the small soup"),
        {side: _("Side {side}").format(side=side) for side in _SOUP_SIDES},
        game.preferences.soup_side,
        lambda side: choose(soup_side=side),
    )
    mirrors = menu_of(
        _("Symmetry of the small soup"),
        {count: _(label) for count, label in enumerate(_SOUP_MIRRORS)},
        game.preferences.soup_mirrors,
        lambda count: choose(soup_mirrors=count),
    )
    return [*starts, action_button(app, "soup", "segment"), Row(side, mirrors)]


def _size_and_edge(app: App) -> list[Control]:
    world, reshape = app.game.world, partial(board.reshape, app)
    sizes = Row(*(_size_button(app, side) for side in _SIZES))
    edges = [
        Button(_(name), partial(reshape, edge), "", "segment", edge == world.edge, tip=_(tip))
        for edge, (name, tip) in PLAIN_EDGES.items()
        if not (edge == "infinite" and app.game.is_volume)
    ]
    if app.game.is_volume:
        return [sizes, Row(*edges)]
    names = {edge: _(name) for edge, (name, _tip) in SURFACES.items()}
    surfaces = menu_of(_("Other surfaces"), names, world.edge, reshape)
    surfaces.tips = [_(tip) for _name, tip in SURFACES.values()]
    return [sizes, Row(*edges), surfaces]


def _size_button(app: App, side: int) -> Button:
    grid, size = app.game.world.grid, (side, side, side if app.game.is_volume else 1)
    return Button(
        str(side),
        lambda: board.reshape(app, size=size),
        style="segment",
        checked=grid.room is not None and grid.size_or(size) == size,
        tip=_("{side} cells a side").format(side=side),
    )


def _more(app: App) -> list[Control]:
    game = app.game

    def set_mirror(mirror: Mirror) -> None:
        game.editor.set_mirror(mirror, commands.middle_of_view(game))

    def resize(text: str) -> None:
        board.reshape(app, size=Choices.of(None, text, None).size_for(game.world.rule))

    percent = round(game.preferences.density * 100)
    density = Number(
        _("Random density (%)"), percent, (0, 100), lambda new: game.prefer(density=new / 100)
    )
    mirrors = {mirror: _(label) for mirror, label in _MIRRORS.items()}
    any_size = Field(_("Such as 200x120"), enter=resize, button=_("Resize"))
    return [
        labelled(density),
        heading(_("Mirror drawing")),
        Row(*segments(mirrors, game.editor.mirror, set_mirror)),
        heading(_("Any size")),
        *disabled([any_size], game.mode.why_fixed()),
    ]
