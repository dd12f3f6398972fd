"""Notes in a person's achievements what they do in a lesson or puzzle."""

import time

from life3d.experiments import Scatter
from life3d.game import Achievements, Game
from life3d.game.task_record import Answer, TaskRecord
from life3d.i18n import Localized

_NO_WORDS = Localized("", "")
_EXAMPLE_SECONDS = 12 * 3600


class Recorder:
    def __init__(self, game: Game, id: str) -> None:
        self._game, self._id = game, id

    @property
    def record(self) -> TaskRecord:
        return self._game.preferences.tasks.get(self._id, TaskRecord())

    def arrive(self, step: int) -> None:
        since = max(time.time(), self.record.since, self.record.left + 1e-3)
        self._note(step=step, since=since, misses=0, furthest=step)

    def answer(self, is_right: bool | None, words: Localized = _NO_WORDS) -> None:
        """Count an attempt at the present step. Only the first is kept as its answer."""
        record = self.record
        answer = Answer(en=words.en, ja=words.ja, is_right=is_right, at=time.time())
        self._game.achieve(Achievements(attempts={self._id: 1}))
        self._note(
            answers={record.step: answer} | record.answers,
            misses=record.misses + (is_right is False),
        )

    def reply(self, step: int, text: str, plot: Scatter | None = None) -> None:
        self._note(replies={step: Answer(en=text, ja=text, at=time.time(), plot=plot)})

    def finish(self, *, unaided: bool) -> None:
        """Give the full tick, or else half of it."""
        earned, done = frozenset([self._id]), self._game.preferences
        if self._id not in (done.solved if unaided else done.copied) or not self.record.finished:
            self._game.achieve(
                Achievements(solved=earned) if unaided else Achievements(copied=earned)
            )
            self._note(finished=time.time())

    def leave(self) -> None:
        self._note(left=max(time.time(), self.record.since))

    @property
    def knows_example(self) -> bool:
        """On another day, a pupil who can still draw it has learnt it."""
        return time.time() - self.record.saw_example < _EXAMPLE_SECONDS

    def see_example(self) -> None:
        self._note(saw_example=time.time())

    def _note(self, **changes: object) -> None:
        self._game.achieve(Achievements(tasks={self._id: self.record.changed(**changes)}))
