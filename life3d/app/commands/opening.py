"""Opens patterns, saved boards, scenes and lessons. The board stays until the reading succeeds."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.commands import board, exercises, work_file
from life3d.app.notices import Notice
from life3d.catalog import Opened, place
from life3d.catalog.models import open_model
from life3d.errors import LifeError
from life3d.formats import Pattern, read_file, read_rule_file
from life3d.formats.about import printable
from life3d.formats.models.keys import is_model_file
from life3d.formats.models.rule import ModelRule, read_model
from life3d.formats.toml.tables import read_toml
from life3d.game import OF_THE_VIEWER, Game, ViewName, commands
from life3d.i18n import _
from life3d.jobs import Job, in_one_go
from life3d.learn.course import LESSON, Unit, is_course_file, units_in
from life3d.learn.file_ids import file_ids
from life3d.playback.performer import first_moment, open_scene
from life3d.playback.scene import Scene, is_playlist, load_scene
from life3d.playback.show_file import ShowFile
from life3d.saves.save_file import Save, read_save
from life3d.saves.work_file import WORK_ENDING, Work

_RECENT_FILES = 8
_ENDINGS = "*.rle *.rle3 *.cells *.lif *.life *.mc *.mcl *.zip *.gz *.rule *.txt *.toml *.life3d"


def ask_to_open(app: App) -> None:
    filters = [f"{_('Patterns and scenes')} ({_ENDINGS} *{WORK_ENDING})", f"{_('All files')} (*)"]
    app.front.ask_for_file(_("Open"), filters, lambda path: open_path(app, path))


def open_path(app: App, path: Path, afterwards: Callable[[], None] = lambda: None) -> None:
    def then() -> None:
        name_board_after(app, path)
        afterwards()

    ending = path.suffix.lower()
    if ending == ".toml" and is_course_file(path):
        open_course_file(app, path)
    elif is_model_file(path):
        show_model(app, read_model(path))
        add_recent_file(app, path)
    elif ending == ".toml" and is_playlist(read_toml(path)) and not app.is_in_browser:
        app.show = ShowFile(path)
        app.navigation.show("file", "show")
        add_recent_file(app, path)
    elif ending == ".toml":
        show_scene(app, lambda: load_scene(path), then)
    elif ending == ".life3d":
        open_save(app, path, then=then)
    elif ending == ".rule":
        app.opening.replace(in_one_go(lambda: read_rule_file(path)), partial(board.set_rule, app))
    elif ending == WORK_ENDING:
        app.opening.replace(in_one_go(lambda: work_file.read(path)), partial(_show_work, app))
    else:
        open_pattern(app, lambda: read_file(path), then)


def open_pattern(
    app: App, read: Callable[[], Pattern], then: Callable[[], None] = lambda: None
) -> None:
    def show(opened: Opened) -> None:
        show_opened(app, opened)
        then()

    app.opening.replace(in_one_go(lambda: place(read())), show)


def show_opened(app: App, opened: Opened, view: ViewName | None = None) -> None:
    commands.open_world(app.game, opened.world, opened.about, view)
    app.notices.show(Notice("\n".join(opened.warnings), lasting=True))


def show_model(app: App, rule: ModelRule) -> None:
    show_opened(app, open_model(rule), rule.model.view)
    app.game.set_look(trails=False)
    app.navigation.show("models", "run")
    app.notices.tell(printable(str(rule.model.about or "")))


def open_course_file(app: App, path: Path) -> None:
    """Begin a teacher's lesson, or list their puzzles."""
    records, file = app.file_records, path.resolve()

    def read() -> dict[str, Unit]:
        shared = map(Path.resolve, app.classroom.files() if app.classroom else [])
        return units_in(path, file_ids(list(dict.fromkeys([*shared, file])), records)[file])

    def show(units: dict[str, Unit]) -> None:
        app.game.end_exercise()
        app.game.prefer(puzzle_file=str(file))
        app.course = replace(app.course, teachers=app.course.teachers | units)
        app.navigation.show("learn", "puzzles")
        first = next(iter(units))
        if first.startswith(LESSON):
            exercises.begin(app, first)

    app.opening.replace(in_one_go(read), show)


def open_save(
    app: App, path: Path, name: str = "", then: Callable[[], None] = lambda: None
) -> None:
    def show(save: Save) -> None:
        show_save(app, save, name)
        then()

    app.opening.replace(in_one_go(lambda: read_save(path)), show)


def show_save(app: App, save: Save, name: str = "") -> None:
    """Show the board as it was seen, but in the colours and the shape that the user has now."""
    about = replace(save.record.about, name=name or save.record.about.name)
    look = save.record.look.changed(**app.game.look.model_dump(include=OF_THE_VIEWER))
    app.records.my_boards.adopt(save)
    app.scenes.leave()
    commands.open_snapshot(app.game, replace(save.snapshot, about=about), look)
    app.clear()


def _show_work(app: App, work: Work) -> None:
    if work.signature and not app.is_in_browser:  # or it would pass for the teacher's own
        raise LifeError(_("This is a pupil's handed-in file. Drop it on the Class page."))
    work_file.add(app, work)
    show_save(app, work.board)
    app.notices.tell(_("The boards and the progress in the file are now here too."))


def show_scene(app: App, read: Callable[[], Scene], then: Callable[[], None]) -> None:
    def stage() -> Job[tuple[Scene, Game]]:
        scene = read()
        return scene, (yield from first_moment(scene))

    def show(scene: Scene, staged: Game) -> None:
        app.front.check_shape(staged.look.shape)  # before the board is replaced
        open_scene(scene, staged, app.viewer)
        app.scenes.begin(scene)
        app.navigation.show("file", "pattern")
        app.notices.show(Notice("\n".join(scene.warnings), lasting=True))
        then()

    app.opening.replace(stage(), lambda result: show(*result))


def name_board_after(app: App, path: Path) -> None:
    """Note that the board on screen is that file's, for the title and for Save."""
    app.game.timeline.name_file(path.absolute())
    add_recent_file(app, path)


def add_recent_file(app: App, path: Path) -> None:
    latest = str(path.resolve())
    if latest.replace("\u3000", " ").isprintable():  # or the preferences could not be saved
        others = [file for file in app.game.preferences.recent_files if file != latest]
        app.game.prefer(recent_files=(latest, *others)[:_RECENT_FILES])
