"""The lessons and the puzzles, with what has been done; and the four rules to look up."""

import itertools
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidgetItem

from life3d.formats.about import printable
from life3d.i18n import _
from life3d.learn.course import Course, Unit
from life3d.learn.lessons.lesson import Lesson
from life3d.learn.puzzles.puzzle import Puzzle
from life3d.views.colours.theme import theme_of
from life3d.widgets.style import icon
from life3d.window import files, lesson_commands
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.pages.four_rules import FourRules


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(12, 10, 12, 10)
        if app.pupil:
            other = self.button(_("Not you?"), self._change_pupil, "account-switch-outline")
            self.row(self.text(app.pupil.name, "key"), other)
        labels = {"lessons": _("Lessons"), "puzzles": _("Puzzles"), "rules": _("Four rules")}
        lessons, puzzles, rules = self.parts(labels)
        self._lists = Units(app, Lesson), Units(app, Puzzle)
        for part, units in zip((lessons, puzzles), self._lists, strict=True):
            part.include(units)
            self.column.setStretchFactor(part, 100)
        rules.include(FourRules(app))
        self.row(self.text(self._mistakes, "failed"))
        own = self.button(_("Open a teacher's file…"), self._ask, "folder-open-outline", "quiet")
        self.row(own, when=lambda: not app.pupil and self.part != "rules")
        self.column.addStretch(1)

    def showEvent(self, _event: QShowEvent) -> None:
        """The teacher may have added to the folder, or mended a file."""
        app, paths = self.app, self.app.course_files()

        def read(_report: object) -> Course:
            return app.course.with_files(paths, app.file_records)

        def take(course: Course) -> None:
            app.course = course
            for units in self._lists:
                units.boards = app.pupil.classroom.boards() if app.pupil else []

        if (paths or app.pupil) and not app.task.running:
            app.perform(lambda: app.task.start(read, take))

    def _mistakes(self) -> str:
        mistakes = self.app.course.mistakes
        if mistakes and self.app.pupil:
            names = printable(", ".join(path.name for path in mistakes))
            return _("Please tell your teacher that {names} has a mistake.").format(
                names=names[:120]
            )
        return "\n".join(mistakes.values())[:600]

    def _change_pupil(self) -> None:
        self.app.next_pupil = True
        QTimer.singleShot(0, self.app.window.close)

    def _ask(self) -> None:
        filters = [f"{_('Lessons and puzzles')} (*.toml)"]
        files.ask_for_file(self.app, _("Open"), filters, partial(files.open_course_file, self.app))


class Units(Form):
    """A list of the lessons, or of the puzzles. Its rows never move while one is in progress."""

    def __init__(self, app: Controller, sort: type[Unit]) -> None:
        super().__init__(app)
        self._sort = sort
        self.boards: list[Path] = []  # the teacher's
        self._effects: list[Callable[[], None] | None] = []
        self._listed: object = None
        self._list = self.listing(_("Lessons") if sort is Lesson else _("Puzzles"), self._choose)
        self._list.setObjectName("roomy")
        self._list.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.row(self._list)
        self.on_refresh(self._fill)

    def _choose(self, row: int) -> None:
        if 0 <= row < len(self._effects) and (effect := self._effects[row]):
            effect()

    def _fill(self) -> None:
        course, done, now = self.app.course, self.game.preferences, self.game.exercise
        state = course, self.boards, done.solved, done.copied, now and now.id
        if state == self._listed:
            return
        self._listed, self._effects, scrolled = state, [], self._list.verticalScrollBar().value()
        self._list.clear()
        theirs, ours = (
            {id: unit for id, unit in units.items() if isinstance(unit, self._sort)}
            for units in (course.teachers, course.shipped)
        )
        boards = self.boards if self._sort is Lesson else []
        if theirs or boards:
            self._heading(_("From your teacher"))
        for id, unit in theirs.items():
            self._add_unit(id, printable(str(unit.title)))
        for path in boards:
            self._add(
                printable(path.stem), "checkerboard", partial(files.open_path, self.app, path)
            )
        numbered = _("{number}. {title}") if self._sort is Lesson else _("No. {number}: {title}")
        numbers = itertools.count(1)
        for heading, group in itertools.groupby(ours, lambda id: _heading_of(ours[id])):
            if self._sort is Puzzle or self._effects:
                self._heading(heading)
            for id in group:
                self._add_unit(id, numbered.format(number=next(numbers), title=ours[id].title))
        self._list.doItemsLayout()
        self._list.verticalScrollBar().setValue(scrolled)

    def _heading(self, text: str) -> None:
        self._add(text, "", None).setFlags(Qt.ItemFlag.NoItemFlags)

    def _add_unit(self, id: str, title: str) -> None:
        done, theme, now = self.game.preferences, theme_of(self.game), self.game.exercise
        if id in done.solved:
            mark, colour, said = "check-circle", theme.birth, _("Solved")
        elif id in done.copied:
            mark, colour, said = "circle-half-full", theme.ghost, _("Solved with the example")
        else:
            mark, colour, said = "circle-outline", theme.muted, ""
        item = self._add(title, mark, partial(lesson_commands.begin, self.app, id), colour)
        item.setToolTip(said)
        item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, said)
        if now and now.id == id:
            self._list.setCurrentItem(item)

    def _add(
        self, text: str, mark: str, effect: Callable[[], None] | None, colour: str | None = None
    ) -> QListWidgetItem:
        self._effects.append(effect)
        return QListWidgetItem(icon(mark, theme_of(self.game), colour), text, self._list)


def _heading_of(unit: Unit) -> str:
    if isinstance(unit, Lesson):
        return _("Lessons")
    return _("In the tower") if unit.height else _("On the board")
