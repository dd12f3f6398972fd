"""The steps of a lesson that ask something, and whose answers the teacher sees."""

import random
from dataclasses import replace

from life3d.analysis import explain
from life3d.engine import Cell
from life3d.formats.toml.tables import localized
from life3d.game import Marks, StepWork, cell_of
from life3d.game.task_record import LONGEST_REPLY
from life3d.i18n import N_, Localized, _
from life3d.learn.lessons.lesson import Doing
from life3d.learn.lessons.prediction import changes, small_shape
from life3d.learn.lessons.steps import WATCH, StepBehaviour

_RIGHT_TO_FINISH = 3  # of the endless practice


class Question(StepBehaviour):
    """With `until`, the pupil may play the board that far before answering."""

    def begin(self) -> None:
        self.lesson.secret = True
        if until := self.step.until:
            self._allow(
                until - self.world.generation, N_("The board goes no further here."), back=True
            )

    def observe(self) -> None:
        is_at_the_end = self.game.world.generation == self.step.until
        if self.step.until and not self.done:
            self.actions = ("rewind",) if is_at_the_end else ("play", "step")
        else:
            self.actions = ()

    @property
    def closing_words(self) -> str:
        """Only what is known to be right is praised."""
        is_judged = self.step.answer or self.step.do == "count"
        return super().closing_words if is_judged else _("Your answer has been noted.")


class Choose(Question):
    """With no `answer`, it asks for a guess, and any will do."""

    def begin(self) -> None:
        super().begin()
        self.game.editor.forbid(_("Choose your answer with the buttons below."))
        self.missed: int | None = None

    def work(self) -> StepWork:
        return StepWork(has_missed=self.has_missed)

    def resume(self, work: StepWork) -> None:
        self.has_missed = work.has_missed

    @property
    def _options(self) -> list[Localized]:
        return [localized(choice) for choice in self.step.choices or ()]

    @property
    def choices(self) -> list[str]:
        return [] if self.done else [str(option) for option in self._options]

    def _is_right(self, index: int) -> bool | None:
        return self.step.answer == index + 1 if self.step.answer else None

    def choose(self, index: int) -> None:
        is_right = self._is_right(index)
        self.recorder.answer(is_right, self._options[index])
        if is_right is False:
            self.missed, self.has_missed = index, True
        else:
            self.missed = None
            self._finish()

    @property
    def is_wrong(self) -> bool:
        return self.missed is not None

    @property
    def reply(self) -> str:
        if self.missed is None:
            return ""
        return _("Not “{choice}”. Look once more.").format(choice=self.choices[self.missed])


class CountNeighbours(Choose):
    @property
    def _options(self) -> list[Localized]:
        return [localized(str(count)) for count in range(9)]

    def _is_right(self, index: int) -> bool:
        assert self.step.point
        return index == explain(self.world, cell_of(self.step.point)).count

    @property
    def reply(self) -> str:
        words = _("Not {count}. Count the cubes inside the yellow frame, but not the middle one.")
        return "" if self.missed is None else words.format(count=self.missed)

    def marks(self) -> Marks:
        return replace(super().marks(), neighbours=True, counted=self.done)


class Predict(StepBehaviour):
    """A click marks a guess. The step shows the misses, and going back lets them be mended."""

    def begin(self) -> None:
        self.done = False
        self._changing = frozenset[Cell]().union(*changes(self.world))
        self._marked: frozenset[Cell] = frozenset()
        self._shown: frozenset[Cell] | None = None  # the misses at the last step
        self._is_ahead = False  # the next generation is on the board
        self.observe()

    def work(self) -> StepWork:
        return StepWork(marked=self._marked, has_missed=self.has_missed)

    def resume(self, work: StepWork) -> None:
        self._marked, self.has_missed = work.marked, work.has_missed

    def touch(self, cell: Cell | None) -> bool:
        if self._is_ahead and not self.done:
            self.game.step(-1)
        elif cell and not self.done:
            self._marked ^= {cell}
        return True

    def observe(self) -> None:
        is_ahead = self.game.world.generation > self.world.generation
        if is_ahead and not (self._is_ahead or self.done):
            self.recorder.answer(self._marked == self._changing)
            self.has_missed |= self._marked != self._changing
            self._judge(self._marked ^ self._changing)
        self._is_ahead = is_ahead
        if self._marked or is_ahead or not self._changing:
            self._allow(1, N_("Only one generation is predicted here."))
        else:  # or a step with no marks would show the answer
            self._allow(0, N_("First mark the squares that you think will change."))
        if self.done:
            self.actions = ()
        else:
            self.actions = ("mend",) if is_ahead else ("step",)
        self.lesson.secret = self._shown is None or is_ahead

    def _judge(self, misses: frozenset[Cell]) -> None:
        self._shown, self.done = misses, not misses

    def skip(self) -> None:
        self._allow(1)

    @property
    def _misses(self) -> frozenset[Cell]:
        """Those that have been shown, and are not yet mended."""
        return (self._shown or frozenset()) & (self._marked ^ self._changing)

    def marks(self) -> Marks:
        """The guesses and the counts are true of the old board, so the new one shows neither."""
        if self._is_ahead:
            return Marks(misses=dict.fromkeys(self._misses))
        alive, marked = self.world.cells().places, self._marked
        counts = {cell: explain(self.world, cell).count for cell in self._misses}
        return Marks(rings=marked - alive, crosses=marked & alive, misses=counts)

    @property
    def reply(self) -> str:
        if self._shown is None:
            return _("Click an empty square for a ring ○ (birth), or a cube for a cross × (death).")
        if not self._misses:
            return "" if self.done else _("Now press Step again.")
        if self._is_ahead:
            return _("The yellow frames are misses. Go back to count their neighbours.")
        said = (explain(self.world, cell) for cell in sorted(self._misses))
        reasons = {s.outcome: _(_REASONS[s.outcome]).format(count=s.count) for s in said}
        words = _("The yellow frames are misses, each with its count of neighbours.")
        return " ".join([words, *list(reasons.values())[:2]])

    @property
    def is_wrong(self) -> bool:
        return bool(self._misses)


_REASONS = {
    "birth": N_("With 3, a cell is born."),
    "empty": N_("With {count}, nothing is born."),
    "survival": N_("With {count}, a cell lives on."),
    "underpopulation": N_("With {count}, a cell dies of loneliness."),
    "overcrowding": N_("With {count}, a cell dies of crowding."),
}


class Practise(Predict):
    """Fresh shapes without end. They grow as more are predicted rightly at the first try."""

    is_last = False  # of the lesson's steps; only then does it give the tick

    def begin(self) -> None:
        self.right = self.tried = 0
        self.another()

    def work(self) -> StepWork:
        return StepWork(right=self.right, tried=self.tried)

    def resume(self, work: StepWork) -> None:
        if work.tried:
            self.right, self.tried = work.right, work.tried
            self.another()

    def another(self) -> None:
        world = small_shape(random.Random(), min(3 + (self.right + 1) // 2, 7))
        assert world.grid.box
        self._lay(world, world.grid.box)
        self.game.editor.forbid(_(WATCH))
        super().begin()

    def _judge(self, misses: frozenset[Cell]) -> None:
        self.tried += self._shown is None
        self.right += self._shown is None and not misses
        if self.right >= _RIGHT_TO_FINISH and self.is_last:
            self.recorder.finish(unaided=True)
        super()._judge(misses)

    def observe(self) -> None:
        super().observe()
        if self.right >= _RIGHT_TO_FINISH and self.is_last:
            self.actions += ("finish",)

    @property
    def may_go_on(self) -> bool:
        return self._shown is not None

    @property
    def reply(self) -> str:
        score = _("Right at the first try: {right} of {tried}.")
        if self.right < _RIGHT_TO_FINISH and self.is_last:
            score += " " + _("Three earn the tick.")
        return score.format(right=self.right, tried=self.tried) if self.done else super().reply


class Write(Question):
    """Asks for the pupil's own words. They cannot be changed once the lesson has gone on."""

    def revisit(self, index: int, *, is_passed: bool) -> None:
        self._index, self.done = index, is_passed

    @property
    def text(self) -> str:
        return str(self.recorder.record.replies.get(self._index, ""))

    def write(self, text: str) -> None:
        self.recorder.reply(self._index, text[:LONGEST_REPLY])

    def hand_in(self, text: str) -> None:
        self.write(text)
        if self.may_go_on:
            self._finish()

    @property
    def reply(self) -> str:
        return self.text if self.done else ""

    @property
    def may_go_on(self) -> bool:
        return bool(self.text.strip())


QUESTIONS: dict[Doing, type[StepBehaviour]] = {
    "count": CountNeighbours,
    "choose": Choose,
    "predict": Predict,
    "practise": Practise,
    "write": Write,
}
