"""The steps of a lesson in which the pupil plays, draws or looks."""

import functools

from life3d.analysis import Fate, identify
from life3d.engine import LIFE, PLANE, Box, Cell, Cells, empty_world, make_world, state_at
from life3d.game import Marks, Snapshot, StepWork, commands
from life3d.game.looks.view_table import VIEWS
from life3d.i18n import N_, _, ngettext
from life3d.learn.lessons.lesson import Doing
from life3d.learn.lessons.steps import StepBehaviour
from life3d.learn.puzzles.goals import showing

LONGEST_ROW = 12
_ROWS_TO_TRY = 6
_LONG_ENOUGH = 300  # generations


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


ACTIVITIES: dict[Doing, type[StepBehaviour]] = {
    "step": Advance,
    "play": Advance,
    "draw": Draw,
    "view": SwitchView,
    "trace": Trace,
    "rows": Rows,
}
