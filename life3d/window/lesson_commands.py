"""Commands for lessons and puzzles."""

from life3d.i18n import _
from life3d.learn.course import LESSON
from life3d.learn.lessons.session import lesson_in
from life3d.learn.puzzles.goals import Verdict
from life3d.learn.puzzles.session import puzzle_in
from life3d.window.controller import Controller


def begin(app: Controller, id: str) -> None:
    """Choosing the one in progress keeps it as it is."""
    if not (app.game.exercise and app.game.exercise.id == id):
        app.clear()
        if (left := app.game.left_at.get(id)) and left.finished:
            app.game.left_at[id] = left.at_the_start()
        app.course.begin(app.game, id)
    show_list(app)


def show_list(app: Controller) -> None:
    if now := app.game.exercise:
        app.page_wanted.emit("learn/lessons" if now.id.startswith(LESSON) else "learn/puzzles")


def go_on(app: Controller) -> None:
    if (lesson := lesson_in(app.game)) and not lesson.is_finished:
        app.clear()
        lesson.go_on()
    else:
        finish(app)


def finish(app: Controller) -> None:
    """To the next lesson or puzzle, or else the free board."""
    if id := app.course.after(app.game):
        begin(app, id)
    else:
        app.game.end_exercise()
        app.tell(_("You have done them all. The free board is yours."))


def check_answer(app: Controller) -> None:
    """Judge the player's answer, then play it as far as the verdict needs."""
    game, attempt = app.game, puzzle_in(app.game)
    assert attempt
    app.clear()
    game.pause()
    game.editor.place()
    answer, asked = attempt.answer, (game.timeline.run, game.look.probe)

    def show(verdict: Verdict) -> None:
        if game.exercise is attempt and asked == (game.timeline.run, game.look.probe):
            attempt.check(verdict)

    app.task.start(lambda _progress: attempt.puzzle.judge(answer), show)


def try_again(app: Controller) -> None:
    if attempt := puzzle_in(app.game):
        attempt.try_again()


def hint(app: Controller) -> None:
    if attempt := puzzle_in(app.game):
        app.clear()
        attempt.hint()
