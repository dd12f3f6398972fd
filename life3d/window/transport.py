"""The controls that are always in sight: play, step, speed and the timeline."""

from life3d.game import PACES
from life3d.i18n import _
from life3d.views.theme import theme_of
from life3d.widgets.style import icon
from life3d.window.bound_controls import Form
from life3d.window.controller import Controller

_NOTCHES = 1_000_000  # a run can outgrow a slider's 32 bits


class Transport(Form):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setObjectName("transport")
        self.column.setContentsMargins(12, 12, 12, 8)
        self._play = self.action("play", "primary")
        self._running: bool | None = None
        self.on_refresh(self._show_state)
        step = self.action("step")
        self.row(self._play, step)
        self.row(*(self.action(speed, "segment") for speed in PACES))
        slider = self.slider(_("Timeline"), lambda: (0, self._notches), self._position, self._scrub)
        self.enabled_when(slider, lambda: self._length)
        self.row(self.action("rewind", "icon"), self.action("back", "icon"), slider)

    def _show_state(self) -> None:
        running = self.game.journey is not None
        if running != self._running:
            self._running, theme = running, theme_of(self.game)
            self._play.setText(_("Pause") if running else _("Play"))
            self._play.setIcon(icon("pause" if running else "play", theme, theme.on_accent))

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
