"""The card of a lesson or puzzle: its sentence, the reply to the pupil, and what to press."""

import functools

from life3d.app.app import App
from life3d.app.buttons import action_button
from life3d.app.controls import Button, Card, Control, Field, ProgressBar, Row, Space, Text, in_rows
from life3d.app.thumbnails import Thumbnail
from life3d.engine import Cells
from life3d.i18n import N_, _, ngettext
from life3d.learn.layout import cells_of
from life3d.learn.lessons.activities import LONGEST_ROW, Rows
from life3d.learn.lessons.questions import Write
from life3d.learn.lessons.session import LessonSession, lesson_in
from life3d.learn.puzzles.session import PuzzleSession, puzzle_in

_LETTERS_IN_A_ROW = 72  # of choices, as wide as Latin ones
# These stand above the main buttons.
_LESSER = "reset", "try-again", "hint", "finish", "previous", "rewind"
# Neither generation nor period is told, since two puzzles ask for them.
_ENDINGS = {"extinct": N_("vanishes"), "still": N_("stays"), "oscillator": N_("repeats")}
_NO_CELLS = Cells.at([])


def exercise_card(app: App) -> Card | None:
    if lesson := lesson_in(app.game):
        words, buttons = _lesson_words(app, lesson), _lesson_buttons(app, lesson)
    elif session := puzzle_in(app.game):
        words, buttons = _puzzle_words(session), _puzzle_buttons(app, session)
    else:
        return None
    leave = Row(Space(), action_button(app, "leave", "quiet"))
    return Card("exercise", "exercise", words, [leave, Space(), *buttons])


def _lesson_words(app: App, lesson: LessonSession) -> list[Control]:
    title, length = str(lesson.lesson.title), lesson.lesson.length
    if length > 1:
        title += f"  ·  {min(lesson.step + 1, length)} / {length}"
    if lesson.lesson.step[lesson.step].check and not lesson.task.has_missed:
        title += "  ·  " + _("Right at the first try earns the tick")
    words = Text(title, "muted"), Text(lesson.sentence, "sentence")
    return [*words, *_ways_to_answer(app, lesson), _lesson_reply(lesson)]


def _lesson_reply(lesson: LessonSession) -> Text:
    task = lesson.task
    if not task.done:
        return Text(task.reply, "bad" if task.is_wrong else "muted")
    if lesson.is_finished and lesson.is_unaided:
        return Text(_("✓ You have finished this lesson."), "good")
    if lesson.is_finished:
        return Text(_("That is half a tick. Take the lesson again for the whole one."), "muted")
    if not lesson.is_unaided:
        return Text(_("One more question follows, for the tick."), "muted")
    return Text(task.reply, "muted")


def _ways_to_answer(app: App, lesson: LessonSession) -> list[Control]:
    """They lie with the words, so that no answer is ever where Next has just been."""
    task = lesson.task
    if isinstance(task, Write) and not task.done:
        name = _("Write it in your own words")
        return [Field(name, task.text, task.hand_in, task.write, button=_("Done"))]

    def choose(index: int) -> None:
        app.clear()
        task.choose(index)

    choices = [
        Button(label, functools.partial(choose, index), style="choice", id=f"choice {index}")
        for index, label in enumerate(task.choices)
    ]
    widest = max((len(each.encode("cp932", "replace")) for each in task.choices), default=0)
    across = len(choices) if widest * len(choices) <= _LETTERS_IN_A_ROW else 2
    return [*in_rows(choices, across)] if choices else []


def _lesson_buttons(app: App, lesson: LessonSession) -> list[Control]:
    task = lesson.task
    if app.lab.jobs.is_busy:
        return [ProgressBar(_("Progress"), app.lab.share_done)]
    ids = ["previous", *task.actions] if lesson.step else task.actions
    buttons = [action_button(app, id, "" if id in _LESSER else "large") for id in ids]
    if lesson.may_go_on:
        go_on = action_button(app, "next", "large" if task.done else "")
        if lesson.is_finished and task.done and not task.actions:  # or the words would not fit
            go_on.face = _("Next task") if app.course.today else _("Next lesson")
        buttons.append(go_on)
    return _in_two_rows(buttons)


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
        return Text(_("It works, but it is a copy, so it earns half a tick."), "muted")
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
        main.face = _("Next task") if app.course.today else _("Next puzzle")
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
