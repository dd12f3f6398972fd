"""A task with a board of its own, such as a puzzle or a lesson. The free board waits meanwhile."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from life3d.engine import Box, Cell
from life3d.game.bookmark import Bookmark
from life3d.game.looks.pose import Point
from life3d.game.looks.view_table import ViewName


@dataclass(frozen=True)
class Marks:
    """What an exercise draws in the scene. In a tower, z is a generation."""

    outlines: frozenset[Cell] = frozenset()  # squares to be filled
    pointed: Cell | None = None
    neighbours: bool = False  # the eight round the pointed cell are lit
    counted: bool = False  # and the live ones numbered
    rings: frozenset[Cell] = frozenset()  # the pupil's guesses
    crosses: frozenset[Cell] = frozenset()
    misses: Mapping[Cell, int | None] = field(default_factory=dict)  # with the live neighbours
    hoops: Mapping[Cell, bool | None] = field(default_factory=dict)  # passed, missed or ahead
    base: frozenset[Cell] = frozenset()  # cubes of generation 0, lit at the foot of the tower
    pillar: Box | None = None
    gaps: tuple[tuple[Point, Point], ...] = ()  # from where a glider is to where it should be


@dataclass(eq=False)
class Exercise:
    id: str
    stage: Box  # what the camera shows; its depth is a tower's layers
    generations: range | None = None  # those that may be shown
    why_wait: str = ""  # what is said to whoever tries to leave them
    coming_view: ViewName | None = None  # the only other one that may be chosen
    secret: bool = False  # the preview and the explanations would give the answer away
    draws_freely: bool = False  # what is drawn now is the user's own, and belongs in My boards

    def bookmark(self) -> Bookmark:
        return Bookmark(id=self.id)

    def marks(self) -> Marks:
        return Marks()

    def touch(self, cell: Cell | None) -> bool:
        """True if a click there, or off the board, is the exercise's own and so no edit."""
        return False

    def observe(self) -> None:
        """Called after every change to the game."""
