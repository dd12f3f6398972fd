"""Cards for what is in hand, such as a ghost or a selection, and for work in progress."""

from collections.abc import Callable
from functools import partial

from life3d.analysis import WhatIf
from life3d.app.actions import ACTIONS, PASTE_MODES
from life3d.app.app import App
from life3d.app.buttons import action_button, action_row
from life3d.app.controls import Button, Card, Control, ProgressBar, Row, segments, shortened
from life3d.formats import brief
from life3d.game import commands
from life3d.i18n import _


def choices_card(app: App) -> Card | None:
    game, editor = app.game, app.game.editor
    rows: list[Control] = []
    if editor.paste:
        rows.append(_paste_modes(app))
    if editor.ghost:
        turns = action_button(app, "rotate"), action_button(app, "flip")
        rows.append(
            Row(*turns, action_button(app, "place", "primary"), action_button(app, "cancel"))
        )
    if editor.selection and not app.pointer.dragging:
        rows.append(
            action_row(app, "copy", "cut", "delete", "rotate", "flip", "done", style="tile")
        )
        if not game.mode.teaches:
            rows.append(action_row(app, "move-back", "advance", "advance-outside", "clear-outside"))
    if isinstance(game.probe, WhatIf) and not (game.tracing or game.mode.why_fixed()):
        rows.append(Row(action_button(app, "keep", "primary"), action_button(app, "drop")))
    if app.viewer.objects.lit:
        rows.append(action_button(app, "unlight"))
    return Card("choices", "bottom", rows) if rows else None


def _paste_modes(app: App) -> Row:
    editor = app.game.editor
    labels = {mode: _(label) for mode, (label, _tip) in PASTE_MODES.items()}
    buttons = segments(labels, editor.paste_mode, editor.set_paste_mode)
    for button, (_label, tip) in zip(buttons, PASTE_MODES.values(), strict=True):
        button.tip, button.shortcut = _(tip), ACTIONS["paste-mode"].keys[0]
    return Row(*buttons)


def progress_card(app: App) -> Card | None:
    game, written = app.game, app.writer.jobs.progress.share
    if app.is_editing or app.opening.is_busy:
        share = app.edits.progress.share or app.opening.progress.share
        return _progress(share, f"{_('Preparing the board…')} {share:.0%}", partial(_stop, app))
    if game.goal is not None and not game.playing:
        return _progress(*_travelled(app, game.goal), partial(_stop, app))
    return _progress(written, f"{written:.0%}", app.writer.cancel) if written else None


def _travelled(app: App, goal: int) -> tuple[float, str]:
    game, reached = app.game, app.player.reached
    if reached == goal and game.probe:
        share = game.probe.share(game.timeline.trail)
        return share, f"{share:.0%}"
    first = game.timeline.start.generation
    share = (min(reached, goal) - first) / max(1, goal - first)
    return max(share, 1e-3), f"{brief(reached, 10)} / {brief(goal, 10)}"


def _progress(share: float, words: str, cancel: Callable[[], None]) -> Card:
    bar = ProgressBar(_("Progress"), share, shortened(words, 40))
    stop = Button(_("Cancel"), cancel, "close", is_urgent=True)
    return Card("progress", "bottom", [Row(bar, stop)], is_fleeting=True)


def _stop(app: App) -> None:
    app.cancel_work()
    commands.stop(app.game)
