"""Lists the views, and what each can do. Other code asks a row, and never compares names."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from life3d.engine import Edge, World
from life3d.i18n import N_, _


def view_called(name: object) -> object:
    """The surface view is also known by the name of its best-known case."""
    return "surface" if name == "doughnut" else name


ViewName = Annotated[Literal["board", "tower", "surface"], BeforeValidator(view_called)]
Colouring = Literal["age", "time", "kind", "state", "height", "distance"]
ProbeTool = Literal["ancestors", "descendants", "what-if"]
Tool = Literal["orbit", "draw", "erase", "select", "spotlight"] | ProbeTool

PROBE_TOOLS: tuple[ProbeTool, ...] = get_args(ProbeTool)

_SURFACES = {
    "torus": N_("Doughnut"),
    "tube": N_("Tube"),
    "moebius": N_("Möbius"),
    "klein": N_("Bottle"),
    "sphere": N_("Ball"),
}


@dataclass(frozen=True)
class ViewKind:
    """One way to show a world, with the tools, colourings and angles that suit it."""

    name: ViewName
    label: str
    icon: str
    tip: str
    tools: tuple[Tool, ...] = ("orbit", "draw", "select", "spotlight")
    colourings: tuple[Colouring, ...] = ("age", "kind", "state")  # its own choice first
    angles: tuple[float, float] = 10, 48  # the azimuth and elevation that show it well
    square_on: tuple[float, float] = 0, 82  # those of lessons and puzzles
    lowest: float = 4  # elevation
    solid: bool = False  # cubes fill their cells, rather than stand on a board
    stacks_time: bool = False
    curved: bool = False  # bent until its joined edges meet

    def obstacle(self, world: World) -> str | None:
        """Why this view cannot show `world`, if it cannot."""
        if world.rule.dimensions == 3 and self is not BOARD:
            return _("a volume has only the board view")
        if self.curved and world.edge == "cross":
            return _("a cross-surface can only be shown flat")
        if self.curved and world.edge not in _SURFACES:
            return _("the surface view needs a board with joined edges, such as a torus")
        return None

    def label_for(self, edge: Edge) -> str:
        usual = N_("Surface") if edge in ("cross", "strip") else self.label
        return _(_SURFACES.get(edge, usual) if self.curved else self.label)


BOARD = ViewKind("board", N_("Board"), "checkerboard", N_("One generation at a time"))
TOWER = ViewKind(
    "tower",
    N_("Tower"),
    "layers-triple-outline",
    N_("Generations stacked up, the present on top"),
    tools=(*BOARD.tools, *PROBE_TOOLS),
    colourings=("kind", "time", "state"),
    angles=(28, 20),
    square_on=(0, 46),
    solid=True,
    stacks_time=True,
)
SURFACE = ViewKind(
    "surface",
    N_("Doughnut"),
    "circle-double",
    N_("The board, bent until its joined edges meet"),
    tools=("orbit", "draw", "spotlight"),
    angles=(0, 45),
    square_on=(0, 45),
    lowest=-80,
    curved=True,
)
VIEWS = {view.name: view for view in (BOARD, TOWER, SURFACE)}

# Never chosen: it is what the board view becomes under a 3D rule.
VOLUME = replace(
    BOARD,
    tools=("orbit", "draw", "erase", "spotlight"),
    colourings=("distance", "height", "age", "state", "kind"),
    angles=(32, 26),
    solid=True,
)
# From straight in front, an endless tube would look flat.
TUBE = replace(SURFACE, angles=(-42, 24))
# What the tower becomes with a stride. Objects and ancestry need every generation.
DEEP_TOWER = replace(TOWER, tools=("orbit", "draw", "select"), colourings=("time", "state"))


def view_for(name: ViewName, world: World, stride: int = 1) -> ViewKind:
    """The view of that name, or the board where `world` has no such view."""
    if world.rule.dimensions == 3:
        return VOLUME
    if VIEWS[name].curved and world.edge == "tube":
        return TUBE
    if VIEWS[name].stacks_time and stride > 1:
        return DEEP_TOWER
    return BOARD if VIEWS[name].obstacle(world) else VIEWS[name]
