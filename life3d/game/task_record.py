"""What a person has done in one lesson or puzzle, as their teacher will see it."""

from typing import Annotated

from pydantic import Field, NonNegativeInt

from life3d.experiments import Scatter
from life3d.formats.toml.tables import Table
from life3d.i18n import Localized

LONGEST_REPLY = 300  # letters

Time = Annotated[float, Field(ge=0, lt=2**33)]  # seconds since 1970
_Step = Annotated[int, Field(ge=0, lt=1000)]
_Words = Annotated[str, Field(max_length=LONGEST_REPLY)]


class Answer(Table):
    en: _Words = ""  # the words that were chosen or written; a prediction has none
    ja: _Words = ""
    is_right: bool | None = None  # None for a guess, and for the pupil's own words
    at: Time
    plot: Scatter | None = None  # of an experiment

    def __str__(self) -> str:
        return str(Localized(self.en, self.ja))


class TaskRecord(Table):
    """Steps count from 0, and a puzzle has only that one."""

    step: _Step = 0  # where they are now
    since: Time = 0  # when they came to it
    misses: NonNegativeInt = 0  # wrong answers since then
    furthest: _Step = 0
    finished: Time | None = None
    left: Time = 0  # when they last left it for the free board
    saw_example: Time = 0
    answers: dict[_Step, Answer] = Field(default_factory=dict)  # the first to each step
    replies: dict[_Step, Answer] = Field(default_factory=dict)  # the latest, in their own words

    def plus(self, other: "TaskRecord") -> "TaskRecord":
        """Join two records of the same task. Joining one twice changes nothing."""
        both = self, other
        answers = sorted((each for one in both for each in one.answers.items()), key=_time)
        replies = sorted((each for one in both for each in one.replies.items()), key=_time)
        return max(other, self, key=lambda record: (record.since, record.misses)).changed(
            furthest=max(self.furthest, other.furthest),
            finished=min((one.finished for one in both if one.finished), default=None),
            left=max(self.left, other.left),
            saw_example=max(self.saw_example, other.saw_example),
            answers=dict(reversed(answers)),
            replies=dict(replies),
        )


def _time(entry: tuple[int, Answer]) -> float:
    return entry[1].at
