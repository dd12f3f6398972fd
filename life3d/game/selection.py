"""Commands for the selection on the free board, with Golly's meanings, and what bars each."""

import functools

from life3d.engine import Box, Clip, Report, World, empty_world, minus
from life3d.engine.editing.clip import population_in
from life3d.errors import NotNowError
from life3d.game.commands import obstacle_in_exercise
from life3d.game.game import Game
from life3d.i18n import _

_counted = functools.lru_cache(maxsize=1)(population_in)  # the window asks at each refresh


def population(game: Game) -> int | None:
    """Of the selection. None if there is none, or its cells are too many to count."""
    if lifted := game.editor.floating:
        return lifted.clip.world.population
    return _counted(game.world, box) if (box := game.editor.selection) else None


def obstacle_to_all(game: Game) -> str | None:
    if obstacle := obstacle_in_exercise(game):
        return obstacle
    if "select" not in game.view.tools:
        return _("Cells cannot be selected in a volume or on a curved surface.")
    return None if game.world.population else _("There are no cells to select.")


def obstacle_inside(game: Game) -> str | None:
    is_empty = population(game) == 0
    return _obstacle(game) or (_("There are no cells in the selection.") if is_empty else None)


def obstacle_outside(game: Game) -> str | None:
    box = game.editor.selection
    is_all = box and _counted(game.world, box) == game.world.population
    return _obstacle(game) or (_("There are no cells outside the selection.") if is_all else None)


def obstacle_to_advance(game: Game) -> str | None:
    return obstacle_inside(game) or _flashing(game)


def obstacle_to_advance_outside(game: Game) -> str | None:
    return obstacle_outside(game) or _flashing(game)


def _obstacle(game: Game) -> str | None:
    if obstacle := obstacle_in_exercise(game):
        return obstacle
    return None if game.editor.selection else _("First select some cells.")


def _flashing(game: Game) -> str | None:
    if game.world.rule.blinks:
        return _("Under this rule empty space flashes, so no part can advance alone.")
    return None


def _refuse(obstacle: str | None) -> None:
    if obstacle:
        raise NotNowError(obstacle)


def select_all(game: Game) -> None:
    """The box round the cells, not the whole board."""
    _refuse(obstacle_to_all(game))
    if bounds := game.world.bounds:
        game.editor.select(bounds.corner, minus(bounds.end, (1, 1, 1)))


def shrink(game: Game) -> None:
    def change(world: World, box: Box, report: Report) -> tuple[World, Box]:
        bounds = Clip.cut(world, box, report).world.bounds
        return world, bounds.moved(box.corner) if bounds else box

    _refuse(obstacle_inside(game))
    game.editor.rework(change)


def advance(game: Game) -> None:
    _refuse(obstacle_to_advance(game))
    game.editor.advance_selection()


def advance_outside(game: Game) -> None:
    """The rest steps as if the selection were empty, and nothing is born into it."""

    def change(world: World, box: Box, report: Report) -> tuple[World, Box]:
        clip = Clip.cut(world, box, report)
        changed = clip.onto(clip.onto(world, report, "toggle").step(), report, "overwrite")
        return world if changed.same_cells(world) else changed, box

    _refuse(obstacle_to_advance_outside(game))
    game.editor.rework(change)


def clear_outside(game: Game) -> None:
    def change(world: World, box: Box, report: Report) -> tuple[World, Box]:
        return Clip.cut(world, box, report).onto(empty_world(world.rule, world.grid), report), box

    _refuse(obstacle_outside(game))
    game.editor.rework(change)
