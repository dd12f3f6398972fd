"""A frame holds all that is to be drawn at one moment, as plain arrays.

Coordinates count from the frame's origin, a cell near the camera, so that they stay exact in a
graphics card's 32-bit floats however far out on the plane the camera is.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Box, Cell, Integers, States
from life3d.game import Point, Pose, Vectors
from life3d.game.looks.hexagons import ACROSS, CORNERS, SQUARE
from life3d.views.colours.shades import CROSSED, RING, Palette
from life3d.views.colours.theme import Theme
from life3d.views.drawing.lattice import Lattice
from life3d.views.drawing.projection import Ray, corners_of

LabelStyle = Literal["name", "ruler", "unit", "count", "large count"]

CUBE_SIDE, CUBE_HEIGHT = 0.88, 0.7  # on a board, in cells
RING_HEIGHT = 0.16
_CROWD = 50_000  # cubes
_RING_TARGET = (0.8, 0.8, RING_HEIGHT)


@dataclass(frozen=True, eq=False)
class MarkGlyphs:
    """Rings or crosses. On a curved surface they are sized and turned like their cells."""

    centres: Vectors
    sizes: Vectors | float = 1
    axes: Vectors | None = None


@dataclass(frozen=True, eq=False)
class Glyphs:
    """Cubes and marks, each with a place of its own."""

    centres: Vectors
    sizes: Vectors
    colours: States
    rings: MarkGlyphs
    crosses: MarkGlyphs
    axes: Vectors | None = None  # [cube, axis, xyz], on a curved surface
    cells: Integers | None = None  # that the cubes there stand for, if each stands for one


@dataclass(frozen=True, eq=False)
class Voxels:
    """Cubes and marks on a lattice. Either drawer can draw these."""

    lattice: Lattice
    palette: Palette  # one layer for all, or one for each
    corner: Point
    pitch: Point = (1, 1, 1)  # a voxel's size in cells; more than 1 when zoomed far out
    stacked: bool = False  # cubes fill their cells and shade each other, or stand on a board
    least_size: float = 0.0  # the smallest cube that is still visible, in cells
    veiled: bool = False  # ordinary cubes are half clear, so that the lit ones show
    height: float = CUBE_HEIGHT  # of cubes that are not stacked
    first_cell: Cell | None = (0, 0, 0)  # at the corner; None if a cube stands for several
    # The colours of further layers, in which a smooth surface swells over the top one's cells.
    bell: Vectors | None = None
    soft_rim: int = 0  # cells from the sides in which it dwindles, so that no edge cuts it open

    @property
    def cube(self) -> Point:
        """The size of a full cube, as a share of its voxel."""
        if self.stacked:
            return 1, 1, 1
        if self.least_size <= self.pitch[0]:
            return CUBE_SIDE, CUBE_SIDE, self.height
        # Between cubes of a pixel or two, gaps would show only as moiré. In a crowd of still
        # smaller ones, their sides would only make it look denser than it is.
        specks = self.least_size > 2 * self.pitch[0] and self.lattice.count > _CROWD
        return 1, 1, 0.02 if specks else self.height

    def _looks(self, places: Integers, shades: States) -> Palette:
        layers = places[:, 2] if len(self.palette) > 1 else 0
        return self.palette[layers, shades % CROSSED]

    def _boxes(self, places: Integers, scales: Vectors) -> tuple[Vectors, Vectors]:
        """The centres and sizes of cubes, in the lattice's units."""
        sizes, centres = np.multiply.outer(scales, self.cube), np.add(places, 0.5)
        if not self.stacked:
            centres[:, 2] = sizes[:, 2] / 2
        return centres, sizes

    def glyphs(self) -> Glyphs:
        """List the same cubes and marks one by one."""
        places, shades = self.lattice.cells
        looks = self._looks(places, shades)
        swell = max(1.0, self.least_size / self.pitch[0])
        centres, sizes = self._boxes(places, looks[:, 3] * swell)
        within = np.where(shades[:, None] == RING, (0.5, 0.5, RING_HEIGHT), self.cross_at)
        marks = np.add(places, within) * self.pitch + self.corner
        solid = (shades != RING) & (looks[:, 3] > 0)
        return Glyphs(
            centres[solid] * self.pitch + self.corner,
            sizes[solid] * self.pitch,
            (looks[solid, :3] * 255).round().astype(np.uint8),
            rings=MarkGlyphs(marks[shades == RING]),
            crosses=MarkGlyphs(marks[shades > CROSSED]),
        )

    @property
    def cross_at(self) -> Point:
        """Where in its cell a cross is centred."""
        return 0.5, 0.5, 0.5 if self.stacked else self.height - 0.1

    def first_hit(self, ray: Ray, *, as_hexagons: bool = False) -> tuple[Integers, Integers] | None:
        """The lattice place of the first cube that a ray meets, and the normal of that face."""
        ray = Ray((ray.start - self.corner) / self.pitch, ray.direction / self.pitch)
        # A hexagon's corners reach into the squares beside its own.
        shifts = CORNERS / 4 if as_hexagons else np.zeros((1, 3))
        beside = (Ray(ray.start + shift, ray.direction) for shift in shifts)
        places = np.concatenate([self.lattice.places_along(each) for each in beside])
        shades = self.lattice.shades_at(places)
        centres, sizes = self._boxes(places, self._looks(places, shades)[:, 3])
        rings = shades == RING
        centres[rings, 2] = places[rings, 2] + RING_HEIGHT / 2
        sizes[rings] = 0 if self.stacked else _RING_TARGET
        normals = np.eye(3)
        if as_hexagons:
            normals, sizes = np.column_stack([ACROSS, (0, 0, 1)]), sizes[:, [0, 0, 0, 2]]
        ray, centres = Ray(ray.start @ normals, ray.direction @ normals), centres @ normals
        enter, leave = ray.crossing(centres - sizes / 2, centres + sizes / 2)
        hits = np.flatnonzero((enter.max(axis=1) < leave.min(axis=1)) & (enter.max(axis=1) > 0))
        if not len(hits):
            return None
        first = hits[enter[hits].max(axis=1).argmin()]
        side = enter[first].argmax()
        return places[first], (-np.sign(ray.direction[side]) * (normals[:, side] > 0)).astype(
            np.int64
        )


@dataclass(frozen=True, eq=False)
class Glow:
    """Light and shadow that the cubes cast on the floor."""

    box: Box
    texels: States  # [y, x] -> cover from the sky, glow of births, trail, and a spare byte


@dataclass(frozen=True, eq=False)
class Floor:
    """The mesh that the cubes stand on, flat or curved."""

    points: Vectors
    places: Vectors  # for each point: x and y on the board, and its light; below 0 on the slab
    quads: Integers
    sides: tuple[int, int]  # 0 where it is endless, has no rim, and fades with distance
    glow: Glow | None = None
    normals: Vectors | None = None  # of a curved surface
    roll: float = 0  # how far that has come from being flat
    is_glass: bool = False

    @cached_property
    def reaches(self) -> Vectors:
        """How far each quad extends from its first corner."""
        corners = self.points[self.quads]
        return np.asarray(np.linalg.norm(corners[:, 1:] - corners[:, :1], axis=2).max(axis=1))


@dataclass(frozen=True)
class SceneLabel:
    """Words beside a place. With an `offset` in pixels, a line leads from them to it."""

    at: Point
    text: str
    colour: str
    detail: str = ""
    offset: tuple[float, float] | None = None
    style: LabelStyle = "name"


@dataclass(frozen=True, eq=False)
class Highlight:
    """Tinted faces with outlines, which mark something in the scene."""

    faces: Vectors  # [face, corner, xyz]
    colour: str
    opacity: float  # of the faces
    width: float  # of their edges, in thin lines


@dataclass(frozen=True)
class LegendKey:
    """An entry of the legend: one colour or a ramp, and what it means."""

    colours: tuple[str, ...]
    text: str


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture's camera, cubes, floor, marks and words."""

    origin: Cell | Point
    pose: Pose
    theme: Theme
    shape: str  # "cube", "hexagon", "sphere", or the path of a mesh file
    cubes: Voxels | Glyphs
    floor: Floor
    reach: float  # nothing lies further than this from the camera's target
    slant: Vectors = field(default_factory=lambda: SQUARE)  # from the voxels' lattice to the scene
    lines: Vectors = field(default_factory=lambda: np.zeros((0, 2, 3)))
    labels: tuple[SceneLabel, ...] = ()
    highlights: tuple[Highlight, ...] = ()
    legend: tuple[LegendKey, ...] = ()
    legend_rows: int = 1
    lettering: float = 1  # times the usual size
    is_smooth: bool = False  # the cubes are drawn as one surface
    glows: bool = False
    has_backdrop: bool = False  # another picture lies behind it, so it has no sky

    @property
    def has_floor(self) -> bool:
        """What glows floats, unless its floor is the shape of its world."""
        return not (
            self.has_backdrop or (self.glows and (self.is_solid or not any(self.floor.sides)))
        )

    @property
    def is_solid(self) -> bool:
        return isinstance(self.cubes, Voxels) and self.cubes.stacked

    @property
    def is_hexagonal(self) -> bool:
        return self.slant is not SQUARE

    def glyphs(self) -> Glyphs:
        glyphs = self.cubes if isinstance(self.cubes, Glyphs) else self.cubes.glyphs()
        if not self.is_hexagonal:
            return glyphs
        rings, crosses = (
            MarkGlyphs(m.centres @ self.slant) for m in (glyphs.rings, glyphs.crosses)
        )
        return Glyphs(glyphs.centres @ self.slant, glyphs.sizes, glyphs.colours, rings, crosses)


@dataclass(frozen=True)
class Hit:
    """What lies under the pointer."""

    cell: Cell
    point: Point
    beside: Cell | None = None  # in a volume, the empty cell across the face that was hit
    generation: int | None = None  # in the tower, that of a layer below the present


def outline(low: NDArray[np.float64] | Point, high: NDArray[np.float64] | Point) -> Vectors:
    """The twelve edges of a box."""
    edges = [(i, i | bit) for i in range(8) for bit in (1, 2, 4) if not i & bit]
    return corners_of(low, high)[np.array(edges)]


def grid_lines(box: Box, height: float) -> Vectors:
    """The lines round each of a box's squares, at one height."""
    (left, back, _z), (right, front, _z) = box.corner, box.end
    across = [((left, y, height), (right, y, height)) for y in range(back, front + 1)]
    along = [((x, back, height), (x, front, height)) for x in range(left, right + 1)]
    return np.array([*across, *along])
