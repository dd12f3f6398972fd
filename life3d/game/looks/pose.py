"""Says where the camera is, in a frame of the cells: x right, y down, z up from the board."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from life3d.engine import Cell
from life3d.game.looks.coordinate_frame import PLAIN, CoordinateFrame, Vectors

Point = tuple[float, float, float]

NEAREST, FARTHEST = 4.0, 2.0**44
LARGEST_SCALE = 2.0**900


def as_point(xyz: ArrayLike) -> Point:
    x, y, z = np.asarray(xyz, float).tolist()
    return x, y, z


def shortest_turn(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


@dataclass(frozen=True)
class Pose:
    """Where the camera looks, and from where. Angles are degrees; up is always the board's up."""

    target: Point = (0.0, 0.0, 0.0)
    distance: float = 100.0
    azimuth: float = 10.0
    elevation: float = 48.0
    coordinates: CoordinateFrame = PLAIN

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

    @property
    def range(self) -> float:
        """The distance, in cells."""
        return self.distance * self.coordinates.scale

    @property
    def cell(self) -> Cell:
        """The cell that is looked at."""
        return self.coordinates.cell(self.target)

    def on(self, coordinates: CoordinateFrame) -> "Pose":
        """The pose in another frame, with the same aim and the same distance in the scene."""
        if coordinates == self.coordinates:
            return self
        target = as_point(self.coordinates.carried(self.target, coordinates))
        return replace(self, target=target, coordinates=coordinates)

    def zoomed(self, factor: float, toward: ArrayLike, farthest: float = FARTHEST) -> "Pose":
        """`factor` times closer, with the point `toward` staying where it is in the picture.

        Beyond `farthest` the camera stays, and the frame's scale changes instead.
        """
        coordinates, wanted = self.coordinates, max(self.range / factor, NEAREST)
        distance = min(wanted, max(farthest if wanted > self.range else 0, self.distance))
        scale = min(wanted / distance, LARGEST_SCALE)
        pull = np.subtract(toward, self.target) * (1 - distance / self.distance)
        pose = replace(self.moved(pull), distance=distance)
        if scale == coordinates.scale and not any(coordinates.anchor):
            return pose
        later = CoordinateFrame.at(coordinates.cell(toward), scale)
        target = np.subtract(pose.target, toward) + coordinates.carried(toward, later)
        return replace(pose, target=as_point(target), coordinates=later)

    def blended(self, other: "Pose", share: float) -> "Pose":
        """The pose that is `share` of the way to the other."""
        turn = shortest_turn(other.azimuth - self.azimuth)
        way = np.subtract(other.on(self.coordinates).target, self.target)
        pose = Pose(
            as_point(self.target + way * share),
            self.distance * (other.distance / self.distance) ** share,
            self.azimuth + turn * share,
            self.elevation + (other.elevation - self.elevation) * share,
            self.coordinates,
        )
        if self.coordinates == other.coordinates:
            return pose
        scale = self.coordinates.scale * (other.coordinates.scale / self.coordinates.scale) ** share
        return other if share >= 1 else pose.on(CoordinateFrame.at(pose.cell, scale))

    def gap_to(self, other: "Pose") -> float:
        """How far the camera has to move, in its own units."""
        way = math.dist(other.on(self.coordinates).target, self.target)
        return way + abs(other.range - self.range) / self.coordinates.scale
