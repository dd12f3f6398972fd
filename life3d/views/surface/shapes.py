"""Defines the shapes that a board takes when it is bent until its joined edges meet."""

import functools
import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from life3d.engine import Grid, Size, World, limits
from life3d.game import Vectors
from life3d.views.view import Facing, eased

_FRONT = math.radians(45)  # above the horizontal, where a cell faces the usual camera
_BADLY_STRETCHED = 2
_CROWDED = 0.3  # cells whose mean direction is shorter than this lie all round
_RING_TO_TUBE = 2.0  # the least ratio of a doughnut's radii that leaves a clear hole
_RING_TO_BAND = 0.72  # the least ratio of a Möbius strip's radius to its width
# A triangle's proportions, and its slope at the short edges and the long: the least distortion.
_BALL_BASE, _BALL_TIP, _BALL_SLOPES = 0.5, 0.86, (3.64, 2.75)
_BOTTLE_RADIUS = 1.6

_BOTTLE_RINGS, _THINNEST = 384, 0.4
# The middle of a Klein bottle's tube, as x and y, and its radius: from the bottom's rim, and back.
_BOTTLE_CORNERS = (
    (0, 0, 1.65),
    (0.001, 0, 2.3),
    (1.3, 0, 2.95),
    (3.4, 0, 2.85),
    (5.2, 0, 1.75),
    (6.8, 0, 1.2),
    (8.5, -0.5, 1.1),
    (9.1, -2.2, 1.05),
    (8.1, -3.8, 1),
    (6.1, -3.9, 1),
    (4.8, -2.2, 0.95),
    (3.5, -0.3, 0.9),
    (2, 0, 0.9),
    (0.8, 0, 0.95),
    (0.001, 0, 1.15),
    (0, 0, 1.65),
)


@dataclass(frozen=True)
class SurfaceShape(ABC):
    """Takes places of the board to points of the scene. `roll` is 0 if flat, 1 if closed."""

    grid: Grid
    roll: float
    facing: Facing = 0, 0

    is_glass: ClassVar = False  # there is something inside it to be seen
    is_one_sided: ClassVar = False
    slenderness: ClassVar = 1.0  # the least length, in girths, that leaves its cells square

    def points(self, places: Vectors) -> Vectors:
        """Where places of the board, as x and y, lie in the scene."""
        along, across = self._centred(places)
        x, y, z = self._bent(along, across)
        if self.runs_down:  # it turns as it closes, to lie across the picture
            turned = eased(self.roll) if all(self.grid.sides) else 0
            x, y = _turned(x, y, math.pi / 2 * (1 - turned))
        width, height = self.grid.sides
        return np.stack([x + width / 2, y + height / 2, z], axis=-1)

    def facing_for(self, places: Vectors) -> Facing:
        """The turns that bring these places to the front, if they would be out of sight."""
        return 0, 0

    @abstractmethod
    def _bent(self, along: Vectors, across: Vectors) -> tuple[Vectors, Vectors, Vectors]:
        """The points for these places. Both count from the middle, of the shape and the board."""

    @property
    def runs_down(self) -> bool:
        """Whether the shape's length is the board's height."""
        return any(seam.reversed and seam.one == "bottom" for seam in self.grid.seams)

    @property
    def sides(self) -> tuple[int, int]:
        """The board's length and girth, as the shape has them."""
        width, height = self.grid.sides
        return (height, width) if self.runs_down else (width, height)

    @property
    def _stages(self) -> tuple[float, float]:
        """How far the first half of the roll has come, and the second. Neither is ever 0."""
        return max(eased(2 * self.roll), 1e-5), max(eased(2 * self.roll - 1), 1e-5)

    def _centred(self, places: Vectors) -> tuple[Vectors, Vectors]:
        """From the board's middle, slid so that edges which are joined with a shift will meet."""
        sides = self.grid.sides
        centred = places[..., :2] - np.divide(sides, 2)
        for seam in self.grid.seams:
            if seam.shift:
                axis = int(seam.one == "right")
                shift = (seam.shift + sides[axis] // 2) % sides[axis] - sides[axis] // 2
                share = 0.5 if seam.reversed else centred[..., 1 - axis] / sides[1 - axis]
                centred[..., axis] += shift * share * self._stages[0]
        x, y = centred[..., 0], centred[..., 1]
        return (y, -x) if self.runs_down else (x, y)


class Tube(SurfaceShape):
    @property
    def runs_down(self) -> bool:
        return not self.grid.sides[1]

    def _bent(self, along: Vectors, across: Vectors) -> tuple[Vectors, Vectors, Vectors]:
        girth, curl = self.sides[1], max(eased(self.roll), 1e-5)
        angle = across / girth * math.tau + self.facing[1] * curl
        return along, *_curled(angle, girth, _radius_for(girth), curl)

    def facing_for(self, places: Vectors) -> Facing:
        angles = self._centred(places)[1] / self.sides[1] * math.tau
        return 0, _turn_to(math.pi / 2 - _FRONT, angles, self.facing[1])


class Doughnut(SurfaceShape):
    """Rows crowd toward the hole as columns do, so that all cells have the same shape."""

    @property
    def runs_down(self) -> bool:
        return self.grid.sides[1] > self.grid.sides[0]

    def _bent(self, along: Vectors, across: Vectors) -> tuple[Vectors, Vectors, Vectors]:
        (length, girth), (curl, close) = self.sides, self._stages
        tube = _radius_for(girth)
        ring = max(math.hypot(length / math.tau, tube), _RING_TO_TUBE * tube)
        crowding = close * (ring - math.sqrt(ring**2 - tube**2)) / tube
        even = across / girth * math.tau + self.facing[1] * curl + 2 * math.atan(crowding)
        angle = even - 2 * np.arctan2(crowding * np.cos(even), 1 - crowding * np.sin(even))
        outward, up = _curled(angle, girth, tube, curl)
        angle = along / length * math.tau + self.facing[0] * close
        return *_ringed(angle, outward, length, ring, close), up

    def facing_for(self, places: Vectors) -> Facing:
        (along, across), (length, girth) = self._centred(places), self.sides
        return (
            _turn_to(0, along / length * math.tau, self.facing[0]),
            _turn_to(math.pi / 2 - _FRONT, across / girth * math.tau, self.facing[1]),
        )


class MoebiusStrip(SurfaceShape):
    is_one_sided, slenderness = True, 5.0

    def _bent(self, along: Vectors, across: Vectors) -> tuple[Vectors, Vectors, Vectors]:
        (length, width), (twist, close) = self.sides, self._stages
        angle, ring = along / length * math.tau, max(length / math.tau, _RING_TO_BAND * width)
        outward, up = _turned(across, 0, angle / 2 * twist)
        return *_ringed(angle, outward, length, ring, close), up


class KleinBottle(SurfaceShape):
    is_glass, is_one_sided, slenderness = True, True, 2.25

    def _bent(self, along: Vectors, across: Vectors) -> tuple[Vectors, Vectors, Vectors]:
        (length, girth), curl = self.sides, self._stages[0]
        rings = _bottle_rings(length, girth, self._stages[1])
        where = np.linspace(-length / 2, length / 2, rings.shape[1])
        x, y, heading, swell = (np.interp(along, where, values) for values in rings)
        sideways, up = _curled(across / girth * math.tau, girth, _radius_for(girth), curl)
        aside = _turned(0, sideways * swell, heading)
        return x + aside[0], y + aside[1], up * swell


class Ball(SurfaceShape):
    """Folds the board along its diagonal, and then blows it up like a paper balloon."""

    def _bent(self, along: Vectors, across: Vectors) -> tuple[Vectors, Vectors, Vectors]:
        side, (fold, swell) = self.sides[0], self._stages
        diagonal, aside = _turned(along, across, -math.pi / 4)
        out, down = _turned(np.abs(aside), 0, fold * math.pi / 2 * 0.97)
        folded = np.stack([diagonal, np.sign(aside) * out, side / 4 * fold - down])
        x, y, z = self._directions(along, across) * max(side, 4) / 3.3
        x, y = _turned(x, y, self.facing[0] * swell)
        y, z = _turned(y, z, (self.facing[1] + _FRONT) * swell)
        x, y, z = folded + (np.stack([x, y, z]) - folded) * swell
        return *_turned(x, y, math.pi / 4 * (1 - eased(self.roll))), z

    def _directions(self, along: Vectors, across: Vectors) -> Vectors:
        """Each half of the board is a triangle, which swells into half of the ball."""
        x, y = along / self.sides[0] + 0.5, across / self.sides[0] + 0.5
        first, last, tip = 1 - np.maximum(x, y), np.minimum(x, y), np.abs(x - y)
        short, long = _BALL_SLOPES
        nearness = sum(1 / part.clip(1e-12) for part in (short * first, short * last, long * tip))
        points = np.stack(
            [last - first, np.sign(y - x) / nearness, (first + last) * _BALL_BASE - tip * _BALL_TIP]
        )
        return np.asarray(points / np.linalg.norm(points, axis=0))

    def facing_for(self, places: Vectors) -> Facing:
        x, y, z = self._directions(*self._centred(places)).mean(axis=1).tolist()
        if math.hypot(x, y, z) < _CROWDED:
            return self.facing
        return math.atan2(x, y), -math.atan2(z, math.hypot(x, y))


_SHAPES: dict[str, type[SurfaceShape]] = {
    "torus": Doughnut,
    "tube": Tube,
    "moebius": MoebiusStrip,
    "klein": KleinBottle,
    "sphere": Ball,
}


def surface_shape_of(grid: Grid, roll: float = 1, facing: Facing = (0, 0)) -> SurfaceShape:
    return _SHAPES[grid.edge](grid, roll, facing)


def slenderer_size(world: World) -> Size | None:
    """If the cells are badly stretched, suggest a better size of about the same area."""
    surface_shape = surface_shape_of(world.grid)
    length, girth = surface_shape.sides
    if not 0 < length * _BADLY_STRETCHED < girth * surface_shape.slenderness:
        return None
    needed = world.extent[0 if surface_shape.runs_down else 1] + 4
    girth = min(max(round(math.sqrt(length * girth / surface_shape.slenderness)), needed), girth)
    best = min(round(girth * surface_shape.slenderness), limits.MAX_BOARD_SIDE)
    return (girth, best, 1) if surface_shape.runs_down else (best, girth, 1)


def _radius_for(girth: int) -> float:
    return max(girth, 6) / math.tau


def _turned(x: Vectors | float, y: Vectors | float, by: Vectors | float) -> tuple[Vectors, Vectors]:
    cosine, sine = np.cos(by), np.sin(by)
    return np.asarray(x * cosine - y * sine), np.asarray(x * sine + y * cosine)


def _curled(angle: Vectors, flat: float, radius: float, share: float) -> tuple[Vectors, Vectors]:
    """A line `flat` long, curled so far into a circle round the origin. Angle 0 stays on top."""
    bent = (flat / math.tau + (radius - flat / math.tau) * share) / share
    return bent * np.sin(angle * share), bent * (np.cos(angle * share) - 1) + radius * share


def _ringed(
    angle: Vectors, outward: Vectors, flat: float, radius: float, share: float
) -> tuple[Vectors, Vectors]:
    x, y = _curled(angle, flat, radius, share)
    return x + outward * np.sin(angle * share), y + outward * np.cos(angle * share)


def _turn_to(front: float, angles: Vectors, now: float) -> float:
    mean = np.exp(1j * angles).mean()
    return front - float(np.angle(mean)) if abs(mean) > _CROWDED else now


@functools.lru_cache(maxsize=2)
def _bottle_rings(length: int, girth: int, close: float) -> Vectors:
    """A straight tube, bent so far into the bottle: rows of x, y, heading and swell."""
    x, y, radii = _bottle_profile(length / girth) * _radius_for(girth) / _BOTTLE_RADIUS
    steps = np.diff(x) + 1j * np.diff(y)
    headings = np.unwrap(np.angle(steps)) * close
    straight = length / len(steps)
    segments = (straight + (np.abs(steps) - straight) * close) * np.exp(1j * headings)
    spine = np.append(0, segments.cumsum())
    x, y = (axis - (axis.min() + axis.max()) / 2 for axis in (spine.real, spine.imag))
    headings = np.concatenate([headings[:1], (headings[1:] + headings[:-1]) / 2, headings[-1:]])
    return np.stack([x, y, headings, 1 + (radii / _radius_for(girth) - 1) * close])


@functools.lru_cache(maxsize=2)
def _bottle_profile(slenderness: float) -> Vectors:
    """Rows of x, y and radius, for a board that is so many times as long as it is round.

    The rings are spaced in proportion to their radius, so that all cells have the same shape.
    """
    points = np.array(_BOTTLE_CORNERS)
    for _round in range(5):  # Chaikin's corner cutting
        cuts = np.stack([3 * points[:-1] + points[1:], points[:-1] + 3 * points[1:]], axis=1) / 4
        points = np.concatenate([points[:1], cuts.reshape(-1, 3), points[-1:]])
    points[:, 2] *= min(max(_turns_along(points)[-1] / slenderness, _THINNEST), 1)
    turns = _turns_along(points)
    even = np.linspace(0, turns[-1], _BOTTLE_RINGS)
    return np.stack([np.interp(even, turns, values) for values in points.T])


def _turns_along(points: Vectors) -> Vectors:
    """The way to each point along the wall, where each stretch counts in its own girth."""
    stretches = np.linalg.norm(np.diff(points, axis=0), axis=1)
    return np.append(0, np.cumsum(stretches / points[1:, 2])) / math.tau
