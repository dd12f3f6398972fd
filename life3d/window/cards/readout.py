"""The small print in the corner: where the pointer is, what is in hand, and the scale."""

from PySide6.QtCore import Qt

from life3d.engine import Box, Cell, World
from life3d.formats import brief
from life3d.formats.pattern import golly_origin
from life3d.formats.text.counts import MOST_DIGITS
from life3d.game import selection
from life3d.i18n import _
from life3d.widgets.style import styled_label, text_size
from life3d.window.cards.card import Card
from life3d.window.controller import Controller


class Readout(Card):
    def __init__(self, app: Controller) -> None:
        super().__init__(app)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.column.setContentsMargins(9, 3, 9, 3)
        self.setStyleSheet(
            f"QLabel {{ font-size: {text_size(self.game.preferences.large_text) - 1}px }}"
        )
        self._in_hand, self._pointer = styled_label("", ""), styled_label("", "muted")
        self.row(self._in_hand, when=self._in_hand.text)
        self.row(self._pointer)
        self.hide()

    def refresh(self) -> None:
        self.setVisible(not (self.game.exercise or self.app.scene_player.scene))
        if self.isHidden():
            return
        viewer = self.app.viewer
        parts = [_scale(viewer.projection.cells_per_pixel * viewer.view.coordinates.scale)]
        if place := viewer.attention.place:
            numbers = _coordinates(place, self.game.world)
            parts.append(", ".join(f"{a} {n}" for a, n in zip("xyz", numbers, strict=False)))
        self._pointer.setText("  ·  ".join(parts))
        self._in_hand.setText(self._held())
        super().refresh()

    def _held(self) -> str:
        game, shift = self.game, self.app.viewer.attention.selection_shift
        if ghost := game.editor.ghost:
            words = _("Pattern {size} at ({corner})")
            return self._described(words, ghost.box, (0, 0, 0), ghost.world.population)
        if box := game.editor.selection:
            words = _("Selection {size} at ({corner})")
            return self._described(words, box, shift, selection.population(game))
        return ""

    def _described(self, words: str, box: Box, shift: Cell, population: int | None) -> str:
        world, (x, y, z) = self.game.world, box.corner
        text = words.format(
            size=" × ".join(map(_exact, box.size[: world.rule.dimensions])),
            corner=", ".join(_coordinates((x + shift[0], y + shift[1], z), world)),
        )
        if population is None:
            return text
        return f"{text}  ·  " + _("Population {count}").format(count=brief(population))


def _coordinates(cell: Cell, world: World) -> list[str]:
    """Golly counts from the middle of a board. A volume counts from its corner, as slices do."""
    dimensions = world.rule.dimensions
    origin = golly_origin(world.grid if dimensions == 2 else None)
    return [_exact(cell[axis] - origin[axis]) for axis in range(dimensions)]


def _exact(number: int) -> str:
    """Coordinates have commas between them, and so none within. The last digits always show."""
    digits = str(number)
    return digits if len(digits) <= MOST_DIGITS else f"{brief(number)} …{digits[-5:]}"


def _scale(cells_per_pixel: float) -> str:
    ratio = max(cells_per_pixel, 1 / cells_per_pixel)
    count = f"{ratio:.1f}" if ratio < 9.95 else brief(round(ratio))
    words = _("1 cell = {count} px") if cells_per_pixel <= 1 else _("1 px = {count} cells")
    return words.format(count=count)
