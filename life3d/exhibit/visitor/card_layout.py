"""The card that a visit ends on: a panel of words beside the tower, made to be photographed."""

import datetime
import string
import urllib.parse
from dataclasses import dataclass

import numpy as np
import segno
from PIL import Image, ImageDraw, ImageOps

from life3d.engine import World
from life3d.exhibit.show import invitation
from life3d.i18n import _
from life3d.render.words.caption_lines import broken
from life3d.render.words.captions import Plate, font_of
from life3d.views.colours.theme import DARK
from life3d.views.drawing.projection import Room

_PANEL = 0.38, 0.42  # of a landscape picture's width, and of a portrait one's height


@dataclass(frozen=True)
class CardContent:
    worlds: tuple[World, ...]
    sentence: str
    museum: str
    day: datetime.date
    address: str | None = None  # of the keepsake, once it has been written


def room_beside_card(size: tuple[int, int], *, inviting: bool) -> Room:
    """The invitation to the next visitor stands on the right."""
    right = 0.95 - invitation.WIDTH * min(size) / size[0] * inviting
    if size[0] >= size[1]:
        return _PANEL[0] + 0.06, 0.09, right, 0.93
    return 0.1, 0.07, right, 0.96 - _PANEL[1]


def panel_of(size: tuple[int, int]) -> tuple[int, int, int]:
    """Its top, width and height. It begins at the picture's left."""
    if size[0] >= size[1]:
        return 0, round(size[0] * _PANEL[0]), size[1]
    return size[1] - (height := round(size[1] * _PANEL[1])), size[0], height


def plate_of(card: CardContent, size: tuple[int, int], logo: Image.Image | None) -> Plate:
    top, width, height = panel_of(size)
    sheet = _Sheet(width, height)
    sheet.head(card.museum, logo)
    sheet.write(_("Your tower"), 13.5, 8.5, DARK.text, bold=True)
    sheet.write(card.sentence, 25.5, 4, DARK.ghost)
    figures = {
        _("cells drawn"): card.worlds[0].population,
        _("generations"): len(card.worlds) - 1,
        _("cubes"): sum(world.population for world in card.worlds),
    }
    # Under a portrait picture, the figures stand beside the squares and not above them.
    for index, (name, number) in enumerate(figures.items()):
        down, across = (38 + 17 * index, 0.0) if top else (42, index / 3)
        sheet.write(f"{number:,}", down, 6.2, DARK.text, across, bold=True)
        sheet.write(name, down + 8, 2.8, DARK.muted, across)
    squares = {_("Your drawing"): _picture_of(card.worlds[0])}
    if card.address:
        squares[_("Take it home")] = _code_of(card.address)
    down, across, share = (38, 0.24, 0.365) if top else (57, 0.0, 0.48)
    share = share if card.address else 1 - across
    for (caption, picture), left in zip(squares.items(), (across, 1 - share), strict=False):
        sheet.square(picture, caption, (left, down), (share, 86.5 - down))
    day = _("The Game of Life · {year}-{month:02}-{day:02}")
    sheet.write(
        day.format(year=card.day.year, month=card.day.month, day=card.day.day), 93, 2.6, DARK.muted
    )
    return Plate(sheet.image, 0, top)


class _Sheet:
    """Places are hundredths of its height down, and shares of its column across."""

    def __init__(self, width: int, height: int) -> None:
        self.image = Image.new("RGBA", (width, height), DARK.panel)
        self._draw, self._down = ImageDraw.Draw(self.image), height / 100
        self._unit = min(self._down, width / 78)
        self._left, self._width = 7 * self._unit, width - 14 * self._unit
        inset, line = 2 * self._unit, max(1, round(self._unit / 5))
        self._draw.rectangle((inset, inset, width - inset, height - inset), None, DARK.rim, line)

    def head(self, museum: str, logo: Image.Image | None) -> None:
        across = 0.0
        if logo:
            logo = ImageOps.contain(logo, (round(self._width / 3), round(8 * self._unit)))
            self.image.alpha_composite(logo, (round(self._left), round(4.5 * self._down)))
            across = (logo.width + 2 * self._unit) / self._width
        self.write(museum, 6.5, 3.3, DARK.text, across)

    def write(
        self, words: str, down: float, size: float, ink: str, across: float = 0, bold: bool = False
    ) -> None:
        font = font_of(max(6, round(size * self._unit)), bold)
        for row, line in enumerate(broken(words, self._width * (1 - across), font.getlength)):
            y = down * self._down + (row * 1.3 + 0.6) * size * self._unit
            self._draw.text((self._left + across * self._width, y), line, ink, font, "lm")

    def square(
        self, picture: Image.Image, caption: str, at: tuple[float, float], room: tuple[float, float]
    ) -> None:
        """On a ground of its margin's colour. A whole factor keeps its squares sharp."""
        width, height = round(room[0] * self._width), round(room[1] * self._down)
        height = min(width, height)
        factor = min(width / picture.width, height / picture.height)
        size = np.maximum(np.multiply(picture.size, int(factor) or factor), 1).astype(int).tolist()
        ground = Image.new(picture.mode, (width, height), picture.getpixel((0, 0)))
        middle = (width - size[0]) // 2, (height - size[1]) // 2
        ground.paste(picture.resize(size, Image.Resampling.NEAREST), middle)
        self.image.paste(
            ground, (round(self._left + at[0] * self._width), round(at[1] * self._down))
        )
        self.write(caption, at[1] + 0.6 + height / self._down, 2.8, DARK.muted, at[0])


def _picture_of(drawing: World) -> Image.Image:
    cells = np.pad(drawing.to_array(), 1)
    return ImageOps.colorize(Image.fromarray(cells * np.uint8(255)), DARK.control, DARK.present)


def _code_of(address: str) -> Image.Image:
    address = urllib.parse.quote(address, safe=string.punctuation)  # readers agree only on ASCII
    modules = np.array(list(segno.make_qr(address, error="l").matrix_iter(border=4)))
    return Image.fromarray(modules == 0)
