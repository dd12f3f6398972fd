"""The visitor's few large controls, low on the screen, where a child or a wheelchair reaches."""

import functools
from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QWidget

from life3d.catalog import entry
from life3d.exhibit.tiles import Banner, Tile, tile_side
from life3d.exhibit.visit import STAMPS, Visit
from life3d.game import commands
from life3d.i18n import N_, _, language, set_language

_HINTS = {
    "turn": N_("Drag to look around. Pinch to zoom."),
    "draw": N_("Draw some cells, then press Play."),
    "stamp": N_("Choose a pattern, then tap the board."),
}

Effect = Callable[[Visit], None]


def _switch_language(_visit: Visit) -> None:
    set_language("en" if language() == "ja" else "ja")


ACTIONS: dict[str, Effect] = {
    "play": lambda visit: commands.toggle_play(visit.game),
    "turn": functools.partial(Visit.take, tool="turn"),
    "draw": functools.partial(Visit.take, tool="draw"),
    "stamp": functools.partial(Visit.take, tool="glider"),
    "clear": Visit.clear,
    "view": Visit.next_view,
    "language": _switch_language,
}


class Controls:
    """Its widgets lie directly on the screen, so that touches between them reach the picture."""

    def __init__(self, screen: QWidget, act: Callable[[Effect], None]) -> None:
        self._screen = screen
        stamping = {id: functools.partial(Visit.take, tool=id) for id in STAMPS}
        self.tiles = {
            name: Tile(screen, functools.partial(act, action))
            for name, action in (ACTIONS | stamping).items()
        }
        self._patterns = {id: entry(id).cells for id in STAMPS}
        self.hint, self.countdown = Banner(screen), Banner(screen)
        self.hide()

    def hide(self) -> None:
        for widget in (*self.tiles.values(), self.hint, self.countdown):
            widget.hide()

    def show(self, visit: Visit, countdown: int | None) -> None:
        tool = "stamp" if visit.tool in STAMPS else visit.tool
        self._label(visit, tool)
        side, width = tile_side(self._screen.size()), self._screen.width()
        top = self._row(list(ACTIONS), side, side, self._screen.height() - side // 5)
        for id in STAMPS:
            self.tiles[id].present(self._patterns[id], _(STAMPS[id]), visit.tool == id)
            self.tiles[id].setVisible(tool == "stamp")
        if tool == "stamp":
            top = self._row(list(STAMPS), round(side * 1.44), round(side * 0.86), top - side // 10)
        self.hint.say(_(_HINTS[tool]), side * 0.23, width // 2, top - side // 8, width)
        text = _("Back to the show in {seconds}\nTouch to keep playing") if countdown else ""
        foot = self._screen.height() // 2
        self.countdown.say(text.format(seconds=countdown), side * 0.42, width // 2, foot, width)

    def _label(self, visit: Visit, tool: str) -> None:
        game, tiles = visit.game, self.tiles
        if game.playing:
            tiles["play"].present("pause", _("Pause"))
        else:
            tiles["play"].present("play", _("Play"))
        tiles["turn"].present("rotate-3d-variant", _("Look"), tool == "turn")
        tiles["draw"].present("pencil", _("Draw"), tool == "draw")
        tiles["stamp"].present("stamper", _("Stamp"), tool == "stamp")
        tiles["clear"].present("broom", _("New board"))
        if game.is_volume:
            label = _("Make whole") if game.look.cutaway else _("Cut open")
            tiles["view"].present("cube-outline", label)
        else:
            tiles["view"].present(visit.coming_view.icon, _(visit.coming_view.label))
        tiles["language"].present("translate", "English" if language() == "ja" else "日本語")

    def _row(self, names: Sequence[str], width: int, height: int, foot: int) -> int:
        """Lay tiles out in a centred row. Returns its top."""
        gap = tile_side(self._screen.size()) // 10
        left = (self._screen.width() - len(names) * (width + gap) + gap) // 2
        for index, name in enumerate(names):
            self.tiles[name].setGeometry(left + index * (width + gap), foot - height, width, height)
            self.tiles[name].show()
        return foot - height
