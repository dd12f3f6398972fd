"""Moves the camera as a scene asks: orbit, keyframes and following, for a picture of any shape."""

import bisect
import math
from dataclasses import replace

import numpy as np

from life3d.engine import Box
from life3d.game.game import OLDEST_AGE
from life3d.game.pose import Pose, Vectors, as_point
from life3d.playback.scene_file import Camera, Keyframe, Shot
from life3d.views.following import main_body
from life3d.views.lens import corners_of
from life3d.views.view import roomy
from life3d.views.viewer import Viewer

_LAG_SECONDS = 0.55
_LAG_GENERATIONS = 4  # at most, when following: a ship must not outrun the camera


class Camerawork:
    def __init__(self, camera: Camera, viewer: Viewer) -> None:
        self._camera, self._viewer = camera, viewer
        azimuth, elevation = viewer.view.angles
        self._keys = [Keyframe(at=0, azimuth=azimuth, elevation=elevation)]
        self._keys[0] = _inheriting(self._keys[0], camera, 0)
        self._lagging: tuple[Pose, Pose] | None = None
        if camera.follow != "off" and camera.target and camera.distance:
            self._lagging = viewer.game.pose, viewer.game.pose  # only where following starts
            self._keys[0] = self._keys[0].model_copy(update={"target": None, "distance": None})
        for key in camera.keyframe:
            self._keys.append(_inheriting(self._keys[-1], key, key.at))
        self._size = viewer.width, viewer.height
        self._subject = viewer.game.view, self._points()

    def pose(self, seconds: float, passed: float) -> Pose:
        """The pose at a moment of the scene, `passed` seconds after the last one asked for."""
        index = bisect.bisect(self._keys, seconds, key=lambda key: key.at)
        one, other = self._keys[index - 1], self._keys[min(index, len(self._keys) - 1)]
        share = 0 if one is other else (seconds - one.at) / (other.at - one.at)
        share = share * share * (3 - 2 * share)
        azimuth, elevation = (
            (first or 0) + ((last or 0) - (first or 0)) * share
            for first, last in ((one.azimuth, other.azimuth), (one.elevation, other.elevation))
        )
        side = Pose(azimuth=azimuth + self._camera.orbit * seconds, elevation=elevation)
        side = replace(side, elevation=max(side.elevation, self._viewer.view.lowest))
        if self._camera.follow != "off" or self._viewer.game.view != self._subject[0]:
            self._subject = self._viewer.game.view, self._points()
        goal = self._framed(one, side)
        goal = goal.blended(self._framed(other, side), share) if share else goal
        if all(key.target and key.distance for key in (one, other)):
            self._lagging = goal, goal
            return goal
        return self._smoothed(goal, passed)

    def _points(self) -> Vectors:
        """Points round what is to be seen."""
        game, follow = self._viewer.game, self._camera.follow
        bounds = game.world.bounds
        if follow == "off" or bounds is None or game.view == "doughnut":
            return self._viewer.view.extent()
        if game.is_volume:
            margin = np.maximum((12 - np.array(bounds.size)) / 2, 1)
            return corners_of(bounds.corner - margin, bounds.end + margin)
        layers = game.timeline.trail if game.view == "tower" else game.timeline.trail[-1:]
        if follow == "body":
            bounds = main_body(game.timeline.trail[-OLDEST_AGE:]) or bounds
        else:
            bounds = _round_all([world.bounds for world in layers[::4]], bounds)
        # The camera lags, so a growing tower is given the height that it is about to have.
        height = min(len(layers) + 2 * _LAG_GENERATIONS, game.settings.tower_depth)
        box, height = roomy(bounds, 16), height if game.view == "tower" else 0
        return corners_of(box.corner, (*box.end[:2], height))

    def _framed(self, shot: Shot, side: Pose) -> Pose:
        points = self._subject[1]
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        centre = middle if shot.target is None else np.array(shot.target)
        if shot.distance:
            return replace(side, target=as_point(centre), distance=shot.distance)
        if shot.span:
            points = corners_of(middle - np.divide(shot.span, 2), middle + np.divide(shot.span, 2))
        lens = replace(self._viewer.lens, pose=side)
        fitted = lens.fitted(points + centre - middle, self._viewer.foot)
        # Aim at the subject's depth, so that a visitor's orbit goes round it.
        slide = float((fitted.target - centre) @ side.axes[2])
        level = replace(fitted.moved(-slide * side.axes[2]), distance=fitted.distance + slide)
        return level.zoomed(shot.zoom or 1, centre)

    def _smoothed(self, goal: Pose, passed: float) -> Pose:
        """A fit jumps when a cell is born at the rim. Two lags in a row make that a drift."""
        size, self._size = self._size, (self._viewer.width, self._viewer.height)
        leading, trailing = self._lagging if self._lagging and size == self._size else (goal, goal)
        lag, pace = _LAG_SECONDS, self._viewer.game.settings.seconds_per_generation
        if self._camera.follow != "off":
            lag = min(lag, max(_LAG_GENERATIONS * pace, 1e-3))
        share = 1 - math.exp(-passed / lag)
        leading = leading.blended(goal, share)
        self._lagging = leading, (trailing := trailing.blended(leading, share))
        return replace(goal, target=trailing.target, distance=trailing.distance)


def _inheriting(earlier: Keyframe, shot: Shot, at: float) -> Keyframe:
    given = shot.model_dump(include=set(Shot.model_fields), exclude_none=True)
    dropped = {"distance": None} if shot.zoom or shot.span else {}
    return earlier.model_copy(update=dropped | given | {"at": at})


def _round_all(boxes: list[Box | None], box: Box) -> Box:
    for other in filter(None, boxes):
        box |= other
    return box
