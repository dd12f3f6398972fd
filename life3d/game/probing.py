"""The commands of the tower's tools and the spotlight: ancestry, what-if, and one lit object."""

import secrets
from collections.abc import Sequence

from life3d.analysis import WhatIf
from life3d.analysis.components import group_by_trails
from life3d.engine import (
    LIFE,
    PLANE,
    Box,
    Cell,
    Cells,
    as_cell,
)
from life3d.errors import LifeError, NotNowError
from life3d.game.game import Game
from life3d.game.looks.look import MOST_PROBED, Probe, Spot
from life3d.game.looks.pose import FARTHEST
from life3d.game.runs.timeline import Snapshot
from life3d.i18n import _
from life3d.jobs import finish

_OBJECT_REACH = 40  # cells


def probe_at(game: Game, cell: Cell, generation: int, others: Sequence[list[int]] = ()) -> None:
    """Use the tower tool in hand on a cell of one layer."""
    _check_nearness(cell)
    asked = {"tool": game.tool, "cell": list(cell[:2]), "generation": generation}
    game.set_look(probe=Probe.model_validate(asked | {"others": list(others)}))
    if game.probe is None:
        game.set_look(probe=None)


def probe_cells(game: Game, cells: Cells | None, generation: int) -> None:
    """Use the tower tool in hand on several cells at once. None stands for too many."""
    if cells is None or len(cells) > MOST_PROBED:
        raise NotNowError(
            _("This tool takes up to {limit} cells at once.").format(limit=MOST_PROBED)
        )
    first, *others = cells.xyz.tolist()
    probe_at(game, as_cell(first), generation, [each[:2] for each in others])


def probe_object(game: Game, cell: Cell, generation: int) -> None:
    """Use it on the group of cells that `cell` belongs to."""
    world = next(each for each in game.timeline.trail if each.generation == generation)
    near = world.cells(Box(cell, (1, 1, 1)).grown((_OBJECT_REACH, _OBJECT_REACH, 0)))
    groups = finish(group_by_trails(near, near, LIFE, PLANE))
    its = groups[(near.xyz == cell).all(axis=1)]
    probe_cells(game, near.chosen(groups == its[0]) if len(its) else Cells.at(cell), generation)


def show_birth(game: Game, cells: Cells, generation: int, more: int) -> None:
    """Go some `more` generations past the birth of an object, and light its ancestry."""
    if "ancestors" in game.view.tools:
        (x, y, _z), *others = cells.xyz[:MOST_PROBED].tolist()
        rest = [each[:2] for each in others]
        game.set_look(
            probe=Probe(tool="ancestors", cell=[x, y], generation=generation, others=rest)
        )
    game.head_for(generation + more, is_jump=True)


def spotlight(game: Game, cube: tuple[Cell, int] | None) -> None:
    """Light the object that has this cell in this generation; with None, light all again."""
    if cube:
        _check_nearness(cube[0])
    game.set_look(spotlight=cube and Spot(cell=list(cube[0]), generation=cube[1]))


def keep_what_if(game: Game) -> None:
    """The changed layer becomes generation 0, and the changed future the present."""
    if not isinstance(probe := game.probe, WhatIf) or game.tracing:
        return
    if game.world.rule.blinks and probe.generation % 2:
        raise LifeError(_("Under this rule, only an even generation can become generation 0."))
    if game.world.rule.has_chance and probe.generation:
        raise LifeError(
            _("In a model, each generation has its own luck, so this cannot become generation 0.")
        )
    below = tuple(w for w in game.timeline.trail if w.generation < probe.generation)
    futures = probe.through(game.timeline.trail).items()
    trail = tuple(future.world.at_generation(g - probe.generation) for g, future in futures)
    game.editor.commit(
        Snapshot(trail[0], trail[-1], game.timeline.about, below, secrets.token_hex(6)), trail
    )


def _check_nearness(cell: Cell) -> None:
    if max(map(abs, cell)) > FARTHEST:
        raise NotNowError(_("This cell is too far from the origin to be traced or lit."))
