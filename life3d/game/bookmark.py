"""Where a lesson or puzzle was left, and what had been done in it."""

from typing import Literal

from pydantic import Field, NonNegativeInt

from life3d.engine import Cell
from life3d.formats.toml.tables import Table


class StepWork(Table):
    """What was done in one step. A puzzle has only step 0."""

    cells: frozenset[Cell] | None = None  # of generation 0, once they have been edited
    own: frozenset[Cell] = frozenset()  # those that were drawn by hand
    generation: NonNegativeInt | None = None  # that play had reached
    marked: frozenset[Cell] = frozenset()  # the guesses of a prediction
    rows: frozenset[int] = frozenset()  # the lengths that are in the table
    right: NonNegativeInt = 0  # of the shapes `tried` in practice
    tried: NonNegativeInt = 0
    has_missed: bool = False  # a wrong answer was given
    model: str = ""  # the last line of the definition of one that was changed

    def plus(self, other: "StepWork") -> "StepWork":
        drawings = [work.cells for work in (self, other) if work.cells is not None]
        return StepWork(
            cells=frozenset[Cell]().union(*drawings) if drawings else None,
            own=self.own | other.own,
            generation=self.generation or other.generation,
            marked=self.marked | other.marked,
            rows=self.rows | other.rows,
            right=self.right + other.right,
            tried=self.tried + other.tried,
            has_missed=self.has_missed or other.has_missed,
            model=self.model or other.model,
        )


class Bookmark(Table):
    version: Literal[1] = 1
    id: str
    step: NonNegativeInt = 0
    finished: bool = False
    work: dict[int, StepWork] = Field(default_factory=dict)  # by step

    def plus(self, other: "Bookmark") -> "Bookmark":
        """Join the work of two visits, of which neither knew the other."""
        further = max(self, other, key=lambda bookmark: (bookmark.step, bookmark.finished))
        work = {
            step: self.work.get(step, StepWork()).plus(other.work.get(step, StepWork()))
            for step in self.work | other.work
        }
        return further.changed(work=work)

    def at_the_start(self) -> "Bookmark":
        """Go back to take the lesson again. Its table and score go on."""
        kept = {
            step: StepWork(rows=work.rows, right=work.right, tried=work.tried)
            for step, work in self.work.items()
        }
        return Bookmark(id=self.id, work=kept)
