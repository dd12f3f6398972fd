"""Asks who is at this machine."""

from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget, QPushButton, QVBoxLayout

from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.learn.classroom.classroom import LONGEST_NAME, Classroom, Pupil
from life3d.widgets.style import styled_label


class PupilDialog(QDialog):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom
        self.pupil: Pupil | None = None
        self.setWindowTitle(f"life3d · {_('What is your name?')}")
        self._name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=_("Type your name"))
        self._name.setAccessibleName(_("Name"))
        self._trouble = styled_label("", "failed")
        self._trouble.setWordWrap(True)
        self._trouble.hide()
        start = QPushButton(_("Start"), default=True)
        start.setProperty("filled", True)
        start.clicked.connect(self._start)
        layout, row = QVBoxLayout(self), QHBoxLayout()
        layout.setContentsMargins(22, 18, 22, 22)
        layout.setSpacing(10)
        row.addWidget(self._name, 1)
        row.addWidget(start)
        layout.addWidget(styled_label(_("What is your name?"), "sentence"))
        layout.addLayout(row)
        layout.addWidget(self._trouble)
        if names := [printable(pupil.name) for pupil in classroom.pupils()]:
            known = QListWidget()
            known.setAccessibleName(_("Pupils"))
            known.addItems(names)
            known.itemClicked.connect(lambda item: self._name.setText(item.text()))
            known.currentTextChanged.connect(self._name.setText)
            known.itemActivated.connect(self._start)
            layout.addWidget(
                styled_label(_("Been here before? Pick your name, then press Start."), "muted")
            )
            layout.addWidget(known)
        self.resize(420, 460 if names else 0)

    def _start(self) -> None:
        try:
            pupil = self._classroom.pupil(self._name.text())
            pupil.record(pupil.earlier)
        except LifeError as error:
            self._trouble.setText(str(error))
            self._trouble.show()
        else:
            self.pupil = pupil
            self.accept()
