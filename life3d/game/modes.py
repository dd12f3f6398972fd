"""What is allowed now: free play, a locked presentation, or a lesson or puzzle."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from life3d.engine import Box, Cell
from life3d.game.bookmark import Bookmark
from life3d.game.looks.pose import Point
from life3d.game.looks.view_table import ViewName
from life3d.i18n import N_, _

LOCKED = N_("Editing is locked. Press Edit to unlock it.")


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


class Mode:
    """Free play, in which everything is allowed. Each other mode overrides what it limits."""

    teaches = False  # the picture is plain, and time goes one generation at a time
    stops_when_settled = True
    explains_labels = False  # with a line under each object's name
    secret = False  # the preview and the explanations would give an answer away

    def why_fixed(self) -> str | None:
        """Why the board cannot be replaced, reshaped or given another rule, if it cannot."""
        return None

    def why_not_tune(self) -> str | None:
        """Why a model cannot be changed or experimented with, if it cannot."""
        return self.why_fixed()

    def why_not_generation(self, generation: int) -> str | None:
        return None

    def why_not_view(self, view: ViewName) -> str | None:
        return None

    @property
    def last_generation(self) -> int | None:
        return None

    @property
    def success(self) -> bool | None:
        """Whether the user's answer was right, once that is known."""
        return None

    def touch(self, cell: Cell | None) -> bool:
        """Take a click on a cell, or off the board. Return True if it is then no edit."""
        return False

    def observe(self) -> None:
        """Is called after every change to the game."""


class Locked(Mode):
    """The free board is being presented. It can be played and looked at, but not edited."""

    def why_fixed(self) -> str:
        return _(LOCKED)


class Exercise(Mode):
    """A task with a board of its own, such as a puzzle or a lesson. The free board waits."""

    teaches = True
    stops_when_settled = False

    def __init__(self, id: str, stage: Box) -> None:
        self.id = id
        self.stage = stage  # what the camera shows; its depth is a tower's layers
        self.generations: range | None = None  # those that may be shown
        self.why_wait = ""  # what is said to whoever tries to leave them
        self.coming_view: ViewName | None = None  # the only other one that may be chosen
        self.draws_freely = False  # what is drawn now is the user's own, and belongs in My boards
        self.may_tune = False

    def why_not_tune(self) -> str | None:
        return None if self.may_tune else _("The model stays as it is in this step.")

    def why_fixed(self) -> str:
        return _("This is for the free board, not a lesson or puzzle.")

    def why_not_generation(self, generation: int) -> str | None:
        return self.why_wait if self.generations and generation not in self.generations else None

    def why_not_view(self, view: ViewName) -> str | None:
        return None if view == self.coming_view else self.why_fixed()

    @property
    def last_generation(self) -> int | None:
        return self.generations[-1] if self.generations else None

    def leave(self) -> None:
        """Is called as the user goes back to the free board."""

    def bookmark(self) -> Bookmark:
        return Bookmark(id=self.id)

    def marks(self) -> Marks:
        return Marks()
