"""What belongs to the person, whichever game is being played."""

from collections import Counter
from typing import Annotated

from pydantic import Field

from life3d.engine import MAX_VOLUME_SIDE
from life3d.formats.toml.tables import Table
from life3d.game.task_record import TaskRecord
from life3d.i18n import Language

Tally = dict[str, Annotated[int, Field(ge=0)]]


class Achievements(Table):
    """By the ids of lessons and puzzles; `discovered` by those of the catalog."""

    solved: frozenset[str] = frozenset()
    copied: frozenset[str] = frozenset()  # half a tick: by a puzzle's example, or at a second try
    attempts: Tally = Field(default_factory=dict)
    hints: Tally = Field(default_factory=dict)
    discovered: frozenset[str] = frozenset()
    tasks: dict[str, TaskRecord] = Field(default_factory=dict)

    @property
    def tried(self) -> set[str]:
        return {*self.solved, *self.copied, *self.attempts, *self.hints, *self.tasks}

    def plus(self, other: "Achievements") -> "Achievements":
        return Achievements(
            solved=self.solved | other.solved,
            copied=self.copied | other.copied,
            attempts=dict(Counter(self.attempts) + Counter(other.attempts)),
            hints=dict(Counter(self.hints) + Counter(other.hints)),
            discovered=self.discovered | other.discovered,
            tasks=self.tasks
            | {id: self.tasks.get(id, new).plus(new) for id, new in other.tasks.items()},
        )

    def since(self, earlier: "Achievements") -> "Achievements":
        return Achievements(
            solved=self.solved - earlier.solved,
            copied=self.copied - earlier.copied,
            attempts=dict(Counter(self.attempts) - Counter(earlier.attempts)),
            hints=dict(Counter(self.hints) - Counter(earlier.hints)),
            discovered=self.discovered - earlier.discovered,
            tasks={id: new for id, new in self.tasks.items() if new != earlier.tasks.get(id)},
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
    class_folders: tuple[str, ...] = ()  # of a teacher, with the open one first
