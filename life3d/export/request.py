"""Turns what `life3d render` was asked for into a scene and the settings of its export."""

import math
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from life3d.catalog import Opened, load
from life3d.errors import LifeError
from life3d.export.settings import FILMS, SCENE_FPS, Export
from life3d.formats import UNTITLED
from life3d.formats.link_text import record_in
from life3d.formats.models.keys import is_model_file
from life3d.formats.toml.tables import read_toml, validate
from life3d.game import OLDEST_AGE, TRAIL_LENGTH, VIEWS
from life3d.game.looks.view_table import TOWER
from life3d.i18n import _
from life3d.playback.files.keys import MAX_LENGTH, Camera, SceneFile
from life3d.playback.scene import Scene, scene_of
from life3d.saves.visitor_towers import VisitorTower, tower_look

_USUAL_SIZE = {".png": (1920, 1080), ".gif": (640, 360)}
_RUN_FPS, _RUN_FRAMES = 10, 100


@dataclass(frozen=True)
class Request:
    """The options of `life3d render`. What is left out comes from the source, or is a default."""

    source: str
    output: Path
    world: dict[str, Any] = field(default_factory=dict)  # arguments of `catalog.load`
    keys: dict[str, Any] = field(default_factory=dict)  # of a scene file
    settings: dict[str, Any] = field(default_factory=dict)  # further fields of `Export`
    generations: int = 0
    resolution: tuple[int, int] | None = None
    frames: int | None = None
    fps: float | None = None

    @property
    def is_scene(self) -> bool:
        return self.source.lower().endswith(".toml") and not is_model_file(self.source)


def plan(request: Request) -> tuple[Scene, Export]:
    """Check the request and load its source. Nothing is drawn yet."""
    kind = request.output.suffix.lower()
    size = request.resolution or _USUAL_SIZE.get(kind, (1280, 720))
    usual_fps = SCENE_FPS.get(kind, 1) if request.is_scene else _RUN_FPS
    fps = request.fps or usual_fps
    export = Export(request.output, size, fps=fps, **request.settings)
    if request.frames is not None and kind not in FILMS:
        raise LifeError(_("--frames goes only with a film: .gif or .mp4."))
    scene = _scene(request, fps)
    scene.check_moment(export.at)
    if kind in FILMS:
        whole = max(1, math.ceil((scene.script.length - export.at) * fps - 1e-6))
        usual = whole if request.is_scene else _RUN_FRAMES
        export = replace(export, frames=usual if request.frames is None else request.frames)
    return _stepped(scene, request, is_still=kind not in FILMS), export


def with_implied_view(keys: dict[str, Any]) -> dict[str, Any]:
    """Asking for layers or a stride means the tower, unless another view is named."""
    return {"view": TOWER.name} | keys if "layers" in keys or "stride" in keys else keys


def scene_of_world(opened: Opened, keys: dict[str, Any], origin: Path) -> Scene:
    """Make a scene of a bare world. A mistake among the keys is blamed on `origin`."""
    world = opened.world
    is_board = world.size and world.rule.dimensions == 2
    camera = Camera(follow="off" if is_board else "pattern")
    keys = {"version": 3, "length": MAX_LENGTH, "camera": camera} | keys
    script = validate(SceneFile, keys, origin)
    return Scene(Path(), script, world, opened.about, opened.warnings)


def _scene(request: Request, fps: float) -> Scene:
    keys = with_implied_view(request.keys)
    if request.is_scene:
        path = Path(request.source)
        return scene_of(read_toml(path) | request.world | keys, path)
    if drawing := request.source.strip().partition("#drawing=")[2]:  # a card's QR code
        tower = record_in(drawing, VisitorTower)
        opened, keys = Opened(tower.world, UNTITLED), tower_look(tower.palette) | keys
    else:
        opened = load(request.source, **request.world)
    scene = scene_of_world(opened, {"speed": fps} | keys, Path(request.source))
    if reason := VIEWS[scene.script.view].obstacle(opened.world):
        raise LifeError(f"--view {scene.script.view}: {reason}")
    return scene


def _stepped(scene: Scene, request: Request, *, is_still: bool) -> Scene:
    """Step the scene's start as `-g` says. In a still, a tower is then built to its full height."""
    script = scene.script
    steps = request.generations
    skip = script.skip
    if VIEWS[script.view].stacks_time:
        if is_still and ("layers" in request.keys or not request.is_scene):
            skip = max(skip, script.layers - 1)
    elif not scene.start.is_deep:
        # The game takes the last few steps itself, so that it knows the ages and the trails.
        last = min(steps, TRAIL_LENGTH if script.trails else OLDEST_AGE)
        steps -= last
        skip += last
    script = script.model_copy(update={"skip": skip})
    return replace(scene, script=script, start=scene.start.step(steps))
