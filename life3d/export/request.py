"""From what `life3d render` was asked for to the scene and the job that make it."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from life3d.catalog import load
from life3d.errors import LifeError
from life3d.export.settings import FILMS, SCENE_FPS, Job
from life3d.formats.toml.tables import read_toml
from life3d.game import OLDEST_AGE, TRAIL_LENGTH, VIEWS
from life3d.game.looks.view_table import TOWER
from life3d.i18n import _
from life3d.playback.files.keys import MAX_LENGTH, Camera, SceneFile
from life3d.playback.narration import Captions
from life3d.playback.scene import Scene, scene_of
from life3d.render.exposure import Quality

_USUAL_SIZE = {".png": (1920, 1080), ".gif": (640, 360)}
_RUN_FPS, _RUN_FRAMES = 10, 100


@dataclass(frozen=True)
class Request:
    """What is None, or is not among the keys, is left to the source or to custom."""

    source: str
    output: Path
    world: dict[str, Any] = field(default_factory=dict)  # arguments of `catalog.load`
    keys: dict[str, Any] = field(default_factory=dict)  # of a scene file
    generations: int = 0
    resolution: tuple[int, int] | None = None
    at: float = 0
    frames: int | None = None
    fps: float | None = None
    cell_mm: float = 2
    quality: Quality = "normal"
    captions: Captions = "one"
    floor: bool = False

    @property
    def is_scene(self) -> bool:
        return self.source.lower().endswith(".toml")


def plan(request: Request) -> tuple[Scene, Job]:
    kind, is_scene = request.output.suffix.lower(), request.is_scene
    size = request.resolution or _USUAL_SIZE.get(kind, (1280, 720))
    fps = request.fps or (SCENE_FPS.get(kind, 1) if is_scene else _RUN_FPS)
    job = Job(
        request.output,
        size,
        request.at,
        fps=fps,
        cell_mm=request.cell_mm,
        quality=request.quality,
        captions=request.captions,
        floor=request.floor,
    )
    if request.frames is not None and kind not in FILMS:
        raise LifeError(_("--frames goes only with a film: .gif or .mp4."))
    scene = _scene(request, fps)
    if job.at > scene.script.length:
        message = _("--at is past the end of the scene, whose length is {length:g} seconds.")
        raise LifeError(message.format(length=scene.script.length))
    if kind in FILMS:
        whole = max(1, math.ceil((scene.script.length - job.at) * fps - 1e-6))
        usual = whole if is_scene else _RUN_FRAMES
        job = replace(job, frames=usual if request.frames is None else request.frames)
    return _stepped(scene, request, is_still=kind not in FILMS), job


def _scene(request: Request, fps: float) -> Scene:
    keys = ({"view": TOWER.name} if {"layers", "stride"} & set(request.keys) else {}) | request.keys
    if request.is_scene:
        path = Path(request.source)
        return scene_of(read_toml(path) | request.world | keys, path)
    world, about, warnings = load(request.source, **request.world)
    camera = Camera(follow="off" if world.size and world.rule.dimensions == 2 else "pattern")
    script = SceneFile.model_validate(
        {"version": 2, "length": MAX_LENGTH, "speed": fps, "camera": camera} | keys
    )
    if obstacle := VIEWS[script.view].obstacle(world):
        raise LifeError(f"--view {script.view}: {obstacle}")
    return Scene(Path(), script, world, about, warnings)


def _stepped(scene: Scene, request: Request, *, is_still: bool) -> Scene:
    """Step as `-g` says. From there, a tower that is not to grow in a film is built at once."""
    script, steps, skip = scene.script, request.generations, scene.script.skip
    if not VIEWS[script.view].stacks_time:  # the game takes the last few, for ages and trails
        last = TRAIL_LENGTH if script.trails else OLDEST_AGE
        last *= not scene.start.is_deep
        steps, skip = max(0, steps - last), skip + min(steps, last)
    elif is_still and ("layers" in request.keys or not request.is_scene):
        skip = max(skip, script.layers - 1)
    script = script.model_copy(update={"skip": skip})
    return replace(scene, script=script, start=scene.start.step(steps))
