"""Puzzles and their files. The nine that come with life3d are in puzzles.toml."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from life3d.engine import LIFE, Cells
from life3d.errors import LifeError
from life3d.formats import read_pattern
from life3d.formats.tomlfile import (
    Key,
    Line,
    Table,
    Translations,
    localized,
    mistakes_in,
    read_toml,
    validate,
)
from life3d.i18n import Localized, _
from life3d.learn.goals import Goal, Verdict

SHIPPED = Path(__file__).with_name("puzzles.toml")
LONGEST_ROW = 24
_MAX_CELLS = 200


@dataclass(frozen=True, eq=False)
class Puzzle:
    id: str
    title: Localized
    task: Localized
    clue: Localized
    cell_count: int | None  # None asks for a row, of any length up to `LONGEST_ROW`
    goal: Goal
    example: Cells

    def objection(self, cells: Cells) -> str | None:
        """Why `cells` are not worth playing as an answer, if they are not."""
        if self.cell_count is None:
            return _row_objection(cells)
        if len(cells) == self.cell_count:
            return None
        return _("This puzzle takes exactly {wanted} cells, not {placed}.").format(
            wanted=self.cell_count, placed=len(cells)
        )

    def judge(self, cells: Cells) -> Verdict:
        if objection := self.objection(cells):
            return Verdict(False, objection, 0)
        return self.goal.judge(cells)


def _row_objection(cells: Cells) -> str | None:
    bounds = cells.bounds
    if bounds is None or sorted(bounds.size) != [1, 1, len(cells)]:
        return _("Place the cells in one row, across or down, with no gaps.")
    if len(cells) > LONGEST_ROW:
        return _("A row can have up to {longest} cells, not {placed}.").format(
            longest=LONGEST_ROW, placed=len(cells)
        )
    return None


def load_puzzles(path: Path | None = None) -> tuple[Puzzle, ...]:
    """The puzzles of a teacher's file, each tried with its own example; or the shipped ones."""
    file = validate(_PuzzleFile, read_toml(path or SHIPPED), path or SHIPPED)
    puzzles = tuple(table.as_puzzle() for table in file.puzzle)
    if path and (mistakes := list(_mistakes(puzzles))):
        raise mistakes_in(path, mistakes)
    return puzzles


def _mistakes(puzzles: Sequence[Puzzle]) -> Iterator[tuple[Key, str]]:
    for index, puzzle in enumerate(puzzles):
        if any(earlier.id == puzzle.id for earlier in puzzles[:index]):
            yield ("puzzle", index, "id"), _("an earlier puzzle has the same id")
        verdict = puzzle.judge(puzzle.example)
        if not verdict.passed:
            cause = _("this does not solve its own puzzle. {reason}").format(reason=verdict.message)
            yield ("puzzle", index, "example"), cause


class _PuzzleTable(Table):
    id: Line
    title: Line | Translations
    task: Line | Translations
    clue: Line | Translations
    cells: Annotated[int, Field(ge=1, le=_MAX_CELLS)] | None = None
    row: bool = False
    goal: Goal
    example: Annotated[str, Field(max_length=10_000)]

    @field_validator("example")
    @classmethod
    def _is_life(cls, example: str) -> str:
        try:
            pattern = read_pattern(example)
        except LifeError as error:
            raise ValueError(str(error)) from error
        if pattern.rule not in (None, LIFE):
            raise ValueError(_("puzzles are played under B3/S23 only"))
        if len(pattern.cells) > _MAX_CELLS:
            raise ValueError(_("an example can have up to {limit} cells").format(limit=_MAX_CELLS))
        return example

    @model_validator(mode="after")
    def _asks_for_one_shape(self) -> Self:
        if self.row == (self.cells is not None):
            raise ValueError(_("give either cells = a number, or row = true"))
        return self

    def as_puzzle(self) -> Puzzle:
        title, task, clue = map(localized, (self.title, self.task, self.clue))
        example = read_pattern(self.example).cells
        return Puzzle(self.id, title, task, clue, self.cells, self.goal, example)


class _PuzzleFile(Table):
    version: Literal[1]
    puzzle: Annotated[list[_PuzzleTable], Field(min_length=1, max_length=100)]


def is_puzzle_file(data: dict[str, Any]) -> bool:
    """Even with its key misspelt, so that the right key can be suggested."""
    return bool(data.keys() & {"puzzle", "puzzles"})
