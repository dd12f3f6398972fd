"""Moves the camera for windows and films: it fits, glides, follows and keeps clear of controls."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from life3d.engine import Box, World
from life3d.game import (
    NEAREST,
    PLAIN,
    CoordinateFrame,
    Following,
    Game,
    Pose,
    Run,
    Vectors,
    ViewKind,
    as_point,
)
from life3d.game.game import FitRequest
from life3d.views.camera.following import followed
from life3d.views.drawing.projection import Projection, corners_of
from life3d.views.surface.surface import SurfaceView
from life3d.views.view import View, eased

_GLIDE_SECONDS = 0.6
_FOLLOW_SECONDS = 0.18
_SLACK = 1.5  # how much too far out a following camera may be before it comes back in
_LOST = 6  # how much too far out it may be after a jump
_LEAST_ROOM = 24  # cells of floor across a followed pattern
_LOWEST_TOWER = 40  # layers of room that a fit leaves for a tower to grow into
_STEEPEST_TOWER = 60  # degrees of elevation; from higher up, its top hides its layers
_FLATTEST_BOARD = 15  # degrees of elevation; from lower down, its rows hide each other


class CameraRig:
    """Carries out a game's fit requests, and keeps what the user has done to the camera."""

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
        self._shown = game.timeline.run, game.view  # at the last `obey`
        self._is_users = False  # the user has turned, zoomed or panned since the view's own fit
        self._keeps_to_body = False  # since a jump, the ships that have left are left out
        self._carried: tuple[Pose, ViewKind, Pose] | None = None  # the user's, its view, the result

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
        """A camera that has not moved since its last fit is fitted again."""
        self.width, self.height = width, height
        self._leading = None
        if self._refit and self._refit[0] == self.pose:
            choose, state = self._refit[1], (self._chooses_distance, self._is_users)
            self._move(choose())
            self._refit = self.pose, choose
            self._chooses_distance, self._is_users = state  # a scene's `choose` calls `put`

    def obey(self, roll_seconds: float = 0) -> None:
        """Do what the game's commands have asked of the camera. A board may be about to roll."""
        game = self.game
        request = game.take_fit_request()
        known_pose, known_follow = self._known
        if known_pose != self.pose:
            self.put(self.pose)
            self._is_users = self._keeps_to_body = False
        if known_follow == "off" and game.look.follow != "off":
            self._chooses_distance = True
        self._known = self.pose, game.look.follow
        run, view = self._shown
        self._shown = game.timeline.run, game.view
        if request is None:
            return
        changes_view = run is game.timeline.run and view.name != game.view.name
        if changes_view and self._is_users and not game.mode.teaches:
            self._go(self._carried_from(view), request, roll_seconds)
            self._refit = None
            return
        self._keeps_to_body = request.if_lost or (changes_view and self._keeps_to_body)
        self._fit(request, roll_seconds)

    def _fit(self, request: FitRequest, roll_seconds: float) -> None:
        now = self._heading_for
        azimuth, elevation = request.angles or (now.azimuth, now.elevation)
        side = Pose(azimuth=azimuth, elevation=elevation).orbited(0, 0, self.game.view.lowest)
        goal = self._fitted(side)
        if request.if_lost and self._shows_well(goal):
            return
        self._go(goal, request, roll_seconds)
        self._refit = goal, lambda: self._fitted(side)
        self._chooses_distance = True
        best_azimuth, best_elevation = self.game.angles
        if (side.azimuth, side.elevation) == (best_azimuth % 360, best_elevation):
            self._is_users = False
        elif request.angles:  # such as the top view
            self._is_users = True

    @property
    def _heading_for(self) -> Pose:
        return self._glide[1] if self._glide else self.pose

    def _go(self, goal: Pose, request: FitRequest, roll_seconds: float) -> None:
        if request.glide and not self.game.preferences.reduced_motion:
            # A board keeps its full length through the flatter half of its roll.
            wait = roll_seconds / 2 if self.game.view.curved else 0
            self._glide = self.pose, goal, -wait, max(_GLIDE_SECONDS, roll_seconds / 2)
        else:
            self._move(goal)
            self._glide = self._leading = None

    def _carried_from(self, before: ViewKind) -> Pose:
        """Carry the user's azimuth, elevation, target and scale over to the view that has come."""
        view, users = self.game.view, self._heading_for
        if self._carried and self._carried[2] == users:  # so that going back loses nothing
            users, before, _result = self._carried
        lowest = view.lowest if view.curved or view.stacks_time else _FLATTEST_BOARD
        highest = _STEEPEST_TOWER if view.stacks_time else 90
        if view is before:
            pose = users
        elif lowest <= users.elevation <= highest:
            pose = self._aimed(users)
        else:
            pose = self._aimed(replace(users, elevation=view.angles[1]))
        self._carried = users, before, pose
        return pose

    def _aimed(self, users: Pose) -> Pose:
        """Aim at the place of this view that stands for the user's target, at the same scale."""
        view = self.view()
        if isinstance(view, SurfaceView):
            # The closer the camera, the more it looks at the user's cell and not at the whole.
            fitted = self._fitted(users)
            closeness = max(0, 1 - users.range / fitted.distance)
            target = np.array(fitted.target)
            if closeness:
                target += (view.turn_to(users.cell) - target) * closeness
            return replace(fitted, target=as_point(target), distance=users.range)
        distance = max(min(users.range, view.farthest), NEAREST)
        pose = users.on(CoordinateFrame.at(users.cell, max(1.0, users.range / distance)))
        pose = replace(pose, distance=distance)
        height = 0.0
        if self.game.view.stacks_time:  # the present stays in the picture, with its past below
            layers = self._standing_layers()
            seen = self.height * replace(self.projection, pose=pose).cells_per_pixel
            height = max(layers / 2, layers - 0.2 * seen)
        return replace(pose, target=(*pose.target[:2], height))

    @property
    def _framing(self) -> Following:
        """What a fit keeps in view."""
        return "body" if self._keeps_to_body and self.following == "off" else self.following

    def _shows_well(self, fitted: Pose) -> bool:
        coordinates, points = self.subject(self._framing, 0, len(self.game.layers))
        pixels = self.projection.project(coordinates.carried(points, self.pose.coordinates))
        is_inside = self.projection.holds(pixels).all()
        is_level = fitted.coordinates.scale <= self.pose.coordinates.scale * _SLACK
        return bool(is_inside and is_level and self.pose.range < fitted.range * _LOST)

    def put(self, pose: Pose) -> None:
        """Jump to a pose that the user has chosen. Following then keeps its distance."""
        self._move(pose)
        self._glide = self._leading = None
        self._chooses_distance = False
        self._is_users = True

    def land(self) -> None:
        """End a glide where it was going, so that the next move does not leave it half-turned."""
        if self._glide:
            end, self._glide = self._glide[1], None
            self._move(end)

    def hold(self, choose: Callable[[], Pose], foot: float, *, may_zoom: bool) -> None:
        """Stay at a scene's own pose, at any size of picture, until the world moves on."""
        self.put(choose())
        self._refit = self.pose, choose
        self._scene = self.game.timeline.run, self.game.world
        self._scene_foot = foot
        self._chooses_distance = may_zoom
        self._is_users = self._keeps_to_body = False

    def orbit(self, turn: float, tilt: float) -> None:
        self._move(self.pose.orbited(turn, tilt, self.game.view.lowest))
        self._glide = self._leading = None
        self._is_users = True

    def chase(self, goal: Pose, seconds: float, lag: float) -> None:
        """Move toward `goal` through two lags in a row, which make its jumps a drift."""
        share = 1 - math.exp(-seconds / lag)
        self._leading = (self._leading or self.pose).blended(goal, share)
        trailing = self.pose.blended(self._leading, share)
        self._move(replace(trailing, azimuth=goal.azimuth, elevation=goal.elevation))

    def subject(
        self, follow: Following, least: int, height: int
    ) -> tuple[CoordinateFrame, Vectors]:
        """Return coordinates and points round what is to be seen, with a tower `height` high."""
        view = self.view()
        if box := followed(self.game, follow, least):
            coordinates, points = view.in_own_coordinates(box)
        else:
            coordinates, points = view.extent()
        if self.game.view.stacks_time:
            points[:, 2] = np.where(points[:, 2] > 0, height, 0)
        return coordinates, points

    def animate(self, seconds: float) -> bool:
        """Let time pass. Return True while the camera still moves."""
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
        """The pose that shows the whole subject from the same side as `side`."""
        game = self.game
        projection = Projection(side, self.width, self.height)
        if game.exercise:
            foot = min(self.exercise_foot / self.height, 0.45)
            pose = projection.fitted(self._staged(game.exercise.stage), foot)
            return replace(pose, coordinates=PLAIN)
        height = min(game.look.layers, max(self._standing_layers() + 7, _LOWEST_TOWER))
        coordinates, points = self.subject(self._framing, _LEAST_ROOM, height)
        return replace(projection.fitted(points, self.foot), coordinates=coordinates)

    def _standing_layers(self) -> int:
        """The height that a tower has, or will have once its layers are worked out."""
        game, timeline = self.game, self.game.timeline
        top = game.world.generation if game.playing or game.goal is None else game.goal
        layers = (top - timeline.start.generation) // game.stride + len(timeline.below) + 1
        return min(layers, game.look.layers)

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
        if idle or game.mode.teaches or not (self.following != "off" or growing):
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
