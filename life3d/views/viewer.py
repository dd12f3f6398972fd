"""One picture of a game: the view in use, the camera rig, and whatever is rolling or growing."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from life3d.game import Game, Vectors, ViewKind
from life3d.game.looks.view_table import BOARD, DEEP_TOWER, SURFACE, TOWER, TUBE, VOLUME
from life3d.views.board import BoardView
from life3d.views.camera.rig import CameraRig
from life3d.views.drawing.frame import Frame, Hit, Voxels
from life3d.views.drawing.projection import Projection, Ray
from life3d.views.labels.labeller import Labeller
from life3d.views.labels.sheet import Rect
from life3d.views.marks.highlights import Attention, highlighted
from life3d.views.recognition import Recognition
from life3d.views.surface.surface import SurfaceView, facing_for
from life3d.views.tower import TowerView
from life3d.views.view import Animation, Facing, View
from life3d.views.volume import VolumeView

_ROLL_SECONDS = 3.2
_GROWTH_SECONDS = 0.22
_SLOW_ENOUGH_TO_GROW = 0.15  # seconds a generation
_FEW_CUBES = 3000  # with more in or near the picture, some are surely seen
_LARGE_TEXT = 1.3
_TURN_SECONDS = 1.2
_LONGEST_ZOOM = 3  # at one go; a longer one would lose its aim
_AIM_PIXELS, _MOST_SPECKS = 16, 100_000
_CLASSES: dict[ViewKind, type[View]] = {
    BOARD: BoardView,
    TOWER: TowerView,
    DEEP_TOWER: TowerView,
    SURFACE: SurfaceView,
    TUBE: SurfaceView,
    VOLUME: VolumeView,
}


class Viewer:
    """Time only passes in `animate`, so the same calls always give the same frames."""

    def __init__(self, game: Game, width: int, height: int) -> None:
        self.game, self.motion = game, Animation(roll=float(game.view.curved))
        self.rig = CameraRig(game, self._destination, width, height)
        self.frame_seconds = 0.0  # what a frame takes to draw; growing needs several
        self.objects, self._labeller = Recognition(game), Labeller()
        self.shows_legend: bool | None = None  # None leaves that to the look's labels
        self.has_backdrop = False  # such as the garden
        self.covered: tuple[Rect, ...] = ()  # by a window's cards
        self.attend: Callable[[Frame], Attention] = lambda _frame: Attention()
        self.frame: Frame | None = None  # the last one
        self.attention = Attention()  # in that frame
        self._shown = game.world  # in that frame
        self._view: View = BoardView(game, self.motion, self.objects)
        self._faced: Facing | None = None  # where the surface is turning to
        self._seen, self._grid = game.world, game.world.grid
        self._turn(0)

    @property
    def projection(self) -> Projection:
        return self.rig.projection

    @property
    def view(self) -> View:
        kind = _CLASSES[SURFACE if self.motion.roll > 0 and self._may_roll else self.game.view]
        if type(self._view) is not kind:
            self._view = kind(self.game, self.motion, self.objects)
        return self._view

    @property
    def _may_roll(self) -> bool:
        return not (self.game.view.solid or SURFACE.obstacle(self.game.world))

    def _destination(self) -> View:
        kind = _CLASSES[self.game.view]
        return (
            self._view if type(self._view) is kind else kind(self.game, self.motion, self.objects)
        )

    def compose(self) -> Frame:
        view, projection = self.view, self.projection
        frame = view.compose(projection)
        is_plain = self.game.mode.teaches and not (self.game.probe or self.game.has_rules_colours)
        has_legend = self.game.look.labels if self.shows_legend is None else self.shows_legend
        if has_legend and not is_plain:
            frame = replace(frame, legend=view.legend())
        if self.has_backdrop:
            frame = replace(frame, has_backdrop=True)
        if self.game.preferences.large_text:
            frame = replace(frame, lettering=_LARGE_TEXT)
        self.attention = self.attend(frame)
        frame = self._labeller.labelled(frame, view, projection, self.rig.label_foot, self.covered)
        self.frame = highlighted(frame, view, projection, self.attention)
        self._shown = self.game.world
        return self.frame

    def way_to_cells(self) -> float | None:
        """If none of the cells is in the picture, the direction to them: radians from the right."""
        bounds, projection, frame = self._shown.bounds, self.projection, self.frame
        if bounds is None or frame is None:
            return None
        cubes = frame.cubes
        if not isinstance(cubes, Voxels) or cubes.lattice.count > _FEW_CUBES:
            return None
        pixels = projection.project(frame.glyphs().centres + frame.origin)
        spare = cubes.pitch[0] / projection.cells_per_pixel  # a cube shows before its middle does
        far_corner = projection.width + spare, projection.height + spare
        if ((pixels > -spare) & (pixels < far_corner)).all(axis=1).any():
            return None
        right, up, _out = projection.pose.axes @ (
            self.view.place(self.view.coordinates.offsets(bounds.middle)) - projection.pose.target
        )
        return math.atan2(up, right)

    def pick(self, x: float, y: float) -> Hit | None:
        return self.view.pick(self.view.compose(self.projection), self.projection.ray(x, y))

    def obey(self) -> None:
        """Start whatever the game's commands have set going."""
        fit_request, grid = self.game.fit_request, self.game.world.grid
        if grid != self._grid:  # another shape is seen to roll up, if the camera glides
            self._grid, self._faced = grid, None
            self.motion.roll = (
                0 if fit_request and fit_request.glide else float(self.game.view.curved)
            )
        self._turn(0)
        self._roll(math.inf if fit_request and not fit_request.glide else 0)
        self.rig.obey(abs(self.motion.roll - self.game.view.curved) * _ROLL_SECONDS)

    def zoom(self, factor: float, x: float, y: float) -> None:
        self.rig.land()
        most = max(factor, 1 / factor, _LONGEST_ZOOM)
        factor = min(max(factor**self._zoom_haste, 1 / most), most)
        pose, point = self.rig.pose, self._under(x, y)
        if factor > 1 and (speck := self._speck_near(x, y)) is not None:
            pose, point = pose.moved(speck - point), speck
        self.rig.put(pose.zoomed(factor, point, self.view.farthest))

    @property
    def _zoom_haste(self) -> float:
        """Far from both the whole and its cells there is little to see, and the wheel hurries."""
        scale = math.log10(self.projection.cells_per_pixel * self.view.coordinates.scale)
        whole = math.log10(max(*self.game.world.extent, 1)) - 3
        return max(1, min(scale - 2, whole - scale))

    def _speck_near(self, x: float, y: float) -> Vectors | None:
        """From far out a cube is many cells, and a zoom at a pixel would miss its aim."""
        view, projection = self.view, self.projection
        is_deep = isinstance(view, TowerView) and view.coordinates.scale > 1
        if not (is_deep or (type(view) is BoardView and projection.cells_per_pixel >= 2)):
            return None
        frame, ray = view.compose(projection), projection.ray(x, y)
        if not isinstance(cubes := frame.cubes, Voxels):
            return None
        if is_deep and (hit := cubes.first_hit(Ray(ray.start - frame.origin, ray.direction))):
            return np.asarray((hit[0] + 0.5) * cubes.pitch + cubes.corner + frame.origin)
        if not 0 < cubes.lattice.count < _MOST_SPECKS:
            return None
        specks = (frame.glyphs().centres + frame.origin) * (1, 1, is_deep)
        aim = projection.height / 4 if is_deep else _AIM_PIXELS
        gaps = np.nan_to_num(np.hypot(*(projection.project(specks) - (x, y)).T), nan=np.inf)
        return specks[gaps.argmin()] if len(gaps) and gaps.min() < aim else None

    def pan(self, start: tuple[float, float], end: tuple[float, float]) -> None:
        self.rig.land()
        self.game.set_look(follow="off")
        self.rig.put(self.rig.pose.moved(self._under(*start) - self._under(*end)))

    def _under(self, x: float, y: float) -> Vectors:
        """The point under a pixel: on a flat board's floor, or else as deep as the target."""
        pose, ray = self.rig.pose, self.projection.ray(x, y)
        if type(self.view) is BoardView:
            reach = (pose.target[2] - ray.start[2]) / min(ray.direction[2], -1e-9)
            point = ray.at(min(reach, 4 * pose.distance))
            return np.append(point[:2], pose.target[2])
        return ray.at(pose.distance / -(ray.direction @ pose.axes[2]))

    def animate(self, seconds: float, idle: float = 0) -> bool:
        """Let time pass, after `idle` seconds of nothing moving. True while anything moves."""
        self.obey()
        moves = (
            self._grow(seconds),
            self._turn(seconds),
            self._roll(seconds),
            self.rig.animate(seconds),
        )
        self._labeller.animate(seconds + idle)
        return any(moves)

    def rest(self) -> None:
        """Nothing has moved for a moment, so the labels that had to go may come back."""
        self._labeller.rest()

    def _turn(self, seconds: float) -> bool:
        """The surface turns its cells to the front as it closes, and keeps them there in play."""
        game, now = self.game, np.array(self.motion.facing)
        if not game.view.curved:
            self._faced = None
            return False
        is_new = self._faced is None
        if self._faced is None or game.playing:
            self._faced = facing_for(game.world, self.motion.facing)
        gap = (np.subtract(self._faced, now) + math.pi) % math.tau - math.pi
        at_once = is_new and self.motion.roll in (0, 1)
        if game.preferences.reduced_motion and not at_once:
            return False
        share = 1 if at_once else 1 - math.exp(-seconds / _TURN_SECONDS)
        if moving := bool(np.abs(gap).max() > 0.02 and (game.playing or is_new)):
            first, second = now + gap * share
            self.motion.facing = float(first), float(second)
        return moving and not at_once

    def _grow(self, seconds: float) -> bool:
        game, trail = self.game, self.game.timeline.trail
        pace = game.look.pace if game.playing else math.inf
        length = min(_GROWTH_SECONDS, max(pace, _SLOW_ENOUGH_TO_GROW) * 0.7)
        if game.world is not self._seen:
            stepped = len(trail) > 1 and trail[-2] is self._seen
            slow = pace >= _SLOW_ENOUGH_TO_GROW and not game.preferences.reduced_motion
            smooth = self.frame_seconds * 3 < length
            grows = stepped and slow and smooth and isinstance(self.view, BoardView)
            self._seen, self.motion.growth = game.world, 0.0 if grows else 1.0
            seconds = min(seconds, 1 / 60)
        self.motion.growth = min(1, self.motion.growth + seconds / length)
        return self.motion.growth < 1

    def _roll(self, seconds: float) -> bool:
        goal = float(self.game.view.curved)
        at_once = not self._may_roll or self.game.preferences.reduced_motion
        most, gap = math.inf if at_once else seconds / _ROLL_SECONDS, goal - self.motion.roll
        self.motion.roll = goal if abs(gap) <= most else self.motion.roll + math.copysign(most, gap)
        return self.motion.roll != goal
