"""From a camera that a curator has placed to the keys of a scene file."""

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
    """In cells. A camera that is too far out for a scene file is left to fit the picture."""
    target = pose.coordinates.carried(pose.target, PLAIN).tolist()
    is_near = max(pose.range, *map(abs, target)) <= FARTHEST
    place = {"target": target, "distance": float(pose.range)} if is_near else {}
    return place | {"azimuth": float(pose.azimuth), "elevation": float(pose.elevation)}


def follows_at(camera: Camera, at: float) -> bool:
    return camera.follow != "off" and _framing(camera, at).target is None


def keyframes_for(
    scene: Scene, at: float, pose: Pose, staged: Pose, size: tuple[int, int]
) -> list[dict[str, Any]]:
    """Those that give `pose` at that moment, where the scene gives `staged` at that `size`."""
    camera = scene.script.camera
    turn = shortest_turn(pose.azimuth - staged.azimuth)
    angles = {"azimuth": staged.azimuth + turn - camera.orbit * at, "elevation": pose.elevation}
    if follows_at(camera, at):  # a target would end the following
        return [_keyframe(at, angles | _closeness(scene, _keyframe(at, angles), pose, size))]
    keyframes, held = [_keyframe(at, shot_of(pose) | angles)], round(at + _HOLD_SECONDS, 3)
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
    """A zoom is relative to the fit, which depends on the angles. So the turn is tried out."""
    camera, at = scene.script.camera, turned["at"]
    keys = [*(key for key in camera.keyframe if key.at < at), Keyframe(**turned)]
    fit_request = _framing(camera := camera.changed(keyframe=keys), at)
    if fit_request.distance:
        return {"distance": min(pose.range, FARTHEST)}
    trial = replace(scene, script=scene.script.model_copy(update={"camera": camera}))
    performer = Performer(trial, Viewer(trial.game(), *size))
    performer.skip_to(at)
    zoom = (fit_request.zoom or 1) * performer.game.look.pose.range / pose.range
    return {"zoom": np.clip(zoom, *_ZOOMS)}


def _framing(camera: Camera, at: float) -> Shot:
    """What a following camera has been given or has inherited by then."""
    keys = set(Shot.model_fields)
    given = camera.model_dump(include=keys, exclude_none=True)
    if camera.target and camera.distance:  # that is only where following starts
        del given["target"], given["distance"]
    for key in (key for key in camera.keyframe if key.at <= at):
        if key.zoom or key.span:
            given.pop("distance", None)
        given |= key.model_dump(include=keys, exclude_none=True)
    return Shot.model_construct(**given)
