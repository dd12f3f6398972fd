"""The lesson in progress."""

from life3d.engine import Box, Cell
from life3d.experiments import Scatter
from life3d.game import Bookmark, Exercise, Game, Marks, StepWork, commands
from life3d.learn.lessons.activities import ACTIVITIES
from life3d.learn.lessons.lesson import Lesson
from life3d.learn.lessons.modelling import MODELLING
from life3d.learn.lessons.questions import QUESTIONS, Practise
from life3d.learn.recorder import Recorder


class LessonSession(Exercise):
    explains_labels = True

    def __init__(self, game: Game, lesson: Lesson, bookmark: Bookmark) -> None:
        super().__init__(bookmark.id, Box((0, 0, 0), (1, 1, 1)))
        self.game, self.lesson, self._work = game, lesson, dict(bookmark.work)
        self._recorder = Recorder(game, self.id)
        self._furthest = min(bookmark.step, len(lesson.step) - 1)
        self._seek(self._furthest)

    def leave(self) -> None:
        self._recorder.leave()

    def bookmark(self) -> Bookmark:
        every = self._work | {self.step: self.task.work()}
        work = {step: work for step, work in every.items() if work != StepWork()}
        return Bookmark(id=self.id, step=self._furthest, finished=self.is_finished, work=work)

    def _seek(self, index: int) -> None:
        """Go to any step, by doing again the steps that made its board."""
        self._enter(
            max(n for n, step in enumerate(self.lesson.step[: index + 1]) if step.sets_board)
        )
        while self.step < index:
            self.task.skip()
            self._enter(self.step + 1)
        self._recorder.arrive(index)

    def _enter(self, index: int) -> None:
        game, step, reached = self.game, self.lesson.step[index], self.generations
        self.step, self.generations = index, None
        self._furthest = max(self._furthest, index)
        if board := step.board:
            self.stage = board.box
            game.begin_exercise(self, board.world(), **step.look)
            game.go_to(board.skip)
        elif not step.sets_board:
            game.pause()
            game.go_to(reached[-1] if reached else game.world.generation)
            game.set_look(**step.look)
            commands.take_tool(game, "draw")
            if step.view or step.layers:
                game.reframe(game.angles)
        self.stage = Box(self.stage.corner, (*self.stage.size[:2], game.look.layers))
        self.task = (QUESTIONS | ACTIVITIES | MODELLING)[step.do](game, self, step, self._recorder)
        if self.draws_freely:
            game.timeline.name(str(self.lesson.title))
        if isinstance(self.task, Practise):
            self.task.is_last = index == len(self.lesson.step) - 1
        self.task.resume(self._work.get(index, StepWork()))
        self.task.revisit(index, is_passed=index < self._furthest)
        self.observe()

    def scatters(self) -> list[Scatter]:
        """The plots that the pupil has made up to this step, the latest first."""
        replies = self._recorder.record.replies
        plots = (replies[step].plot for step in range(self.step, -1, -1) if step in replies)
        return list(filter(None, plots))

    @property
    def lab_part(self) -> str:
        """The part of the Models page to show. A plot stays in sight while it is discussed."""
        steps = self.lesson.step[: self.step + 1]
        first = max(index for index, step in enumerate(steps) if step.sets_board)
        has_plot = any(step.do in MODELLING for step in steps[first:])
        return self.task.lab_part or ("experiment" if has_plot else "")

    @property
    def sentence(self) -> str:
        step = self.lesson.step[self.step]
        return str((step.then or self.task.closing_words) if self.task.done else step.say)

    @property
    def may_go_on(self) -> bool:
        return self.task.may_go_on or self.step < self._furthest

    @property
    def is_unaided(self) -> bool:
        """Whether this step, if it is one of the last questions, had no wrong answer."""
        return not (self.lesson.step[self.step].check and self.task.has_missed)

    @property
    def is_finished(self) -> bool:
        is_last = self.step == len(self.lesson.step) - 1
        has_passed = self.lesson.step[self.step].check and self.is_unaided
        is_endless = isinstance(self.task, Practise)
        return (is_last or has_passed) and self.task.may_go_on and not is_endless

    @property
    def success(self) -> bool | None:
        return self.task.done or None

    def go_on(self) -> None:
        if isinstance(self.task, Practise) and self.task.is_last:
            self.task.another()
            self._recorder.arrive(self.step)
            return
        self._work[self.step] = self.task.work()
        if not self.task.done:
            self.task.skip()
        self._enter(self.step + 1)
        self._recorder.arrive(self.step)

    def go_back(self) -> None:
        self._work[self.step] = self.task.work()
        self._seek(self.step - 1)

    def observe(self) -> None:
        self.task.observe()
        if self.is_finished:
            self._recorder.finish(unaided=self.is_unaided)

    def touch(self, cell: Cell | None) -> bool:
        return self.task.touch(cell)

    def marks(self) -> Marks:
        return self.task.marks()


def lesson_in(game: Game) -> LessonSession | None:
    return game.exercise if isinstance(game.exercise, LessonSession) else None
