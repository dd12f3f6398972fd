"""The card under a lesson or puzzle: its sentence on the left, what to press on the right."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QGridLayout, QSizePolicy, QWidget

from life3d.game import Game
from life3d.i18n import _
from life3d.learn.layout import cells_of
from life3d.learn.lessons.session import lesson_in
from life3d.learn.puzzles.session import PuzzleSession, puzzle_in
from life3d.render.words.caption_lines import broken
from life3d.window.bound_controls import Form
from life3d.window.cards.card import Card
from life3d.window.controller import Controller
from life3d.window.transport import play_button

_MOST_CHOICES, _DIGITS_IN_A_ROW = 9, 5
_NARROW = 620  # pixels; under that, the buttons go below the words


class Coach(Card):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        large = self.game.preferences.large_text
        self.least_height, self._side = (210, 270) if large else (158, 236)
        self.setObjectName("coach")
        self.column.setContentsMargins(18, 10, 10, 10)
        self.column.setSpacing(12)
        self._broken = "", 0, ""  # the last sentence, its room, and its lines
        self._add_words(self.section())
        self._buttons = self.section()
        self._add_buttons(self._buttons)
        self.column.setStretch(0, 1)
        self._laid_out: list[str] = []
        self.hide()

    def refresh(self) -> None:
        self.setVisible(self.game.exercise is not None)
        if self.game.exercise:
            super().refresh()

    def fit(self, width: int) -> None:
        """It keeps one height, so that nothing moves, unless a teacher's words need more."""
        beside, direction = width >= _NARROW, QBoxLayout.Direction
        self.column.setDirection(direction.LeftToRight if beside else direction.TopToBottom)
        self._buttons.setFixedWidth(self._side if beside else width - 28)
        self.resize(width, max(self.least_height, self.heightForWidth(width)))

    def _add_words(self, words: Form) -> None:
        words.column.setSpacing(3)
        words.row(words.text(self._heading, "muted"))
        self._said = words.text(lambda: self._in_phrases(self._sentence()), "sentence")
        words.row(self._said)
        for tone in ("good", "bad", "aside"):
            words.row(words.text(partial(self._reply_in, tone), tone))
        words.column.addStretch()

    def _heading(self) -> str:
        if lesson := lesson_in(self.game):
            count = len(lesson.lesson.step)
            return str(lesson.lesson.title) + f"  ·  {lesson.step + 1} / {count}" * (count > 1)
        attempt = puzzle_in(self.game)
        assert attempt
        return "  ·  ".join(filter(None, [str(attempt.puzzle.title), _counter(attempt)]))

    def _sentence(self) -> str:
        lesson, attempt = lesson_in(self.game), puzzle_in(self.game)
        return lesson.sentence if lesson else str(attempt.puzzle.task) if attempt else ""

    def _in_phrases(self, text: str) -> str:
        """Qt would break Japanese anywhere, even inside a word."""
        room = self.app.viewport.width() - 72
        room -= self._side if room + 44 >= _NARROW else 0
        if text.isascii() or (text, room) == self._broken[:2]:
            return text if text.isascii() else self._broken[2]
        self._said.ensurePolished()
        lines = broken(text, room, self._said.fontMetrics().horizontalAdvance)
        self._broken = text, room, "\n".join(lines)
        return self._broken[2]

    def _reply_in(self, tone: str) -> str:
        its_tone, words = self._reply()
        return words if its_tone == tone else ""

    def _reply(self) -> tuple[str, str]:
        if lesson := lesson_in(self.game):
            if lesson.is_finished and lesson.task.done:
                return "good", _("✓ You have finished this lesson.")
            return "bad" if lesson.task.is_wrong else "aside", lesson.task.reply
        attempt = puzzle_in(self.game)
        assert attempt
        verdict = attempt.verdict
        if verdict and verdict.passed and attempt.is_copy:
            return "aside", _("It works, but it is a copy. Make it yourself for the full tick.")
        if verdict and (verdict.passed or not attempt.is_hinting):
            return "good" if verdict.passed else "bad", verdict.message
        if attempt.hints:
            more = _("(Press Hint again to see an example.)") if attempt.hints == 1 else ""
            return "aside", f"{attempt.puzzle.clue} {more}"
        carry = _("Click inside the frame to take the piece, and again to move it. R turns it.")
        piece, cells = attempt.puzzle.piece, attempt.puzzle.cells or 0
        more = _("Press Place, then click for the next one.")
        return "aside", f"{carry} {more * (cells > len(cells_of(piece)))}" if piece else ""

    def _add_buttons(self, form: Form) -> None:
        game, holder = self.game, QWidget()
        form.column.setSpacing(5)
        leave = form.action("leave", "quiet")
        leave.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        form.column.addWidget(leave, alignment=Qt.AlignmentFlag.AlignRight)
        form.column.addStretch()
        self._grid = QGridLayout(holder)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._choices = [self._choice(form, index) for index in range(_MOST_CHOICES)]
        form.on_refresh(self._lay_out_choices)
        form.row(holder, when=lambda: self._laid_out)

        def offered(id: str, button: QAbstractButton) -> QAbstractButton:
            return form.shown_when(button, lambda: id in self._offers())

        def any_of(*ids: str) -> Callable[[], object]:
            return lambda: set(ids) & set(self._offers())

        lesser = "reset", "try-again", "hint", "finish"
        form.row(*(offered(id, form.action(id)) for id in lesser), when=any_of(*lesser))
        main = {id: form.action(id, "primary") for id in ("step", "mend", "check", "next")}
        main = {"play": play_button(form), **main, "skip": form.action("next")}
        for id, button in main.items():
            button.setProperty("large", True)
            offered(id, button)
        form.row(*main.values(), when=any_of(*main))
        form.on_refresh(
            lambda: main["next"].setText(
                _("Next") if "play" in self._offers() else _next_words(game)
            )
        )

    def _offers(self) -> tuple[str, ...]:
        if lesson := lesson_in(self.game):
            task = lesson.task
            return *task.actions, *(("next",) if task.done else ("skip",) * task.may_go_on)
        attempt = puzzle_in(self.game)
        assert attempt
        verdict = attempt.verdict
        if attempt.puzzle.change:
            return "hint", "next" if verdict and verdict.passed else "check"
        again = "try-again" if self.game.world.generation else "reset"
        return again, "hint", "next" if verdict and verdict.passed else "check"

    def _choice(self, form: Form, index: int) -> QAbstractButton:
        def choose() -> None:
            if lesson := lesson_in(self.game):
                self.app.clear()
                lesson.task.choose(index)

        button = form.button("", choose, style="choice")
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self._grid.addWidget(button, 0, index)
        return button

    def _lay_out_choices(self) -> None:
        labels = lesson.task.choices if (lesson := lesson_in(self.game)) else []
        if labels == self._laid_out:
            return
        self._laid_out = labels
        across = _DIGITS_IN_A_ROW if all(len(label) < 3 for label in labels) else 1
        for index, button in enumerate(self._choices):
            label = labels[index] if index < len(labels) else ""
            button.setText(label.replace("&", "&&"))
            button.setAccessibleName(label)
            button.setVisible(bool(label))
            self._grid.addWidget(button, *divmod(index, across))


def _counter(attempt: PuzzleSession) -> str:
    placed, wanted = attempt.placed, attempt.puzzle.cells
    if attempt.puzzle.change or attempt.puzzle.piece:
        return ""
    if wanted is None:
        return _("Cells placed: {count}").format(count=placed)
    if placed > wanted:
        return _("Cells too many: {count}").format(count=placed - wanted)
    if placed == wanted:
        return _("All cells are placed.")
    return _("Cells left to place: {count}").format(count=wanted - placed)


def _next_words(game: Game) -> str:
    if lesson := lesson_in(game):
        return _("Next lesson") if lesson.is_finished else _("Next")
    return _("Next puzzle")
