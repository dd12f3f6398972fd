"""The desk's part for preparing: the class, its roster, today's list, and what is printed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.controls import (
    Button,
    CheckBox,
    Column,
    Control,
    Field,
    Number,
    Row,
    Space,
    Text,
    TextBox,
    disabled,
    heading,
    labelled,
    menu_of,
)
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.classroom.plan import ClassPlan
from life3d.learn.classroom.roster import read_roster
from life3d.learn.course import LESSON, USUAL_PLAN
from life3d.learn.file_ids import file_ids
from life3d.storage import write_atomically
from life3d.widgets.worksheet import worksheet
from life3d.window.desk.open_class import OpenClass
from life3d.window.desk.server_process import ServerProcess
from life3d.window.desk.slips import slips


class PreparePart:
    def __init__(self, app: App, open_class: OpenClass, server: ServerProcess) -> None:
        self._app, self._class, self._server = app, open_class, server
        self._seed = 1

    @property
    def _plan(self) -> ClassPlan:
        return self._class.classroom.plan if self._class.classroom else ClassPlan()

    def controls(self) -> list[Control]:
        app, folders = self._app, self._class.folders
        names = {folder: printable(folder.name) for folder in folders}
        other = partial(app.front.ask_for_folder, _("Open a class folder…"), self._class.open)
        classes = [
            *([menu_of(_("Class"), names, folders[0], self._class.open)] if folders else []),
            Field(_("Name of a new class"), enter=self._class.create, button=_("Create")),
            Button(_("Open a class folder…"), other, "folder-open-outline", "item"),
        ]
        print_slips = Button(_("Pupils' slips…"), self._ask_for_slips, "card-text-outline", "item")
        if not self._class.report.pupils:
            print_slips.why_disabled = _("First paste the roster.")
        return [
            *disabled(classes, _("First end the class.") if self._server.is_running else None),
            heading(_("To print")),
            labelled(Number(_("Worksheet number"), self._seed, (1, 999), self._set_seed)),
            Row(
                Button(_("Worksheet…"), partial(self._ask_for_worksheet, False), "printer-outline"),
                Button(_("Answers…"), partial(self._ask_for_worksheet, True), "printer-outline"),
            ),
            print_slips,
        ]

    def sheet(self) -> list[Control]:
        plan, course = self._plan, self._class.report.course
        roster = Column(
            Text(_("Roster: {count}").format(count=len(plan.roster)), "title"),
            Text(
                _("Copy the columns of numbers and names from a spreadsheet, and paste them here."),
                "muted",
            ),
            TextBox(_("Roster"), "\n".join(plan.roster), self._set_roster, _("Save the roster")),
            Space(),
            id="roster",
        )
        usual = Button(
            _("Use the plan for 45 minutes"), lambda: self._class.replan(today=list(USUAL_PLAN))
        )
        ids = sorted(course.units, key=lambda id: (id in course.shipped, not id.startswith(LESSON)))
        today = Column(
            Text(_("Today's list: {count}").format(count=len(course.today)), "title"),
            Text(_("Pupils get these first, in the order in which you tick them."), "muted"),
            usual,
            *map(self._tick_box, ids),
            id="today",
        )
        mistakes = Text("\n".join(course.mistakes.values())[:600], "failed")
        where = Text(
            _("Class folder: {folder}").format(folder=self._class.folders[0])
            if self._class.folders
            else "",
            "muted",
        )
        return [where, mistakes, Row(roster, today, id="columns")]

    def _tick_box(self, id: str) -> Control:
        course = self._class.report.course
        title = course.numbered_title(id)
        if id in course.today:
            title += f"  [{course.today.index(id) + 1}]"

        def change(is_on: bool) -> None:
            others = [each for each in self._plan.today if each != id]
            self._class.replan(today=[*others, id] if is_on else others)

        box = CheckBox(title, id in course.today, change, id=id)
        if id in course.shipped:
            return box
        return Row(
            box, Button(_("Take it out of the class"), partial(self._remove, id), "close", "icon")
        )

    def _remove(self, id: str) -> None:
        classroom = self._class.needed()
        for path, file_id in file_ids(classroom.files(), classroom.work).items():
            if id.removeprefix(LESSON).startswith(f"{file_id}/"):
                classroom.set_aside(path)
                words = _("{file} is now in the folder “removed”, within the class folder.")
                self._app.notices.tell(words.format(file=printable(path.name)))
        self._class.read_now()

    def _set_roster(self, text: str) -> None:
        self._class.needed().set_roster(read_roster(text))
        self._class.read_now()

    def _set_seed(self, seed: float) -> None:
        self._seed = int(seed)

    def _ask_for_worksheet(self, answers: bool) -> None:
        name = f"{_('answers') if answers else _('worksheet')}-{self._seed}"
        self._ask_for_pdf(name, lambda: worksheet(self._seed, answers, self._plan.shapes))

    def _ask_for_slips(self) -> None:
        self._ask_for_pdf(_("slips"), lambda: slips(self._class.needed()))

    def _ask_for_pdf(self, name: str, make: Callable[[], bytes]) -> None:
        def write(path: Path) -> None:
            self._app.writer.write(path.name, in_one_go(partial(write_atomically, path, make())))

        self._app.front.ask_for_file(_("Save"), ["PDF (*.pdf)"], write, f"{name}.pdf")
