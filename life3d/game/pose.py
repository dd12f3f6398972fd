"""Where the camera is, in cell coordinates: x right, y down, z up from the board."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Point = tuple[float, float, float]
Vectors = NDArray[np.float64]

NEAREST, FARTHEST = 4.0, 2.0**44


def as_point(xyz: ArrayLike) -> Point:
    x, y, z = np.asarray(xyz, float).tolist()
    return x, y, z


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
