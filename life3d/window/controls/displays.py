"""Controls that only show something: text, notes, a picture, progress, or empty space."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QProgressBar, QSizePolicy, QWidget

from life3d.app.controls import Notes, Picture, ProgressBar, Space, Text
from life3d.render.words.caption_lines import broken
from life3d.window.controls.view import ControlView, pixmap_of

Policy = QSizePolicy.Policy

_NOTCHES = 1000


class _Label(QLabel):
    """It asks for the width of its whole text, and wraps only if it gets less."""

    def __init__(self) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText)
        self._words = ""

    def set_words(self, words: str) -> None:
        self._words = words
        self._break_lines()

    def _break_lines(self) -> None:
        """Qt would break Japanese anywhere, even inside a word."""
        if self.objectName() == "sentence" and not self._words.isascii():
            self.ensurePolished()
            lines = broken(self._words, self.width() - 4, self.fontMetrics().horizontalAdvance)
            self.setText("\n".join(lines))
        else:
            self.setText(self._words)

    def resizeEvent(self, _event: QResizeEvent) -> None:
        self._break_lines()

    def sizeHint(self) -> QSize:
        self.ensurePolished()
        return self.fontMetrics().size(0, self._words) + QSize(2, 0)


class TextView(ControlView[Text]):
    def make(self) -> QWidget:
        label = self._label = _Label()
        label.setObjectName(self.control.style)
        if self.control.wraps:
            label.setWordWrap(True)
            label.setMinimumWidth(1)
        else:
            label.setSizePolicy(Policy.Fixed, Policy.Minimum)
        return label

    def update(self, control: Text, before: Text | None) -> None:
        self._label.set_words(control.label)
        if control.colour != (before.colour if before else ""):
            self._label.setStyleSheet(f"color: {control.colour}" if control.colour else "")


class NotesView(ControlView[Notes]):
    def make(self) -> QWidget:
        box = self._box = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        box.setAccessibleName(self.control.label)
        box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        box.setFixedHeight(round(self.control.lines * 1.4 * self.host.text_size) + 16)
        return box

    def update(self, control: Notes, before: Notes | None) -> None:
        self._box.setPlainText(control.text)


class PictureView(ControlView[Picture]):
    def make(self) -> QWidget:
        label = self._label = QLabel()
        label.setSizePolicy(Policy.Fixed, Policy.Fixed)
        return label

    def update(self, control: Picture, before: Picture | None) -> None:
        assert control.thumbnail
        self._label.setAccessibleName(control.label)
        self._label.setPixmap(pixmap_of(control.thumbnail, self.host.theme, control.size))


class ProgressView(ControlView[ProgressBar]):
    def make(self) -> QWidget:
        bar = self._bar = QProgressBar()
        bar.setAccessibleName(self.control.label)
        bar.setMinimumWidth(280)
        return bar

    def update(self, control: ProgressBar, before: ProgressBar | None) -> None:
        self._bar.setMaximum(_NOTCHES if control.share else 0)
        self._bar.setValue(round(_NOTCHES * control.share))
        self._bar.setFormat(control.words)


class SpaceView(ControlView[Space]):
    stretch = 100

    def make(self) -> QWidget:
        return QWidget()
