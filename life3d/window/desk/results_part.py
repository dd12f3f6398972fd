"""The desk's part for results: pupils by tasks, or one task with every answer."""

import datetime
import textwrap
from pathlib import Path

from life3d.app.app import App
from life3d.app.controls import Button, Control, Table, Text, menu_of, shortened
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.classroom.classroom import Pupil
from life3d.learn.classroom.report import Report
from life3d.learn.classroom.results import date_of, first_tries, grid, last_came, task_columns
from life3d.learn.classroom.spreadsheet import as_csv
from life3d.storage import file_name_for, write_atomically
from life3d.window.desk.open_class import OpenClass


class ResultsPart:
    def __init__(self, app: App, open_class: OpenClass) -> None:
        self._app, self._class = app, open_class
        self._task = ""  # whose answers are shown

    def controls(self) -> list[Control]:
        report = self._class.report
        labels = {"": _("All tasks")} | {id: report.title(id) for id in report.tasks}
        key = _(
            "● finished\n◐ half a tick: with the example, or the last question missed\n"
            "… begun, with the card reached\nIn brackets: right at the first try"
        )
        return [
            menu_of(_("Task"), labels, self._task if self._task in labels else "", self._choose),
            Text("\n".join(map(report.wording, report.questions(self._task))) or key, "muted"),
            Button(_("Save as CSV…"), self._ask_to_save, "table-arrow-right", "primary"),
        ]

    def sheet(self) -> list[Control]:
        report = self._class.report
        if self._task in report.tasks:
            first, *others = task_columns(report, self._task)
            headings, cells = [*map(str, first)], [[*map(str, row)] for row in others]
        else:
            headings = [_("Last came"), *map(report.title, report.tasks)]
            cells = [
                [str(last_came(pupil)), *(_summary(report, pupil, id) for id in report.tasks)]
                for pupil in report.pupils
            ]
        rows = [
            [printable(pupil.name), *row] for pupil, row in zip(report.pupils, cells, strict=True)
        ]
        absent = [row for row, pupil in enumerate(report.pupils) if not pupil.written]
        headings = [_("Name"), *map(_in_two_lines, headings)]
        return [Table(_("Results"), headings, rows, warned=absent)]

    def _choose(self, id: str) -> None:
        self._task = id

    def _ask_to_save(self) -> None:
        classroom = self._class.needed()

        def write(path: Path) -> None:
            job = in_one_go(lambda: write_atomically(path, as_csv(grid(Report.of(classroom)))))
            self._app.writer.write(path.name, job)

        name = f"{file_name_for(classroom.folder.name)}-{datetime.date.today()}.csv"
        self._app.front.ask_for_file(_("Save as CSV"), ["CSV (*.csv)"], write, name)


def _summary(report: Report, pupil: Pupil, id: str) -> str:
    done, record = pupil.earlier, pupil.earlier.tasks.get(id)
    if id not in done.tried:
        return ""
    parts = ["●" if id in done.solved else "◐" if id in done.copied else "…"]
    if record:
        place, (right, asked) = report.place(id, record.furthest), first_tries(record)
        parts.append(f"{place[0]}" if place and not record.finished else f"{date_of(record):%m-%d}")
        parts.append(f"({right}/{asked})" if asked else "")
    return " ".join(parts).strip()


def _in_two_lines(heading: str) -> str:
    width = 14 if heading.isascii() else 7
    return "\n".join(textwrap.wrap(shortened(heading, 2 * width), width))
