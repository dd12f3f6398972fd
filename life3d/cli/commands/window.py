"""`life3d` with no command: the window."""

import argparse
import gc
import os
from pathlib import Path

from life3d.catalog import Opened, place
from life3d.cli.parsing import add_look, add_source, open_source
from life3d.engine import LIFE, Cells, Grid, usual_size
from life3d.errors import LifeError
from life3d.formats import Pattern, read_bytes
from life3d.formats.models.keys import is_model_file
from life3d.game import LookOptions
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.course import is_course_file, is_lesson_file, shipped_course, units_in
from life3d.playback.scene import Scene, load_scene, scene_for_source
from life3d.saves.save_file import Save, read_save


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_source(parser, required=False)
    add = parser.add_argument
    add_look(parser)
    add("--play", action="store_true", help=_("start playing at once"))
    add("--lesson", metavar="ID|FILE", help=_("begin a lesson, or open a teacher's file"))
    add("--classroom", metavar="FOLDER", type=Path, help=_("keep each pupil's work in this folder"))
    add("--fresh", action="store_true", help=_("start without the saved board"))


def run(arguments: argparse.Namespace) -> int:
    # Bad input is reported first, even where no window could open.
    if arguments.source:
        arguments.source = scene_for_source(arguments.source)
    source = arguments.source or ""
    if source.lower().endswith(".toml") and os.path.isfile(source) and is_course_file(Path(source)):
        arguments.source = None
        arguments.lesson = source
    opened = _opened(arguments)
    classroom = Classroom(arguments.classroom, may_be_away=True) if arguments.classroom else None
    lesson = _lesson(arguments.lesson, classroom) if arguments.lesson is not None else None

    from life3d.cli.commands.doctor import require_window

    require_window()
    gc.disable()  # importing makes many objects and no garbage
    try:
        from life3d.window.start import open_window
    finally:
        gc.freeze()
        gc.enable()

    given = {name: value for name, value in vars(arguments).items() if value is not None}
    look_keys = LookOptions.model_fields.keys() - {"view"}
    return open_window(
        opened,
        view=arguments.view,
        look={name: given[name] for name in look_keys if name in given},
        classroom=classroom,
        lesson=lesson,
        play=arguments.play,
        fresh=arguments.fresh,
        language=arguments.lang,
        file=Path(arguments.source) if os.path.isfile(arguments.source or "") else None,
    )


def _lesson(name: str, classroom: Classroom | None) -> str | Path:
    if name.lower().endswith(".toml"):
        units_in(Path(name))  # refuses a file that has mistakes
        return Path(name)
    files = classroom.files() if classroom else []
    lessons = {path.stem: path for path in files if is_lesson_file(path)}
    return shipped_course().lesson_called(name, lessons)


def _opened(arguments: argparse.Namespace) -> Opened | Scene | Save | None:
    ending = Path(arguments.source or "").suffix.lower()
    if ending == ".toml" and not is_model_file(arguments.source):
        if _has_world_options(arguments):
            raise LifeError(_("A scene sets its own rule, size and edge."))
        read_bytes(arguments.source)  # only for its clearer message if the file cannot be read
        return load_scene(arguments.source)
    if ending == ".life3d" and not _has_world_options(arguments):
        return read_save(Path(arguments.source))
    if arguments.source is not None:
        return open_source(arguments)
    if not _has_world_options(arguments):
        return None
    # A rule alone gets the usual board, unless it names a grid itself.
    empty = Pattern(Cells.at([]), grid=Grid("torus", usual_size(LIFE)))
    return place(empty, rule=arguments.rule, size=arguments.size, edge=arguments.edge)


def _has_world_options(arguments: argparse.Namespace) -> bool:
    return any(option is not None for option in (arguments.rule, arguments.size, arguments.edge))
