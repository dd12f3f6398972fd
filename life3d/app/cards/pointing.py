"""Cards about what is pointed at or held, and the way to cells that are out of the picture."""

import math

from life3d.analysis import describe_pace, describe_travel, explain
from life3d.app.app import App
from life3d.app.controls import Button, Card, Text
from life3d.engine import Box, Cell, World
from life3d.formats import brief
from life3d.formats.pattern import golly_origin
from life3d.formats.text.counts import MOST_DIGITS
from life3d.game import selection
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.views.object_names import colour_of, detail_of, lifetime_of, name_of

_ARROWS = "→↗↑↖←↙↓↘"


def pointing_card(app: App) -> Card | None:
    """It stays in a corner, so that it never covers what it tells of."""
    lines = [*_neighbours(app), *_object(app)]
    if not (app.game.mode.teaches or app.scenes.scene):
        lines += [Text(_held(app)), Text(_place(app), "muted")]
    if not any(line.label for line in lines):
        return None
    return Card("pointing", "bottom-left", lines, is_fleeting=True)


def signpost_card(app: App) -> Card | None:
    angle = app.viewer.way_to_cells()
    if angle is None:
        return None
    label = _("Go to the cells")
    arrow = _ARROWS[round(angle / math.tau * 8) % 8]
    button = Button(label, app.game.reframe, style="primary", face=f"{arrow}  {label}")
    return Card("signpost", "toward-cells", [button], is_fleeting=True, angle=angle)


def _neighbours(app: App) -> list[Text]:
    """Say how many neighbours the cell has, and why it will live or die."""
    attention, theme = app.viewer.attention, theme_of(app.game)
    if not (attention.cell and attention.explained):
        return []
    said = explain(app.game.world, attention.cell)
    colours = {"birth": theme.birth, "survival": theme.accent, "empty": theme.muted}
    colour = colours.get(said.outcome, theme.death)
    return [Text(said.headline, "counts"), Text(said.verdict, "key", colour)]


def _object(app: App) -> list[Text]:
    """Say what the cube belongs to, and in a tower its generation."""
    game, cube, objects = app.game, app.viewer.attention.cube, app.viewer.objects
    if cube is None or game.editor.ghost or game.mode.secret or game.probe:
        return []
    thing, is_tower = objects.owner(*cube), game.view.stacks_time
    lines, facts = [], []
    if thing or (is_tower and objects.layer(game.world)):
        lines.append(Text(name_of(thing), "key", colour_of(thing, theme_of(game))))
    if is_tower:
        lines.append(Text(_("Generation {generation:,}").format(generation=cube[1])))
    if thing and thing.kind == "spaceship":
        describe = describe_pace if app.speaks_plainly else describe_travel
        facts.append(describe(thing.displacement, thing.period))
    elif thing:
        facts.append(detail_of(thing))
    if thing and is_tower:
        facts.append(lifetime_of(thing))
    return [*lines, Text(" · ".join(filter(None, facts)), "muted")]


def _held(app: App) -> str:
    game = app.game
    if ghost := game.editor.ghost:
        words = _("Pattern {size} at ({corner})")
        return _described(words, ghost.box, ghost.world.population, game.world)
    if box := game.editor.selection:
        words = _("Selection {size} at ({corner})")
        box = box.moved(app.viewer.attention.selection_shift)
        return _described(words, box, selection.population(game), game.world)
    return ""


def _described(words: str, box: Box, population: int | None, world: World) -> str:
    size = " × ".join(map(_exact, box.size[: world.rule.dimensions]))
    text = words.format(size=size, corner=", ".join(_coordinates(box.corner, world)))
    if population is None:
        return text
    return f"{text}  ·  " + _("Population {count}").format(count=brief(population))


def _place(app: App) -> str:
    place = app.viewer.attention.place
    numbers = _coordinates(place, app.game.world) if place else []
    return ", ".join(f"{axis} {number}" for axis, number in zip("xyz", numbers, strict=False))


def _coordinates(cell: Cell, world: World) -> list[str]:
    """Count from the middle of a board, as Golly does, but from the corner of a volume."""
    dimensions = world.rule.dimensions
    origin = golly_origin(world.grid if dimensions == 2 else None)
    return [_exact(cell[axis] - origin[axis]) for axis in range(dimensions)]


def _exact(number: int) -> str:
    """Write a coordinate with no commas. If it is too long, its last digits still show."""
    digits = str(number)
    return digits if len(digits) <= MOST_DIGITS else f"{brief(number)} …{digits[-5:]}"
