"""Commands that bring patterns and scenes in and out: files, drops and the clipboard."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from life3d.catalog import Opened, place
from life3d.engine import Box, Clip, Plane, Quadtree, Report
from life3d.errors import LifeError
from life3d.formats import Pattern, read_file, read_pattern, write_pattern
from life3d.formats.writing import UnreadPartError, check_destination, check_format
from life3d.game import OF_THE_VIEWER, Game, ViewName, commands
from life3d.i18n import _
from life3d.learn.course import LESSON, Unit, is_course_file, units_in
from life3d.learn.file_ids import file_ids
from life3d.learn.puzzles.writer import write_puzzle
from life3d.playback.camera_keys import follows_at
from life3d.playback.performer import first_moment, open_scene
from life3d.playback.scene import Scene, load_scene
from life3d.playback.scene_writer import keep_camera
from life3d.render.drawers.shapes import cell_mesh
from life3d.saves.save_file import Save, read_save
from life3d.window import board_commands, lesson_commands
from life3d.window.controller import Controller
from life3d.window.notice import Notice

_RECENT_FILES = 8
_PATTERN_ENDINGS = "*.rle *.rle3 *.cells *.lif *.life *.mc *.gz *.txt *.toml *.life3d"


def file_dialog(app: Controller, title: str) -> QFileDialog:
    dialog = QFileDialog(app.window, title, str(app.folder))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setViewMode(QFileDialog.ViewMode.List)  # the details name file types in English
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))  # Qt's Japanese lacks these
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Type:"))
    return dialog


def ask_for_file(
    app: Controller, title: str, filters: list[str], then: Callable[[Path], object], name: str = ""
) -> None:
    """Show a file dialog without blocking. With a suggested `name`, it is one for saving."""
    dialog = file_dialog(app, title)
    dialog.setNameFilters(filters)
    dialog.setFileMode(QFileDialog.FileMode.AnyFile if name else QFileDialog.FileMode.ExistingFile)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.selectFile(name)
        dialog.filterSelected.connect(lambda f: dialog.setDefaultSuffix(f.rpartition(".")[2][:-1]))

    def chosen(file: str) -> None:
        app.folder = Path(file).parent
        then(Path(file))

    dialog.fileSelected.connect(lambda file: app.request(lambda: chosen(file)))
    dialog.open()


def ask_to_open(app: Controller) -> None:
    filters = [f"{_('Patterns and scenes')} ({_PATTERN_ENDINGS})", f"{_('All files')} (*)"]
    ask_for_file(app, _("Open"), filters, lambda path: open_path(app, path))


def open_path(app: Controller, path: Path) -> None:
    """The file is read on a worker, and the board stays as it is until that has succeeded."""
    ending, then = path.suffix.lower(), functools.partial(remember, app, path)
    if ending == ".toml" and is_course_file(path):
        open_course_file(app, path)
    elif ending == ".toml":
        show_scene(app, lambda: load_scene(path), then)
    elif ending == ".life3d":
        open_save(app, path)
        then()
    else:
        _open_pattern(app, lambda: read_file(path), then)


def _open_pattern(
    app: Controller, read: Callable[[], Pattern], then: Callable[[], None] = lambda: None
) -> None:
    def show(opened: Opened) -> None:
        show_opened(app, opened)
        then()

    app.opening.start(lambda _report: place(read()), show)


def open_course_file(app: Controller, path: Path) -> None:
    """A teacher's lesson, which begins, or puzzles, which are listed."""

    def read(_report: Report) -> dict[str, Unit]:
        paths = [*(app.pupil.classroom.files() if app.pupil else []), path]
        paths = list(dict.fromkeys(map(Path.resolve, paths)))
        return units_in(path, file_ids(paths, records)[path.resolve()])

    def show(units: dict[str, Unit]) -> None:
        app.game.end_exercise()
        app.game.prefer(puzzle_file=str(path.resolve()))
        app.course = replace(app.course, teachers=app.course.teachers | units)
        app.page_wanted.emit("learn/puzzles")
        if (first := next(iter(units))).startswith(LESSON):
            lesson_commands.begin(app, first)

    records = app.file_records
    app.opening.start(read, show)


def open_save(app: Controller, path: Path, name: str = "") -> None:
    app.opening.start(lambda _report: read_save(path), lambda save: show_save(app, save, name))


def show_save(app: Controller, save: Save, name: str = "") -> None:
    """The board as it was seen, but in the colours and the shape that the user has now."""
    game, about = app.game, save.record.about
    look = save.record.look.changed(**game.look.model_dump(include=OF_THE_VIEWER))
    app.shelf.adopt(save)
    app.scene_player.leave()
    commands.open_snapshot(
        game, replace(save.snapshot, about=replace(about, name=name or about.name)), look
    )
    app.clear()


def show_opened(app: Controller, opened: Opened, view: ViewName | None = None) -> None:
    commands.open_world(app.game, opened.world, opened.about, view)
    _warn(app, opened.warnings)


def _warn(app: Controller, warnings: Sequence[str]) -> None:
    app.noticed.emit(Notice("\n".join(warnings), lasting=True) if warnings else None)


def show_scene(app: Controller, read: Callable[[], Scene], then: Callable[[], None]) -> None:
    def show(result: tuple[Scene, Game]) -> None:
        scene, staged = result
        cell_mesh(staged.look.shape)  # refuses a file that is no mesh, before the board is replaced
        open_scene(scene, staged, app.viewer)
        app.scene_player.begin(scene)
        app.page_wanted.emit("file")
        _warn(app, scene.warnings)
        then()

    app.opening.start(lambda report: (scene := read(), first_moment(scene, report)), show)


def remember(app: Controller, path: Path) -> None:
    latest = str(path.resolve())
    if latest.isprintable() or latest.replace("\u3000", " ").isprintable():  # or it cannot be saved
        others = [file for file in app.game.preferences.recent_files if file != latest]
        app.game.prefer(recent_files=(latest, *others)[:_RECENT_FILES])


def _save(app: Controller, path: Path) -> None:
    world, about = app.game.world, app.game.timeline.about

    def write(is_partly_read: bool) -> None:
        if is_partly_read:
            refusal = UnreadPartError(path)
            label = _("Save as {file}").format(file=refusal.other.name)
            offer = label, lambda: _save(app, refusal.other)
            app.noticed.emit(Notice(str(refusal), offer, error=True, lasting=True))
        else:
            _write(app, path, lambda: write_pattern(world, path, about))

    check_destination(path)
    check_format(world, path)
    was_opened = str(path.resolve()) in app.game.preferences.recent_files
    app.edits.queue(lambda _report: was_opened and _has_unread_part(path), write)


def _has_unread_part(path: Path) -> bool:
    try:
        return read_file(path).unread
    except LifeError:  # it has gone, or is no longer the file that was opened
        return False


def ask_to_save(app: Controller) -> None:
    write = functools.partial(_save, app)
    if app.game.is_volume:
        ask_for_file(app, _("Save"), ["RLE3 (*.rle3)"], write, "pattern.rle3")
    else:
        filters = ["RLE (*.rle)", f"{_('Plaintext')} (*.cells)", "Macrocell (*.mc)"]
        if app.game.world.is_deep:
            ask_for_file(app, _("Save"), filters[::-1], write, "pattern.mc")
        else:
            ask_for_file(app, _("Save"), filters, write, "pattern.rle")


def ask_to_save_scene(app: Controller) -> None:
    player = app.scene_player
    player.pause()

    def write(path: Path) -> None:
        scene, write_scene = player.scene, player.writer(path)

        def write_and_tell(_report: Report) -> str:
            return f"{_('Saved {file}.').format(file=path.name)}\n{write_scene()}".strip()

        def finish(words: str) -> None:
            remember(app, path)
            _reload(app, scene, path, words)

        offer = None if scene else (_("Open it as a scene"), lambda: open_path(app, path))
        app.writer.write(path.name, write_and_tell, finish, offer)

    name = str(player.origin or "scene.toml")
    ask_for_file(app, _("Save as a scene"), [f"{_('Scene')} (*.toml)"], write, name)


def keep_camera_here(app: Controller) -> None:
    player, pose = app.scene_player, app.game.look.pose
    if (scene := player.scene) and (moment := player.moment):
        path, at = player.path, moment.seconds
        kept = _("Kept the camera at {seconds:.1f} seconds in {file}.")
        kept = kept.format(seconds=at, file=path.name)
        if follows_at(scene.script.camera, at):
            kept += "\n" + _("It still follows the cells, from this angle and this near.")

        def write(_report: Report) -> str:
            keep_camera(path, at, pose, moment.look.pose, moment.size)
            return kept

        app.writer.write(path.name, write, lambda words: _reload(app, scene, path, words))


def _reload(app: Controller, scene: Scene | None, path: Path, message: str) -> None:
    """What `scene` has been saved as takes its place, unless another is open by now."""
    if app.scene_player.scene is scene:
        app.scene_player.reload(path.absolute(), message)


def ask_to_save_puzzle(app: Controller) -> None:
    app.game.pause()
    world = app.game.world

    def write(path: Path) -> None:
        _write(app, path, lambda: write_puzzle(world, path))

    ask_for_file(
        app, _("Save as a puzzle"), [f"{_('Puzzles')} (*.toml)"], write, f"{_('puzzle')}.toml"
    )


def _write(app: Controller, path: Path, write: Callable[[], None]) -> None:
    """For a file that can be opened again."""
    app.writer.write(path.name, lambda _report: write(), lambda _words: remember(app, path))


def keep(app: Controller, save: Save) -> None:
    """Put a board in My boards."""

    def write(_report: Report) -> str:
        app.shelf.pin(save)
        return _("Kept in My boards.")

    offer = _("Show"), lambda: app.page_wanted.emit("patterns/boards")
    app.writer.write(_("My boards"), write, offer=offer)


def export(app: Controller) -> None:
    from life3d.window.dialogs.export import ExportDialog

    app.game.pause()
    app.scene_player.pause()
    dialog = ExportDialog(app.viewport, app.scene_player, app.folder, app.window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def copy(app: Controller) -> None:
    def put(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        app.copied = (text, Box((0, 0, 0), selected.size)) if selected else None
        app.tell(_("Copied the selection as RLE.") if selected else _("Copied the world as RLE."))

    selected = app.game.editor.selection
    app.game.editor.copy(put)


def cut(app: Controller) -> None:
    copy(app)
    app.game.editor.delete_selection()


def paste(app: Controller) -> None:
    data = QGuiApplication.clipboard().mimeData()
    if data is not None and (path := _file_in(data)):
        hold(app, lambda: read_file(path))
    elif data is not None and (text := data.text()) and not text.isspace():
        frame = app.copied[1] if app.copied and app.copied[0] == text else None
        hold(app, lambda: read_pattern(text, _("clipboard")), frame)
    else:
        raise LifeError(_("The clipboard holds no text to paste."))


def hold(app: Controller, read: Callable[[], Pattern], frame: Box | None = None) -> None:
    """As a ghost; but a pattern is never run under another rule without a word.

    With the `frame` of the selection that it was copied from, it keeps its empty margins.
    """
    ours, board = app.game.world.rule, app.game.world.grid.room
    if frame and (app.game.exercise or (board and board & frame != frame)):
        frame = None

    def lift(_report: Report) -> tuple[Pattern, Clip | None]:
        pattern = read()
        tree = pattern.content
        if isinstance(tree, Quadtree) and tree.bounds and (ours.states, ours.dimensions) == (2, 2):
            return pattern, Clip.cut(Plane.of_tree(tree, ours), tree.bounds)
        if not len(cells := pattern.cells):
            raise LifeError(_("The pattern has no cells."))
        its = pattern.rule or ours
        fits = its.dimensions == ours.dimensions and cells.states.max() < ours.states
        return pattern, Clip.of(cells, ours, frame) if fits else None

    def show(result: tuple[Pattern, Clip | None]) -> None:
        pattern, clip = result
        if clip and app.game.world.rule == ours:
            app.pointer.paste(clip, pattern.about)
        if pattern.rule and pattern.rule != ours:
            board_commands.offer_own_rule(
                app, pattern.rule, lambda: _open_pattern(app, lambda: pattern)
            )
        else:
            _warn(app, pattern.warnings)

    app.edits.queue(lift, show)


def drop(app: Controller, data: QMimeData) -> None:
    if path := _file_in(data):
        open_path(app, path)
    else:
        _open_pattern(app, functools.partial(read_pattern, data.text(), _("dropped text")))


def _file_in(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


def drop_lost_mesh(game: Game) -> str | None:
    try:
        cell_mesh(game.look.shape)
    except LifeError as error:
        game.set_look(shape="cube")
        return str(error)
    return None
