"""What belongs to the person, whichever game is being played."""

from typing import Annotated

from pydantic import Field

from life3d.formats.tomlfile import Table
from life3d.i18n import Language


class Preferences(Table):
    language: Language | None = None  # None follows the system
    large_text: bool = False
    reduced_motion: bool = False
    sound: bool = False
    density: Annotated[float, Field(ge=0, le=1)] = 0.5  # of a random board
    recent_files: tuple[str, ...] = ()
    puzzle_file: str = ""  # a teacher's; empty for the shipped puzzles
    solved: frozenset[str] = frozenset()
