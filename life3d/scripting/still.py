"""Checks the options of `life3d.picture`, and renders it."""

import functools
from pathlib import Path
from typing import Any, get_args

import numpy as np
from PIL import Image

from life3d.catalog import Opened
from life3d.engine import World
from life3d.errors import LifeError
from life3d.export.request import scene_of_world, with_implied_view
from life3d.export.settings import MAX_PICTURE_SIDE, MIN_SIDE
from life3d.formats import UNTITLED
from life3d.formats.toml.tables import validate
from life3d.game import VIEWS, LookOptions
from life3d.i18n import _
from life3d.playback.scene import Scene
from life3d.render.diagnosis import offscreen_advice, offscreen_renderer
from life3d.render.exposure import Quality


def render_still(world: World, look: dict[str, Any], resolution: Any, quality: Any) -> Image.Image:
    if quality not in get_args(Quality):
        message = _("The quality must be one of {choices}, not {quality}.")
        raise LifeError(message.format(choices=", ".join(get_args(Quality)), quality=repr(quality)))
    scene = _scene(world, look)
    size = _size(resolution)
    _require_opengl()
    from life3d.export.films.pictures import pictures  # VTK may crash without OpenGL

    [picture] = pictures(scene, [0], size, quality=quality, captions="none")
    return picture


def _scene(world: World, look: dict[str, Any]) -> Scene:
    keys = {}
    for name, value in with_implied_view(look).items():
        if isinstance(value, tuple | np.ndarray | np.generic):  # a scene has only TOML's types
            value = np.asarray(value).tolist()
        keys["colour" if name == "color" else name] = value
    options = validate(LookOptions, keys, Path("picture"))
    view = VIEWS[options.view]
    if reason := view.obstacle(world):
        raise LifeError(f"picture: view: {reason}")
    if view.stacks_time:
        keys["skip"] = options.layers - 1
    return scene_of_world(Opened(world, UNTITLED), keys, Path("picture"))


def _size(resolution: Any) -> tuple[int, int]:
    sides = range(MIN_SIDE, MAX_PICTURE_SIDE + 1)
    match resolution:
        case (width, height) if width in sides and height in sides:
            return int(width), int(height)
    message = _("The resolution must be a width and a height, from {least} to {most} pixels each.")
    raise LifeError(message.format(least=MIN_SIDE, most=MAX_PICTURE_SIDE))


@functools.cache  # The probe takes a second. A failure is not remembered.
def _require_opengl() -> None:
    if offscreen_renderer() is None:
        raise LifeError(offscreen_advice())
