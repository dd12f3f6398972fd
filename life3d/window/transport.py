"""The controls that are always in sight: play, step, the timeline, speed and view."""

from PySide6.QtWidgets import QAbstractButton

from life3d.game import PACES, VIEWS, ViewKind
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.widgets.style import icon
from life3d.window import board_commands
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller

_NOTCHES = 1_000_000  # a run can outgrow a slider's 32 bits


class Transport(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setObjectName("transport")
        self.column.setContentsMargins(12, 12, 12, 10)
        self.row(play_button(self), self.action("step"))
        self.row(self.action("rewind", "segment"), self.action("preview", "segment"))
        slider = self.slider(_("Timeline"), lambda: (0, self._notches), self._position, self._scrub)
        self.barred_when(
            slider, lambda: None if self._length else _("Nothing has been played yet.")
        )
        self.row(self.action("back", "icon"), slider)
        self.row(*(self.action(speed, "segment") for speed in PACES))
        views = map(self._view_button, VIEWS.values())
        self.row(*views, self.action("top", "icon"), self.action("fit", "icon"))

    def _view_button(self, view: ViewKind) -> QAbstractButton:
        game, no_view = self.game, _("A volume has no tower or surface view.")
        button = self.option(
            view,
            _(view.label),
            lambda: VIEWS[game.view.name],
            lambda v: board_commands.show_view(self.app, v),
        )
        button.setToolTip(_(view.tip))

        def name() -> None:
            button.setText(label := view.label_for(game.world.edge))
            button.setAccessibleName(label)

        self.on_refresh(name)
        return self.barred_when(
            button,
            lambda: (
                no_view
                if game.is_volume and view.obstacle(game.world)
                else game.obstacle_to_view(view.name)
            ),
        )

    @property
    def _length(self) -> int:
        return self.game.timeline.furthest - self.game.timeline.start.generation

    @property
    def _notches(self) -> int:
        return min(self._length, _NOTCHES)

    def _position(self) -> int:
        elapsed = self.game.world.generation - self.game.timeline.start.generation
        return elapsed * self._notches // max(1, self._length)

    def _scrub(self, notch: int) -> None:
        elapsed = notch * self._length // max(1, self._notches)
        self.app.game.head_for(self.game.timeline.start.generation + elapsed)


def play_button(form: Form) -> QAbstractButton:
    button, theme = form.action("play", "primary"), theme_of(form.game)

    def show_state() -> None:
        running = form.game.play_request is not None or form.app.scene_player.playing
        if button.text() != (words := _("Pause") if running else _("Play")):
            button.setText(words)
            button.setIcon(icon("pause" if running else "play", theme, theme.on_accent))

    form.on_refresh(show_state)
    return button
