"""What belongs to the person, whichever game is being played."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from life3d.engine import MAX_VOLUME_SIDE
from life3d.formats.toml.tables import Table
from life3d.i18n import Language

Tally = dict[str, Annotated[int, Field(ge=0)]]


class Achievements(Table):
    """By the ids of lessons and puzzles; `discovered` by those of the catalog."""

    solved: frozenset[str] = frozenset()
    copied: frozenset[str] = frozenset()  # passed with the example that a hint placed
    attempts: Tally = Field(default_factory=dict)
    hints: Tally = Field(default_factory=dict)
    discovered: frozenset[str] = frozenset()

    def plus(self, other: "Achievements") -> "Achievements":
        return Achievements(
            solved=self.solved | other.solved,
            copied=self.copied | other.copied,
            attempts=dict(Counter(self.attempts) + Counter(other.attempts)),
            hints=dict(Counter(self.hints) + Counter(other.hints)),
            discovered=self.discovered | other.discovered,
        )

    def since(self, earlier: "Achievements") -> "Achievements":
        return Achievements(
            solved=self.solved - earlier.solved,
            copied=self.copied - earlier.copied,
            attempts=dict(Counter(self.attempts) - Counter(earlier.attempts)),
            hints=dict(Counter(self.hints) - Counter(earlier.hints)),
            discovered=self.discovered - earlier.discovered,
        )


class Preferences(Achievements):
    language: Language | None = None  # None follows the system
    large_text: bool = False
    reduced_motion: bool = False
    sound: bool = False
    discoveries: bool = True
    density: Annotated[float, Field(ge=0, le=1)] = 0.5  # of a random board
    soup_side: Annotated[int, Field(ge=1, le=MAX_VOLUME_SIDE)] = 8  # of a volume's small soup
    soup_mirrors: Annotated[int, Field(ge=0, le=3)] = 0
    recent_files: tuple[str, ...] = ()
    puzzle_file: str = ""  # a teacher's puzzles or lesson, offered beside the shipped ones
    page_address: str = ""  # where life3d's page is published, for links that the window makes
