"""Moves the camera as a scene asks: orbit, keyframes and following, for a picture of any shape."""

import bisect
import math
from dataclasses import replace

from life3d.engine import Box, as_cell
from life3d.game import PLAIN, CoordinateFrame, Pose, Vectors, as_point
from life3d.game.looks.view_table import view_for
from life3d.playback.files.keys import Keyframe, SceneFile, Shot
from life3d.views.camera.rig import CameraRig
from life3d.views.drawing.projection import corners_of
from life3d.views.view import eased

_CAPTION_ROOM = 0.19  # of the picture's height
_LEAST_ROOM = 16  # cells of floor across a followed pattern
_LAG_SECONDS = 0.55
_LAG_GENERATIONS = 4  # at most, when following: a ship must not outrun the camera


class Camerawork:
    """Puts a camera rig where a scene's `[camera]` table says, moment by moment."""

    def __init__(self, script: SceneFile, rig: CameraRig) -> None:
        self._camera, self._rig, self._game = script.camera, rig, rig.game
        self.foot = _CAPTION_ROOM if script.caption else 0
        self._cuts = [change.at for change in script.change if change.is_cut]
        self._cuts_made = 0
        azimuth, elevation = view_for(script.view, rig.game.world).angles
        first = _inheriting(Keyframe(at=0, azimuth=azimuth, elevation=elevation), script.camera, 0)
        self._size: tuple[int, int] | None = None  # of the picture that the last pose was for
        if script.camera.follow != "off" and first.target and first.distance:
            self._size = rig.width, rig.height  # that pose is only where following starts
            first = first.changed(target=None, distance=None)
        self._keys = [first]
        for key in script.camera.keyframe:
            self._keys.append(_inheriting(self._keys[-1], key, key.at))
        self._subject = self._game.view, *self._points()

    def move(self, seconds: float, passed: float) -> Pose:
        """Go to the pose of a moment of the scene, `passed` seconds after the last."""
        camera, rig, view = self._camera, self._rig, self._game.view
        index = bisect.bisect(self._keys, seconds + 1e-9, key=lambda key: key.at)
        one, other = self._keys[index - 1], self._keys[min(index, len(self._keys) - 1)]
        holds = one is other or other.at in self._cuts  # the camera cuts when the world does
        share = 0 if holds else eased((seconds - one.at) / (other.at - one.at))
        azimuth, elevation = (
            (first or 0) + ((last or 0) - (first or 0)) * share
            for first, last in ((one.azimuth, other.azimuth), (one.elevation, other.elevation))
        )
        azimuth += camera.orbit * seconds
        if rig.height > rig.width:
            azimuth += camera.portrait_turn
        cuts_made = bisect.bisect(self._cuts, seconds)
        is_cut = cuts_made != self._cuts_made
        self._cuts_made = cuts_made
        is_still_flat = view.curved and rig.view().motion.roll < 0.5  # too long to frame yet
        if is_cut or (not is_still_flat and (camera.follow != "off" or view != self._subject[0])):
            self._subject = view, *self._points()
        side = Pose(
            azimuth=azimuth, elevation=max(elevation, view.lowest), coordinates=self._subject[1]
        )
        goal = self._framed(one, side)
        if share:
            goal = goal.blended(self._framed(other, side), share)
        is_resized = self._size != (rig.width, rig.height)
        self._size = rig.width, rig.height
        if is_cut or is_resized or all(key.target and key.distance for key in (one, other)):
            rig.put(goal)
        else:
            lag = _LAG_GENERATIONS * self._game.look.pace if camera.follow != "off" else math.inf
            # The lag shrinks to nothing on the way to an exact pose.
            closing_in = 1 - share if other.target and other.distance else 1
            rig.chase(goal, passed, max(min(lag, _LAG_SECONDS) * closing_in, 1e-3))
        return rig.pose

    def _points(self) -> tuple[CoordinateFrame, Vectors]:
        follow = self._camera.follow
        height = self._game.look.layers
        if follow != "off":  # the camera lags, so a tower gets the height that it is about to have
            height = min(len(self._game.timeline.kept) + 2 * _LAG_GENERATIONS, height)
        return self._rig.subject(follow, _LEAST_ROOM, height)

    def _framed(self, shot: Shot, side: Pose) -> Pose:
        """Work out the pose that shows the subject as `shot` asks, from the angles of `side`."""
        _view, coordinates, points = self._subject
        if shot.span:  # a tower with a stride takes its proportions from what is framed
            scale = self._rig.view().in_own_coordinates(Box((0, 0, 0), as_cell(shot.span)))[0].scale
            side = replace(side, coordinates=replace(coordinates, scale=scale))
            coordinates, points = side.coordinates, coordinates.carried(points, side.coordinates)
        middle = (points.min(axis=0) + points.max(axis=0)) / 2
        centre = middle if shot.target is None else PLAIN.carried(shot.target, coordinates)
        farthest = self._rig.view().farthest
        if shot.distance:
            pose = replace(side, target=as_point(centre), distance=min(shot.distance, farthest))
            return pose.on(CoordinateFrame.at(pose.cell, shot.distance / pose.distance))
        if shot.span:
            half = coordinates.scaled(shot.span) / 2
            points = corners_of(middle - half, middle + half)
        projection = replace(self._rig.projection, pose=side)
        fitted = projection.fitted(points + centre - middle, self.foot)
        # Aim at the subject's depth, so that a visitor's orbit goes round it.
        slide = float((fitted.target - centre) @ side.axes[2])
        level = replace(fitted.moved(-slide * side.axes[2]), distance=fitted.distance + slide)
        return level.zoomed(shot.zoom or 1, centre, farthest)


def _inheriting(earlier: Keyframe, shot: Shot, at: float) -> Keyframe:
    """Make a keyframe of `shot`, taking what it leaves out from the earlier one."""
    given = shot.model_dump(include=set(Shot.model_fields), exclude_none=True)
    dropped = {"distance": None} if shot.zoom or shot.span else {}
    return earlier.model_copy(update=dropped | given | {"at": at})
