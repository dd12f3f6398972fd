"""The puzzles: the task in hand above, and all of them below."""

from pathlib import Path

from PySide6.QtWidgets import QListWidgetItem

from life3d.game import challenge
from life3d.game.challenge import Challenge
from life3d.game.puzzles import Puzzle, Verdict
from life3d.i18n import _
from life3d.ui.controller import Controller
from life3d.ui.files import ask_for_file
from life3d.ui.form import Form
from life3d.ui.style import icon

_CHECK_SECONDS = 6.0  # about how long the longest check plays
_SLOWEST_PACE = 0.35


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(12, 10, 12, 10)
        self._puzzles = challenge.puzzles_for(self.game.settings)
        self._listed: object = None
        intro = _("Choose a puzzle, then click cells to build your answer. Your board is kept.")
        self.row(self.text(intro), when=lambda: not self.game.challenge)
        self._add_task(self.section(when=lambda: self.game.challenge))
        self._list = self.listing(_("Puzzles"), lambda row: self._begin(self._puzzles[row]))
        self._list.setMinimumHeight(120)
        self.column.addWidget(self._list, 1)
        self.on_refresh(self._fill)
        leave = self.button(_("Back to the free board"), self._leave, "exit-to-app")
        self.row(leave, when=lambda: self.game.challenge)
        own = self.section(when=lambda: not self.game.challenge)
        own.row(own.button(_("Load your own puzzles…"), self._ask, "folder-open-outline", "quiet"))
        shipped = own.button(_("Use the nine built-in puzzles"), self._load, "restore", "quiet")
        own.row(shipped, when=lambda: self.game.settings.puzzle_file)

    def _add_task(self, task: Form) -> None:
        task.row(task.text(lambda: str(self._now.puzzle.title), "title"))
        task.row(task.text(lambda: str(self._now.puzzle.task)))
        task.row(task.text(self._counter, "key"))
        task.row(task.text(lambda: str(self._now.puzzle.clue) if self._now.hints else "", "clue"))
        task.row(task.text(lambda: self._verdict(passed=True), "passed"))
        task.row(task.text(lambda: self._verdict(passed=False), "failed"))
        check = task.button(_("Check"), self._check, "check", "primary")
        onward = task.button(_("Next puzzle"), self._next, "arrow-right", "primary")
        task.row(check, when=lambda: not self._can_go_on())
        task.row(onward, when=self._can_go_on)
        task.row(
            task.button(_("Try again"), self._try_again, "restore"),
            task.button(_("Hint"), self._hint, "lightbulb-outline"),
        )

    @property
    def _now(self) -> Challenge:
        assert self.game.challenge is not None  # the task's section shows only then
        return self.game.challenge

    def _counter(self) -> str:
        placed, wanted = self.game.timeline.start.population, self._now.puzzle.cell_count
        if wanted is None:
            return _("Cells placed: {count}").format(count=placed)
        if placed > wanted:
            return _("Cells too many: {count}").format(count=placed - wanted)
        return _("Cells left to place: {count}").format(count=wanted - placed)

    def _verdict(self, passed: bool) -> str:
        verdict = challenge.verdict_shown(self.game)
        return verdict.message if verdict and verdict.passed == passed else ""

    def _can_go_on(self) -> bool:
        return bool(self._verdict(passed=True) and self._unsolved())

    def _unsolved(self) -> list[Puzzle]:
        """Those after the one in hand come first."""
        ids = [puzzle.id for puzzle in self._puzzles]
        after = ids.index(self._now.puzzle.id) + 1
        in_turn = self._puzzles[after:] + self._puzzles[:after]
        return [puzzle for puzzle in in_turn if puzzle.id not in self.game.solved]

    def _fill(self) -> None:
        game, theme = self.game, self.game.theme
        current = game.challenge.puzzle.id if game.challenge else None
        if self._listed == (self._puzzles, game.solved, current):
            return
        self._listed = self._puzzles, game.solved, current
        self._list.clear()
        for number, puzzle in enumerate(self._puzzles, 1):
            solved = puzzle.id in game.solved
            mark = ("check-circle", theme.birth) if solved else ("circle-outline", theme.muted)
            text = f"{number}. {puzzle.title}"
            item = QListWidgetItem(icon(mark[0], theme, mark[1]), text, self._list)
            item.setStatusTip(_("Solved") if solved else "")
            if puzzle.id == current:
                self._list.setCurrentItem(item)

    def _begin(self, puzzle: Puzzle) -> None:
        self.app.player.pause()
        self.app.noticed.emit(None)
        challenge.begin(self.game, puzzle)
        self.app.viewer.look(self.game.pose)

    def _next(self) -> None:
        self._begin(self._unsolved()[0])

    def _check(self) -> None:
        self.app.player.pause()
        self.game.editor.cancel()
        now, run = self._now, self.game.timeline.run

        def show(verdict: Verdict) -> None:
            if now is self.game.challenge and run is self.game.timeline.run:
                challenge.begin_check(self.game, now, verdict)
                if length := verdict.generations:
                    self.app.player.play(length, min(_SLOWEST_PACE, _CHECK_SECONDS / length))

        self.app.task.start(lambda _progress: now.puzzle.judge(run.start.cells()), show)

    def _try_again(self) -> None:
        self.app.player.pause()
        challenge.try_again(self.game, self._now)

    def _hint(self) -> None:
        self.app.player.pause()
        challenge.hint(self.game, self._now)
        if self._now.hints == 1:
            self.app.tell(_("Press Hint again to see an example."))

    def _leave(self) -> None:
        self.app.player.pause()
        challenge.leave(self.game)
        self.app.viewer.look(self.game.pose)

    def _ask(self) -> None:
        ask_for_file(self.app, _("Open"), [f"{_('Puzzles')} (*.toml)"], self._load)

    def _load(self, path: Path | None = None) -> None:
        self._puzzles = challenge.puzzles_of(path)
        self.game.settings.puzzle_file = str(path.resolve()) if path else ""
