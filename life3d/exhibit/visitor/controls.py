"""The visitor's strip at the foot of the screen: a line of words over a few large buttons.

The picture ends above it, so nothing on it ever covers the world.
"""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from life3d.catalog import entry
from life3d.engine import Cells
from life3d.exhibit.buttons import Tile, lettering, tile_side
from life3d.exhibit.visitor.drawing import STAMPS
from life3d.exhibit.visitor.drawing_session import DrawingSession
from life3d.exhibit.visitor.scene_control import SceneControl
from life3d.i18n import N_, _, language
from life3d.views.colours.theme import DARK
from life3d.views.pointer import Pixel

HINTS = {
    "draw": N_("Draw anything with your finger."),
    "stamp": N_("Touch the board to stamp it."),
    "add": N_("Draw into this world with your finger."),
    "more": N_("Not finished? Just go on drawing."),
    "look": N_("Drag to look around."),
}
_LINE, _TILE = 0.36, 0.8  # heights, in tile sides

Face = tuple[str | Cells, str, bool]  # a picture, a label, and whether it is lit


class Controls(QWidget):
    """The kiosk itself finds the tile under a finger, so that one works while others are down."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.tiles: dict[str, Tile] = {}
        self.words, self._is_urgent = "", False
        self.hide()

    def place(self, screen: QWidget) -> None:
        self._side = tile_side(screen.size())
        height = round(self._side * (_LINE + _TILE + 0.1))
        self.setGeometry(0, screen.height() - height, screen.width(), height)

    def tile_at(self, pixel: Pixel) -> str | None:
        point = QPoint(round(pixel[0]), round(pixel[1])) - self.pos()
        shown = (name for name, tile in self.tiles.items() if tile.isVisible() and tile.isEnabled())
        return next((name for name in shown if self.tiles[name].geometry().contains(point)), None)

    def present(
        self, guest: DrawingSession | SceneControl, words: str, *, urgent: bool, has_earlier: bool
    ) -> None:
        if (words, urgent) != (self.words, self._is_urgent):
            self.words, self._is_urgent = words, urgent
            self.update()
        faces = (
            _faces_of_a_visit(guest, has_earlier)
            if isinstance(guest, DrawingSession)
            else _faces_of_a_takeover(guest)
        )
        faces["language"] = "translate", "English" if language() == "ja" else "日本語", False
        pitch = min(round(self._side * 1.15), self.width() // len(faces))
        left, gap = (self.width() - pitch * len(faces)) // 2, self._side // 24
        top, height = round(self._side * _LINE), round(self._side * _TILE)
        for index, (name, face) in enumerate(faces.items()):
            tile = self.tiles[name] = self.tiles.get(name) or Tile(self, lambda: None)
            tile.present(*face)
            tile.setGeometry(left + index * pitch + gap, top, pitch - 2 * gap, height)
            tile.setEnabled(not isinstance(guest, DrawingSession) or _is_possible(name, guest))
        for name, tile in self.tiles.items():
            tile.setVisible(name in faces)

    def paintEvent(self, _event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(DARK.sky[0]))
            painter.setFont(lettering(self._side * 0.22))
            painter.setPen(QColor(DARK.ghost if self._is_urgent else DARK.text))
            line = self.rect().adjusted(0, 0, 0, round(self._side * _LINE) - self.height())
            painter.drawText(line, Qt.AlignmentFlag.AlignCenter, self.words)


def _faces_of_a_visit(visit: DrawingSession, has_earlier: bool) -> dict[str, Face]:
    if visit.stamp and visit.is_drawing:
        stamps = {id: (entry(id).cells, _(name), visit.stamp == id) for id, name in STAMPS.items()}
        return {"pencil": ("pencil", _("Draw"), False), **stamps}
    back: dict[str, Face] = (
        {"earlier": ("layers-triple-outline", _("Last tower"), False)}
        if has_earlier and visit.is_drawing
        else {"rewind": ("rewind", _("Rewind"), visit.phase == "rewinding")}
    )
    return {
        "pencil": ("pencil", _("Draw") if visit.is_drawing else _("Draw more"), visit.is_drawing),
        "again": ("file-outline", _("New drawing"), False),
        "stamps": ("stamper", _("Stamp"), False),
        **back,
        "taller": ("arrow-up-bold", _("Taller"), False),
        "look": ("rotate-3d-variant", _("Look"), visit.phase in ("growing", "grown")),
        "scene": ("movie-open-play-outline", _("The show"), False),
    }


def _is_possible(name: str, visit: DrawingSession) -> bool:
    if name == "taller":
        return visit.can_grow_taller
    if name == "look":
        return visit.game.timeline.start.population > 0
    return name != "rewind" or not visit.is_drawing


def _faces_of_a_takeover(takeover: SceneControl) -> dict[str, Face]:
    game, coming = takeover.game, takeover.coming_view
    faces: dict[str, Face] = {
        "again": ("layers-triple-outline", _("My tower"), False),
        "play": ("pause", _("Pause"), False) if game.playing else ("play", _("Play"), False),
        "add": ("pencil", _("Draw"), takeover.is_drawing),
        "look": ("rotate-3d-variant", _("Look"), not takeover.is_drawing),
        "view": (coming.icon, coming.label_for(game.world.edge), False),
    }
    if not takeover.can_draw:
        del faces["add"]
    if game.is_volume:
        faces["view"] = (
            "cube-outline",
            _("Make whole") if game.look.cutaway else _("Cut open"),
            False,
        )
    return faces
