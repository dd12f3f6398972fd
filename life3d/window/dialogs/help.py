"""The sheet that F1 opens."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QFormLayout,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from life3d.app.help import help_rows
from life3d.i18n import _
from life3d.widgets.style import styled_label

_FRAME = 50  # pixels beside the columns


def native_key(key: str) -> str:
    return QKeySequence(key).toString(QKeySequence.SequenceFormat.NativeText)


class HelpSheet(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(_("Keys and gestures"))
        rows = help_rows(native_key)
        sheet = _in_columns(rows, 3)
        if sheet.sizeHint().width() + _FRAME > parent.width():
            sheet = _in_columns(rows, 2)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setWidget(sheet)
        close = QPushButton(_("Close"))
        close.clicked.connect(self.accept)
        layout = QVBoxLayout(self)
        layout.addWidget(scroll)
        layout.addWidget(close, alignment=Qt.AlignmentFlag.AlignRight)
        self.resize(sheet.sizeHint().grownBy(layout.contentsMargins() * 4).boundedTo(parent.size()))


def _in_columns(rows: list[tuple[str, str]], count: int) -> QWidget:
    sheet, length = QWidget(), -(-len(rows) // count)
    columns = QHBoxLayout(sheet)
    columns.setSpacing(28)
    for first in range(0, len(rows), length):
        columns.addLayout(column := QFormLayout(horizontalSpacing=16, verticalSpacing=7))
        for key, effect in rows[first : first + length]:
            column.addRow(styled_label(key, "key"), QLabel(effect))
    sheet.ensurePolished()
    return sheet
