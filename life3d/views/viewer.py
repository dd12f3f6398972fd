"""One picture of a game: the view in use, the camera, and whatever is gliding or growing."""

import math
from dataclasses import replace

import numpy as np

from life3d.engine import World
from life3d.game.game import OLDEST_AGE, Game
from life3d.game.pose import Pose, Vectors
from life3d.game.settings import ViewName
from life3d.views.board import BoardView
from life3d.views.doughnut import DoughnutView
from life3d.views.following import main_body
from life3d.views.frame import Frame, Hit, Voxels
from life3d.views.lens import Lens, corners_of
from life3d.views.tower import TowerView
from life3d.views.view import Motion, View, roomy
from life3d.views.volume import VolumeView

GLIDE_SECONDS = 0.6
ROLL_SECONDS = 2.4
_GROWTH_SECONDS = 0.22
_SLOW_ENOUGH_TO_GROW = 0.15  # seconds a generation
_FOLLOW_SECONDS = 0.35
_SLACK = 1.5  # how much too far out a following camera may be before it comes back in
_LOWEST_TOWER = 40  # layers of room that a fit leaves for a tower to grow into
_AIM_PIXELS, _MOST_SPECKS = 16, 100_000
_VIEWS: dict[str, type[View]] = {
    "board": BoardView,
    "tower": TowerView,
    "doughnut": DoughnutView,
    "volume": VolumeView,
}


class Viewer:
    """Time only passes in `animate`, so the same calls always give the same frames."""

    def __init__(self, game: Game, width: int, height: int) -> None:
        self.game, self.width, self.height = game, width, height
        self.foot = 0.0  # the share of the picture's height that a fit keeps clear at the bottom
        self.frame_seconds = 0.0  # what a frame takes to draw; growing needs several
        self.motion = Motion(roll=float(game.view == "doughnut"))
        self._view: View = BoardView(game, self.motion)
        self._glide: tuple[Pose, Pose, float, float] | None = None  # from, to, elapsed, length
        self._chooses_distance = False  # from a fit until the user zooms or pans
        self._seen: World = game.world
        self._aimed_at: World | None = None  # the start of the run that the camera was set for
        self._fitted: Pose | None = None  # until the user moves the camera, a resize fits again

    @property
    def lens(self) -> Lens:
        return Lens(self.game.pose, self.width, self.height)

    @property
    def view(self) -> View:
        game = self.game
        unrolling = self.motion.roll > 0 and game.view == "board" and game.can_show("doughnut")
        kind = _VIEWS["volume" if game.is_volume else "doughnut" if unrolling else game.view]
        if type(self._view) is not kind:
            self._view = kind(game, self.motion)
        return self._view

    def resize(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        if self.game.pose is self._fitted:
            self.fit(glide=False)

    def compose(self) -> Frame:
        return self.view.compose(self.lens)

    def pick(self, x: float, y: float) -> Hit | None:
        return self.view.pick(self.compose(), self.lens.ray(x, y))

    def show(self, view: ViewName, *, glide: bool = True) -> None:
        """Switch views. The tower's layers are then for the caller to fill, by `Game.go_to`."""
        self.game.settings.view = view
        self.game.timeline.below = ()
        if not glide or self.game.settings.reduced_motion or view == "tower":
            self.motion.roll = float(self.game.view == "doughnut")
        self.frame_all(glide=glide)

    def frame_all(self, *, glide: bool = True) -> None:
        """Fit, from the side that shows this view best."""
        azimuth, elevation = self._destination().angles
        self._fit(replace(self.game.pose, azimuth=azimuth, elevation=elevation), glide)

    def fit(self, *, glide: bool = True) -> None:
        self._fit(self._glide[1] if self._glide else self.game.pose, glide)

    def meet_new_shape(self, before: World) -> None:
        """Show a world of another size or edge, unless the camera was just set for it."""
        if self._aimed_at is not self.game.timeline.start:
            turned = before.rule.dimensions != self.game.world.rule.dimensions
            (self.frame_all if turned else self.fit)(glide=False)

    def look_from_top(self) -> None:
        self._fit(replace(self.game.pose, azimuth=0, elevation=90), glide=True)

    def _destination(self) -> View:
        """The view that is shown once all has come to rest."""
        return _VIEWS["volume" if self.game.is_volume else self.game.view](self.game, self.motion)

    def _fit(self, side: Pose, glide: bool) -> None:
        view = self._destination()
        side = side.orbited(0, 0, view.lowest)
        pose = self._fitted = Lens(side, self.width, self.height).fitted(
            self._subject(view), self.foot
        )
        if glide and not self.game.settings.reduced_motion:
            rolling = abs(self.motion.roll - (self.game.view == "doughnut")) * ROLL_SECONDS
            self._glide = self.game.pose, pose, 0, max(GLIDE_SECONDS, rolling)
        else:
            self.look(pose)
        self._chooses_distance = True

    def _subject(self, view: View) -> Vectors:
        """Points round what should be in the picture."""
        game, points = self.game, view.extent()
        if game.settings.follow == "body" and not game.world.grid.box:
            box = roomy(main_body(game.timeline.trail[-OLDEST_AGE:]))
            points = corners_of(box.corner, (*box.end[:2], points[:, 2].max()))
        if game.view == "tower":  # as high as it stands, or will once its past is recomputed
            elapsed = game.world.generation - game.timeline.start.generation
            height = min(elapsed, game.settings.tower_depth) + len(game.timeline.below)
            points[:, 2] = np.minimum(points[:, 2], max(height + 8, _LOWEST_TOWER))
        return points

    def look(self, pose: Pose) -> None:
        self.game.pose, self._glide, self._aimed_at = pose, None, self.game.timeline.start
        self._chooses_distance = False

    def allow_zooming_out(self) -> None:
        """Let a following camera choose its distance again, without a jump."""
        self._chooses_distance = True

    def orbit(self, turn: float, tilt: float) -> None:
        self.game.pose, self._glide = self.game.pose.orbited(turn, tilt, self.view.lowest), None

    def zoom(self, factor: float, x: float, y: float) -> None:
        pose, point = self.game.pose, self._under(x, y)
        if factor > 1 and (speck := self._speck_near(x, y)) is not None:
            pose, point = pose.moved(speck - point), speck
        self.look(pose.zoomed(factor, point))

    def _speck_near(self, x: float, y: float) -> Vectors | None:
        """From far out a pixel is many cells, and zooming at one would miss what was aimed at."""
        if type(self.view) is not BoardView or self.lens.cells_per_pixel < 2:
            return None
        frame = self.compose()
        if not isinstance(frame.cubes, Voxels) or not 0 < frame.cubes.lattice.count < _MOST_SPECKS:
            return None
        specks = (frame.glyphs().centres + frame.origin) * (1, 1, 0)
        gaps = np.nan_to_num(np.hypot(*(self.lens.project(specks) - (x, y)).T), nan=np.inf)
        return specks[gaps.argmin()] if len(gaps) and gaps.min() < _AIM_PIXELS else None

    def pan(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.game.settings.follow = "off"
        self.look(self.game.pose.moved(self._under(*start) - self._under(*end)))

    def _under(self, x: float, y: float) -> Vectors:
        """The point under a pixel: on a flat board's floor, or else as deep as the target."""
        pose, ray = self.game.pose, self.lens.ray(x, y)
        if type(self.view) is BoardView:
            reach = (pose.target[2] - ray.start[2]) / min(ray.direction[2], -1e-9)
            point = ray.at(min(reach, 4 * pose.distance))
            return np.append(point[:2], pose.target[2])
        return ray.at(pose.distance / -(ray.direction @ pose.axes[2]))

    def animate(self, seconds: float) -> bool:
        """Let time pass. True while anything still moves."""
        moving = self._grow(seconds), self._roll(seconds), self._move_camera(seconds)
        return any(moving)

    def _grow(self, seconds: float) -> bool:
        game, settings, trail = self.game, self.game.settings, self.game.timeline.trail
        pace = settings.seconds_per_generation if game.playing else math.inf
        length = min(_GROWTH_SECONDS, max(pace, _SLOW_ENOUGH_TO_GROW) * 0.7)
        if game.world is not self._seen:
            stepped = len(trail) > 1 and trail[-2] is self._seen
            slow = pace >= _SLOW_ENOUGH_TO_GROW and not settings.reduced_motion
            smooth = self.frame_seconds * 3 < length
            grows = stepped and slow and smooth and isinstance(self.view, BoardView)
            self._seen, self.motion.growth = game.world, 0.0 if grows else 1.0
            seconds = min(seconds, 1 / 60)
        self.motion.growth = min(1, self.motion.growth + seconds / length)
        return self.motion.growth < 1

    def _roll(self, seconds: float) -> bool:
        goal = float(self.game.view == "doughnut")
        if not self.game.can_show("doughnut") or self.game.settings.reduced_motion:
            self.motion.roll = goal
        most = seconds / ROLL_SECONDS
        gap = goal - self.motion.roll
        self.motion.roll = goal if abs(gap) <= most else self.motion.roll + math.copysign(most, gap)
        return self.motion.roll != goal

    def _move_camera(self, seconds: float) -> bool:
        if self._glide is None:
            return self._follow(seconds)
        start, end, elapsed, length = self._glide
        share = min(1, (elapsed + seconds) / length)
        self.game.pose = start.blended(end, share * share * (3 - 2 * share)) if share < 1 else end
        self._glide = (start, end, elapsed + seconds, length) if share < 1 else None
        return share < 1

    def _follow(self, seconds: float) -> bool:
        """Keep up with the cells, or with a growing tower. Once the user zooms, that zoom stays."""
        game, pose = self.game, self.game.pose
        following = game.settings.follow != "off" and not game.world.grid.box
        growing = game.view == "tower" and self._chooses_distance and game.playing
        if not (following or growing) or not game.world.population:
            return False
        goal = self.lens.fitted(self._subject(self.view), self.foot)
        near_enough = goal.distance < pose.distance < goal.distance * _SLACK
        if near_enough or not self._chooses_distance:
            goal = replace(goal, distance=pose.distance)
        gap = math.dist(goal.target, pose.target) + abs(goal.distance - pose.distance)
        if gap < self.lens.cells_per_pixel:
            return False
        left_behind = gap > pose.distance / 3 or game.settings.reduced_motion
        game.pose = (
            goal if left_behind else pose.blended(goal, 1 - math.exp(-seconds / _FOLLOW_SECONDS))
        )
        return True
