"""What the window does at the app's request: dialogs, the clipboard and sound."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFileDialog, QInputDialog, QWidget

from life3d.app.app import App
from life3d.app.front import SoundName
from life3d.app.plots.plot import Plot
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.render.mesh_file import cell_mesh
from life3d.storage import write_atomically
from life3d.views.colours.theme import Theme
from life3d.widgets.plot_image import png_of
from life3d.widgets.sound import Sound
from life3d.widgets.viewport import Viewport
from life3d.window.dialogs.help import HelpSheet


class WindowFront:
    app: App  # set as soon as it is made
    page_address = ""

    def __init__(
        self, viewport: Viewport, refresh: Callable[[], None], quit: Callable[[bool], None]
    ) -> None:
        self._viewport, self._refresh, self._quit = viewport, refresh, quit
        self._folder = Path.cwd()  # where the next file dialog opens
        self.sound = Sound()

    @property
    def _window(self) -> QWidget:
        return self._viewport.window()

    def redraw(self) -> None:
        self._viewport.refresh()

    def refresh(self) -> None:
        self._refresh()

    def quit(self, *, for_next_pupil: bool = False) -> None:
        self._quit(for_next_pupil)

    def play_sound(self, name: SoundName) -> None:
        self.sound.play(name)

    def check_shape(self, shape: str) -> None:
        cell_mesh.cache_clear()  # the file may have been mended since it was last read
        cell_mesh(shape)

    def read_clipboard(self, then: Callable[[Path | str], object]) -> None:
        data = QGuiApplication.clipboard().mimeData()
        then("" if data is None else content_of(data))

    def write_clipboard(self, text: str) -> None:
        QGuiApplication.clipboard().setText(text)

    def ask_for_file(
        self, title: str, filters: Sequence[str], then: Callable[[Path], object], name: str = ""
    ) -> None:
        dialog = self._file_dialog(title, then)
        dialog.setNameFilters(filters)
        if name:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(Path(name).suffix)
            dialog.selectFile(name)
            dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(_ending(chosen)))
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.open()

    def ask_for_folder(self, title: str, then: Callable[[Path], object]) -> None:
        dialog = self._file_dialog(title, then)
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.open()

    def _file_dialog(self, title: str, then: Callable[[Path], object]) -> QFileDialog:
        def take(file: str) -> None:
            self._folder = Path(file).parent
            self.app.request(lambda: then(Path(file)))

        dialog = QFileDialog(self._window, title, str(self._folder))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setViewMode(QFileDialog.ViewMode.List)  # the details name file types in English
        dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("Folder:"))  # Qt has no Japanese
        dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("Type:"))  # for these two
        dialog.fileSelected.connect(take)
        return dialog

    def ask_for_text(
        self, title: str, question: str, usual: str, then: Callable[[str], object]
    ) -> None:
        dialog = QInputDialog(self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(title)
        dialog.setLabelText(question)
        dialog.setTextValue(usual)
        dialog.setCancelButtonText(_("Cancel"))
        dialog.textValueSelected.connect(lambda text: self.app.request(lambda: then(text)))
        dialog.open()

    def save_plot(self, plot: Plot, theme: Theme, name: str) -> None:
        def write(path: Path) -> None:
            data = png_of(plot, theme)
            self.app.writer.write(path.name, in_one_go(lambda: write_atomically(path, data)))

        self.ask_for_file(_("Save the plot"), ["PNG (*.png)"], write, name)

    def show_help(self) -> None:
        HelpSheet(self._window).open()

    def show_export(self) -> None:
        from life3d.window.dialogs.export import ExportDialog  # it is slow to load

        dialog = ExportDialog(self.app, self._folder, self._window)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.open()


def files_in(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


def content_of(data: QMimeData) -> Path | str:
    """Return the first file of a drop or of the clipboard, or else its text."""
    files = files_in(data)
    return files[0] if files else data.text()


def _ending(name_filter: str) -> str:
    """Find "rle" in "RLE (*.rle)"."""
    return name_filter.rpartition(".")[2].removesuffix(")")
