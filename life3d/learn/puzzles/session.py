"""The puzzle in progress."""

import numpy as np

from life3d.engine import Cell, Cells
from life3d.game import (
    Achievements,
    Bookmark,
    Exercise,
    Game,
    Marks,
    Run,
    Snapshot,
    StepWork,
    as_point,
    commands,
)
from life3d.game.looks.look import Probe, Spot
from life3d.i18n import _
from life3d.learn.layout import cells_of
from life3d.learn.puzzles.goals import Verdict
from life3d.learn.puzzles.puzzle import Answer, Puzzle
from life3d.learn.recorder import Recorder

_CHECK_SECONDS = 6.0  # about how long the longest check plays
_SLOWEST_PACE, _TOWER_PACE = 0.35, 0.09


class PuzzleSession(Exercise):
    def __init__(self, game: Game, puzzle: Puzzle, earlier: StepWork | None = None) -> None:
        """Begins the puzzle, with the player's cells from an `earlier` attempt."""
        super().__init__(puzzle.id, puzzle.stage)
        self.game, self.puzzle = game, puzzle
        self._recorder = Recorder(game, self.id)
        self._recorder.arrive(0)
        self.hints = 0
        self.is_hinting = False  # a hint has been asked for since the last check
        self._judged: tuple[Run, Probe | None, Verdict] | None = None
        top, area, start = puzzle.height, puzzle.area.box if puzzle.area else None, puzzle.start
        if earlier and earlier.cells and not puzzle.change:
            cells = Cells.at(sorted(earlier.cells))
            start = start.edited(cells.within(area) if area else cells)
        look = (
            {"view": "tower", "layers": top + 1, "pace": _TOWER_PACE} if top else {"trails": True}
        )
        game.begin_exercise(
            self, Snapshot(start, start, own=earlier.own if earlier else frozenset()), **look
        )
        game.editor.confine(area)
        game.reframe(game.angles, glide=False)
        if top and puzzle.change:
            game.editor.forbid(_("First click a cube in the tower."))
            game.go_to(top)
        if top:
            self.generations = range(top + 1)
            self.why_wait = _("The tower of this puzzle ends here.")
        self.observe()

    def leave(self) -> None:
        self._recorder.leave()

    def bookmark(self) -> Bookmark:
        if not (isinstance(answer := self.answer, Cells) and len(answer)):
            return Bookmark(id=self.id)
        work = StepWork(cells=answer.places, own=self.game.timeline.own)
        return Bookmark(id=self.id, work={0: work})

    @property
    def answer(self) -> Answer | None:
        if not self.puzzle.change:
            return self.game.timeline.start.cells(self.game.editor.area)
        probe = self.game.look.probe
        if probe is None or probe.tool != "what-if":
            return None
        return Spot(cell=probe.cell, generation=probe.generation)

    @property
    def placed(self) -> int:
        """The player's cells, with those in the hand."""
        answer, ghost = self.answer, self.game.editor.ghost
        return (len(answer) if isinstance(answer, Cells) else 0) + (
            ghost.world.population if ghost else 0
        )

    def touch(self, cell: Cell | None) -> bool:
        """After play, a click brings the player's cells back. It may also take up a piece."""
        game, area = self.game, self.game.editor.area
        if self.puzzle.change:
            return False
        if game.world.generation:
            commands.rewind(game)
            return True
        if not (self.puzzle.piece and cell and area and area.holds(cell)) or game.editor.ghost:
            return False
        self._take_piece(cells_of(self.puzzle.piece), cell)
        return True

    def try_again(self) -> None:
        """A single piece comes back into the hand, where it can be turned."""
        commands.rewind(self.game)
        own, piece = self.answer, self.puzzle.piece and cells_of(self.puzzle.piece)
        if piece and isinstance(own, Cells) and own.bounds and len(own) == len(piece):
            self._take_piece(piece, own.bounds.middle)

    def _take_piece(self, piece: Cells, cell: Cell) -> None:
        """A fresh one; or the nearest, if it was clicked or no more may be placed."""
        editor, own = self.game.editor, self.answer
        assert isinstance(own, Cells)
        room = (self.puzzle.cells or self.puzzle.most or 0) - len(own)
        gaps = np.abs(own.xyz - cell).max(axis=1)
        if len(own) and (room < len(piece) or gaps.min() <= 1):
            around = np.abs(own.xyz - own.xyz[gaps.argmin()]).max(axis=1)
            piece = own.chosen(np.argsort(around, kind="stable")[: len(piece)])
            editor.erase(piece)
        editor.hold(piece, cell)

    def check(self, verdict: Verdict) -> None:
        """The verdict on the present answer shows once its generations have been played."""
        game, length = self.game, verdict.generations
        self._judged, self.is_hinting = (game.timeline.run, game.look.probe, verdict), False
        if length:
            self._recorder.answer(verdict.passed)
        if length and self.puzzle.change:
            game.head_for(length)
        elif length:
            commands.rewind(game)
            pace = _TOWER_PACE if self.puzzle.height else _SLOWEST_PACE
            game.play(length, min(pace, _CHECK_SECONDS / length))

    @property
    def _known(self) -> Verdict | None:
        now = self.game.timeline.run, self.game.look.probe
        return self._judged[2] if self._judged and self._judged[:2] == now else None

    @property
    def verdict(self) -> Verdict | None:
        known = self._known
        return known if known and self.game.world.generation >= known.generations else None

    @property
    def success(self) -> bool | None:
        return self.verdict.passed if self.verdict else None

    @property
    def is_copy(self) -> bool:
        """Whether the catalog or the clipboard gave the answer, or it is the example once seen."""
        answer = self.answer
        if isinstance(answer, Cells) and not answer.places <= self.game.timeline.own:
            return True
        return self._recorder.knows_example and self.puzzle.is_the_example(answer)

    def observe(self) -> None:
        if self.puzzle.change and self.game.tool != "what-if":
            commands.take_tool(self.game, "what-if")
        if self.game.editor.ghost:  # the player has moved on from the last verdict
            self._judged = None
        if (verdict := self.verdict) and verdict.passed:
            self._recorder.finish(unaided=not self.is_copy)

    def hint(self) -> None:
        """The first hint is a clue; each further one places the example."""
        game, example = self.game, self.puzzle.solution
        game.pause()
        game.achieve(Achievements(hints={self.id: int(self.hints < 2)}))
        self.hints, self.is_hinting = self.hints + 1, True
        if self.hints > 1:
            self._recorder.see_example()
        if self.hints > 1 and isinstance(example, Spot):
            game.go_to(self.stage.size[2] - 1)
            game.set_look(probe=Probe(tool="what-if", **dict(example)))
        elif self.hints > 1 and isinstance(example, Cells):
            commands.rewind(game)
            game.editor.cancel()
            game.editor.replace(self.puzzle.start.edited(example))

    def marks(self) -> Marks:
        goal, known, now = self.puzzle.goal, self._known, self.game.world.generation
        hoops: dict[Cell, bool | None] = dict.fromkeys(hoop.place for hoop in goal.hoops)
        gaps = []
        for hoop, ship in zip(goal.hoops, known.ships if known else (), strict=False):
            if hoop.generation <= now:
                hoops[hoop.place] = hoop.holds(ship)
            if ship and hoops[hoop.place] is False:
                gaps.append((as_point(ship), as_point(hoop.place)))
        return Marks(hoops=hoops, pillar=goal.pillar.box if goal.pillar else None, gaps=tuple(gaps))


def puzzle_in(game: Game) -> PuzzleSession | None:
    return game.exercise if isinstance(game.exercise, PuzzleSession) else None
