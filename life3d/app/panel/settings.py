"""The settings: theme, the shape of a cell, sound and comfort."""

from pathlib import Path

from life3d.app.app import App
from life3d.app.buttons import language_switch
from life3d.app.controls import Button, CheckBox, Control, Row, heading, labelled, menu_of, segments
from life3d.game import SHAPES
from life3d.game.looks.look import MESH_ENDINGS, SMOOTH, PaletteName
from life3d.i18n import _


def settings(app: App) -> list[Control]:
    game, look = app.game, app.game.look

    def switch(name: str, label: str) -> CheckBox:
        return CheckBox(
            label, getattr(game.preferences, name), lambda on: game.prefer(**{name: on})
        )

    themes = {"dark": _("Dark"), "light": _("Light, for projectors")}
    shapes = {"cube": _("Cube"), "sphere": _("Sphere")}
    shapes |= {} if app.is_in_browser else {SMOOTH: _("Smooth")}
    is_mesh = look.shape not in SHAPES
    meshes = (
        []
        if app.is_in_browser
        else [Button(_("Mesh file…"), lambda: _ask_for_mesh(app), "", "segment", is_mesh)]
    )
    safe_colours = CheckBox(
        _("Colour-blind-safe colours"), look.colour_blind, lambda on: game.set_look(colour_blind=on)
    )
    palettes: dict[PaletteName, str] = {
        "sunset": _("Sunset"),
        "sea": _("Sea"),
        "forest": _("Forest"),
        "blossom": _("Blossom"),
        "violet": _("Violet"),
        "gold": _("Gold"),
    }
    return [
        heading(_("Theme")),
        Row(*segments(themes, look.theme, lambda theme: game.set_look(theme=theme))),
        labelled(menu_of(_("Palette"), palettes, look.palette, lambda p: game.set_look(palette=p))),
        CheckBox(_("Glow"), look.glow, lambda on: game.set_look(glow=on)),
        CheckBox(_("Ruler and box"), look.guides, lambda on: game.set_look(guides=on)),
        heading(_("Shape of a cell")),
        Row(*segments(shapes, look.shape, lambda shape: game.set_look(shape=shape)), *meshes),
        heading(_("Comfort")),
        switch("sound", _("Sound")),
        safe_colours,
        switch("large_text", _("Larger text")),
        switch("reduced_motion", _("Reduced motion")),
        *([language_switch(app)] if app.is_in_browser else []),  # a phone's tabs have no room
    ]


def _ask_for_mesh(app: App) -> None:
    def use(path: Path) -> None:
        file = str(path.resolve())
        app.front.check_shape(file)
        app.game.set_look(shape=file)

    endings = " ".join(f"*{ending}" for ending in MESH_ENDINGS)
    app.front.ask_for_file(_("Shape of a cell"), [f"{_('Meshes')} ({endings})"], use)
