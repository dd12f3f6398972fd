"""Lays out a class's results: a row for each task that a pupil tried, or a grid."""

import datetime

from life3d.formats.about import printable
from life3d.game import Achievements
from life3d.game.task_record import TaskRecord
from life3d.i18n import _
from life3d.learn.classroom.classroom import Pupil
from life3d.learn.classroom.report import Question, Report, marked
from life3d.learn.classroom.roster import number_in
from life3d.learn.classroom.spreadsheet import Row
from life3d.learn.course import LESSON


def listed(report: Report) -> list[Row]:
    rows: list[Row] = [(_("Name"), _("Kind"), _("Title"), _("Result"), _("Attempts"), _("Hints"))]
    for pupil in report.pupils:
        done, name = pupil.earlier, printable(pupil.name)
        for id in dict.fromkeys([*report.course.units, *sorted(done.tried)]):
            if id in done.tried:
                kind = _("Lesson") if id.startswith(LESSON) else _("Puzzle")
                counts = done.attempts.get(id, 0), done.hints.get(id, 0)
                rows.append((name, kind, report.title(id), outcome(report, done, id), *counts))
        if not done.tried:
            rows.append(
                (name, "", "", _("nothing yet") if pupil.written else _("did not come"), 0, 0)
            )
    return rows


def grid(report: Report) -> list[Row]:
    """A row for each pupil, with some columns for each task."""
    headings: Row = _("Number"), _("Name"), _("Last came")
    rows: list[Row] = [
        (number_in(pupil.name), printable(pupil.name), last_came(pupil)) for pupil in report.pupils
    ]
    for id in report.tasks:
        its_headings, *its_rows = task_columns(report, id)
        headings += tuple(f"{report.title(id)}: {heading}" for heading in its_headings)
        rows = [row + more for row, more in zip(rows, its_rows, strict=True)]
    return [headings, *rows]


def task_columns(report: Report, id: str) -> list[Row]:
    """The headings of one task's columns, and then a row for each pupil."""
    questions, is_lesson = report.questions(id), id.startswith(LESSON)
    headings: Row = _("Result"), _("Date")
    if is_lesson:
        headings += _("Step reached"), _("Right at first try"), _("Questions answered")
    else:
        headings += _("Attempts"), _("Hints")
    rows = [(*headings, *(_heading(report, question) for question in questions))]
    for pupil in report.pupils:
        done, record = pupil.earlier, pupil.earlier.tasks.get(id)
        row: Row = (outcome(report, done, id), date_of(record)) if id in done.tried else ("", "")
        if is_lesson:
            place = record and report.place(id, record.furthest)
            row += (place[0] if place else "", *(first_tries(record) if record else ("", "")))
        else:
            row += (done.attempts.get(id, 0), done.hints.get(id, 0)) if row[0] else ("", "")
        answers = (question.answer_of(pupil) for question in questions)
        rows.append((*row, *(marked(answer) if answer else "" for answer in answers)))
    return rows


def _heading(report: Report, question: Question) -> str:
    return report.wording(question) if question.task.startswith(LESSON) else _("First try")


def outcome(report: Report, done: Achievements, id: str) -> str:
    if id in done.solved:
        is_retaken = report.is_retaken(id, done.tasks.get(id))
        return _("finished at a retake") if is_retaken else _("finished")
    if id in done.copied:
        return (
            _("finished, last question missed") if id.startswith(LESSON) else _("with the example")
        )
    return _("not yet")


def first_tries(record: TaskRecord) -> tuple[int, int]:
    """Count the right answers, and all those that are right or wrong."""
    judged = [answer.is_right for answer in record.answers.values() if answer.is_right is not None]
    return sum(judged), len(judged)


def date_of(record: TaskRecord | None) -> datetime.date | str:
    """The day on which it was finished, or else last worked on. An older life3d noted none."""
    return datetime.date.fromtimestamp(record.finished or record.since) if record else ""


def last_came(pupil: Pupil) -> datetime.date | str:
    """A file's own date counts last, since copying the folder changes it."""
    records = pupil.earlier.tasks.values()
    times = [max(record.since, record.finished or 0) for record in records] or pupil.written
    return datetime.date.fromtimestamp(max(times)) if times else _("did not come")
