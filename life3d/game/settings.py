"""What the user has chosen, as one record that is saved with the game."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from life3d.i18n import Language

ViewName = Literal["board", "tower", "doughnut"]
ThemeName = Literal["dark", "light"]
Colouring = Literal["state", "age", "height", "distance"]
Following = Literal["off", "pattern", "body"]

FASTEST = 0.0
SPEEDS = {"slow": 1.0, "normal": 0.2, "fast": 0.05, "fastest": FASTEST}  # seconds a generation
MAX_TOWER_DEPTH = 1024


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", validate_assignment=True)

    language: Language | None = None  # None follows the system
    theme: ThemeName = "dark"
    colour_blind: bool = False
    large_text: bool = False
    reduced_motion: bool = False
    sound: bool = False
    shape: Literal["cube", "sphere", "mesh"] = "cube"
    mesh_file: str = ""
    puzzle_file: str = ""  # a teacher's; empty for the shipped puzzles
    recent_files: tuple[str, ...] = ()

    seconds_per_generation: Annotated[float, Field(ge=0, le=60)] = SPEEDS["normal"]
    density: Annotated[float, Field(ge=0, le=1)] = 0.5
    preview: bool = False

    view: ViewName = "board"
    follow: Following = "off"
    tower_depth: Annotated[int, Field(ge=2, le=MAX_TOWER_DEPTH)] = 64
    colouring: Colouring = "distance"
    slicing: bool = False
    cutaway: bool = False

    def show_plainly(self, view: ViewName = "board") -> None:
        """Drop the choices that suit one world and might hide another."""
        self.view, self.follow, self.slicing, self.cutaway = view, "off", False, False
