"""Defines what every view can do, and holds what the views share."""

import functools
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

import numpy as np

from life3d.catalog import KIND_NAMES
from life3d.engine import Box, Cell, Clip, Integers, States, World, plus, state_at
from life3d.errors import LimitError
from life3d.game import FARTHEST, PLAIN, CoordinateFrame, Game, Vectors, as_point
from life3d.game.looks.hexagons import SQUARE, nearest_middle, unslanted
from life3d.game.looks.look import SMOOTH
from life3d.i18n import _
from life3d.views.colours.shades import GHOST, KINDS, Palette, fade_the_rest
from life3d.views.colours.states import state_groups
from life3d.views.colours.theme import theme_of
from life3d.views.drawing import floors
from life3d.views.drawing.floors import FloorLight
from life3d.views.drawing.frame import (
    CUBE_HEIGHT,
    Floor,
    Frame,
    Glow,
    Glyphs,
    Hit,
    LegendKey,
    Voxels,
)
from life3d.views.drawing.level_of_detail import origin_for
from life3d.views.drawing.projection import Projection, Ray, corners_of
from life3d.views.recognition import Recognition

Facing = tuple[float, float]  # radians by which a surface has turned its cells to the front

_LOW_CUBE = 0.28
_MOST_KEYS = 6
_FARTHEST = 2.0**36
_DISTANCE_A_WIDTH = 3  # of a camera that shows all of a square


@dataclass
class Animation:
    """How far the running animations have come, each from 0 to 1."""

    growth: float = 1.0  # of the newborn cubes
    roll: float = 0.0  # from flat board to closed surface
    facing: Facing = 0, 0


def eased(share: float) -> float:
    """Map a share from 0 to 1 onto a curve that starts and ends gently."""
    share = min(max(share, 0), 1)
    return share * share * (3 - 2 * share)


class View(ABC):
    """One way to lay out a game in the scene, and to find the cells under the pointer."""

    def __init__(self, game: Game, motion: Animation, objects: Recognition) -> None:
        self.game, self.motion, self.objects = game, motion, objects
        self.floor_light = FloorLight()
        self.ruler: Vectors = np.zeros((0, 3))  # a tower's, in the last frame: its foot and its top

    @abstractmethod
    def compose(self, projection: Projection) -> Frame:
        """Make the frame that this camera sees, without the labels of objects or highlights."""

    @abstractmethod
    def pick(self, frame: Frame, ray: Ray) -> Hit | None:
        """Find the cube, or else the empty cell, that a ray meets first."""

    @abstractmethod
    def extent(self) -> tuple[CoordinateFrame, Vectors]:
        """Return coordinates, and points in them round all that Fit should show."""

    @property
    def farthest(self) -> float:
        """The camera's greatest distance. Beyond it, the coordinates are scaled instead."""
        return FARTHEST if any(self.game.world.grid.sides) else _FARTHEST

    def in_own_coordinates(self, box: Box) -> tuple[CoordinateFrame, Vectors]:
        """Return coordinates that suit `box`, and its corners in them."""
        coordinates = CoordinateFrame.around(box, self.farthest / _DISTANCE_A_WIDTH)
        return coordinates, corners_of(*coordinates.points([box.corner, box.end])) @ self.slant

    @property
    def coordinates(self) -> CoordinateFrame:
        return PLAIN if any(self.game.world.grid.sides) else self.game.look.pose.coordinates

    @property
    def slant(self) -> Vectors:
        return self.game.slant

    def lift(self, generation: int) -> int:
        """The height of a generation, measured from the present one's layer."""
        return generation - self.game.world.generation

    def legend(self) -> tuple[LegendKey, ...]:
        """Say what the colours mean."""
        game, theme = self.game, theme_of(self.game)
        if game.colouring == "kind":
            pairs = zip(KIND_NAMES.values(), theme.kinds, strict=False)
            keys = [LegendKey((colour,), _(name)) for name, colour in pairs]
            shown = self.objects.layer(game.world)
            if not (shown and any(thing.kind == "gun" for thing in shown.objects)):
                keys.pop()
            return *keys, LegendKey((theme.unsettled,), _("Unsettled"))
        if game.has_rules_colours:
            return _own_legend(game)
        states = theme.time[::-1] if game.is_volume else theme.ages[1::3]
        keys_by_colouring = {
            "age": LegendKey(theme.ages, _("Newborn → old")),
            "time": LegendKey(theme.time, _("Past → present")),
            "height": LegendKey(theme.time, _("Low → high")),
            "distance": LegendKey(theme.time[::-1], _("Middle → outside")),
            "state": LegendKey(states, _("Alive → dying")),
        }
        if game.colouring == "state" and game.world.rule.states == 2:
            return (LegendKey(states[:1], _("Alive")),)
        return (keys_by_colouring[game.colouring],)

    def cube_at(self, frame: Frame, ray: Ray) -> tuple[Cell, int] | None:
        """The cell and generation of the first cube that a ray meets."""
        hit, world = self.pick(frame, ray), self.game.world
        return (hit.cell, world.generation) if hit and state_at(world, hit.cell) else None

    def light_spot(self, palette: Palette) -> None:
        """Change `palette` so that only the object in the spotlight is bright."""
        if lit := self.objects.lit:
            fade_the_rest(palette, theme_of(self.game), palette[0, KINDS[lit.kind], :3].copy())

    def footprint(self) -> Box | None:
        """The floor that a tower stands on."""
        return None

    def place(self, points: Vectors) -> Vectors:
        """Find where points of the present, counted from the anchor cell, lie in the scene."""
        return self.coordinates.scaled(points) @ self.slant

    @property
    def floor_height(self) -> float:
        """The height of the floor, measured from the present generation's layer."""
        return 0

    @property
    def cube_height(self) -> float:
        """How high a cube is. In the preview they lie low, so as not to hide the rings."""
        if self.game.view.solid:
            return 1
        return _LOW_CUBE if self.game.look.preview else CUBE_HEIGHT

    def cell_at_height(self, ray: Ray, height: float, layer: int = 0) -> Hit | None:
        """The cell where a ray crosses a level plane, if the world has one there."""
        point = ray.at_height(height)
        if point is None:
            return None
        inside = point if self.slant is SQUARE else nearest_middle(unslanted(point, self.slant))
        cell, room = (*self.coordinates.cell(inside)[:2], layer), self.game.world.grid.room
        return None if room and not room.holds(cell) else Hit(cell, as_point(point))

    def origin(self, projection: Projection) -> Cell:
        return origin_for(self.game.world, projection, self.slant)

    def framed(
        self,
        projection: Projection,
        cubes: Voxels | Glyphs,
        *,
        floor: Floor | None = None,
        glow: Glow | None = None,
        **guides: Any,
    ) -> Frame:
        """Make a frame of these cubes, on a flat floor unless another is given."""
        game, slant = self.game, self.slant
        origin = self.origin(projection)
        shift = origin if slant is SQUARE else as_point(origin @ slant)
        pose = projection.pose.moved(np.negative(shift, dtype=float))
        floor = floor or floors.floor_of(game.world.grid.sides, pose, glow, slant)
        look, shape = game.look, "cube" if game.look.shape == SMOOTH else game.look.shape
        shape = "hexagon" if shape == "cube" and slant is not SQUARE else shape
        reach = np.linalg.norm(floor.points - pose.target, axis=1).max()
        height = cubes.lattice.size[2] if isinstance(cubes, Voxels) else 0
        reach += height + 8
        if not look.guides:
            guides = {}
        guides |= {"is_smooth": self.is_smooth, "glows": look.glow}
        return Frame(shift, pose, theme_of(game), shape, cubes, floor, reach, slant, **guides)

    @property
    def is_smooth(self) -> bool:
        """Marks and see-through cubes are about single cells, so they bring the cubes back."""
        game = self.game
        is_marked = game.previewing or game.probe or self.objects.lit
        return game.look.shape == SMOOTH and game.view.solid and not is_marked


def _own_legend(game: Game) -> tuple[LegendKey, ...]:
    """Name the commonest states. Those that share a name get a ramp."""
    counts = game.world.state_counts
    groups = state_groups(game.world.rule, theme_of(game), range(1, len(counts)))
    totals = {group.name: sum(counts[state] for state in group.states) for group in groups}
    shown = sorted(filter(totals.__getitem__, totals), key=totals.__getitem__)[-_MOST_KEYS:]
    return tuple(
        LegendKey(group.colours[:: len(group.colours) // 6 + 1], group.name)
        for group in groups
        if group.name in shown
    )


def exact_hit(frame: Frame, ray: Ray) -> tuple[Cell, Integers] | None:
    """Find the first cube hit (its z is its layer) and its face, if each cube is one cell."""
    voxels = frame.cubes
    if not isinstance(voxels, Voxels) or voxels.first_cell is None:
        return None
    start, direction = unslanted([ray.start - frame.origin, ray.direction], frame.slant)
    hit = voxels.first_hit(Ray(start, direction), as_hexagons=frame.is_hexagonal)
    return (plus(voxels.first_cell, hit[0]), hit[1]) if hit else None


@functools.lru_cache(maxsize=1)
def next_world(world: World) -> World:
    try:
        return world.step()
    except LimitError:
        return world  # there is no next generation to preview


def add_ghost(shades: States, ghost: Clip | None, box: Box, pitch: int = 1) -> None:
    if ghost:
        shades[tuple(ghost.voxels(box, pitch).T[::-1])] = GHOST


def roomy(box: Box | None, least: int = 24) -> Box:
    """Return `box` with some floor round it, at least `least` cells across."""
    box = box or Box((0, 0, 0), (1, 1, 1))
    x, y = (max((least - side) // 2, max(box.size) // 10 + 2) for side in box.size[:2])
    return box.grown((x, y, 0))
