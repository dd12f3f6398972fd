"""Finds the moments at which a scene's camera sees no cell, by arithmetic alone."""

import contextlib
import time

import numpy as np

from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.playback.skipping import leap
from life3d.views.viewer import Viewer

Size = tuple[int, int]

_EVEN_MOMENTS, _MOST_KEYFRAMES = 7, 24
_PATIENCE = 3.0  # seconds of work on one scene
_MOST_CELLS = 2_000_000  # a larger world is taken to be seen


class _OutOfTimeError(Exception):
    pass


def blind_moments(scene: Scene, sizes: tuple[Size, ...]) -> dict[Size, list[float]]:
    """For each size of picture. A slow scene is looked at only as far as it soon gets."""
    blind: dict[Size, list[float]] = {size: [] for size in sizes}
    script, deadline = scene.script, time.monotonic() + _PATIENCE

    def keep_time(_done: float) -> None:
        if time.monotonic() > deadline:
            raise _OutOfTimeError

    moments = {*np.linspace(0, script.length, _EVEN_MOMENTS).round(1).tolist()}
    moments |= {key.at for key in script.camera.keyframe[:_MOST_KEYFRAMES]}
    with contextlib.suppress(_OutOfTimeError):
        performer = Performer(scene, Viewer(scene.game(report=keep_time), 1, 1))
        for moment in sorted(moments):
            leap(performer, moment, keep_time)
            for size in sizes:
                performer.viewer.rig.resize(*size)
                performer.advance(0)  # after a resize, the camera is put right on its aim
                if _misses_every_cell(performer.viewer):
                    blind[size].append(moment)
    return blind


def _misses_every_cell(viewer: Viewer) -> bool:
    """False for an empty world, which no camera could help."""
    game, projection = viewer.game, viewer.projection
    layers = game.layers
    spare = 0.5 / projection.cells_per_pixel  # a cube shows before its middle does
    for depth, world in enumerate(reversed(layers)):
        if world.population > _MOST_CELLS or world.is_deep:
            return False
        if world.population:
            middles = np.add(
                viewer.view.coordinates.offsets(world.cells().xyz), (0.5, 0.5, 0.5 - depth)
            )
            pixels = projection.project(viewer.view.place(middles))
            within = (pixels > -spare) & (
                pixels < (projection.width + spare, projection.height + spare)
            )
            if within.all(axis=1).any():
                return False
    return any(world.population for world in layers)
