"""A visitor's camera. It always has the world in its middle, and cannot be shaken."""

import math
from dataclasses import replace

import numpy as np

from life3d.game import Pose, Vectors
from life3d.game.looks.pose import shortest_turn
from life3d.views.camera.rig import CameraRig
from life3d.views.drawing.projection import Projection, Room

_DEGREES_PER_SCREEN = 200
_LAG_SECONDS = 0.4
_QUICKEST_TURN = 40  # degrees a second; cubes that raced past would flicker
_LEAD = 60  # degrees that a finger may be ahead of the camera
_MOST_ZOOM = 1.6
_ELEVATIONS = 6, 45


class VisitorCamera:
    def __init__(self, rig: CameraRig, azimuth: float, elevation: float) -> None:
        self._rig, self._azimuth, self._elevation, self._zoom = rig, azimuth, elevation, 1.0

    def turn(self, degrees: float, tilt: float = 0) -> None:
        now = self._rig.pose.azimuth
        self._azimuth = now + float(
            np.clip(shortest_turn(self._azimuth - now) + degrees, -_LEAD, _LEAD)
        )
        self._elevation = float(np.clip(self._elevation + tilt, *_ELEVATIONS))

    def drag(self, across: float, down: float) -> None:
        degrees = _DEGREES_PER_SCREEN / max(self._rig.width, self._rig.height)
        self.turn(-across * degrees, down * degrees)

    def zoom(self, factor: float) -> None:
        self._zoom = min(max(self._zoom * factor, 1), _MOST_ZOOM)

    def follow(self, points: Vectors, room: Room, seconds: float) -> bool:
        """Move toward showing the points in that part of the picture. True while it moves."""
        rig, now, share = self._rig, self._rig.pose, 1 - math.exp(-seconds / _LAG_SECONDS)
        gaps = np.array(
            [shortest_turn(self._azimuth - now.azimuth), self._elevation - now.elevation]
        )
        most = _QUICKEST_TURN * seconds / self._zoom**2
        turn, tilt = np.clip(gaps * share, -most, most).tolist()
        side = Pose(azimuth=now.azimuth + turn, elevation=now.elevation + tilt)
        goal = Projection(side, rig.width, rig.height).fitted(points, room=room)
        goal = goal.zoomed(self._zoom, (points.min(axis=0) + points.max(axis=0)) / 2)
        if now.gap_to(goal) < rig.projection.cells_per_pixel * 4 and np.abs(gaps).max() < 0.5:
            return False
        rig.put(replace(now.blended(goal, share), azimuth=side.azimuth, elevation=side.elevation))
        return True
