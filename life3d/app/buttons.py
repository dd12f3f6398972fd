"""Buttons that several pages and cards show: those of actions, tools and views."""

from collections.abc import Mapping
from functools import cache, partial

from life3d.app.actions import ACTIONS, why_no_objects
from life3d.app.app import App
from life3d.app.commands import board
from life3d.app.controls import Button, ButtonStyle, Row, segments
from life3d.app.thumbnails import Thumbnail
from life3d.app.tools import TOOL_KEYS, TOOLS, take_tool
from life3d.catalog import entry
from life3d.game import VIEWS, Tool
from life3d.game.looks.view_table import view_for
from life3d.i18n import LANGUAGE_NAMES, _, other_language, set_language


def action_button(app: App, id: str, style: ButtonStyle = "", label: str = "") -> Button:
    action = ACTIONS[id]
    button = Button(
        label or _(action.label),
        partial(action.run, app),
        action.icon,
        style,
        bool(action.checked(app.game)) if action.checked else None,
        action.keys[0] if action.keys else "",
        id=id,
        tip=_(action.tip or action.label),
        why_disabled=action.why_not_now(app),
    )
    if id == "play":
        is_running = app.game.play_request is not None or app.scenes.playing
        button.label, button.icon = (_("Stop"), "stop") if is_running else (_("Play"), "play")
    return button


def action_row(app: App, *ids: str, style: ButtonStyle = "") -> Row:
    return Row(*(action_button(app, id, style) for id in ids))


def tool_row(app: App, *tools: Tool) -> Row:
    """A button for each of these tools that the view has."""
    game = app.game

    def button(tool: Tool) -> Button:
        label, icon, tip = TOOLS[tool]
        reason = None if tool in game.view.tools else why_no_objects(game)
        effect = partial(take_tool, app, tool)
        return Button(
            _(label),
            effect,
            icon,
            "tile",
            tool == game.tool,
            TOOL_KEYS[tool],
            tip=_(tip),
            why_disabled=reason,
        )

    offered = view_for(game.look.view, game.world).tools
    return Row(*(button(tool) for tool in tools if tool in offered))


def view_buttons(app: App) -> list[Button]:
    """A button for each view that can show the world, if there is any choice."""
    game = app.game
    views = [view for view in VIEWS.values() if not view.obstacle(game.world)]
    labels = {view: view.label_for(game.world.edge) for view in views}
    buttons = segments(labels, VIEWS[game.view.name], partial(board.show_view, app))
    for view, button in zip(views, buttons, strict=True):
        button.id, button.tip = view.name, _(view.tip)
        if not button.checked:
            button.why_disabled = game.mode.why_not_view(view.name)
    return buttons if len(buttons) > 1 else []


def language_switch(app: App, style: ButtonStyle = "") -> Button:
    """It is named in the other language, for whoever cannot read this one."""
    other = other_language()

    def switch() -> None:
        app.game.prefer(language=other)
        set_language(other)

    return Button(LANGUAGE_NAMES[other], switch, "translate", style, id="language")


def part_tabs(app: App, labels: Mapping[str, str]) -> Row:
    """The buttons that choose among the parts of the open page."""
    navigation = app.navigation
    return Row(*segments(labels, navigation.part, partial(navigation.show, navigation.page)))


def section_opener(app: App, name: str, title: str) -> Button:
    """The title of a section that stays closed until it is clicked. It is `checked` while open."""
    is_open = name in app.navigation.unfolded
    toggle = partial(app.navigation.toggle_section, name)
    return Button(title, toggle, "chevron-down" if is_open else "chevron-right", "quiet", is_open)


@cache
def picture_of(id: str, colour: str | None = None) -> Thumbnail:
    """The picture of a pattern of the catalog."""
    return Thumbnail(entry(id).cells, colour)
