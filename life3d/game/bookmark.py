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


class Bookmark(Table):
    version: Literal[1] = 1
    id: str
    step: NonNegativeInt = 0
    finished: bool = False
    work: dict[int, StepWork] = Field(default_factory=dict)  # by step

    def at_the_start(self) -> "Bookmark":
        """For taking the lesson again. Its table and score go on."""
        kept = {
            step: StepWork(rows=work.rows, right=work.right, tried=work.tried)
            for step, work in self.work.items()
        }
        return Bookmark(id=self.id, work=kept)
