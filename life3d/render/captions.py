"""Paints the words that lie over a picture, for the kiosk and for films alike."""

import functools
import math
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from PIL import Image, ImageColor, ImageDraw, ImageFont

from life3d.render.caption_lines import broken
from life3d.render.diagnosis import japanese_font
from life3d.views.theme import Theme

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont
Place = Literal["caption", "title", "counter"]

# Heights of letters, as shares of the picture's shorter side. A caption's are 25 mm on a
# 43-inch screen.
_LETTERS: dict[Place, tuple[float, float]] = {
    "caption": (0.047, 0.033),
    "title": (0.036, 0.024),
    "counter": (0.030, 0.024),
}
_WIDEST: dict[Place, float] = {"caption": 0.88, "title": 0.52, "counter": 0.38}
_MARGIN = 0.03
_LEADING = 1.38
_BACKING = 228  # of 255: enough for the letters to stand out against the brightest cubes


@dataclass(frozen=True)
class ScreenText:
    """A text in large letters, over another in small ones."""

    place: Place
    text: str
    beneath: str = ""
    opacity: float = 1.0


@dataclass(frozen=True, eq=False)
class Plate:
    image: Image.Image
    left: int
    top: int


def plate_of(words: ScreenText, size: tuple[int, int], theme: Theme) -> Plate:
    """The words, fully opaque, for a picture of that size."""
    return _PLATES[words.place](words.place, words.text, words.beneath, size, theme)


def captioned(picture: Image.Image, texts: Iterable[ScreenText], theme: Theme) -> Image.Image:
    picture = picture.copy()
    for words in texts:
        plate = plate_of(words, picture.size, theme)
        faded = [round(level * words.opacity) for level in range(256)]
        mask = plate.image.getchannel("A").point(faded)
        picture.paste(plate.image, (plate.left, plate.top), mask)
    return picture


def _paint(place: Place, text: str, beneath: str, size: tuple[int, int], theme: Theme) -> Plate:
    unit, rows = min(size), []
    for words, share, colour in zip(
        (text, beneath), _LETTERS[place], (theme.text, theme.muted), strict=True
    ):
        font = font_of(pixels := max(6, round(share * unit)))
        lines = broken(words, size[0] * _WIDEST[place] - pixels, font.getlength)
        rows += [(line, font, colour, pixels * _LEADING) for line in lines]

    pad = _LETTERS[place][0] * unit * 0.36
    inner = max((font.getlength(line) for line, font, *_rest in rows), default=0)
    width, height = math.ceil(inner + 4 * pad), math.ceil(sum(row[3] for row in rows) + 2 * pad)
    image = backing(width, height, pad * 1.3, theme)
    draw, y = ImageDraw.Draw(image), pad
    x, anchor = {
        "caption": (width / 2, "mm"),
        "title": (2 * pad, "lm"),
        "counter": (width - 2 * pad, "rm"),
    }[place]
    for line, font, colour, leading in rows:
        draw.text((x, y + leading * 0.47), line, colour, font, anchor)
        y += leading

    margin = round(_MARGIN * unit)
    if place == "caption":
        return Plate(image, (size[0] - width) // 2, max(0, size[1] - height - margin))
    return Plate(image, margin if place == "title" else size[0] - width - margin, margin)


# One cache for each place, so that a racing counter does not push the caption out.
_PLATES = {place: functools.lru_cache(maxsize=1)(_paint) for place in _LETTERS}


def backing(width: int, height: int, radius: float, theme: Theme) -> Image.Image:
    mask = Image.new("L", (2 * width, 2 * height))  # drawn large, for smooth corners
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 2 * radius, _BACKING)
    image = Image.new("RGB", (width, height), ImageColor.getrgb(theme.panel))
    image.putalpha(mask.reduce(2))
    return image


font_file = functools.cache(japanese_font)


@functools.lru_cache(maxsize=16)
def font_of(pixels: int, bold: bool = False) -> Font:
    if (file := font_file()) is None:
        return ImageFont.load_default(pixels)
    heavier = file.with_name(file.name.replace("Regular", "Bold"))
    file = heavier if bold and heavier.is_file() else file
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)
