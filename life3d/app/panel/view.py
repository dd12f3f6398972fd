"""The View page: colours, the tower and its tools, a volume's slice, the camera, and settings."""

from life3d.analysis import WhatIf
from life3d.app.actions import why_no_objects
from life3d.app.app import App
from life3d.app.buttons import action_button, action_row, part_tabs, tool_row
from life3d.app.controls import (
    Button,
    CheckBox,
    Control,
    Notes,
    Number,
    Row,
    Slider,
    Text,
    heading,
    labelled,
    segments,
)
from life3d.app.panel.fields import count_field, preset_menu
from life3d.app.panel.settings import settings
from life3d.catalog import entry
from life3d.engine import Box
from life3d.game import MAX_LAYERS, PROBE_TOOLS, commands
from life3d.game.looks.view_table import Colouring
from life3d.i18n import N_, _
from life3d.views.threshold import grain_of

_CROWD = 5000  # cells; a tower of fewer can be seen into
_COLOURINGS: dict[Colouring, str] = {
    "kind": N_("Kind"),
    "age": N_("Age"),
    "time": N_("Time"),
    "state": N_("State"),
    "height": N_("Height"),
    "distance": N_("Distance"),
}


def view_page(app: App) -> list[Control]:
    game = app.game
    tabs = part_tabs(app, {"picture": _("Picture"), "settings": _("Settings")})
    if app.navigation.part == "settings":
        return [tabs, *settings(app)]
    controls = [tabs, *_colours(app)]
    if game.view.stacks_time:
        controls += _tower(app)
    if game.is_volume:
        controls += _volume(app)
    if not game.mode.why_fixed():
        controls += [
            *_following(app),
            heading(_("Worth seeing in 3D")),
            preset_menu(app, "tower", _("Towers")),
            preset_menu(app, "surface", _("Surfaces")),
            preset_menu(app, "volume", _("3D rules")),
        ]
    return controls


def _colours(app: App) -> list[Control]:
    game = app.game
    labels = {each: _(label) for each, label in _COLOURINGS.items() if each in game.view.colourings}
    controls: list[Control] = [
        heading(_("Colour by")),
        Row(*segments(labels, game.colouring, lambda c: game.set_look(colour=c)), id="colours"),
        action_row(app, "labels", "trails"),
    ]
    if game.world.grid.seams and not game.view.solid:
        controls.append(action_button(app, "arrows"))
    return controls


def _following(app: App) -> list[Control]:
    game = app.game
    if game.world.size and app.viewer.rig.following == "off":
        return []

    def follow(what: str) -> None:
        game.set_look(follow=what)
        game.reframe()

    labels = {"off": _("Nothing"), "pattern": _("All cells"), "body": _("Main body")}
    return [heading(_("Camera follows")), Row(*segments(labels, game.look.follow, follow))]


def _tower(app: App) -> list[Control]:
    game = app.game

    def set_layers(layers: float) -> None:
        game.set_look(layers=int(layers))
        game.reframe()

    layers = Number(_("Layers"), game.look.layers, (2, MAX_LAYERS), set_layers, 16)
    controls: list[Control] = [heading(_("Tower")), labelled(layers)]
    if not game.mode.teaches:
        controls.append(_stride(app))
    controls += [*_threshold(app), tool_row(app, *PROBE_TOOLS)]
    if game.tool in PROBE_TOOLS and not game.mode.teaches:
        controls += _probe_options(app)
    if reason := why_no_objects(game):
        controls.append(Text(reason, "muted"))
    if isinstance(game.probe, WhatIf):
        line = _("Generation {generation:,}, differences: {count:,}")
        layers_found = game.probe.through(game.timeline.trail).items()
        lines = (line.format(generation=g, count=found.count) for g, found in layers_found)
        controls.append(Notes(_("Cells that differ"), "\n".join(lines)))
    return controls


def _probe_options(app: App) -> list[Control]:
    def switch(is_on: bool) -> None:
        app.pointer.probes_objects = is_on

    def adder(id: str, label: str) -> Button:
        def take() -> None:
            app.pointer.pick_up(entry(id).cells, is_paste=False)
            app.notices.tell(_("Click to put it into the top layer, and step on."))

        return Button(label, take, tip=_("Any pattern in hand will do as well"))

    whole = CheckBox(_("A click takes a whole object"), app.pointer.probes_objects, switch)
    adders = Row(adder("block", _("Add a block")), adder("eater", _("Add an eater")))
    return [whole, adders] if app.game.tool == "what-if" else [whole]


def _stride(app: App) -> Row:
    game = app.game
    tip = _("Generations from one layer to the next, such as 30, 1e6 or 2^20")
    stride = count_field(_("Stride"), game.stride, lambda n: commands.set_stride(game, n), tip)
    whole = Button(
        _("Whole run"),
        lambda: commands.stride_over_the_run(game),
        tip=_("Choose the stride with which the tower reaches down to the start"),
    )
    return labelled(stride, whole)


def _threshold(app: App) -> list[Control]:
    game, share = app.game, app.game.look.threshold
    if not (share or game.stride > 1 or game.world.population > _CROWD):
        return []
    slider = Slider(
        _("Threshold"),
        round(100 * share),
        100,
        lambda percent: game.set_look(threshold=percent / 100),
        f"{share:.0%}",
        tip=_("Hide the parts that are thinner than this share of the densest"),
    )
    if not share:
        return [labelled(slider)]
    grain = grain_of(game.look, app.viewer.view.footprint() or Box((0, 0, 0), (1, 1, 1)))
    side = count_field(_("In squares of"), grain, lambda cells: game.set_look(grain=cells))
    return [labelled(slider), labelled(side)]


def _volume(app: App) -> list[Control]:
    game = app.game
    controls: list[Control] = [heading(_("Volume")), action_row(app, "slicing", "cutaway")]
    if game.look.slice is not None and game.world.size:
        layer, top = game.editor.cursor[2], game.world.size[2] - 1
        name = _("Move the slice")
        controls.append(Slider(name, layer, top, lambda z: game.set_look(slice=z), f"z = {layer}"))
    return controls
