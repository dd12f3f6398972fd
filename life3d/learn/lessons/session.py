"""The lesson in progress."""

from life3d.engine import Box, Cell
from life3d.game import Achievements, Bookmark, Exercise, Game, Marks, StepWork, commands
from life3d.i18n import _
from life3d.learn.lessons.lesson import Lesson
from life3d.learn.lessons.steps import BEHAVIOURS, Practise


class LessonSession(Exercise):
    explains_labels = True

    def __init__(self, game: Game, lesson: Lesson, bookmark: Bookmark) -> None:
        """Begins at the bookmark, by doing again the steps that made its board."""
        super().__init__(bookmark.id, Box((0, 0, 0), (1, 1, 1)))
        self.game, self.lesson, self._work = game, lesson, dict(bookmark.work)
        last = min(bookmark.step, len(lesson.step) - 1)
        self.step = max(n for n, step in enumerate(lesson.step[: last + 1]) if step.sets_board)
        self._enter(self.step)
        while self.step < last:
            self.task.skip()
            self._enter(self.step + 1)

    def bookmark(self) -> Bookmark:
        every = self._work | {self.step: self.task.work()}
        work = {step: work for step, work in every.items() if work != StepWork()}
        return Bookmark(id=self.id, step=self.step, finished=self.is_finished, work=work)

    def _enter(self, index: int) -> None:
        game, step, reached = self.game, self.lesson.step[index], self.generations
        self.step, self.generations = index, None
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
        self.task = BEHAVIOURS[step.do](game, self, step)
        if self.draws_freely:
            game.timeline.name(str(self.lesson.title))
        self.task.resume(self._work.get(index, StepWork()))
        self.observe()

    @property
    def sentence(self) -> str:
        step = self.lesson.step[self.step]
        return str((step.then or _("Well done!")) if self.task.done else step.say)

    @property
    def is_finished(self) -> bool:
        is_last = self.step == len(self.lesson.step) - 1
        return is_last and self.task.may_go_on and not isinstance(self.task, Practise)

    @property
    def success(self) -> bool | None:
        return self.task.done or None

    def go_on(self) -> None:
        if isinstance(self.task, Practise) and self.step == len(self.lesson.step) - 1:
            self.task.another()
        else:
            self._work[self.step] = self.task.work()
            self._enter(self.step + 1)

    def observe(self) -> None:
        self.task.observe()
        if self.is_finished:
            self.game.achieve(Achievements(solved=frozenset([self.id])))

    def touch(self, cell: Cell | None) -> bool:
        return self.task.touch(cell)

    def marks(self) -> Marks:
        return self.task.marks()


def lesson_in(game: Game) -> LessonSession | None:
    return game.exercise if isinstance(game.exercise, LessonSession) else None
