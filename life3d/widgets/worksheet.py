"""Lays out an A4 sheet of predictions for a black and white printer. Lengths are millimetres."""

import itertools
import random
from collections.abc import Sequence

import numpy as np

from life3d.analysis import explain
from life3d.analysis.codes import shape_hash
from life3d.engine import LIFE, Grid, World, make_world
from life3d.errors import LifeError
from life3d.i18n import N_, _
from life3d.learn.layout import cells_of
from life3d.learn.lessons.prediction import SIDE, changes, small_shape
from life3d.widgets.paper import Paper, pdf_of

_CELLS = (3, 4, 4, 5, 5, 6, 6, 7)  # in each exercise
_WIDEST_SHAPE = 6  # squares
_LEFT, _WIDTH, _BOARD = 15, 180, 37.8
_RULES = (
    N_("A square's neighbours are the eight squares round it. All change at once."),
    N_("Birth: an empty square with exactly 3 live neighbours gets a cell."),
    N_("Survival: a cell with 2 or 3 live neighbours lives on."),
    N_("Underpopulation: a cell with 0 or 1 dies."),
    N_("Overcrowding: a cell with 4 or more dies."),
)
_TASK = N_("Grey is alive. Mark births ○ and deaths ×, then shade the next generation.")
_KEY = N_("Each number is that square's live neighbours. ○ is a birth, and × a death.")


def exercises(seed: int) -> list[World]:
    """Choose a sheet's shapes. No two begin or end alike, however they are turned."""
    chance = random.Random(seed)
    found: list[World] = []
    seen: set[str] = set()
    while len(found) < len(_CELLS):
        world = small_shape(chance, _CELLS[len(found)])
        shapes = {shape_hash([each.cells()], LIFE) for each in (world, world.step())}
        if not shapes & seen:
            seen |= shapes
            found.append(world)
    return found


def check_shapes(shapes: Sequence[str]) -> None:
    """Refuse a teacher's shapes if they do not fit the sheet."""
    if len(shapes) > len(_CELLS) or any(
        max(_board_for(each).extent) > _WIDEST_SHAPE for each in shapes
    ):
        message = _("A worksheet takes {count} shapes, each up to {side} × {side} squares.")
        raise LifeError(message.format(count=len(_CELLS), side=_WIDEST_SHAPE))


def _board_for(shape: str) -> World:
    cells = cells_of(shape)
    assert cells.bounds
    side = max(SIDE, max(cells.bounds.size) + 2)
    corner = [(side - length) // 2 for length in cells.bounds.size[:2]]
    cells = cells.moved(np.subtract((*corner, 0), cells.bounds.corner))
    return make_world(cells, LIFE, Grid("dead", (side, side, 1)))


def worksheet(seed: int, answers: bool, shapes: Sequence[str] = ()) -> bytes:
    """Return the sheet for `seed`, or its answers, as a PDF. A teacher's `shapes` come first."""
    title = _("The Game of Life: answers") if answers else _("The Game of Life: what comes next?")
    worlds = [*map(_board_for, shapes), *exercises(seed)[len(shapes) :]]

    def draw(paper: Paper) -> None:
        _head(paper, title, seed, answers)
        for index, world in enumerate(worlds):
            row, column = divmod(index, 2)
            _exercise(paper, index + 1, world, _LEFT + column * 95.4, 84 + row * 50, answers)

    return pdf_of(title, draw)


def _head(paper: Paper, title: str, seed: int, answers: bool) -> None:
    paper.text(title, _LEFT, 17, 6.5, bold=True)
    paper.text(_("Sheet {number}").format(number=seed), _LEFT, 28, 3.6)
    if not answers:
        paper.text(_("Year ____   Class ____   No. ____   Name"), 62, 28, 3.6)
        paper.line(62, 31.5, _LEFT + _WIDTH, 31.5, 0.25)
    paper.box(_LEFT, 36, _WIDTH, 34)
    for line, words in enumerate(_RULES):
        paper.text(_(words), _LEFT + 4, 41 + line * 6, 3.6, bold=not line, room=_WIDTH - 8)
    paper.text(_(_KEY if answers else _TASK), _LEFT, 77, 3.8, bold=True)


def _exercise(
    paper: Paper, number: int, world: World, left: float, top: float, answers: bool
) -> None:
    assert world.size
    right, side = left + _BOARD + 9, world.size[0]
    paper.text(_("{number}. Now").format(number=number), left, top + 2, 3.4, bold=True)
    paper.text(_("Next generation"), right, top + 2, 3.4)
    paper.text("→", left + _BOARD + 2.3, top + 5 + _BOARD / 2, 4.6)
    now, then = world.cells().places, world.step().cells().places if answers else ()
    square = _BOARD / side
    for x, y in itertools.product(range(side), repeat=2):
        for edge, alive in ((left, now), (right, then)):
            corner = edge + x * square, top + 5 + y * square
            paper.box(*corner, square, square, filled=(x, y, 0) in alive)
    if answers:
        _workings(paper, world, left, top + 5, square)


def _workings(paper: Paper, world: World, left: float, top: float, square: float) -> None:
    births, deaths = changes(world)
    unit = square * SIDE / _BOARD  # 1 on the usual board
    for cell in births | world.cells().places:
        x, y = left + (cell[0] + 0.5) * square, top + (cell[1] + 0.5) * square
        count = str(explain(world, cell).count)
        if cell in deaths:
            for arm in (1.4 * unit, -1.4 * unit):
                paper.line(x - 2.5 * unit, y + unit - arm, x + 0.3 * unit, y + unit + arm, 0.4)
            paper.text(count, x + 0.6 * unit, y - 1.3 * unit, 3 * unit, bold=True)
        else:
            paper.text(count, x - 1.05 * unit, y, 3.2 * unit, bold=True)
        if cell in births:
            paper.ring(x, y, 2.4 * unit)
