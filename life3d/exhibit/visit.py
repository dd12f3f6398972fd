"""What a visitor can do to the game on show. None of it is ever saved."""

import contextlib
from collections.abc import Callable

from life3d.catalog import entry
from life3d.engine import LIFE, Grid, empty_world
from life3d.errors import LifeError
from life3d.game.settings import ViewName
from life3d.i18n import N_
from life3d.views.pointer import Pixel
from life3d.views.viewer import Viewer
from life3d.widgets.player import Player

STAMPS = {
    "glider": N_("Glider"),
    "lwss": N_("Spaceship"),
    "pulsar": N_("Pulsar"),
    "r-pentomino": N_("R-pentomino"),
    "gosper-gun": N_("Glider gun"),
}

_VIEWS: tuple[ViewName, ...] = ("board", "tower", "doughnut")
_BOARD, _LAYERS = (48, 28, 1), 36
_CONTROLS_ROOM = 0.24  # of the picture's height
_QUICKEST, _SLOWEST = 0.1, 0.25  # seconds a generation


class Visit:
    def __init__(self, viewer: Viewer, player: Player) -> None:
        self.viewer, self.game, self._player = viewer, viewer.game, player
        self.tool = "turn"  # or "draw", or the id of a stamp
        settings = self.game.settings
        settings.seconds_per_generation = min(
            max(settings.seconds_per_generation, _QUICKEST), _SLOWEST
        )
        settings.preview = False
        viewer.foot = _CONTROLS_ROOM
        self.game.editor.tool = "orbit"
        player.game = self.game
        player.play()

    def toggle_play(self) -> None:
        if self.game.playing:
            self._player.pause()
        else:
            self._player.play()

    def take(self, tool: str) -> None:
        """Drawing and stamping are for Life on a board, so other worlds make way for one."""
        if tool != "turn" and not self._suits(tool):
            self.clear()
        self.tool = tool
        self.game.editor.tool = "draw" if tool == "draw" else "orbit"
        if tool == "draw":
            self._player.pause()  # or the first cells would die before the last are drawn

    def _suits(self, tool: str) -> bool:
        world = self.game.world
        if tool == "draw":
            return not self.game.is_volume
        bounds = entry(tool).cells.bounds
        cramped = bounds and world.size and any(map(int.__gt__, bounds.size, world.size))
        return world.rule == LIFE and not cramped

    def touch(self, action: Callable[[], None], tap: Pixel | None) -> None:
        """Do what a tap or a drag in the picture asks for. With a stamp in hand, a tap stamps."""
        with contextlib.suppress(LifeError):  # such as a tap beyond the plane's last cell
            if self.tool not in STAMPS or tap is None:
                action()
            elif hit := self.viewer.pick(*tap):
                self.game.editor.hold(entry(self.tool).cells, hit.cell)
                self.game.editor.place()
                self._player.play()
        self.game.editor.cancel()

    def clear(self) -> None:
        self._player.pause()
        self.game.editor.replace(empty_world(LIFE, Grid("torus", _BOARD)))
        self.game.settings.tower_depth = _LAYERS
        self.viewer.show("board", glide=False)

    @property
    def coming_view(self) -> ViewName:
        views = [view for view in _VIEWS if self.game.can_show(view)]
        return views[(views.index(self.game.view) + 1) % len(views)]

    def next_view(self) -> None:
        """A volume has one view, which is cut open and closed again."""
        game = self.game
        if game.is_volume:
            game.settings.cutaway = not game.settings.cutaway
            self.viewer.fit()
            return
        self.viewer.show(self.coming_view)
        self._player.refill()
