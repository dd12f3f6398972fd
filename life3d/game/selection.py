"""Commands for the selection on the free board, with Golly's meanings."""

import functools

from life3d.analysis.components import cycle_alone, ship_cycle
from life3d.engine import Box, Cells, Clip, World, empty_world, minus, unmarked
from life3d.engine.cells import ORIGIN
from life3d.engine.editing.clip import population_in
from life3d.errors import LifeError, refuse
from life3d.game.game import Game
from life3d.i18n import _
from life3d.jobs import Job, finish

_LONGEST_PERIOD = 2048
_LARGEST_SHIP, _LONGEST_SHIP_PERIOD = 500, 64  # that a selection grows to hold
_counted = functools.lru_cache(maxsize=1)(population_in)  # the window asks at each refresh


def population(game: Game) -> int | None:
    """Count the selected cells. Return None with no selection, or if they are too many."""
    if lifted := game.editor.floating:
        return lifted.clip.world.population
    return _counted(game.world, box) if (box := game.editor.selection) else None


def selected_world(game: Game) -> World:
    """The selected cells, alone on the plane."""
    world, lifted, box = game.world, game.editor.floating, game.editor.selection
    alone = (
        lifted.clip.world if lifted else finish(Clip.cut(world, box or Box(ORIGIN, ORIGIN))).world
    )
    return alone.at_generation(world.generation % 2 if world.rule.blinks else 0)


def why_not_select_all(game: Game) -> str | None:
    if reason := game.mode.why_fixed():
        return reason
    if "select" not in game.view.tools:
        return _("Cells cannot be selected in a volume or on a curved surface.")
    return None if game.world.population else _("There are no cells to select.")


def why_no_selection(game: Game) -> str | None:
    return None if game.editor.selection else _("First select some cells.")


def why_nothing_inside(game: Game) -> str | None:
    if reason := game.mode.why_fixed() or why_no_selection(game):
        return reason
    return _("There are no cells in the selection.") if population(game) == 0 else None


def why_nothing_outside(game: Game) -> str | None:
    if reason := game.mode.why_fixed() or why_no_selection(game):
        return reason
    is_all = _counted(game.world, game.editor.selection) == game.world.population
    return _("There are no cells outside the selection.") if is_all else None


def why_not_advance(game: Game) -> str | None:
    return why_nothing_inside(game) or _why_not_alone(game)


def why_not_advance_outside(game: Game) -> str | None:
    return why_nothing_outside(game) or _why_not_alone(game)


def _why_not_alone(game: Game) -> str | None:
    if game.world.rule.blinks:
        return _("Under this rule empty space flashes, so no part can advance alone.")
    return None


def select_all(game: Game) -> None:
    """Select the box round the cells, not the whole board."""
    refuse(why_not_select_all(game))
    if bounds := game.world.bounds:
        game.editor.select(bounds.corner, minus(bounds.end, (1, 1, 1)))


def shrink(game: Game) -> None:
    def change(world: World, box: Box) -> Job[tuple[World, Box]]:
        clip = yield from Clip.cut(world, box)
        bounds = clip.world.bounds
        return world, bounds.moved(box.corner) if bounds else box

    refuse(why_nothing_inside(game))
    game.editor.rework(change)


def advance(game: Game) -> None:
    refuse(why_not_advance(game))
    if box := _box_for_a_ship(game):
        game.editor.select(box.corner, minus(box.end, (1, 1, 1)))
    game.editor.advance_selection()


def _box_for_a_ship(game: Game) -> Box | None:
    """If the selection is a ship that its next step would clip, a larger one with nothing else."""
    box, count = game.editor.selection, population(game)
    if not (box and count) or count > _LARGEST_SHIP:
        return None
    plain = unmarked(game.world)
    cells = plain.cells(box)
    cycle = ship_cycle(cells, plain.rule, _LONGEST_SHIP_PERIOD)
    if cycle is None:
        return None
    larger = box | (cycle.at(1).bounds or box)
    return larger if larger != box and len(plain.cells(larger)) == len(cells) else None


def move_back(game: Game) -> None:
    """Put a ship, or an oscillator, where it was a generation ago."""

    def change(world: World, box: Box) -> Job[tuple[World, Box]]:
        plain = unmarked(world)  # its marks stay where they are
        cycle = yield from cycle_alone(cells := plain.cells(box), plain.rule, 0, _LONGEST_PERIOD)
        if cycle is None:
            words = _("Only what repeats alone, within {period:,} generations, can be moved back.")
            raise LifeError(words.format(period=_LONGEST_PERIOD))
        earlier, rest = cycle.at(-1), world.edited(Cells.at(cells.xyz, 0))
        assert earlier.bounds
        is_inside = world.grid.holds(earlier.xyz).all()
        if not is_inside or unmarked(rest).cells(earlier.bounds).xyz.size:
            raise LifeError(_("There is no room behind it."))
        return rest.edited(earlier), earlier.bounds

    refuse(why_not_advance(game))
    game.editor.rework(change)


def advance_outside(game: Game) -> None:
    """The rest steps as if the selection were empty, and nothing is born into it."""

    def change(world: World, box: Box) -> Job[tuple[World, Box]]:
        clip = yield from Clip.cut(world, box)
        outside = yield from clip.onto(world, "toggle")
        changed = yield from clip.onto(outside.step(), "overwrite")
        return world if changed.same_cells(world) else changed, box

    refuse(why_not_advance_outside(game))
    game.editor.rework(change)


def clear_outside(game: Game) -> None:
    def change(world: World, box: Box) -> Job[tuple[World, Box]]:
        clip = yield from Clip.cut(world, box)
        return (yield from clip.onto(empty_world(world.rule, world.grid))), box

    refuse(why_nothing_outside(game))
    game.editor.rework(change)
