"""A table of plain text, in which a row can be marked."""

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QTableWidget, QTableWidgetItem, QWidget

from life3d.app.controls import Table
from life3d.window.controls.view import ControlView

_WIDEST_COLUMN = 24  # letters' heights


class TableView(ControlView[Table]):
    stretch = 100

    def make(self) -> QWidget:
        table = self._table = QTableWidget()
        table.setTabKeyNavigation(False)
        table.setShowGrid(False)
        table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
        table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
        table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
        table.setHorizontalScrollMode(QTableWidget.ScrollMode.ScrollPerPixel)
        table.verticalHeader().hide()
        table.horizontalHeader().setMaximumSectionSize(_WIDEST_COLUMN * self.host.text_size)
        table.horizontalHeader().setHighlightSections(False)
        table.itemSelectionChanged.connect(self._mark)
        table.setAccessibleName(self.control.label)
        return table

    def _mark(self) -> None:
        row, mark = self._table.currentRow(), self.control.mark
        if mark and row >= 0:
            self.host.app.request(lambda: mark(row))

    def update(self, control: Table, before: Table | None) -> None:
        table, theme = self._table, self.host.theme
        with QSignalBlocker(table):
            table.setColumnCount(len(control.headings))
            table.setRowCount(len(control.rows))
            table.setHorizontalHeaderLabels(control.headings)
            for row, texts in enumerate(control.rows):
                ink = QColor(theme.warning if row in control.warned else theme.text)
                for column, text in enumerate(texts):
                    table.setItem(row, column, item := QTableWidgetItem(text))
                    item.setForeground(ink)
            table.resizeColumnsToContents()
            table.resizeRowsToContents()
            if control.marked is not None and control.marked != table.currentRow():
                table.selectRow(control.marked)
