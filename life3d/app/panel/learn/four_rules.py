"""The rule, what it means and where it came from."""

import functools

from life3d.app.app import App
from life3d.app.buttons import section_opener
from life3d.app.controls import Column, Control, Picture, Row, Text
from life3d.app.thumbnails import Thumbnail
from life3d.engine import LIFE, Cell, Edge, Grid, make_world
from life3d.formats import read_pattern
from life3d.i18n import N_, _

_RULES = (
    (
        N_("Birth"),
        N_("An empty cell with exactly 3 live neighbours comes alive."),
        "o$2bo$bo!",
        "ring",
    ),
    (N_("Survival"), N_("A live cell with 2 or 3 live neighbours lives on."), "o$b2o!", "frame"),
    (N_("Underpopulation"), N_("A live cell with 0 or 1 live neighbours dies."), "o$bo!", "cross"),
    (
        N_("Overcrowding"),
        N_("A live cell with 4 or more live neighbours dies."),
        "obo$b2o$o!",
        "cross",
    ),
)
_NOTATION = N_(
    "This is written B3/S23: Birth on 3, Survival on 2 or 3. Other numbers make other worlds."
)
_AT_ONCE = N_(
    "Every cell counts its neighbours first, and only then do all change together. "
    "If they took turns, the first to change would upset the count of the next, "
    "and the result would depend on the order."
)
_EDGES = N_(
    "On a torus, what leaves by one edge comes back by the opposite one, as this glider does. "
    "With a dead edge, all outside stays empty. The infinite plane has no edge."
)
_NO_WINNER = N_(
    "Life has no opponent, no score and no winner. You choose the first cells; "
    "the rule does the rest, and you watch and discover."
)
_ORIGIN = N_(
    "The mathematician John Conway devised Life in 1970, and Martin Gardner's column in "
    "Scientific American made it famous that October. Conway offered 50 dollars to whoever could "
    "settle whether a pattern can grow for ever. Bill Gosper's group won it in November, "
    "with the glider gun."
)


def four_rules(app: App) -> list[Control]:
    controls: list[Control] = [Text(_("Each cell looks at the eight cells around it."))]
    for name, rule, rle, mark in _RULES:
        diagram = Picture(_(name), _diagram(rle, 3, "dead", (0, 0, 0), 0, mark), 54)
        controls.append(Row(diagram, Column(Text(_(name), "key"), Text(_(rule)))))
    blinker = [_diagram("3o!", 5, "dead", (1, 2, 0), steps) for steps in range(3)]
    glider = [_diagram("bo$2bo$3o!", 7, "torus", (4, 1, 0), steps) for steps in (0, 4, 12)]
    for title, words, film in (
        (N_("All cells change at once"), _AT_ONCE, blinker),
        (N_("The edges"), _EDGES, glider),
        (N_("A game that nobody wins"), _NO_WINNER, []),
        (N_("Where it came from"), _ORIGIN, []),
        (N_("Other rules"), _NOTATION, []),
    ):
        opener = section_opener(app, title, _(title))
        controls.append(opener)
        if opener.checked:
            controls += [*_film(_(title), film), Text(_(words))]
    return controls


def _film(title: str, frames: list[Thumbnail]) -> list[Control]:
    parts: list[Control] = []
    for frame in frames:
        parts += [Text("→", wraps=False), Picture(title, frame, 72)]
    return [Row(*parts[1:])] if frames else []


@functools.cache
def _diagram(
    rle: str, side: int, edge: Edge, corner: Cell, steps: int, mark: str = ""
) -> Thumbnail:
    grid = Grid.of(edge, (side, side, 1))
    world = make_world(read_pattern(rle).cells.moved(corner), LIFE, grid).step(steps)
    return Thumbnail(world.cells(), box=grid.box, mark=mark)
