"""Reads and checks the files of puzzles. Those that come with life3d are in puzzles.toml."""

import functools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from life3d.analysis.codes import shape_hash
from life3d.engine import LIFE, PLANE, Box, Cells, World, make_world, state_at
from life3d.formats.toml.tables import (
    Key,
    Line,
    Table,
    Words,
    has_tables,
    mistakes_in,
    read_toml,
    validate,
)
from life3d.game.looks.look import Spot, cell_of
from life3d.i18n import _, ngettext
from life3d.jobs import Job, finish
from life3d.learn.layout import MAX_CELLS, Area, Shapes, ShapeText, cells_of, laid_out
from life3d.learn.puzzles.goals import Goal, Verdict
from life3d.learn.puzzles.spacetime import MAX_HEIGHT

SHIPPED = Path(__file__).with_name("puzzles.toml")
LONGEST_ROW = 24

Answer = Cells | Spot  # the player's cells, or the past cell that they flip
Count = Annotated[int, Field(ge=1, le=MAX_CELLS)]


class Puzzle(Table):
    """A task, the cells that the player may place or change, and the goal to be met."""

    id: Line
    title: Words
    task: Words
    clue: Words
    cells: Count | None = None
    most: Count | None = None
    row: bool = False
    change: bool = False
    height: Annotated[int, Field(ge=4, le=MAX_HEIGHT)] | None = None  # of a tower
    given: Shapes = Field(default_factory=list)
    area: Area | None = None
    piece: ShapeText | None = None  # what a click puts in the hand
    goal: Goal
    example: ShapeText | Shapes | Spot

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        if sum(map(bool, (self.cells, self.most, self.row, self.change))) != 1:
            raise ValueError(
                _("give one of: cells = a number, most = a number, row = true, change = true")
            )
        hangs = self.goal.hoops or self.goal.pillar or self.given or self.area or self.change
        if hangs and not self.height:
            raise ValueError(_("hoops, pillar, given, area and change need a height"))
        if self.height and self.change == bool(self.area):
            raise ValueError(_("a puzzle with a height needs either area or change = true"))
        if self.change != isinstance(self.example, Spot):
            raise ValueError(_("an example with cell and generation goes with change = true"))
        if self.change and (self.goal.hoops or self.goal.pillar or not self.given):
            raise ValueError(_("change = true needs given, and takes no hoops or pillar"))
        if any(hoop.generation > (self.height or 0) for hoop in self.goal.hoops):
            raise ValueError(_("a hoop hangs above the height"))
        piece = cells_of(self.piece).bounds if self.piece else None
        if piece and not (self.area and max(piece.size) <= min(self.area.size)):
            raise ValueError(_("a piece needs an area in which it can be turned"))
        if self.area and self.start.cells(self.area.box):
            raise ValueError(_("the given cells must lie outside the area"))
        return self

    @functools.cached_property
    def start(self) -> World:
        return make_world(laid_out(self.given, (0, 0, 0)), LIFE, PLANE)

    @property
    def solution(self) -> Answer:
        middle = self.area.box.middle if self.area else (0, 0, 0)
        if isinstance(self.example, str):
            return cells_of(self.example).centred_on(middle)
        return self.example if isinstance(self.example, Spot) else laid_out(self.example, middle)

    @functools.cached_property
    def stage(self) -> Box:
        """All that the camera should show."""
        if not self.height:
            least = Box((-6, -4, 0), (13, 9, 1))  # so that a finger can hit a square on a phone
            bounds = self.solution.bounds if isinstance(self.solution, Cells) else None
            return least | (bounds.grown((3, 2, 0)) if bounds else least)
        worlds = [self.start.step(n) for n in range(self.height + 1 if self.change else 1)]
        hoops = [Box((hoop.at[0] - 3, hoop.at[1] - 3, 0), (7, 7, 1)) for hoop in self.goal.hoops]
        boxes = [
            self.area.box if self.area else None,
            *hoops,
            self.goal.pillar.box if self.goal.pillar else None,
            *(world.bounds for world in worlds),
        ]
        box = functools.reduce(Box.__or__, filter(None, boxes))
        return Box(box.corner, (*box.size[:2], self.height + 1))

    def is_the_example(self, answer: Answer | None) -> bool:
        """On the board it may also be moved, turned, or in another of its phases."""
        example = self.solution
        if isinstance(example, Spot):
            is_same_layer = isinstance(answer, Spot) and answer.generation == example.generation
            return (
                is_same_layer and isinstance(answer, Spot) and answer.cell[:2] == example.cell[:2]
            )
        if not (isinstance(answer, Cells) and len(answer)):
            return False
        if self.height:
            return answer.places == example.places
        return shape_hash([answer], LIFE) in self._shapes_of_the_example

    @functools.cached_property
    def _shapes_of_the_example(self) -> set[str]:
        assert isinstance(self.solution, Cells)
        phases = (make_world(self.solution, LIFE, PLANE).step(n).cells() for n in range(4))
        return {shape_hash([phase], LIFE) for phase in phases if len(phase)}

    def objection(self, answer: Answer | None) -> str | None:
        """Why the answer is not worth playing, if it is not."""
        if not isinstance(answer, Cells):
            return None
        if self.area and len(answer.within(self.area.box)) < len(answer):
            return _("Cells go inside the yellow frame.")
        if self.row:
            return _row_objection(answer)
        if self.piece:
            lacking = ((self.cells or 0) - len(answer)) // len(cells_of(self.piece))
            if lacking > 0:
                return _("Click inside the frame to place {count} more.").format(count=lacking)
        if self.cells and len(answer) != self.cells:
            words = ngettext(
                "This puzzle takes exactly {wanted} cell, not {placed}.",
                "This puzzle takes exactly {wanted} cells, not {placed}.",
                self.cells,
            )
            return words.format(wanted=self.cells, placed=len(answer))
        if self.most and not 0 < len(answer) <= self.most:
            words = ngettext(
                "This puzzle takes 1 cell, not {placed}.",
                "This puzzle takes 1 to {most} cells, not {placed}.",
                self.most,
            )
            return words.format(most=self.most, placed=len(answer))
        return None

    def judge(self, answer: Answer | None) -> Verdict:
        return finish(self.judging(answer))

    def judging(self, answer: Answer | None) -> Job[Verdict]:
        objection = self.objection(answer)
        if objection or answer is None:
            return Verdict(False, objection or _("First click a cube in the tower."), 0)
        if isinstance(answer, Spot):
            past, cell = self.start.step(answer.generation), cell_of(answer.cell[:2])
            flipped = Cells.at(cell, int(not state_at(past, cell)))
            world = past.edited(flipped).at_generation(answer.generation)
        else:
            world = self.start.edited(answer)
        if self.height:
            return self.goal.judge_in_tower(world, self.height)
        return (yield from self.goal.judging(world))


def _row_objection(cells: Cells) -> str | None:
    bounds = cells.bounds
    if bounds is None or sorted(bounds.size) != [1, 1, len(cells)]:
        return _("Place the cells in one row, across or down, with no gaps.")
    if len(cells) > LONGEST_ROW:
        words = _("A row can have up to {longest} cells, not {placed}.")
        return words.format(longest=LONGEST_ROW, placed=len(cells))
    return None


def load_puzzles(path: Path | None = None) -> tuple[Puzzle, ...]:
    """The puzzles of a teacher's file, each tried with its own example; or the shipped ones."""
    puzzles = validate(_PuzzleFile, read_toml(path or SHIPPED), path or SHIPPED).puzzle
    mistakes = list(_mistakes(puzzles)) if path else []
    if path and mistakes:
        raise mistakes_in(path, mistakes)
    return tuple(puzzles)


def _mistakes(puzzles: Sequence[Puzzle]) -> Iterator[tuple[Key, str]]:
    for index, puzzle in enumerate(puzzles):
        if any(earlier.id == puzzle.id for earlier in puzzles[:index]):
            yield ("puzzle", index, "id"), _("an earlier puzzle has the same id")
        solution = puzzle.solution
        if isinstance(solution, Spot) and solution.generation > (puzzle.height or 0):
            yield ("puzzle", index, "example"), _("its generation is above the height")
            continue
        verdict = puzzle.judge(solution)
        if not verdict.passed:
            cause = _("this does not solve its own puzzle. {reason}").format(reason=verdict.message)
            yield ("puzzle", index, "example"), cause


class _PuzzleFile(Table):
    version: Literal[1, 2]  # 2 adds the keys of the tower
    puzzle: Annotated[list[Puzzle], Field(min_length=1, max_length=100)]


def is_puzzle_file(data: dict[str, Any]) -> bool:
    return has_tables(data, "puzzle")
