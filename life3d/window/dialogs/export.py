"""Asks what to export, and shows the export's progress."""

import functools
import math
import re
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QRegularExpression, Qt
from PySide6.QtGui import QRegularExpressionValidator
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFileDialog,
    QFormLayout,
    QLabel,
    QProgressBar,
    QSpinBox,
    QVBoxLayout,
    QWidget,
)

from life3d.app.app import App
from life3d.errors import LifeError
from life3d.export.settings import (
    FILMS,
    MAX_CELL_MM,
    MIN_CELL_MM,
    PICTURE,
    SCENE_FPS,
    SOLIDS,
    Export,
)
from life3d.i18n import N_, _
from life3d.playback.scene_writer import scene_writer
from life3d.window.dialogs.export_process import ExportProcess

Role = QDialogButtonBox.ButtonRole

_KINDS = {
    ".png": (N_("Picture (PNG)"), N_("The view as it is now, up to 8K.")),
    ".gif": (N_("Animation (GIF)"), N_("Plays on from here at the present speed, and loops.")),
    ".mp4": (N_("Film (MP4)"), N_("Plays on from here at the present speed.")),
    ".glb": (N_("3D model (GLB)"), N_("The cubes in their colours, for Blender and the web.")),
    ".stl": (N_("3D print (STL)"), N_("A solid on a base. The tower prints best.")),
}
_RESOLUTIONS = {  # the usual one first
    ".png": ("1920×1080", "1280×720", "3840×2160", "7680×4320", "2160×2160"),
    ".gif": ("640×360", "480×270", "960×540", "480×480"),
    ".mp4": ("1280×720", "1920×1080", "3840×2160", "1080×1920"),
}
_RESOLUTION = r"(\d{1,5}) ?[xX×] ?(\d{1,5})"
_ORBIT = 12  # degrees a second


class ExportDialog(QDialog):
    def __init__(self, app: App, folder: Path, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Export"))
        self._game, self._player, self._folder = app.game, app.scenes, folder
        self._process = ExportProcess(self, app.loop)
        self._process.progressed.connect(self._show_progress)
        self._process.ended.connect(self._show_end)

        self.kind = QComboBox()
        for ending, (name, _about) in _KINDS.items():
            self.kind.addItem(_(name), ending)
        self.resolution = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.resolution.setValidator(
            QRegularExpressionValidator(QRegularExpression(_RESOLUTION), self)
        )
        self.length = QSpinBox(minimum=1, maximum=3600, value=10, suffix=_(" seconds"))
        self.orbit = QCheckBox(_("Circle slowly round"))
        self.studio = QCheckBox(_("Studio light (slower)"))
        self.cell_size = QDoubleSpinBox(decimals=1, singleStep=0.5, suffix=" mm", value=2)
        self.cell_size.setRange(MIN_CELL_MM, MAX_CELL_MM)
        self._choices = QWidget()
        self._form = form = QFormLayout(self._choices)
        form.setContentsMargins(0, 0, 0, 0)
        form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        for label, field in (
            (_("Save as"), self.kind),
            (_("Resolution"), self.resolution),
            (_("Length"), self.length),
            (_("Cell size"), self.cell_size),
        ):
            form.addRow(label, field)
            field.setAccessibleName(label)
        form.addRow("", self.orbit)
        form.addRow("", self.studio)

        self.message = QLabel(wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.message.setMinimumWidth(self.fontMetrics().height() * 24)
        self.progress = QProgressBar()
        self.progress.setAccessibleName(_("Rendering"))
        buttons = QDialogButtonBox()
        self.export_button = buttons.addButton(_("Export…"), Role.AcceptRole)
        self.cancel_button = buttons.addButton(_("Close"), Role.RejectRole)
        buttons.accepted.connect(self._ask_for_file)
        buttons.rejected.connect(self.reject)
        layout = QVBoxLayout(self)
        layout.setSpacing(14)
        layout.setContentsMargins(20, 20, 20, 20)
        layout.setSizeConstraint(QVBoxLayout.SizeConstraint.SetFixedSize)
        for widget in (self._choices, self.message, self.progress, buttons):
            layout.addWidget(widget)
        self.kind.currentIndexChanged.connect(self._show_kind)
        self._show_kind()
        for window in (self, parent):
            window.installEventFilter(self)

    @property
    def busy(self) -> bool:
        return self._process.busy

    @property
    def _scene_span(self) -> tuple[float, float] | None:
        """If the export is a film of the open scene, its first second and its length."""
        scene, seconds = self._player.scene, self._player.seconds
        if scene is None or self._player.has_strayed or self.kind.currentData() not in FILMS:
            return None
        if seconds >= scene.script.length:  # as Play does, it starts again
            seconds = 0
        return seconds, scene.script.length - seconds

    def _show_kind(self) -> None:
        kind, span = self.kind.currentData(), self._scene_span
        self.resolution.clear()
        self.resolution.addItems(_RESOLUTIONS.get(kind, _RESOLUTIONS[PICTURE]))
        self._form.setRowVisible(self.resolution, kind not in SOLIDS)
        self._form.setRowVisible(self.studio, kind not in SOLIDS)
        self._form.setRowVisible(self.length, kind in FILMS)
        self._form.setRowVisible(self.orbit, kind in FILMS and not span)
        self._form.setRowVisible(self.cell_size, kind == ".stl")
        if span:
            self.length.setMaximum(math.ceil(span[1]))
            self.length.setValue(self.length.maximum())
            about = _("The scene from {seconds:.1f} seconds on, with its words and its camera.")
            self._show(about.format(seconds=span[0]))
        else:
            self._show(_(_KINDS[kind][1]))

    def _ask_for_file(self) -> None:
        kind = self.kind.currentData()
        dialog = QFileDialog(self, _("Export"), str(self._folder), f"{kind[1:].upper()} (*{kind})")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(kind[1:])
        dialog.selectFile(f"life3d{kind}")
        dialog.fileSelected.connect(lambda name: self.export_to(Path(name)))
        dialog.open()

    def export_to(self, path: Path) -> None:
        try:
            export = self._settings(path)
            if self._scene_span:
                self._process.start(self._player.writer, export)
            else:
                orbit = _ORBIT if self.orbit.isChecked() and export.kind in FILMS else 0
                self._process.start(
                    functools.partial(scene_writer, self._game, orbit=orbit), export
                )
        except LifeError as error:
            self._show(str(error))
        if self.busy:
            self.progress.setRange(0, 0)
            self._show(_("Writing {file}…").format(file=path.name))

    def _settings(self, path: Path) -> Export:
        kind = self.kind.currentData()
        if path.suffix.lower() != kind:
            raise LifeError(_("The name must end in {ending}.").format(ending=kind))
        sides = re.fullmatch(_RESOLUTION, self.resolution.currentText())
        size = (int(sides[1]), int(sides[2])) if sides else (0, 0)
        fps = SCENE_FPS.get(kind, 1)
        at, longest = self._scene_span or (0, math.inf)
        seconds = min(self.length.value(), longest)
        frames = max(1, round(fps * seconds)) if kind in FILMS else 1
        floor = self._game.view.curved  # or the cubes would hang in the air
        export = Export(path, size, at, frames, fps, self.cell_size.value(), floor=floor)
        return replace(export, quality="studio") if self.studio.isChecked() else export

    def _show_progress(self, done: int, total: int) -> None:
        if done:
            self.progress.setRange(0, total)
            self.progress.setValue(done)

    def _show_end(self, outcome: str) -> None:
        self._show(outcome)
        self.cancel_button.setFocus()

    def _show(self, message: str) -> None:
        self.message.setText(message)
        self.progress.setVisible(self.busy)
        self._choices.setEnabled(not self.busy)
        self.export_button.setEnabled(not self.busy)
        self.cancel_button.setText(_("Cancel") if self.busy else _("Close"))

    def reject(self) -> None:
        """Cancel the export if there is one, or else close."""
        if self.busy:
            self._process.cancel()
            self._show(_("Cancelled. Nothing was written."))
        else:
            super().reject()

    def eventFilter(self, _watched: QObject, event: QEvent) -> bool:
        """An export ends when the dialog or its window closes. Minimising them is spontaneous."""
        if event.type() == QEvent.Type.Hide and not event.spontaneous():
            self._process.cancel()
        return False
