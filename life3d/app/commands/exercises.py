"""Commands for lessons and puzzles."""

from life3d.app.app import App
from life3d.app.notices import Notice
from life3d.i18n import _
from life3d.learn.course import LESSON
from life3d.learn.lessons.session import LessonSession, lesson_in
from life3d.learn.puzzles.goals import Verdict
from life3d.learn.puzzles.session import puzzle_in


def begin(app: App, id: str) -> None:
    """Begin a lesson or puzzle. Choosing the one in progress keeps it as it is."""
    if not (app.game.exercise and app.game.exercise.id == id):
        app.clear()
        if (left := app.game.left_at.get(id)) and left.finished:
            app.game.left_at[id] = left.at_the_start()
        app.course.begin(app.game, id)
    show_list(app)


def show_list(app: App) -> None:
    if (lesson := lesson_in(app.game)) and lesson.lab_part:
        app.navigation.show("models", lesson.lab_part)
    elif now := app.game.exercise:
        part = "lessons" if now.id.startswith(LESSON) else "puzzles"
        app.navigation.show("learn", "today" if now.id in app.course.today else part)


def go_on(app: App) -> None:
    if (lesson := lesson_in(app.game)) and not lesson.is_finished:
        app.clear()
        lesson.go_on()
        _follow_the_lab(app, lesson)
    else:
        finish(app)


def go_back(app: App) -> None:
    if (lesson := lesson_in(app.game)) and lesson.step:
        app.clear()
        lesson.go_back()
        _follow_the_lab(app, lesson)


def _follow_the_lab(app: App, lesson: LessonSession) -> None:
    app.lab.jobs.cancel()
    if lesson.lesson.step[lesson.step].sets_board:  # a narrowed range might miss what comes next
        app.lab.reset_design()
    if lesson.lab_part or app.navigation.page == "models":
        show_list(app)


def finish(app: App) -> None:
    """Go on to the next lesson or puzzle, or else the free board."""
    if id := app.course.after(app.game):
        begin(app, id)
        return
    is_preview = app.game.exercise and app.game.exercise.id not in app.course.units
    was_for_today = app.game.exercise and app.game.exercise.id in app.course.today
    app.game.end_exercise()
    if was_for_today:
        app.notices.show(Notice(_("That was all for today. Well done!"), lasting=True))
    elif not is_preview:
        app.notices.tell(_("You have done them all. The free board is yours."))


def check_answer(app: App) -> None:
    """Judge the player's answer, then play it as far as the verdict needs."""
    game, session = app.game, puzzle_in(app.game)
    assert session
    app.clear()
    game.pause()
    game.editor.place()
    answer, asked = session.answer, (game.timeline.run, game.look.probe)

    def show(verdict: Verdict) -> None:
        if game.exercise is session and asked == (game.timeline.run, game.look.probe):
            session.check(verdict)

    app.questions.replace(session.puzzle.judging(answer), show)


def try_again(app: App) -> None:
    if session := puzzle_in(app.game):
        session.try_again()


def hint(app: App) -> None:
    if session := puzzle_in(app.game):
        app.clear()
        session.hint()
