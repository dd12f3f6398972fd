"""The palette from which the user picks the state to draw with, under a rule that has several."""

import functools

import numpy as np

from life3d.app.controls import Button, Control, Number, Text, heading, in_rows, labelled, narrowed
from life3d.app.thumbnails import Thumbnail
from life3d.game import Game, commands
from life3d.i18n import _

_MOST_NAMED, _MOST_SWATCHES = 10, 42


def state_picker(game: Game) -> list[Control]:
    rule, editor = game.world.rule, game.editor
    if rule.states == 2 or game.mode.teaches:
        return []

    def pick(state: float) -> None:
        commands.draw_with(game, int(state))

    def button(state: int) -> Button:
        name, colour, _size = rule.state(state)
        is_named = rule.states <= _MOST_NAMED and not name.endswith(str(state))
        face = narrowed(f"{state} {name}", 17) if is_named else str(state)
        effect, is_chosen = functools.partial(pick, state), state == editor.pencil
        label = f"{state} {name}"
        return Button(label, effect, _swatch(colour), "segment", is_chosen, face=face, tip=name)

    if rule.has_colours and rule.states <= _MOST_SWATCHES:
        across = 2 if rule.states <= _MOST_NAMED else 5
        choices: list[Control] = [*in_rows([*map(button, range(1, rule.states))], across)]
    else:
        choices = [labelled(Number(_("State"), editor.pencil, (1, rule.states - 1), pick))]
    name = Text(rule.state(editor.pencil).name, "muted")
    return [
        heading(_("Draw with")),
        *choices,
        *([name] if _MOST_NAMED < rule.states <= _MOST_SWATCHES else []),
    ]


@functools.cache
def _swatch(colour: str) -> Thumbnail:
    return Thumbnail(np.ones((1, 1), np.uint8), colour, is_bare=True)
