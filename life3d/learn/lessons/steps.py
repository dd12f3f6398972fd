"""What the steps of a lesson wait for: a class for each value of `do`."""

import functools
import random
from dataclasses import replace

from life3d.analysis import Fate, explain, identify
from life3d.engine import LIFE, PLANE, Box, Cell, Cells, World, empty_world, make_world, state_at
from life3d.game import Achievements, Exercise, Game, Marks, Snapshot, StepWork, cell_of, commands
from life3d.game.looks.view_table import VIEWS
from life3d.i18n import N_, _, ngettext
from life3d.learn.lessons.lesson import Doing, Step
from life3d.learn.lessons.prediction import changes, small_shape
from life3d.learn.puzzles.goals import showing

LONGEST_ROW = 12
_ROWS_TO_TRY = 6
_LONG_ENOUGH = 300  # generations
_RIGHT_TO_FINISH = 3  # of the endless practice

_ANSWER_FIRST = N_("Answer the question first.")
_GO_ON = N_("Press Next to go on.")
_WATCH = N_("The cells stay as they are in this step.")


class StepBehaviour:
    """Begins a step: time stands still, and the cells are locked, unless a subclass says more."""

    actions: tuple[str, ...] = ()  # the app's, to be offered beside the sentence

    def __init__(self, game: Game, lesson: Exercise, step: Step) -> None:
        self.game, self.lesson, self.step = game, lesson, step
        self.world = game.world  # as the step found it
        self.done = False
        self._allow(0, _ANSWER_FIRST)
        lesson.secret, lesson.coming_view, lesson.draws_freely = False, None, False
        if game.exercise:  # else this is the user's own board, and `begin` will lay another
            game.editor.forbid(_(_WATCH))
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

    def _count_attempt(self) -> None:
        self.game.achieve(Achievements(attempts={self.lesson.id: 1}))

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
    def is_wrong(self) -> bool:
        """Whether the reply tells of a mistake."""
        return False

    @property
    def may_go_on(self) -> bool:
        return self.done


class Choose(StepBehaviour):
    """With no `answer`, it asks for a guess, and any will do."""

    def begin(self) -> None:
        self.lesson.secret = True
        self.game.editor.forbid(_("Choose your answer with the buttons below."))
        self.missed: int | None = None

    @property
    def choices(self) -> list[str]:
        return [] if self.done else [str(choice) for choice in self.step.choices or ()]

    def _is_right(self, index: int) -> bool:
        return self.step.answer in (None, index + 1)

    def choose(self, index: int) -> None:
        self._count_attempt()
        self.missed = None if self._is_right(index) else index
        if self.missed is None:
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
    def choices(self) -> list[str]:
        return [] if self.done else [str(count) for count in range(9)]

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
        self._allow(1, N_("Only one generation is predicted here."))
        self.done = False
        self._changing = frozenset[Cell]().union(*changes(self.world))
        self._marked: frozenset[Cell] = frozenset()
        self._shown: frozenset[Cell] | None = None  # the misses at the last step
        self._is_ahead = False  # the next generation is on the board
        self.observe()

    def work(self) -> StepWork:
        return StepWork(marked=self._marked)

    def resume(self, work: StepWork) -> None:
        self._marked = work.marked

    def touch(self, cell: Cell | None) -> bool:
        if self._is_ahead and not self.done:
            self.game.step(-1)
        elif cell and not self.done:
            self._marked ^= {cell}
        return True

    def observe(self) -> None:
        is_ahead = self.game.world.generation > self.world.generation
        if is_ahead and not (self._is_ahead or self.done):
            self._count_attempt()
            self._judge(self._marked ^ self._changing)
        self._is_ahead = is_ahead
        if self.done:
            self.actions = ()
        else:
            self.actions = ("mend",) if is_ahead else ("step",)
        self.lesson.secret = self._shown is None or is_ahead

    def _judge(self, misses: frozenset[Cell]) -> None:
        self._shown, self.done = misses, not misses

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
        self.game.editor.forbid(_(_WATCH))
        super().begin()

    def _judge(self, misses: frozenset[Cell]) -> None:
        self.tried += self._shown is None
        self.right += self._shown is None and not misses
        if self.right >= _RIGHT_TO_FINISH:
            self.game.achieve(Achievements(solved=frozenset([self.lesson.id])))
        super()._judge(misses)

    def observe(self) -> None:
        super().observe()
        if self.right >= _RIGHT_TO_FINISH:
            self.actions += ("finish",)

    @property
    def may_go_on(self) -> bool:
        return self._shown is not None

    @property
    def reply(self) -> str:
        score = _("Right at the first try: {right} of {tried}.")
        return score.format(right=self.right, tried=self.tried) if self.done else super().reply


class Advance(StepBehaviour):
    """Waits for generation `until`. Without one, for a single step, or for play to settle."""

    def begin(self) -> None:
        step, now = self.step, self.world.generation
        self._until = step.until or (now + 1 if step.do == "step" else None)
        self._allow(self._until and self._until - now, back=True)

    def work(self) -> StepWork:
        now = self.game.world.generation
        return StepWork(generation=None if now == self.world.generation else now)

    def resume(self, work: StepWork) -> None:
        self._go_to(work.generation)

    def observe(self) -> None:
        now, fate = self.game.world.generation, self.game.timeline.fate
        has_settled = self._until is None and fate is not None and now > self.world.generation
        self.done |= now == self._until or has_settled
        is_at_the_end = self.lesson.why_not_generation(now + 1)
        self.actions = () if is_at_the_end else (self.step.do,)

    @property
    def may_go_on(self) -> bool:
        """Some boards never settle."""
        played = self.game.world.generation - self.world.generation
        return self.done or (self._until is None and played > _LONG_ENOUGH)


class Draw(StepBehaviour):
    """Waits for the outline to be filled, or for enough cells to be drawn and played."""

    def begin(self) -> None:
        commands.rewind(self.game)
        self.world = self.game.world
        self.game.editor.forbid("")
        self._outline = self.step.outlined(self.lesson.stage).places
        self._allow(0, N_("Fill the outlined squares first."))
        self.lesson.secret, self.lesson.draws_freely = bool(self._outline), not self._outline

    def work(self) -> StepWork:
        timeline = self.game.timeline
        if timeline.start is self.world:
            return StepWork()
        cells, generation = timeline.start.cells().places, timeline.present.generation
        return StepWork(cells=cells, own=timeline.own, generation=generation)

    def resume(self, work: StepWork) -> None:
        if work.cells is not None:
            world = make_world(Cells.at(sorted(work.cells)), LIFE, self.world.grid)
            self.game.editor.commit(Snapshot(world, world, self.game.timeline.about, own=work.own))
            self.observe()
            self._go_to(work.generation)

    def touch(self, cell: Cell | None) -> bool:
        if played := self.game.world.generation > 0:
            commands.rewind(self.game)
        return played

    def observe(self) -> None:
        game = self.game
        if not self._outline:
            is_enough = game.timeline.start.population >= (self.step.cells or 1)
            self._allow(None if is_enough else 0, N_("Draw some more cells first."))
            self.actions = ("play", "reset")
            self.done |= is_enough and game.world.generation > 0
        elif not (self.done or game.editor.stroking) and not self._wrong:
            self._finish()

    @property
    def _wrong(self) -> frozenset[Cell]:
        return self.game.world.cells().places ^ (self.world.cells().places | self._outline)

    def marks(self) -> Marks:
        return Marks(outlines=self._wrong if self._outline and not self.done else frozenset())

    @property
    def reply(self) -> str:
        missing = (self.step.cells or 0) - self.game.timeline.start.population
        if any(state_at(self.game.world, cell) for cell in self.marks().outlines):
            return _("Click each yellow cube to take it away.")
        words = ngettext("{count} cell left to place", "{count} cells left to place", missing)
        return words.format(count=missing) if missing > 0 else ""


class SwitchView(StepBehaviour):
    def begin(self) -> None:
        self._allow(0, N_("Change the view first."), back=True)
        self.lesson.coming_view = self.step.to

    @property
    def choices(self) -> list[str]:
        to = self.step.to
        return [] if self.done or not to else [VIEWS[to].label_for(self.game.world.edge)]

    def choose(self, index: int) -> None:
        assert self.step.to
        commands.show_view(self.game, self.step.to)

    def skip(self) -> None:
        assert self.step.to
        commands.show_view(self.game, self.step.to, glide=False)

    def observe(self) -> None:
        if self.game.view.name == self.step.to:
            self._finish()


class Trace(StepBehaviour):
    def begin(self) -> None:
        self._allow(0, N_("First click a cube in the tower."))
        self._is_too_short = False

    def observe(self) -> None:
        game = self.game
        if self.step.tool and game.tool != self.step.tool:
            commands.take_tool(game, self.step.tool)
        if game.probe and not game.tracing:
            self._is_too_short = len(game.probe.through(game.timeline.trail)) < 3
            if not self._is_too_short:
                self._finish()

    @property
    def is_wrong(self) -> bool:
        return self._is_too_short and not self.done

    @property
    def reply(self) -> str:
        if not self.is_wrong:
            return ""
        return _("Try a higher cube.") if self.step.tool == "ancestors" else _("Try a lower cube.")


class Rows(StepBehaviour):
    """Rows of 1 to 12 cells. Each that has been played to its end is entered in the table."""

    actions = ("play",)

    def begin(self) -> None:
        self._lay(empty_world(LIFE, PLANE), Box((-6, -8, 0), (24, 17, 1)))
        self._allow(None)
        self.game.editor.confine(Box((0, 0, 0), (LONGEST_ROW, 1, 1)))
        self.table: dict[int, tuple[Fate, Cells]] = {}

    def work(self) -> StepWork:
        return StepWork(rows=frozenset(self.table))

    def resume(self, work: StepWork) -> None:
        self.table = {n: _ending(n) for n in range(1, LONGEST_ROW + 1) if n in work.rows}

    @property
    def length(self) -> int | None:
        """Of the row at generation 0, if it has no gap."""
        start = self.game.timeline.start
        return start.population if start.bounds and start.extent[0] == start.population else None

    def lay_row(self, length: int) -> None:
        commands.reset(self.game)
        first = (LONGEST_ROW - length) // 2
        self.game.editor.draw(Cells.at([(first + x, 0, 0) for x in range(length)]))

    def touch(self, cell: Cell | None) -> bool:
        if self.game.world.generation:
            commands.reset(self.game)
        return False

    def observe(self) -> None:
        if (length := self.length) is None:
            self._allow(0, N_("Place the cells in one row, with no gaps."))
            return
        fate, _cells = _ending(length)
        ahead = None if fate.kind == "oscillator" else showing(fate)
        self._allow(ahead, N_("That is how this row ends. Try another length."))
        if self.game.world.generation >= fate.since + (fate.kind == "oscillator") * 2:
            self.table[length] = _ending(length)
        self.done = len(self.table) == LONGEST_ROW

    @property
    def reply(self) -> str:
        words = _("Rows tried: {count} of {all}").format(count=len(self.table), all=LONGEST_ROW)
        return "" if self.done else words

    @property
    def may_go_on(self) -> bool:
        return len(self.table) >= _ROWS_TO_TRY


@functools.cache
def _ending(length: int) -> tuple[Fate, Cells]:
    """What a row of that many cells comes to."""
    row = make_world(Cells.at([(x, 0, 0) for x in range(length)]), LIFE, PLANE)
    fate = identify(row)
    return fate, row.step(fate.since).cells()


BEHAVIOURS: dict[Doing, type[StepBehaviour]] = {
    "count": CountNeighbours,
    "choose": Choose,
    "predict": Predict,
    "practise": Practise,
    "step": Advance,
    "play": Advance,
    "draw": Draw,
    "view": SwitchView,
    "trace": Trace,
    "rows": Rows,
}
