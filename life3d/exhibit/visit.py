"""What a visitor can do to the game on show. None of it is ever saved."""

import contextlib
from collections.abc import Callable

from life3d.catalog import entry
from life3d.engine import LIFE, Grid, empty_world
from life3d.errors import LifeError
from life3d.game import VIEWS, ViewKind, commands
from life3d.i18n import N_
from life3d.views.pointer import Pixel
from life3d.views.viewer import Viewer

STAMPS = {
    "glider": N_("Glider"),
    "lwss": N_("Spaceship"),
    "pulsar": N_("Pulsar"),
    "r-pentomino": N_("R-pentomino"),
    "gosper-gun": N_("Glider gun"),
}

_BOARD, _LAYERS = (48, 28, 1), 36
_CONTROLS_ROOM = 0.24  # of the picture's height
_QUICKEST, _SLOWEST = 0.1, 0.25  # seconds a generation


class Visit:
    def __init__(self, viewer: Viewer) -> None:
        self.viewer, self.game = viewer, viewer.game
        self.tool = "turn"  # or "draw", or the id of a stamp
        viewer.rig.foot = _CONTROLS_ROOM
        self.game.set_look(pace=min(max(self.game.look.pace, _QUICKEST), _SLOWEST), preview=False)
        commands.take_tool(self.game, "orbit", keep_probe=True)
        self.game.play()

    def take(self, tool: str) -> None:
        """Drawing and stamping are for Life on a board, so other worlds make way for one."""
        if tool != "turn" and not self._suits(tool):
            self.clear()
        self.tool = tool
        commands.take_tool(self.game, "draw" if tool == "draw" else "orbit", keep_probe=True)
        if tool == "draw":
            self.game.pause()  # or the first cells would die before the last are drawn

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
                self.game.play()
        self.game.editor.cancel()

    def clear(self) -> None:
        commands.open_world(self.game, empty_world(LIFE, Grid("torus", _BOARD)), view="board")
        self.game.set_look(layers=_LAYERS)

    @property
    def coming_view(self) -> ViewKind:
        views = [view for view in VIEWS.values() if not view.obstacle(self.game.world)]
        return views[(views.index(self.game.view) + 1) % len(views)]

    def next_view(self) -> None:
        """A volume has one view, which is cut open and closed again."""
        if self.game.is_volume:
            self.game.set_look(cutaway=not self.game.look.cutaway)
            self.game.reframe()
        else:
            commands.show_view(self.game, self.coming_view.name)
