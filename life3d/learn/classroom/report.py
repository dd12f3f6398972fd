"""What a class has done: where each pupil is, who is stuck, and how they answered."""

import functools
from dataclasses import dataclass
from typing import NamedTuple

from life3d.formats.about import printable
from life3d.game.task_record import Answer, TaskRecord
from life3d.i18n import _
from life3d.learn.classroom.classroom import Classroom, Pupil
from life3d.learn.course import Course
from life3d.learn.lessons.lesson import Lesson

_MOST_GONE = _MOST_QUESTIONS = 50  # a pupil's device could name any number of either
_STUCK_MISSES = 3
_STUCK_SECONDS = 4 * 60
_GONE_SECONDS = 45 * 60  # on one step; after that, they have left


class Question(NamedTuple):
    task: str
    step: int

    def answer_of(self, pupil: Pupil) -> Answer | None:
        record = pupil.earlier.tasks.get(self.task, TaskRecord())
        return record.replies.get(self.step) or record.answers.get(self.step)


@dataclass(frozen=True, eq=False)
class Report:
    course: Course
    pupils: list[Pupil]

    @classmethod
    def of(cls, classroom: Classroom) -> "Report":
        return cls(classroom.course(), classroom.pupils())

    @functools.cached_property
    def tasks(self) -> list[str]:
        """Today's, and then any others that were tried, even if their files have gone since."""
        tried = set().union(*(pupil.earlier.tried for pupil in self.pupils))
        gone = sorted(tried - self.course.units.keys())[:_MOST_GONE]
        others = [id for id in (*self.course.units, *gone) if id in tried]
        return list(dict.fromkeys([*self.course.today, *others]))

    def title(self, id: str) -> str:
        unit = self.course.units.get(id)
        return printable(str(unit.title) if unit else id)

    def place(self, id: str, step: int) -> tuple[int, int] | None:
        """Number a step of a lesson as its card does, and count them all. A puzzle has none."""
        unit = self.course.units.get(id)
        return (min(step + 1, unit.length), unit.length) if isinstance(unit, Lesson) else None

    def questions(self, id: str) -> list[Question]:
        """List the steps that anyone has answered."""
        records = (pupil.earlier.tasks.get(id, TaskRecord()) for pupil in self.pupils)
        steps = {step for record in records for step in (*record.answers, *record.replies)}
        return [Question(id, step) for step in sorted(steps)[:_MOST_QUESTIONS]]

    def wording(self, question: Question) -> str:
        unit, number = self.course.units.get(question.task), question.step + 1
        if isinstance(unit, Lesson):
            words = str(unit.step[question.step].say) if number <= len(unit.step) else ""
            spare = "+" * min(number - unit.length, 3)  # a question that follows a missed last one
            return printable(f"({min(number, unit.length)}{spare}) {words}")
        return printable(str(unit.task)) if unit else f"({number})"

    def is_retaken(self, id: str, record: TaskRecord | None) -> bool:
        """Whether each last question of a lesson was missed when it was first asked."""
        unit = self.course.units.get(id)
        steps = enumerate(unit.step if isinstance(unit, Lesson) else ())
        first = [record.answers.get(n) for n, step in steps if step.check] if record else []
        return any(first) and not any(answer and answer.is_right for answer in first)

    def tally(self, question: Question) -> list[tuple[Answer, int]]:
        """Count the pupils who gave each answer."""
        answers = filter(None, map(question.answer_of, self.pupils))
        alike: dict[str, list[Answer]] = {}
        for answer in answers:
            alike.setdefault(marked(answer), []).append(answer)
        return sorted(((each[0], len(each)) for each in alike.values()), key=lambda row: -row[1])


def marked(answer: Answer) -> str:
    """Give an answer's words, after a sign of whether it was right."""
    sign = {True: _("Right"), False: _("Wrong"), None: ""}[answer.is_right]
    return ": ".join(filter(None, (sign, printable(str(answer)))))


def current_task(pupil: Pupil) -> tuple[str, TaskRecord] | None:
    return max(pupil.earlier.tasks.items(), key=lambda entry: entry[1].since, default=None)


def is_stuck(record: TaskRecord, now: float) -> bool:
    waited = now - record.since
    is_at_it = not record.finished and record.left < record.since and waited < _GONE_SECONDS
    return is_at_it and (record.misses >= _STUCK_MISSES or waited > _STUCK_SECONDS)
