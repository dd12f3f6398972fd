"""Turns points of the scene into pixels, and pixels into rays."""

import itertools
import math
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.game import NEAREST, Pose, Vectors, as_point

Room = tuple[float, float, float, float]  # left, top, right and bottom, as shares of a picture

VIEW_ANGLE = 30.0
_FILLED = (0.93, 0.82)  # of a fitted picture; cards and captions need room above and below
_HALF_HEIGHT = math.tan(math.radians(VIEW_ANGLE / 2))


def corners_of(low: ArrayLike, high: ArrayLike) -> Vectors:
    """The eight corners of a box; corner `i` is high in x, y, z by the bits 4, 2, 1 of `i`."""
    return np.where(list(itertools.product((0, 1), repeat=3)), high, low).astype(float)


@dataclass(frozen=True, eq=False)
class Ray:
    start: Vectors
    direction: Vectors

    @classmethod
    def toward(cls, start: Vectors, point: Vectors) -> "Ray":
        return cls(start, (point - start) / np.linalg.norm(point - start))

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
class Projection:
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
        """Return the pixel of each point, or NaN for one that is behind the eye."""
        seen = np.subtract(points, self.pose.eye) @ self.pose.axes.T
        depth = np.where(seen[..., 2:] < -1e-6, -seen[..., 2:], np.nan)
        across = seen[..., :2] / depth * (self.height / 2 / _HALF_HEIGHT)
        return np.asarray(across * (1, -1) + (self.width / 2, self.height / 2))

    def holds(self, pixels: Vectors) -> NDArray[np.bool_]:
        """Say for each pixel whether it lies inside the picture."""
        return np.asarray(((pixels > 0) & (pixels < (self.width, self.height))).all(axis=-1))

    def fitted(self, points: Vectors, foot: float = 0, room: Room | None = None) -> Pose:
        """The nearest pose, from the same side, that shows all the points, centred.

        `foot` is a share of the picture's height that is to stay clear at the bottom. A `room`
        is the only part of the picture to be used.
        """
        axes, middle = self.pose.axes, (points.min(axis=0) + points.max(axis=0)) / 2
        seen = (points - middle) @ axes.T
        half = np.array([self.width / self.height, 1]) * _HALF_HEIGHT
        up, down = half * _FILLED, half * np.minimum(_FILLED, (1, 0.95 - 2 * foot))
        if room:
            left, top, right, bottom = np.multiply(room, 2) - 1
            up, down = half * (right, -top), half * (-left, bottom)
        # Push the four sides of the view pyramid in until each touches a point.
        upper = (seen[:, :2] + seen[:, 2:] * up).max(axis=0)
        lower = (seen[:, :2] - seen[:, 2:] * down).min(axis=0)
        distance = max(float(((upper - lower) / (up + down)).max()), NEAREST)
        target = middle + (upper + lower - distance * (up - down)) / 2 @ axes[:2]
        if np.ptp(points[:, 2]) == 0 and axes[2, 2] > 0:  # a flat scene is orbited about its floor
            slide = (target[2] - middle[2]) / axes[2, 2]
            target, distance = target - axes[2] * slide, max(distance + slide, NEAREST)
        return replace(self.pose, target=as_point(target), distance=float(distance))
