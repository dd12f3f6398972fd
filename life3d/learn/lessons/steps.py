"""What all steps of a lesson have in common. `questions` and `activities` hold their kinds."""

from life3d.engine import Box, Cell, World
from life3d.game import Exercise, Game, Marks, StepWork, cell_of
from life3d.i18n import N_, _
from life3d.learn.lessons.lesson import Step
from life3d.learn.recorder import Recorder

_ANSWER_FIRST = N_("Answer the question first.")
_GO_ON = N_("Press Next to go on.")
WATCH = N_("The cells stay as they are in this step.")


class StepBehaviour:
    """Begins a step: time stands still, and the cells are locked, unless a subclass says more."""

    actions: tuple[str, ...] = ()  # the app's, to be offered beside the sentence
    lab_part = ""  # of the Models page, if the step needs that open

    def __init__(self, game: Game, lesson: Exercise, step: Step, recorder: Recorder) -> None:
        self.game, self.lesson, self.step, self.recorder = game, lesson, step, recorder
        self.world = game.world  # as the step found it
        self.done = False
        self.has_missed = False  # a wrong answer has been given
        self._allow(0, _ANSWER_FIRST)
        lesson.secret, lesson.coming_view, lesson.draws_freely = False, None, False
        lesson.may_tune = False
        if game.exercise:  # else this is the user's own board, and `begin` will lay another
            game.editor.forbid(_(WATCH))
        self.begin()

    def _allow(self, ahead: int | None, why: str = _GO_ON, *, back: bool = False) -> None:
        """Let time go on by at most `ahead` generations."""
        now, lesson = self.world.generation, self.lesson
        lesson.generations = None if ahead is None else range(0 if back else now, now + ahead + 1)
        lesson.why_wait = _(why)

    def _lay(self, world: World, stage: Box) -> None:
        """For a task that brings its own boards."""
        self.lesson.stage, self.world = stage, world
        self.game.begin_exercise(self.lesson, world, **self.step.look)

    def _finish(self) -> None:
        self.done, self.lesson.why_wait = True, _(_GO_ON)
        self.game.editor.forbid(_(_GO_ON))

    def _go_to(self, generation: int | None) -> None:
        allowed = self.lesson.generations
        if generation is not None and (allowed is None or generation in allowed):
            self.game.go_to(generation)

    def begin(self) -> None:
        pass

    def work(self) -> StepWork:
        """What the pupil has done in this step, for the bookmark."""
        return StepWork()

    def resume(self, work: StepWork) -> None:
        """Bring back what `work` gave."""

    def revisit(self, index: int, *, is_passed: bool) -> None:
        """Learn the step's number, and whether the pupil has come back to it."""

    def skip(self) -> None:
        """Leave the board as a pupil would who had done this step."""

    def observe(self) -> None:
        pass

    def touch(self, cell: Cell | None) -> bool:
        return False

    def marks(self) -> Marks:
        return Marks(pointed=cell_of(self.step.point) if self.step.point else None)

    @property
    def choices(self) -> list[str]:
        return []

    def choose(self, index: int) -> None:
        pass

    @property
    def reply(self) -> str:
        """What is said under the sentence."""
        return ""

    @property
    def closing_words(self) -> str:
        """What is said when it is done, unless the lesson has words of its own."""
        return _("Well done!")

    @property
    def is_wrong(self) -> bool:
        """Whether the reply tells of a mistake."""
        return False

    @property
    def may_go_on(self) -> bool:
        return self.done
