"""Commands of the puzzle mode."""

from life3d.i18n import _
from life3d.learn import attempt
from life3d.learn.goals import Verdict
from life3d.learn.puzzles import Puzzle
from life3d.window.controller import Controller

_CHECK_SECONDS = 6.0  # about how long the longest check plays
_SLOWEST_PACE = 0.35


def begin(app: Controller, puzzle: Puzzle) -> None:
    _interrupt(app)
    attempt.begin(app.game, puzzle)
    app.viewer.look(app.game.pose)


def leave(app: Controller) -> None:
    _interrupt(app)
    attempt.leave(app.game)
    app.viewer.look(app.game.pose)


def check(app: Controller) -> None:
    """Judge the player's cells, then play them as far as the verdict needs."""
    game, now, run = app.game, app.game.challenge, app.game.timeline.run
    if now is None:
        return
    _interrupt(app)
    game.editor.cancel()

    def show(verdict: Verdict) -> None:
        if now is game.challenge and run is game.timeline.run:
            attempt.begin_check(game, now, verdict)
            if length := verdict.generations:
                app.viewer.allow_zooming_out()
                app.player.play(length, min(_SLOWEST_PACE, _CHECK_SECONDS / length))

    app.task.start(lambda _progress: now.puzzle.judge(run.start.cells()), show)


def try_again(app: Controller) -> None:
    if app.game.challenge:
        _interrupt(app)
        attempt.try_again(app.game, app.game.challenge)


def hint(app: Controller) -> None:
    if now := app.game.challenge:
        _interrupt(app)
        attempt.hint(app.game, now)
        if now.hints == 1:
            app.tell(_("Press Hint again to see an example."))


def _interrupt(app: Controller) -> None:
    app.player.pause()
    app.noticed.emit(None)
    app.pointer.cursor_shown = False
