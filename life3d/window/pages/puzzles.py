"""The puzzles: the task in hand above, and all of them below."""

from pathlib import Path

from PySide6.QtWidgets import QListWidgetItem

from life3d.i18n import _
from life3d.learn import attempt
from life3d.learn.attempt import Attempt
from life3d.learn.puzzles import Puzzle
from life3d.views.theme import theme_of
from life3d.widgets.style import icon
from life3d.window import files
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller
from life3d.window.files import ask_for_file


class Page(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.column.setContentsMargins(12, 10, 12, 10)
        self._listed: object = None
        intro = _("Choose a puzzle, then click cells to build your answer. Your board is kept.")
        self.row(self.text(intro), when=lambda: not self.game.exercise)
        self._add_task(self.section(when=lambda: self.game.exercise))
        self._list = self.listing(_("Puzzles"), lambda row: self._begin(self.app.puzzles[row]))
        self.row(self._list)
        self.on_refresh(self._fill)
        own = self.section(when=lambda: not self.game.exercise)
        own.row(own.button(_("Load your own puzzles…"), self._ask, "folder-open-outline", "quiet"))
        shipped = own.button(_("Use the nine built-in puzzles"), self._load, "restore", "quiet")
        own.row(shipped, when=lambda: self.game.preferences.puzzle_file)
        self.column.addStretch()

    def _add_task(self, task: Form) -> None:
        task.row(task.text(lambda: str(self._now.puzzle.title), "title"))
        task.row(task.text(lambda: str(self._now.puzzle.task)))
        task.row(task.text(self._counter, "key"))
        onward = task.button(_("Next puzzle"), self._next, "arrow-right", "primary")
        task.row(task.action("check", "primary"), when=lambda: not self._can_go_on())
        task.row(onward, when=self._can_go_on)
        task.row(task.action("try-again"), task.action("hint"))
        # What comes and goes stands below the buttons, so that they stay under the pointer.
        task.row(task.text(lambda: self._verdict(passed=True), "passed"))
        task.row(task.text(lambda: self._verdict(passed=False), "failed"))
        task.row(task.text(lambda: str(self._now.puzzle.clue) if self._now.hints else "", "clue"))
        task.row(task.action("leave", "quiet"))

    @property
    def _now(self) -> Attempt:
        now = attempt.attempt_in(self.game)
        assert now  # the task's section shows only then
        return now

    def _begin(self, puzzle: Puzzle) -> None:
        self.app.clear()
        attempt.begin(self.game, puzzle)

    def _counter(self) -> str:
        placed, wanted = self.game.timeline.start.population, self._now.puzzle.cell_count
        if wanted is None:
            return _("Cells placed: {count}").format(count=placed)
        if placed > wanted:
            return _("Cells too many: {count}").format(count=placed - wanted)
        if placed == wanted:
            return _("All cells are placed.")
        return _("Cells left to place: {count}").format(count=wanted - placed)

    def _verdict(self, passed: bool) -> str:
        verdict = attempt.verdict_shown(self.game)
        return verdict.message if verdict and verdict.passed == passed else ""

    def _can_go_on(self) -> bool:
        return bool(self._verdict(passed=True) and self._unsolved())

    def _unsolved(self) -> list[Puzzle]:
        """Those after the one in hand come first."""
        ids = [puzzle.id for puzzle in self.app.puzzles]
        after = ids.index(self._now.puzzle.id) + 1
        in_turn = self.app.puzzles[after:] + self.app.puzzles[:after]
        return [puzzle for puzzle in in_turn if puzzle.id not in self.game.preferences.solved]

    def _fill(self) -> None:
        game, theme = self.game, theme_of(self.game)
        current = game.exercise.id if game.exercise else None
        if self._listed == (self.app.puzzles, game.preferences.solved, current):
            return
        self._listed = self.app.puzzles, game.preferences.solved, current
        self._list.clear()
        for number, puzzle in enumerate(self.app.puzzles, 1):
            solved = puzzle.id in game.preferences.solved
            mark = ("check-circle", theme.birth) if solved else ("circle-outline", theme.muted)
            text = f"{number}. {puzzle.title}"
            item = QListWidgetItem(icon(mark[0], theme, mark[1]), text, self._list)
            item.setStatusTip(_("Solved") if solved else "")
            if puzzle.id == current:
                self._list.setCurrentItem(item)
        self._list.ensurePolished()
        self._list.setFixedHeight(self._list.sizeHintForRow(0) * len(self.app.puzzles) + 12)

    def _next(self) -> None:
        self._begin(self._unsolved()[0])

    def _ask(self) -> None:
        ask_for_file(self.app, _("Open"), [f"{_('Puzzles')} (*.toml)"], self._load)

    def _load(self, path: Path | None = None) -> None:
        files.open_puzzles(self.app, path)
