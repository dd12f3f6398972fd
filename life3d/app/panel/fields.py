"""Fields and menus that several pages share."""

from collections.abc import Callable

from life3d.app.app import App
from life3d.app.controls import Field, Menu, menu_of
from life3d.catalog import Preset, presets
from life3d.errors import LifeError
from life3d.formats import parse_count
from life3d.formats.text.counts import exact_and_short
from life3d.game import commands
from life3d.i18n import _


def count_field(name: str, count: int, change: Callable[[int], object], tip: str = "") -> Field:
    """A field for a whole number from 1 up, which may be written 1e6 or 2^20."""

    def enter(text: str) -> None:
        number = parse_count(text)
        if not number:
            raise LifeError(_("It must be 1 or more."))
        change(number)

    return Field(name, exact_and_short(count), enter, enters_on_leaving=True, tip=tip)


def preset_menu(app: App, group: str, name: str) -> Menu:
    game = app.game
    labels = {preset: str(preset.name) for preset in presets() if preset.group == group}
    ours = game.timeline.about.name, game.world.rule
    running = next((each for each, label in labels.items() if (label, each.rule) == ours), None)

    def start(preset: Preset) -> None:
        commands.start_preset(game, preset)
        app.notices.tell(str(preset.about))

    return menu_of(name, labels, running, start)
