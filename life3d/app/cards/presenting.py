"""The small bar that is all the controls there are in full screen."""

from dataclasses import replace

from life3d.app.app import App
from life3d.app.buttons import action_button, view_buttons
from life3d.app.cards.counts import counts_of
from life3d.app.controls import Card, Control, Row, Text
from life3d.i18n import _


def presenting_bar(app: App) -> Card:
    buttons: list[Control] = []
    if not app.game.exercise:  # whose card has its own
        buttons += [
            action_button(app, "rewind", "icon"),
            action_button(app, "play", "primary"),
            *(action_button(app, id) for id in ("step", "preview")),
            *(replace(button, style="") for button in view_buttons(app)),
            action_button(app, "unlock"),
        ]
    leave = action_button(app, "full-screen", "icon", _("Leave full screen"))
    leave.icon = "fullscreen-exit"
    controls = [Text(counts_of(app.game.world), "counts"), Row(*buttons, leave, id="bar")]
    return Card(
        "bar",
        "bottom",
        controls,
        is_fleeting=True,
        is_faded=not (app.presentation.shows_bar or app.notices.current),
    )
