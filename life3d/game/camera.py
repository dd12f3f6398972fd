"""The camera as plain arithmetic, in cell coordinates: x right, y down, z up from the board."""

import itertools
import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float, float]
Vectors = NDArray[np.float64]

VIEW_ANGLE = 30.0
NEAREST, FARTHEST = 4.0, 2.0**44
_FILLED = (0.93, 0.82)  # of a fitted picture; cards and captions need room above and below
_HALF_HEIGHT = math.tan(math.radians(VIEW_ANGLE / 2))


def as_point(xyz: ArrayLike) -> Point:
    x, y, z = np.asarray(xyz, float).tolist()
    return x, y, z


def corners_of(low: ArrayLike, high: ArrayLike) -> Vectors:
    """The eight corners of a box; corner `i` is high in x, y, z by the bits 4, 2, 1 of `i`."""
    return np.where(list(itertools.product((0, 1), repeat=3)), high, low).astype(float)


@dataclass(frozen=True)
class Pose:
    """Where the camera looks, and from where. Angles are degrees; up is always the board's up."""

    target: Point = (0.0, 0.0, 0.0)
    distance: float = 100.0
    azimuth: float = 10.0
    elevation: float = 48.0

    @cached_property
    def axes(self) -> Vectors:
        """Rows: the picture's right, its up, and the way from the target to the eye."""
        turn, tilt = math.radians(self.azimuth), math.radians(self.elevation)
        outward, up = np.array([math.sin(turn), math.cos(turn), 0]), np.array([0, 0, 1])
        return np.array(
            [
                (math.cos(turn), -math.sin(turn), 0),
                up * math.cos(tilt) - outward * math.sin(tilt),
                up * math.sin(tilt) + outward * math.cos(tilt),
            ]
        )

    @property
    def eye(self) -> Vectors:
        return np.add(self.target, self.axes[2] * self.distance)

    def moved(self, by: ArrayLike) -> "Pose":
        return replace(self, target=as_point(np.add(self.target, by).clip(-FARTHEST, FARTHEST)))

    def orbited(self, turn: float, tilt: float, lowest: float = 4.0) -> "Pose":
        elevation = min(max(self.elevation + tilt, lowest), 90.0)
        return replace(self, azimuth=(self.azimuth + turn) % 360, elevation=elevation)

    def zoomed(self, factor: float, toward: ArrayLike) -> "Pose":
        """`factor` times closer, with the point `toward` staying where it is in the picture."""
        distance = min(max(self.distance / factor, NEAREST), FARTHEST)
        pull = np.subtract(toward, self.target) * (1 - distance / self.distance)
        return replace(self.moved(pull), distance=distance)

    def blended(self, other: "Pose", share: float) -> "Pose":
        turn = (other.azimuth - self.azimuth + 180) % 360 - 180
        return Pose(
            self.moved(np.subtract(other.target, self.target) * share).target,
            self.distance * (other.distance / self.distance) ** share,
            self.azimuth + turn * share,
            self.elevation + (other.elevation - self.elevation) * share,
        )


@dataclass(frozen=True, eq=False)
class Ray:
    start: Vectors
    direction: Vectors

    def at(self, distance: ArrayLike) -> Vectors:
        return np.asarray(self.start + np.multiply.outer(distance, self.direction))

    def at_height(self, z: float) -> Vectors | None:
        distance = (z - self.start[2]) / self.direction[2] if self.direction[2] else -1
        return self.at(distance) if distance > 0 else None

    def crossing(self, low: ArrayLike, high: ArrayLike) -> tuple[Vectors, Vectors]:
        """Where the ray enters and leaves the slab of each axis of one or many boxes."""
        direction = np.where(self.direction == 0, 1e-30, self.direction)
        a, b = np.subtract(low, self.start) / direction, np.subtract(high, self.start) / direction
        return np.minimum(a, b), np.maximum(a, b)


@dataclass(frozen=True)
class Lens:
    """A pose and the size of its picture. Pixels count from the top left."""

    pose: Pose
    width: int
    height: int

    @property
    def cells_per_pixel(self) -> float:
        return 2 * _HALF_HEIGHT * self.pose.distance / self.height

    def ray(self, x: float, y: float) -> Ray:
        across = np.array([x - self.width / 2, self.height / 2 - y]) * 2 * _HALF_HEIGHT
        direction = np.append(across / self.height, -1) @ self.pose.axes
        return Ray(self.pose.eye, direction / np.linalg.norm(direction))

    def project(self, points: ArrayLike) -> Vectors:
        """Pixels for points; NaN for those behind the eye."""
        seen = np.subtract(points, self.pose.eye) @ self.pose.axes.T
        depth = np.where(seen[..., 2:] < -1e-6, -seen[..., 2:], np.nan)
        across = seen[..., :2] / depth * (self.height / 2 / _HALF_HEIGHT)
        return np.asarray(across * (1, -1) + (self.width / 2, self.height / 2))

    def fitted(self, points: Vectors, foot: float = 0) -> Pose:
        """The nearest pose, from the same side, that shows all the points, centred.

        `foot` is a share of the picture's height that is to stay clear at the bottom.
        """
        axes, middle = self.pose.axes, (points.min(axis=0) + points.max(axis=0)) / 2
        seen = (points - middle) @ axes.T
        half = np.array([self.width / self.height, 1]) * _HALF_HEIGHT
        up, down = half * _FILLED, half * np.minimum(_FILLED, (1, 0.95 - 2 * foot))
        # Push the four sides of the view pyramid in until each touches a point.
        upper = (seen[:, :2] + seen[:, 2:] * up).max(axis=0)
        lower = (seen[:, :2] - seen[:, 2:] * down).min(axis=0)
        distance = max(float(((upper - lower) / (up + down)).max()), NEAREST)
        target = middle + (upper + lower - distance * (up - down)) / 2 @ axes[:2]
        if np.ptp(points[:, 2]) == 0 and axes[2, 2] > 0:  # a flat scene is orbited about its floor
            slide = (target[2] - middle[2]) / axes[2, 2]
            target, distance = target - axes[2] * slide, max(distance + slide, NEAREST)
        return replace(self.pose, target=as_point(target), distance=float(distance))
