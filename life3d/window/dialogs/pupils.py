"""Asks who is at this machine."""

from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget, QPushButton, QVBoxLayout

from life3d.errors import LifeError
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom, Pupil
from life3d.learn.classroom.roster import LONGEST_NAME
from life3d.learn.classroom.seats import SeatTakenError, device_key
from life3d.widgets.style import styled_label


class PupilDialog(QDialog):
    def __init__(self, classroom: Classroom) -> None:
        super().__init__()
        self._classroom = classroom
        self.pupil: Pupil | None = None
        self.setWindowTitle(f"life3d · {_('What is your name?')}")
        self._name = QLineEdit(maxLength=LONGEST_NAME, placeholderText=_("Type your name"))
        self._name.setAccessibleName(_("Name"))
        self._code = QLineEdit(placeholderText=_("Code on your slip"))
        self._code.hide()
        self._code.setAccessibleName(_("Code on your slip"))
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
        layout.addWidget(self._code)
        if names := [printable(pupil.name) for pupil in classroom.pupils()]:
            known = QListWidget()
            known.setAccessibleName(_("Pupils"))
            known.addItems(names)
            known.itemClicked.connect(lambda item: self._name.setText(item.text()))
            known.currentTextChanged.connect(self._name.setText)
            known.itemActivated.connect(self._start)
            layout.addWidget(styled_label(_("Or pick your name, then press Start."), "muted"))
            layout.addWidget(known)
        self.resize(420, 460 if names else 0)

    def _start(self) -> None:
        try:
            pupil = self._classroom.admit(self._name.text(), device_key(), self._code.text())
            pupil.record(pupil.earlier)
        except LifeError as error:
            self._trouble.setText(str(error))
            self._trouble.show()
            if isinstance(error, SeatTakenError):
                self._code.show()
                self._code.setFocus()
        else:
            self.pupil = pupil
            self.accept()
