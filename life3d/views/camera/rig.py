"""The camera rig: it fits, glides, follows and keeps clear of controls, in windows and films."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from life3d.engine import Box, World
from life3d.game import PLAIN, CoordinateFrame, Following, Game, Pose, Run, Vectors
from life3d.views.camera.following import followed
from life3d.views.drawing.projection import Projection, corners_of
from life3d.views.view import View, eased

_GLIDE_SECONDS = 0.6
_FOLLOW_SECONDS = 0.18
_SLACK = 1.5  # how much too far out a following camera may be before it comes back in
_LOST = 6  # how much too far out it may be after a jump
_LEAST_ROOM = 24  # cells of floor across a followed pattern
_LOWEST_TOWER = 40  # layers of room that a fit leaves for a tower to grow into


class CameraRig:
    def __init__(self, game: Game, view: Callable[[], View], width: int, height: int) -> None:
        """`view` gives the view that is shown once all has come to rest."""
        self.game, self.view, self.width, self.height = game, view, width, height
        self.foot = 0.0  # the share of the picture's height that a fit keeps clear at the bottom
        self.exercise_foot = 0  # the same in a lesson or puzzle, in pixels
        self._glide: tuple[Pose, Pose, float, float] | None = None  # from, to, elapsed, length
        self._leading: Pose | None = None  # the first of the two lags of `chase`
        self._chooses_distance = False  # from a fit until the user zooms or pans
        self._refit: tuple[Pose, Callable[[], Pose]] | None = None  # for a resize, if not moved
        self._scene: tuple[Run, World] | None = None  # whose own pose the camera was given
        self._scene_foot = 0.0
        self._known = game.look.pose, game.look.follow  # any other change is a command's

    @property
    def pose(self) -> Pose:
        return self.game.look.pose

    @property
    def projection(self) -> Projection:
        return Projection(self.pose, self.width, self.height)

    @property
    def _in_scene(self) -> bool:
        return self._scene is not None and self._scene[0] is self.game.timeline.run

    @property
    def following(self) -> Following:
        """A board is shown whole, unless the scene that it came from follows its cells."""
        return self.game.look.follow if self._in_scene or not self.game.world.size else "off"

    @property
    def label_foot(self) -> float:
        """Labels also keep clear of the captions of a scene that was opened."""
        return self._scene_foot if self._in_scene else self.foot

    def resize(self, width: int, height: int) -> None:
        self.width, self.height, self._leading = width, height, None
        if self._refit and self._refit[0] == self.pose:
            choose, may_zoom = self._refit[1], self._chooses_distance
            self._move(pose := choose())
            self._refit, self._chooses_distance = (pose, choose), may_zoom

    def obey(self, roll_seconds: float = 0) -> None:
        """Do what the game's commands have asked of the camera. A board may be about to roll."""
        game, (pose, follow) = self.game, self._known
        fit_request = game.take_fit_request()
        if pose != self.pose:
            self.put(self.pose)
        self._chooses_distance |= follow == "off" != game.look.follow
        self._known = self.pose, game.look.follow
        if fit_request is None:
            return
        side = self._glide[1] if self._glide else self.pose
        azimuth, elevation = fit_request.angles or (side.azimuth, side.elevation)
        side = Pose(azimuth=azimuth, elevation=elevation).orbited(0, 0, game.view.lowest)
        goal = self._fitted(side)
        if fit_request.if_lost and self._shows_well(goal):
            return
        if fit_request.glide and not game.preferences.reduced_motion:
            # A board keeps its full length through the flatter half of its roll.
            wait = roll_seconds / 2 * game.view.curved
            self._glide = self.pose, goal, -wait, max(_GLIDE_SECONDS, roll_seconds / 2)
        else:
            self.put(goal)
        self._refit, self._chooses_distance = (goal, lambda: self._fitted(side)), True

    def _shows_well(self, fitted: Pose) -> bool:
        coordinates, points = self.subject(self.following, 0, len(self.game.layers))
        pixels = self.projection.project(coordinates.carried(points, self.pose.coordinates))
        is_inside = ((pixels >= 0) & (pixels <= (self.width, self.height))).all()
        is_level = fitted.coordinates.scale <= self.pose.coordinates.scale * _SLACK
        return bool(is_inside and is_level and self.pose.range < fitted.range * _LOST)

    def put(self, pose: Pose) -> None:
        self._move(pose)
        self._glide, self._leading, self._chooses_distance = None, None, False

    def land(self) -> None:
        """End a glide where it was going, so that the next move does not leave it half-turned."""
        if self._glide:
            end, self._glide = self._glide[1], None
            self._move(end)

    def hold(self, choose: Callable[[], Pose], foot: float, *, may_zoom: bool) -> None:
        """Stay at a scene's own pose, at any size of picture, until the world moves on."""
        self.put(pose := choose())
        self._refit, self._scene = (pose, choose), (self.game.timeline.run, self.game.world)
        self._scene_foot, self._chooses_distance = foot, may_zoom

    def orbit(self, turn: float, tilt: float) -> None:
        self._move(self.pose.orbited(turn, tilt, self.game.view.lowest))
        self._glide = self._leading = None

    def chase(self, goal: Pose, seconds: float, lag: float) -> None:
        """A fit jumps when a cell is born at the rim. Two lags in a row make that a drift."""
        share = 1 - math.exp(-seconds / lag)
        self._leading = (self._leading or self.pose).blended(goal, share)
        trailing = self.pose.blended(self._leading, share)
        self._move(replace(trailing, azimuth=goal.azimuth, elevation=goal.elevation))

    def subject(
        self, follow: Following, least: int, height: int
    ) -> tuple[CoordinateFrame, Vectors]:
        """Points round what is to be seen, with `height` layers of a tower, and their chart."""
        view = self.view()
        if box := followed(self.game, follow, least):
            coordinates, points = view.in_own_coordinates(box)
        else:
            coordinates, points = view.extent()
        if self.game.view.stacks_time:
            points[:, 2] = np.where(points[:, 2] > 0, height, 0)
        return coordinates, points

    def animate(self, seconds: float) -> bool:
        """True while the camera still moves."""
        if self._glide is None:
            return self._follow(seconds)
        start, end, elapsed, length = self._glide
        share = min(1, (elapsed + seconds) / length)
        self._move(start.blended(end, eased(share)) if share < 1 else end)
        self._glide = (start, end, elapsed + seconds, length) if share < 1 else None
        return share < 1

    def _move(self, pose: Pose) -> None:
        self.game.set_look(pose=pose)
        self._known = pose, self.game.look.follow

    def _fitted(self, side: Pose) -> Pose:
        game, timeline, projection = (
            self.game,
            self.game.timeline,
            Projection(side, self.width, self.height),
        )
        if game.exercise:
            foot = min(self.exercise_foot / self.height, 0.45)
            return replace(
                projection.fitted(self._staged(game.exercise.stage), foot), coordinates=PLAIN
            )
        # A tower gets the height that it has, or will have once its layers are worked out.
        top = game.world.generation if game.playing or game.goal is None else game.goal
        standing = (top - timeline.start.generation) // game.stride + len(timeline.below)
        height = min(game.look.layers, max(standing + 8, _LOWEST_TOWER))
        coordinates, points = self.subject(self.following, _LEAST_ROOM, height)
        return replace(projection.fitted(points, self.foot), coordinates=coordinates)

    def _staged(self, stage: Box) -> Vectors:
        if self.game.view.curved:
            return self.view().extent()[1]
        floor = corners_of(stage.corner, stage.end) * (1, 1, 0)
        back = (2 * stage.corner[1] + stage.end[1]) / 3  # little reaches the far top corners
        top = [(x, back, stage.size[2]) for x in (stage.corner[0], stage.end[0])]
        return np.vstack([floor, top]) if self.game.view.stacks_time else floor

    def _follow(self, seconds: float) -> bool:
        """Keep up with the cells, or with a growing tower. Once the user zooms, that zoom stays."""
        game, pose = self.game, self.pose
        growing = game.view.stacks_time and self._chooses_distance and game.playing
        idle = (self._scene and self._scene[1] is game.world) or not game.world.population
        if idle or game.exercise or not (self.following != "off" or growing):
            return False
        goal = self._fitted(pose)
        near_enough = goal.range < pose.range < goal.range * _SLACK
        if near_enough or not self._chooses_distance:
            goal = replace(
                goal.on(CoordinateFrame.at(goal.cell, pose.coordinates.scale)),
                distance=pose.distance,
            )
        gap = pose.gap_to(goal)
        if gap < self.projection.cells_per_pixel:
            return False
        left_behind = gap > pose.distance / 3 or game.preferences.reduced_motion
        self.chase(goal, math.inf if left_behind else seconds, _FOLLOW_SECONDS)
        return True
