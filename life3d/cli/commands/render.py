"""`life3d render`: a picture, a film or a solid of a pattern or a scene, with no window."""

import argparse
import re
import sys
from pathlib import Path
from typing import Any, get_args

from life3d.cli.outputs import check_output, files_of_scene, files_of_source
from life3d.cli.parsing import add_look, add_source, count, plain, warn, within
from life3d.cli.progress import finish_with_bar
from life3d.export.request import Request, plan
from life3d.export.settings import FILMS, MAX_CELL_MM, MIN_CELL_MM, SOLIDS, Export
from life3d.formats.toml.tables import localized
from life3d.game import MAX_LAYERS, LookOptions
from life3d.game.looks.look import ThemeName
from life3d.i18n import _
from life3d.jobs import Job, finish
from life3d.playback.files.keys import MAX_LENGTH, MAX_SPEED
from life3d.playback.scene import Scene, scene_for_source
from life3d.render.diagnosis import font_advice, japanese_font, require_offscreen
from life3d.render.exposure import Quality
from life3d.views.lettering import Captions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = _(
        "SOURCE may also be a scene, whose name ends in .toml, or a shipped scene's name."
    )
    add_source(parser)
    add = parser.add_argument
    about = _("its ending picks the kind: .png, .gif, .mp4, .glb or .stl")
    add("-o", "--output", metavar="FILE", type=Path, required=True, help=about)
    add_look(parser)
    add("-g", "--generations", type=count, metavar="N", help=_("step N generations (default 0)"))
    layers = within(2, MAX_LAYERS, count)
    add("--layers", type=layers, metavar="N", help=_("the tower's height (default 64)"))
    add("--theme", choices=get_args(ThemeName), help=_("the colours"))
    about = _("draft is quickest; studio has the softest light (default normal)")
    add("--quality", choices=get_args(Quality), help=about)
    about = _("a scene's words: none, in one language (the default), or in both")
    add("--captions", choices=get_args(Captions), help=about)
    add("--resolution", type=_resolution, metavar="WxH", help=_("in pixels, such as 3840x2160"))
    add("--at", type=within(0, MAX_LENGTH), metavar="S", help=_("seconds into a scene"))
    add(
        "--frames", type=count, metavar="N", help=_("a film's length (default 100, or the scene's)")
    )
    add("--fps", type=within(0.1, 120), metavar="N", help=_("a film's frames a second"))
    speed = within(0, MAX_SPEED)
    add("--speed", type=speed, metavar="N", help=_("generations a second (default: one a frame)"))
    about = _("the side of a printed cell in millimetres (default 2)")
    cell_size = within(MIN_CELL_MM, MAX_CELL_MM)
    add("--cell-size", type=cell_size, dest="cell_mm", metavar="MM", help=about)
    add("--floor", action="store_true", help=_("in a GLB, also the board or surface"))
    add("--progress", action="store_true", help=_("print the steps done and their total, as lines"))


def _resolution(text: str) -> tuple[int, int]:
    sides = re.fullmatch(r"(\d{1,9})[x×](\d{1,9})", plain(text))
    if sides is None:
        message = _("{text} is not a resolution such as 1920x1080.")
        raise argparse.ArgumentTypeError(message.format(text=repr(text)))
    return int(sides[1]), int(sides[2])


def run(arguments: argparse.Namespace) -> int:
    has_scene_flag = arguments.at is not None or arguments.captions is not None
    arguments.source = scene_for_source(arguments.source, prefer_scene=has_scene_flag)
    given = {name: value for name, value in vars(arguments).items() if value is not None}

    def among(*names: str) -> dict[str, Any]:
        return {name: given[name] for name in names if name in given}

    request = Request(
        world=among("rule", "size", "edge", "density", "seed"),
        keys=among("speed", *LookOptions.model_fields),
        settings=among("at", "cell_mm", "quality", "captions", "floor"),
        **among("source", "output", "generations", "resolution", "frames", "fps"),
    )
    if arguments.parameters:
        request.world["parameters"] = dict(arguments.parameters)
    source = request.source
    inputs = files_of_scene(Path(source)) if request.is_scene else files_of_source(source)
    check_output(request.output, inputs)
    scene, export = plan(request)
    warn(source, scene.warnings)
    job = _job(scene, export)
    steps = export.frames if export.kind in FILMS else 100
    if arguments.progress:
        warnings = finish(job, lambda done: print(round(done.share * steps), steps, flush=True))
    else:
        warnings = finish_with_bar(job, _("Rendering"), steps)
    warn(str(export.path), warnings or ())
    return 0


def _job(scene: Scene, export: Export) -> Job[list[str] | None]:
    if export.kind in SOLIDS:
        from life3d.export.solids.models import export_model

        return export_model(scene, export)
    require_offscreen()
    texts = (str(scene.title), *(str(localized(caption)) for caption in scene.script.caption))
    if not all(map(str.isascii, texts)) and japanese_font() is None:
        print(font_advice(), file=sys.stderr)
    from life3d.export.films.pictures import export_pictures

    return export_pictures(scene, export)
