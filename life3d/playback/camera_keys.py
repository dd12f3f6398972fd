"""Turns a camera that a curator has placed into the keys of a scene file."""

from dataclasses import replace
from typing import Any

import numpy as np

from life3d.game import FARTHEST, PLAIN, Pose
from life3d.game.looks.pose import shortest_turn
from life3d.playback.files.keys import Camera, Keyframe, Shot
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.views.viewer import Viewer

_HOLD_SECONDS = 0.1
_ZOOMS = 0.01, 100  # that a scene file allows


def shot_of(pose: Pose) -> dict[str, Any]:
    """Return the keys for `pose`. If it is too far out for a scene, only its angles are kept."""
    target = pose.coordinates.carried(pose.target, PLAIN).tolist()
    is_near = max(pose.range, *map(abs, target)) <= FARTHEST
    place = {"target": target, "distance": float(pose.range)} if is_near else {}
    return place | {"azimuth": float(pose.azimuth), "elevation": float(pose.elevation)}


def follows_at(camera: Camera, at: float) -> bool:
    """Tell whether the camera is following the pattern at that moment."""
    return camera.follow != "off" and _shot_at(camera, at).target is None


def keyframes_for(
    scene: Scene, at: float, pose: Pose, staged: Pose, size: tuple[int, int]
) -> list[dict[str, Any]]:
    """Make keyframes that give `pose` at a moment where the scene, at `size`, gives `staged`."""
    camera = scene.script.camera
    turn = shortest_turn(pose.azimuth - staged.azimuth)
    angles = {"azimuth": staged.azimuth + turn - camera.orbit * at, "elevation": pose.elevation}
    if follows_at(camera, at):  # a target would end the following
        return [_keyframe(at, angles | _closeness(scene, _keyframe(at, angles), pose, size))]
    keyframes = [_keyframe(at, shot_of(pose) | angles)]
    held = round(at + _HOLD_SECONDS, 3)
    later = next((key for key in camera.keyframe if key.at > at), None)
    # The camera lags on its way to a fit, so it would only pass near the keyframe.
    if later and (later.span or later.zoom) and later.at > held:
        keyframes.append({"at": held})
    return keyframes


def _keyframe(at: float, shot: dict[str, Any]) -> dict[str, Any]:
    return {"at": at} | {key: np.round(shot[key], 3).tolist() for key in shot}


def _closeness(
    scene: Scene, turned: dict[str, Any], pose: Pose, size: tuple[int, int]
) -> dict[str, Any]:
    """Find the zoom or distance of `pose`. A zoom depends on the angles, so they are tried out."""
    camera = scene.script.camera
    at = turned["at"]
    keys = [*(key for key in camera.keyframe if key.at < at), Keyframe(**turned)]
    camera = camera.changed(keyframe=keys)
    shot = _shot_at(camera, at)
    if shot.distance:
        return {"distance": min(pose.range, FARTHEST)}
    trial = replace(scene, script=scene.script.model_copy(update={"camera": camera}))
    performer = Performer(trial, Viewer(trial.game(), *size))
    performer.skip_to(at)
    zoom = (shot.zoom or 1) * performer.game.look.pose.range / pose.range
    return {"zoom": np.clip(zoom, *_ZOOMS)}


def _shot_at(camera: Camera, at: float) -> Shot:
    """Collect the keys that a following camera has been given by that moment."""
    keys = set(Shot.model_fields)
    given = camera.model_dump(include=keys, exclude_none=True)
    if camera.target and camera.distance:  # that is only where following starts
        del given["target"], given["distance"]
    for key in (key for key in camera.keyframe if key.at <= at):
        if key.zoom or key.span:
            given.pop("distance", None)
        given |= key.model_dump(include=keys, exclude_none=True)
    return Shot.model_construct(**given)
