"""Asks before the window closes on work that is not saved."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from life3d.i18n import _
from life3d.widgets.style import styled_label


class QuitDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        reasons: list[str],
        save: Callable[[], object],
        quit: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("life3d")
        layout, row = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(22, 18, 22, 22)
        layout.setSpacing(12)
        layout.addWidget(styled_label(_("Quit without saving?"), "sentence"))
        causes = styled_label("\n".join(reasons), "")
        causes.setWordWrap(True)
        layout.addWidget(causes)
        layout.addLayout(row)
        row.addWidget(self._button(_("Quit anyway"), quit))
        row.addWidget(self._button(_("Go on working"), lambda: None))
        row.addWidget(safest := self._button(_("Save somewhere else…"), save))
        safest.setProperty("filled", True)
        safest.setDefault(True)
        self.setMinimumWidth(480)

    def _button(self, label: str, effect: Callable[[], object]) -> QPushButton:
        button = QPushButton(label)
        button.setAccessibleName(label)
        button.clicked.connect(self.accept)
        button.clicked.connect(lambda: effect())
        return button
