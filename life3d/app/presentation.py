"""Full screen, for presenting: the picture alone, with a bar that fades and editing locked."""

from life3d.app.event_loop import EventLoop, Timer
from life3d.app.job_queue import Effect
from life3d.views.viewer import Viewer

_BAR_SECONDS = 3  # after the pointer last moved


class Presentation:
    def __init__(self, viewer: Viewer, loop: EventLoop, refresh: Effect) -> None:
        self._viewer = viewer
        self._refresh = refresh
        self._fading = Timer(loop, refresh)
        self.is_on = False

    @property
    def shows_bar(self) -> bool:
        return self._fading.is_active

    def turn(self, on: bool) -> None:
        self.is_on = on
        self._viewer.shows_legend = not on
        self._viewer.game.lock(on)
        self.wake_bar()

    def wake_bar(self) -> None:
        """Show the bar for a while. Every key, touch and move of the pointer calls this."""
        if self.is_on:
            if not self.shows_bar:
                self._refresh()
            self._fading.start(_BAR_SECONDS)
