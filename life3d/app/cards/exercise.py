"""The card of a lesson or puzzle: its sentence, the reply to the pupil, and what to press."""

import functools

from life3d.app.app import App
from life3d.app.buttons import action_button
from life3d.app.controls import Button, Card, Control, Row, Space, Text, in_rows
from life3d.app.thumbnails import Thumbnail
from life3d.engine import Cells
from life3d.i18n import N_, _, ngettext
from life3d.learn.layout import cells_of
from life3d.learn.lessons.session import LessonSession, lesson_in
from life3d.learn.lessons.steps import LONGEST_ROW, Rows
from life3d.learn.puzzles.session import PuzzleSession, puzzle_in

_DIGITS_IN_A_ROW = 5
_LESSER = "reset", "try-again", "hint", "finish"  # they stand above the main buttons
# Neither generation nor period is told, since two puzzles ask for them.
_ENDINGS = {"extinct": N_("vanishes"), "still": N_("stays"), "oscillator": N_("repeats")}
_NO_CELLS = Cells.at([])


def exercise_card(app: App) -> Card | None:
    if lesson := lesson_in(app.game):
        words, buttons = _lesson_words(lesson), _lesson_buttons(app, lesson)
    elif session := puzzle_in(app.game):
        words, buttons = _puzzle_words(session), _puzzle_buttons(app, session)
    else:
        return None
    leave = Row(Space(), action_button(app, "leave", "quiet"))
    return Card("exercise", "exercise", words, [leave, Space(), *buttons])


def _lesson_words(lesson: LessonSession) -> list[Control]:
    title, steps = str(lesson.lesson.title), len(lesson.lesson.step)
    if steps > 1:
        title += f"  ·  {lesson.step + 1} / {steps}"
    if lesson.is_finished and lesson.task.done:
        reply = Text(_("✓ You have finished this lesson."), "good")
    else:
        reply = Text(lesson.task.reply, "bad" if lesson.task.is_wrong else "muted")
    return [Text(title, "muted"), Text(lesson.sentence, "sentence"), reply]


def _lesson_buttons(app: App, lesson: LessonSession) -> list[Control]:
    task = lesson.task

    def choose(index: int) -> None:
        app.clear()
        task.choose(index)

    choices = [
        Button(label, functools.partial(choose, index), style="choice", id=f"choice {index}")
        for index, label in enumerate(task.choices)
    ]
    across = _DIGITS_IN_A_ROW if all(len(label) < 3 for label in task.choices) else 1
    buttons = [action_button(app, id, "" if id in _LESSER else "large") for id in task.actions]
    if task.may_go_on:
        go_on = action_button(app, "next", "large" if task.done else "")
        if lesson.is_finished and task.done and not buttons:  # or the longer words would not fit
            go_on.face = _("Next lesson")
        buttons.append(go_on)
    return [*in_rows(choices, across), *_in_two_rows(buttons)]


def _puzzle_words(session: PuzzleSession) -> list[Control]:
    title = "  ·  ".join(filter(None, [str(session.puzzle.title), _cells_left(session)]))
    return [Text(title, "muted"), Text(str(session.puzzle.task), "sentence"), _reply(session)]


def _cells_left(session: PuzzleSession) -> str:
    placed, wanted = session.placed, session.puzzle.cells
    if session.puzzle.change or session.puzzle.piece:
        return ""
    if wanted is None:
        return ngettext("{count} cell placed", "{count} cells placed", placed).format(count=placed)
    if placed > wanted:
        words = ngettext("{count} cell too many", "{count} cells too many", placed - wanted)
        return words.format(count=placed - wanted)
    if placed == wanted:
        return _("All cells are placed.")
    words = ngettext("{count} cell left to place", "{count} cells left to place", wanted - placed)
    return words.format(count=wanted - placed)


def _reply(session: PuzzleSession) -> Text:
    verdict, puzzle = session.verdict, session.puzzle
    if verdict and verdict.passed and session.is_copy:
        return Text(_("It works, but it is a copy. Make it yourself for the full tick."), "muted")
    if verdict and (verdict.passed or not session.is_hinting):
        return Text(verdict.message, "good" if verdict.passed else "bad")
    advice = []
    if session.hints:
        advice.append(str(puzzle.clue))
        if session.hints == 1:
            advice.append(_("(Press Hint again to see an example.)"))
    elif puzzle.piece:
        advice.append(
            _("Click inside the frame to take the piece, and again to move it. Rotate turns it.")
        )
        if (puzzle.cells or 0) > len(cells_of(puzzle.piece)):
            advice.append(_("Press Place, then click for the next one."))
    return Text(" ".join(advice), "muted")


def _puzzle_buttons(app: App, session: PuzzleSession) -> list[Control]:
    ids = ["hint"]
    if not session.puzzle.change:
        ids.insert(0, "try-again" if app.game.world.generation else "reset")
    if session.success:
        main = action_button(app, "next", "large")
        main.face = _("Next puzzle")
    else:
        main = action_button(app, "check", "large")
    return _in_two_rows([*(action_button(app, id) for id in ids), main])


def _in_two_rows(buttons: list[Button]) -> list[Control]:
    lesser = [button for button in buttons if button.id in _LESSER]
    main = [button for button in buttons if button.id not in _LESSER]
    return [Row(*row, id=id) for id, row in (("lesser", lesser), ("main", main)) if row]


def rows_card(app: App) -> Card | None:
    """The table of the lesson on rows: what each length came to, filled in as they are tried."""
    lesson = lesson_in(app.game)
    if lesson is None or not isinstance(lesson.task, Rows):
        return None
    task = lesson.task

    def lay(length: int) -> None:
        app.clear()
        task.lay_row(length)

    def button(length: int) -> Button:
        fate, cells = task.table.get(length, (None, _NO_CELLS))
        name = _("A row of {length}").format(length=length)
        face = f"{length} {_(_ENDINGS[fate.kind]) if fate else '?'}"
        effect = functools.partial(lay, length)
        return Button(name, effect, _picture(cells), "tile", length == task.length, face=face)

    return Card("rows", "right", in_rows([button(n) for n in range(1, LONGEST_ROW + 1)], 2))


@functools.cache
def _picture(cells: Cells) -> Thumbnail:
    return Thumbnail(cells)
