"""`life3d render`: a picture, a film or a solid of a pattern or a scene, with no window."""

import argparse
import contextlib
import math
import re
import signal
import sys
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, get_args

from life3d.cli.parsing import add_source, count, open_source, warn
from life3d.cli.progress import progress_bar
from life3d.errors import LifeError
from life3d.export.job import FILMS, SOLIDS, Job
from life3d.formats import About
from life3d.formats.tomlfile import localized, read_toml
from life3d.game.game import OLDEST_AGE, Game
from life3d.game.settings import MAX_TOWER_DEPTH, ThemeName, ViewName
from life3d.i18n import _
from life3d.playback.scene import Scene, cannot_show, scene_of
from life3d.playback.scene_file import MAX_LENGTH, MAX_SPEED, Camera, SceneFile
from life3d.render.diagnosis import font_advice, japanese_font, require_offscreen

_USUAL_SIZE = {".png": (1920, 1080), ".gif": (640, 360)}
_SCENE_FPS = {".gif": 20, ".mp4": 30}
_RUN_FPS, _RUN_FRAMES = 10, 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _("SOURCE may also be a scene, whose name ends in .toml.")
    add_source(parser)
    parser.set_defaults(density=None)  # so that only a density that is given beats a scene's
    add = parser.add_argument
    about = _("its ending picks the kind: .png, .gif, .mp4, .glb or .stl")
    add("-o", "--output", metavar="FILE", type=Path, required=True, help=about)
    add("--view", choices=get_args(ViewName), help=_("how to lay out the world"))
    add("-g", "--generations", type=count, metavar="N", help=_("step N generations (default 0)"))
    layers = _within(2, MAX_TOWER_DEPTH, count)
    add("--layers", type=layers, metavar="N", help=_("the tower's height (default 64)"))
    add("--theme", choices=get_args(ThemeName), help=_("the colours"))
    add("--resolution", type=_resolution, metavar="WxH", help=_("in pixels, such as 3840x2160"))
    add("--at", type=_within(0, MAX_LENGTH), default=0, metavar="S", help=_("seconds into a scene"))
    add(
        "--frames", type=count, metavar="N", help=_("a film's length (default 100, or the scene's)")
    )
    add("--fps", type=_within(0.1, 120), metavar="N", help=_("a film's frames a second"))
    speed = _within(0, MAX_SPEED)
    add("--speed", type=speed, metavar="N", help=_("generations a second (default: one a frame)"))
    about = _("the side of a printed cell in millimetres (default 2)")
    add("--cell-size", type=_within(0.1, 100), default=2, metavar="MM", help=about)
    add("--progress", action="store_true", help=_("print the steps done and their total, as lines"))


def _within(
    least: float, most: float, read: Callable[[str], float] = float
) -> Callable[[str], float]:
    def number(text: str) -> float:
        with contextlib.suppress(ValueError):
            if least <= (value := read(text)) <= most:
                return value
        message = _("{text} is not a number from {least:g} to {most:g}.")
        raise argparse.ArgumentTypeError(message.format(text=repr(text), least=least, most=most))

    return number


def _resolution(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", unicodedata.normalize("NFKC", text).lower())
    if sides is None:
        message = _("{text} is not a resolution such as 1920x1080.")
        raise argparse.ArgumentTypeError(message.format(text=repr(text)))
    return int(sides[1]), int(sides[2])


def run(arguments: argparse.Namespace) -> int:
    kind, is_scene = arguments.output.suffix.lower(), arguments.source.lower().endswith(".toml")
    job = Job(
        arguments.output,
        arguments.resolution or _USUAL_SIZE.get(kind, (1280, 720)),
        arguments.at,
        fps=arguments.fps or (_SCENE_FPS.get(kind, 1) if is_scene else _RUN_FPS),
        cell_mm=arguments.cell_size,
    )
    if arguments.frames is not None and kind not in FILMS:
        raise LifeError(_("--frames goes only with a film: .gif or .mp4."))
    scene = _scene(arguments) if is_scene else _run_as_scene(arguments, job)
    if job.at > scene.script.length:
        message = _("--at is past the end of the scene, whose length is {length:g} seconds.")
        raise LifeError(message.format(length=scene.script.length))
    if kind in FILMS:
        whole = max(1, math.ceil((scene.script.length - job.at) * job.fps - 1e-6))
        usual = whole if is_scene else _RUN_FRAMES
        job = replace(job, frames=usual if arguments.frames is None else arguments.frames)
    with _ending_cleanly(), _reporting(job, arguments.progress) as progress:
        _export(_prepared(scene, arguments, is_scene), job, progress)
    return 0


def _overrides(arguments: argparse.Namespace, *names: str) -> dict[str, Any]:
    given = {name: value for name in names if (value := getattr(arguments, name)) is not None}
    return {"view": "tower"} | given if "layers" in given else given


def _scene(arguments: argparse.Namespace) -> Scene:
    path = Path(arguments.source)
    names = "rule", "size", "edge", "density", "seed", "view", "layers", "theme", "speed"
    scene = scene_of(read_toml(path) | _overrides(arguments, *names), path)
    warn(str(path), scene.warnings)
    return scene


def _run_as_scene(arguments: argparse.Namespace, job: Job) -> Scene:
    arguments.density = 0.5 if arguments.density is None else arguments.density
    world = open_source(arguments).world
    is_board = world.size and world.rule.dimensions == 2
    camera = Camera(follow="off" if is_board else "pattern")
    keys = _overrides(arguments, "view", "layers", "theme", "speed")
    keys.setdefault("speed", job.fps)
    script = SceneFile(version=1, length=MAX_LENGTH, camera=camera, **keys)
    if not (game := Game(world)).can_show(script.view):
        raise LifeError(f"--view {script.view}: {cannot_show(game)}")
    return Scene(Path(), script, world, About(), ())


def _prepared(scene: Scene, arguments: argparse.Namespace, is_scene: bool) -> Scene:
    """Step as `-g` says. From there, a tower that is not to grow in a film is built at once."""
    script, is_still = scene.script, arguments.output.suffix.lower() not in FILMS
    steps, skip = arguments.generations or 0, script.skip
    if script.view != "tower":  # the last few steps are the game's, which colours cubes by age
        steps, skip = max(0, steps - OLDEST_AGE), skip + min(steps, OLDEST_AGE)
    elif is_still and (arguments.layers or not is_scene):
        skip = max(skip, script.layers - 1)
    script = script.model_copy(update={"skip": skip})
    return replace(scene, script=script, start=scene.start.step(steps))


def _export(scene: Scene, job: Job, progress: Callable[[int, int], None]) -> None:
    if job.kind in SOLIDS:
        from life3d.export.models import write_model

        if (pieces := write_model(scene, job, progress)) > 1:
            message = _("The solid is in {count} pieces: some cubes touch nothing that holds them.")
            warn(str(job.path), [message.format(count=pieces)])
        return
    require_offscreen()
    texts = (str(scene.title), *(str(localized(caption)) for caption in scene.script.caption))
    if not all(map(str.isascii, texts)) and japanese_font() is None:
        print(font_advice(), file=sys.stderr)
    from life3d.export.pictures import write_pictures

    write_pictures(scene, job, progress)


@contextlib.contextmanager
def _reporting(job: Job, as_lines: bool) -> Iterator[Callable[[int, int], None]]:
    if as_lines:
        yield lambda done, total: print(done, total, flush=True)
        return
    steps = job.frames if job.kind in FILMS else 100
    with progress_bar(_("Rendering"), steps) as show:
        yield lambda done, total: show(done * steps // total)


@contextlib.contextmanager
def _ending_cleanly() -> Iterator[None]:
    """Take SIGTERM like Ctrl+C, so that the unfinished file is removed."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)
