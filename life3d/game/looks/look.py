"""Says how a game is shown. A scene, a save and the command line each hold such a look."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from life3d.catalog import entries
from life3d.engine import MAX_VOLUME_SIDE, Cell, as_cell
from life3d.errors import LifeError
from life3d.formats import parse_count
from life3d.formats.toml.tables import Table, Translations
from life3d.game.looks.pose import FARTHEST, Pose
from life3d.game.looks.view_table import Colouring, ProbeTool, ViewName
from life3d.i18n import _

ThemeName = Literal["dark", "light"]
PaletteName = Literal["sunset", "sea", "forest", "blossom", "violet", "gold"]
Following = Literal["off", "pattern", "body"]

FASTEST = 0.0
PACES = {"slow": 1.0, "normal": 0.2, "fast": 0.05, "fastest": FASTEST}
MAX_LAYERS = 1024
MAX_LABELS = 12
MOST_PROBED = 500  # cells
SMOOTH = "smooth"
SHAPES = ("cube", "sphere", SMOOTH)
MESH_ENDINGS = (".stl", ".obj", ".ply", ".vtk", ".vtp")
OF_THE_VIEWER = {"theme", "colour_blind", "shape"}  # no board or lesson changes these
OF_ONE_BOARD = ("follow", "slice", "label", "spotlight", "explain", "probe")
OF_A_SHOW = {"palette", "glow", "guides"}
OF_DEEP_TIME = ("stride", "threshold", "grain", "step", "doubling")


def _counted(value: object) -> object:
    try:
        return parse_count(value) if isinstance(value, str) else value
    except LifeError as error:
        raise ValueError(str(error)) from error


Generations = Annotated[int, BeforeValidator(_counted), Field(ge=1)]  # 1048576, or "2^20"
Place = Annotated[  # x and y, and z in a volume
    list[Annotated[int, Field(ge=-FARTHEST, le=FARTHEST)]], Field(min_length=2, max_length=3)
]


class Spot(Table):
    """A cell of one generation."""

    cell: Place
    generation: Annotated[int, Field(ge=0)]


def cell_of(place: list[int]) -> Cell:
    return as_cell([*place, 0][:3])


class Probe(Spot):
    """One of the tower's tools, used on a cell, and perhaps on others with it."""

    tool: ProbeTool
    others: list[Place] = Field(default_factory=list, max_length=MOST_PROBED)


class OwnLabel(Translations):
    """A scene's words for a `place`, or for the `object` with that catalog id."""

    place: Place | None = None
    object: str | None = None

    @model_validator(mode="after")
    def _has_one_subject(self) -> Self:
        if (self.place is None) == (self.object is None):
            raise ValueError(_("give either place or object"))
        if self.object and self.object not in {known.id for known in entries()}:
            raise ValueError(_("The catalog has no pattern called {id}.").format(id=self.object))
        return self


class LookOptions(Table):
    """The options of a look. Each field is also saved, and is a key of scene files."""

    view: ViewName = "board"
    theme: ThemeName = "dark"
    colour_blind: bool = False
    shape: str = "cube"  # one of SHAPES, or the path of a mesh file
    palette: PaletteName = "sunset"
    glow: bool = False
    guides: bool = True  # a tower's ruler and a volume's box
    layers: Annotated[int, Field(ge=2, le=MAX_LAYERS)] = 64
    stride: Generations = 1  # from one layer of the tower to the next
    # A tower hides each square of `grain` cells a side with less than this share of the fullest.
    threshold: Annotated[float, Field(ge=0, le=1)] = 0
    grain: Annotated[int, Field(ge=1)] | None = None  # None is a sixteenth of the whole
    colour: Colouring | None = None  # the view's own choice, unless it has this one
    cutaway: bool = False
    slice: Annotated[int, Field(ge=0, lt=MAX_VOLUME_SIDE)] | None = None  # all above it is hidden
    preview: bool = False
    trails: bool = False
    arrows: bool = True  # along joined edges
    labels: bool = False  # the objects' names, and in a film the legend
    label: list[OwnLabel] = Field(default_factory=list, max_length=MAX_LABELS)
    spotlight: Spot | None = None  # the object there is lit, and the rest fades
    explain: Place | None = None  # this cell's neighbours are shown and counted
    probe: Probe | None = None


class Look(LookOptions):
    """The options, and what a scene spells as its speed and its camera."""

    pace: Annotated[float, Field(ge=0, le=60)] = PACES["normal"]  # seconds a generation
    step: Generations = 1  # that Play and Step take at a time
    doubling: bool = False  # each takes as many as have passed, if that is more
    follow: Following = "off"
    pose: Pose = Pose()

    def plain(self) -> "Look":
        """The look without the choices that suit one world and might hide another."""
        names = *OF_ONE_BOARD, *OF_DEEP_TIME, *OF_A_SHOW
        usual = {name: getattr(Look(), name) for name in names}
        return self.changed(cutaway=False, **usual)
