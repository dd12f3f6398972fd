"""Commands that bring patterns and scenes in and out: files, drops and the clipboard."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog

from life3d.catalog import Opened, place
from life3d.errors import LifeError
from life3d.formats import Pattern, pattern_text, read_bytes, read_file, read_pattern, write_pattern
from life3d.game import ViewName, commands
from life3d.i18n import _
from life3d.playback.performer import first_moment, open_scene
from life3d.playback.scene import load_scene, save_scene
from life3d.render.shapes import cell_mesh
from life3d.saves.save_file import Save
from life3d.storage import write_atomically
from life3d.window import replies
from life3d.window.controller import Controller, Notice

_RECENT_FILES = 8
_PATTERN_ENDINGS = "*.rle *.rle3 *.cells *.lif *.life *.mc *.gz *.txt *.toml *.life3d"


def ask_for_file(
    app: Controller, title: str, filters: list[str], then: Callable[[Path], object], name: str = ""
) -> None:
    """Show a file dialog without blocking. With a suggested `name`, it is one for saving."""
    dialog = QFileDialog(app.window, title, str(app.folder))
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setNameFilters(filters)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))  # Qt's Japanese lacks these
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Type:"))
    dialog.setFileMode(QFileDialog.FileMode.AnyFile if name else QFileDialog.FileMode.ExistingFile)
    if name:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(name).suffix)
        dialog.selectFile(name)
        dialog.filterSelected.connect(lambda f: dialog.setDefaultSuffix(f.rpartition(".")[2][:-1]))

    def chosen(file: str) -> None:
        app.folder = Path(file).parent
        then(Path(file))
        if name:
            app.tell(_("Saved {file}.").format(file=Path(file).name))

    dialog.fileSelected.connect(lambda file: app.perform(lambda: chosen(file)))
    dialog.open()


def ask_to_open(app: Controller) -> None:
    filters = [f"{_('Patterns and scenes')} ({_PATTERN_ENDINGS})", f"{_('All files')} (*)"]
    ask_for_file(app, _("Open"), filters, lambda path: open_path(app, path))


def open_path(app: Controller, path: Path) -> None:
    if path.suffix.lower() == ".toml":
        _open_scene(app, path)
    elif path.suffix.lower() == ".life3d":
        _open_save(app, path)
    else:
        show_opened(app, place(read_file(path)))
    remember(app, path)


def _open_save(app: Controller, path: Path) -> None:
    saved = Save.decode(read_bytes(path))
    commands.open_snapshot(app.game, saved.snapshot, app.game.free_board[1].plain())
    app.game.reframe(app.game.view.angles, glide=False)
    app.clear()


def show_opened(app: Controller, opened: Opened, view: ViewName | None = None) -> None:
    commands.open_world(app.game, opened.world, opened.about, view)
    _warn(app, opened.warnings)


def _warn(app: Controller, warnings: Sequence[str]) -> None:
    app.noticed.emit(Notice("\n".join(warnings), lasting=True) if warnings else None)


def _open_scene(app: Controller, path: Path) -> None:
    staged = first_moment(scene := load_scene(path))
    cell_mesh(staged.look.shape)  # refuses a file that is no mesh, before the board is replaced
    open_scene(scene, staged, app.viewer)
    _warn(app, scene.warnings)


def remember(app: Controller, path: Path) -> None:
    latest = str(path.resolve())
    if latest.isprintable() or latest.replace("\u3000", " ").isprintable():  # or it cannot be saved
        others = [file for file in app.game.preferences.recent_files if file != latest]
        app.game.prefer(recent_files=(latest, *others)[:_RECENT_FILES])


def ask_to_save(app: Controller) -> None:
    about = app.game.timeline.about

    def write(path: Path) -> None:
        write_pattern(app.game.world, path, about)
        remember(app, path)

    if app.game.is_volume:
        ask_for_file(app, _("Save"), ["RLE3 (*.rle3)"], write, "pattern.rle3")
    else:
        filters = ["RLE (*.rle)", f"{_('Plaintext')} (*.cells)"]
        ask_for_file(app, _("Save"), filters, write, "pattern.rle")


def ask_to_save_scene(app: Controller) -> None:
    def write(path: Path) -> None:
        save_scene(app.game, path)
        remember(app, path)

    ask_for_file(app, _("Save as a scene"), [f"{_('Scene')} (*.toml)"], write, "scene.toml")


def ask_to_save_populations(app: Controller) -> None:
    def write(path: Path) -> None:
        first, counts = app.game.timeline.populations()
        rows = "".join(f"{g},{count}\n" for g, count in enumerate(counts.tolist(), first))
        write_atomically(path, f"generation,population\n{rows}".encode())

    ask_for_file(app, _("Save as CSV"), ["CSV (*.csv)"], write, "population.csv")


def export(app: Controller) -> None:
    from life3d.window.dialogs.export import ExportDialog

    app.game.pause()
    dialog = ExportDialog(app.viewport, app.window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.open()


def copy(app: Controller) -> None:
    selection = app.game.editor.selection
    QGuiApplication.clipboard().setText(pattern_text(app.game.world, box=selection))
    app.tell(_("Copied the selection as RLE.") if selection else _("Copied the world as RLE."))


def cut(app: Controller) -> None:
    copy(app)
    app.game.editor.delete_selection()


def paste(app: Controller) -> None:
    data = QGuiApplication.clipboard().mimeData()
    if data is not None and (path := _file_in(data)):
        _hold(app, read_file(path))
    elif data is not None and data.text().strip():
        _hold(app, read_pattern(data.text(), _("clipboard")))
    else:
        raise LifeError(_("The clipboard holds no text to paste."))


def _hold(app: Controller, pattern: Pattern) -> None:
    """As a ghost; but a pattern is never run under another rule without a word."""
    cells, ours = pattern.cells, app.game.world.rule
    if not len(cells):
        raise LifeError(_("The pattern has no cells."))
    its = pattern.rule or ours
    if its.dimensions == ours.dimensions and cells.states.max() < ours.states:
        commands.hold(app.game, cells)
    if its != ours:
        replies.offer_own_rule(app, its, lambda: show_opened(app, place(pattern)))
    else:
        _warn(app, pattern.warnings)


def drop(app: Controller, data: QMimeData) -> None:
    if path := _file_in(data):
        open_path(app, path)
    else:
        show_opened(app, place(read_pattern(data.text(), _("dropped text"))))


def _file_in(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)
