"""The Learn page: the lessons and the puzzles, with what has been done, and the four rules."""

from functools import partial
from pathlib import Path

from life3d.app.app import App
from life3d.app.buttons import action_button, part_tabs
from life3d.app.commands import exercises, opening
from life3d.app.controls import Button, Control, Item, Listing, Row, Text
from life3d.app.panel.learn.four_rules import four_rules
from life3d.formats.about import printable
from life3d.i18n import _
from life3d.jobs import in_one_go
from life3d.learn.course import Course, Unit
from life3d.learn.lessons.lesson import Lesson
from life3d.learn.puzzles.puzzle import Puzzle
from life3d.views.colours.theme import theme_of

Line = tuple[Item, str | Path | None]  # a row of the list, and the unit or file that it opens


class LearnPage:
    def __init__(self, app: App) -> None:
        self._app = app
        self._boards: list[Path] = []  # the teacher's

    def look(self) -> None:
        """Read the teacher's files again, since they may have been added to or mended."""
        app, paths = self._app, self._app.course_files()

        def take(course: Course) -> None:
            app.course = course
            self._boards = app.teachers_boards()

        if (paths or app.classroom) and not app.questions.is_busy:
            app.perform(lambda: app.questions.add(in_one_go(app.read_course), take))

    def controls(self) -> list[Control]:
        app, part = self._app, self._app.navigation.part
        controls: list[Control] = []
        if app.pupil:
            other = Button(
                _("Not you?"), lambda: app.front.quit(for_next_pupil=True), "account-switch-outline"
            )
            controls.append(Row(Text(app.pupil.name, "key"), other))
            if app.is_in_browser:
                controls.append(action_button(app, "hand-in"))
        labels = {"lessons": _("Lessons"), "puzzles": _("Puzzles"), "rules": _("Four rules")}
        if app.course.today or part == "today":
            labels = {"today": _("Today")} | labels
        controls.append(part_tabs(app, labels))
        if part == "rules":
            return controls + four_rules(app)
        if part == "today":
            today, done = app.course.today, app.game.preferences
            count = len({*today} & {*done.solved, *done.copied})
            words = _("Done: {count} of {all}").format(count=count, all=len(today))
            lines: list[Line] = [(Item(words, is_heading=True), None)]
            lines += [(self._item(id), id) for id in today]
        else:
            lines = self._lines(Lesson if part == "lessons" else Puzzle)
        controls.append(self._listing(labels[part], lines))
        controls.append(Text(self._mistakes(), "failed"))
        if not app.pupil:
            label = _("Open a teacher's file…")
            controls.append(Button(label, self._ask_for_file, "folder-open-outline", "quiet"))
        return controls

    def _lines(self, sort: type[Unit]) -> list[Line]:
        lines = self._teachers_lines(sort)
        last_heading = None if lines else _("Lessons")  # which the tab already says
        for id, unit in self._app.course.shipped.items():
            if isinstance(unit, sort):
                if _heading_of(unit) != last_heading:
                    last_heading = _heading_of(unit)
                    lines.append((Item(last_heading, is_heading=True), None))
                lines.append((self._item(id), id))
        return lines

    def _listing(self, name: str, lines: list[Line]) -> Listing:
        app = self._app

        def choose(row: int) -> None:
            if isinstance(target := targets[row], Path):
                opening.open_path(app, target)
            elif target:
                exercises.begin(app, target)

        targets, now = [target for _item, target in lines], app.game.exercise
        marked = targets.index(now.id) if now and now.id in targets else None
        return Listing(name, [item for item, _target in lines], marked, choose)

    def _teachers_lines(self, sort: type[Unit]) -> list[Line]:
        lines: list[Line] = [
            (self._item(id), id)
            for id, unit in self._app.course.teachers.items()
            if isinstance(unit, sort)
        ]
        if sort is Lesson:
            lines += [(Item(printable(path.stem), "checkerboard"), path) for path in self._boards]
        return [(Item(_("From your teacher"), is_heading=True), None), *lines] if lines else []

    def _item(self, id: str) -> Item:
        title = self._app.course.numbered_title(id)
        done, theme = self._app.game.preferences, theme_of(self._app.game)
        if id in done.solved:
            return Item(title, "check-circle", theme.birth, _("Solved"))
        if id in done.copied:
            return Item(title, "circle-half-full", theme.ghost, _("Half a tick"))
        return Item(title, "circle-outline", theme.muted)

    def _mistakes(self) -> str:
        mistakes = self._app.course.mistakes
        if mistakes and self._app.pupil:
            names = printable(", ".join(path.name for path in mistakes))[:120]
            return _("Please tell your teacher that {names} has a mistake.").format(names=names)
        return "\n".join(mistakes.values())[:600]

    def _ask_for_file(self) -> None:
        filters = [f"{_('Lessons and puzzles')} (*.toml)"]
        self._app.front.ask_for_file(
            _("Open"), filters, partial(opening.open_course_file, self._app)
        )


def _heading_of(unit: Unit) -> str:
    if isinstance(unit, Lesson):
        return _("Lessons")
    return _("In the tower") if unit.height else _("On the board")
