"""How a game is shown. A scene, a save and the command line each hold one of these."""

from typing import Annotated, Literal

from pydantic import Field

from life3d.engine import MAX_VOLUME_SIDE
from life3d.formats.tomlfile import Table
from life3d.game.pose import FARTHEST, Pose
from life3d.game.view_table import ProbeTool, ViewName

ThemeName = Literal["dark", "light"]
Colouring = Literal["state", "age", "height", "distance"]
Following = Literal["off", "pattern", "body"]

FASTEST = 0.0
PACES = {"slow": 1.0, "normal": 0.2, "fast": 0.05, "fastest": FASTEST}
MAX_LAYERS = 1024
SHAPES = ("cube", "sphere")


class Probe(Table):
    """One of the tower's tools, used on a cell of one layer."""

    tool: ProbeTool
    cell: Annotated[
        list[Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]], Field(min_length=2, max_length=2)
    ]
    generation: Annotated[int, Field(ge=0)]


class LookOptions(Table):
    """Each field is also a key of scene files, and is saved, with no further code."""

    view: ViewName = "board"
    theme: ThemeName = "dark"
    colour_blind: bool = False
    shape: str = "cube"  # one of SHAPES, or the path of a mesh file
    layers: Annotated[int, Field(ge=2, le=MAX_LAYERS)] = 64
    colouring: Colouring = "distance"
    cutaway: bool = False
    slice: Annotated[int, Field(ge=0, lt=MAX_VOLUME_SIDE)] | None = None  # all above it is hidden
    preview: bool = False
    probe: Probe | None = None


class Look(LookOptions):
    """The options, and what a scene spells as its speed and its camera."""

    pace: Annotated[float, Field(ge=0, le=60)] = PACES["normal"]  # seconds a generation
    follow: Following = "off"
    pose: Pose = Pose()

    def plain(self) -> "Look":
        """Without the choices that suit one world and might hide another."""
        return self.changed(follow="off", slice=None, cutaway=False, probe=None)
