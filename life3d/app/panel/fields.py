"""Fields and menus that several pages share."""

from collections.abc import Callable

from life3d.app.app import App
from life3d.app.controls import Field, Menu, Row, Text, in_rows, menu_of, narrowed
from life3d.app.plots.run import state_lines
from life3d.catalog import Preset, presets
from life3d.errors import LifeError
from life3d.formats import brief, parse_count
from life3d.formats.text.counts import exact_and_short
from life3d.game import Game, commands
from life3d.i18n import _
from life3d.views.colours.theme import theme_of


def count_field(name: str, count: int, change: Callable[[int], object], tip: str = "") -> Field:
    """A field for a whole number from 1 up, which may be written 1e6 or 2^20."""

    def enter(text: str) -> None:
        number = parse_count(text)
        if not number:
            raise LifeError(_("It must be 1 or more."))
        change(number)

    return Field(name, exact_and_short(count), enter, enters_on_leaving=True, tip=tip)


def key_of_chart(game: Game) -> list[Row]:
    """Name each state's line, with its count at the present."""
    words = [
        Text(f"■ {narrowed(name, 18)} {brief(int(counts[-1]), 7)}", "key", colour)
        for name, colour, _ages, counts in state_lines(game.timeline, theme_of(game))
    ]
    return in_rows(words, 2) if words else []


def preset_menu(app: App, group: str, name: str) -> Menu:
    game = app.game
    labels = {preset: str(preset.name) for preset in presets() if preset.group == group}
    ours = game.timeline.about.name, game.world.rule
    running = next((each for each, label in labels.items() if (label, each.rule) == ours), None)

    def start(preset: Preset) -> None:
        commands.start_preset(game, preset)
        app.notices.tell(str(preset.about))

    return menu_of(name, labels, running, start)
