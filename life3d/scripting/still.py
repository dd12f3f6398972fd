"""One rendered picture of a world. It is checked when it is made, before VTK is loaded."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, get_args

import numpy as np
from PIL import Image

from life3d.engine import World
from life3d.errors import LifeError
from life3d.export.settings import MAX_PICTURE_SIDE, MIN_SIDE
from life3d.formats import UNTITLED
from life3d.formats.toml.tables import validate
from life3d.game import VIEWS, LookOptions
from life3d.game.looks.view_table import TOWER
from life3d.i18n import _
from life3d.playback.files.keys import Camera, SceneFile
from life3d.playback.performer import Performer
from life3d.playback.scene import Scene
from life3d.render.exposure import Quality
from life3d.views.viewer import Viewer


@dataclass(frozen=True)
class Still:
    scene: Scene
    size: tuple[int, int]
    quality: Quality

    @classmethod
    def of(cls, world: World, look: dict[str, Any], resolution: Any, quality: Any) -> Self:
        if quality not in get_args(Quality):
            message = _("The quality must be one of {choices}, not {quality}.")
            choices = ", ".join(get_args(Quality))
            raise LifeError(message.format(choices=choices, quality=repr(quality)))
        return cls(_scene(world, look), _size(resolution), quality)

    def drawn(self) -> Image.Image:
        from life3d.render.offscreen import Offscreen

        viewer = Viewer(self.scene.game(), *self.size)
        Performer(self.scene, viewer).skip_to(0)
        with Offscreen(*self.size, self.quality) as offscreen:
            return offscreen.picture(viewer.compose())


def _scene(world: World, look: dict[str, Any]) -> Scene:
    keys: dict[str, Any] = {"view": TOWER.name} if {"layers", "stride"} & set(look) else {}
    for name, value in look.items():
        is_foreign = isinstance(value, tuple | np.ndarray | np.generic)  # to TOML's types
        keys["colour" if name == "color" else name] = (
            np.asarray(value).tolist() if is_foreign else value
        )
    options = validate(LookOptions, keys, Path("picture"))
    view = VIEWS[options.view]
    if obstacle := view.obstacle(world):
        raise LifeError(f"picture: view: {obstacle}")
    camera = Camera(follow="off" if world.size and world.rule.dimensions == 2 else "pattern")
    skip = options.layers - 1 if view.stacks_time else 0
    script = validate(
        SceneFile, {"version": 2, "camera": camera, "skip": skip} | keys, Path("picture")
    )
    return Scene(Path(), script, world, UNTITLED, ())


def _size(resolution: Any) -> tuple[int, int]:
    sides = range(MIN_SIDE, MAX_PICTURE_SIDE + 1)
    match resolution:
        case (width, height) if width in sides and height in sides:
            return int(width), int(height)
    message = _("The resolution must be a width and a height, from {least} to {most} pixels each.")
    raise LifeError(message.format(least=MIN_SIDE, most=MAX_PICTURE_SIDE))
