"""Paints the words that lie over a picture, for the kiosk and for films alike."""

import functools
import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import get_args

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageFilter, ImageFont

from life3d.i18n import language
from life3d.render.diagnosis import font_with, japanese_font
from life3d.render.words.caption_lines import broken
from life3d.views.colours.theme import Theme
from life3d.views.lettering import Captions, ScreenText, TextPlace

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont

# Heights of the first language's letters and the others', as shares of the picture's shorter side.
# A caption's are 25 mm on a 43-inch screen.
_LETTERS: dict[TextPlace, tuple[float, float]] = {
    "caption": (0.047, 0.032),
    "title": (0.044, 0.027),
    "headline": (0.095, 0.044),
    "counter": (0.028, 0.028),
}
_NO_LETTER = "\U0010ffff"  # every font draws it as its box
MARGIN = 0.045
_LEADING = 1.36
_BACKING = 228  # of 255: enough for the letters to stand out against the brightest cubes
_SHADE_RISE = 0.09  # over which the shade under a caption fades out


@dataclass(frozen=True, eq=False)
class Plate:
    """Painted words, and the pixel at which they lie over the picture."""

    image: Image.Image
    left: int
    top: int

    @property
    def box(self) -> tuple[int, int, int, int]:
        return self.left, self.top, self.left + self.image.width, self.top + self.image.height


def languages_for(captions: Captions) -> list[str]:
    """List the languages of captions, the current one first. Japanese needs a font."""
    other = ["en"] if language() == "ja" else ["ja"] * (font_file() is not None)
    return [language(), *other][: get_args(Captions).index(captions)]


def plates_for(
    texts: Iterable[ScreenText], size: tuple[int, int], theme: Theme
) -> dict[Plate, float]:
    """Paint the texts, and give each plate's opacity. The counter stands under the title."""
    plates, top = {}, round(MARGIN * min(size) * 0.6)
    for words in texts:
        plate = _PLATES[words.place](words.place, words.lines, size, top, theme)
        plates[plate] = words.opacity
        if words.place != "caption":
            top += plate.image.height - round(0.025 * min(size))
    return plates


def captioned(picture: Image.Image, plates: Mapping[Plate, float]) -> Image.Image:
    """Return a copy of `picture` with the plates laid over it."""
    picture = picture.copy()
    for plate, opacity in plates.items():
        mask = plate.image.getchannel("A").point([round(level * opacity) for level in range(256)])
        picture.paste(plate.image, (plate.left, plate.top), mask)
    return picture


def _paint(
    place: TextPlace, lines: tuple[str, ...], size: tuple[int, int], top: int, theme: Theme
) -> Plate:
    unit, (width, height) = min(size), size
    margin, pad = round(MARGIN * unit), round(0.016 * unit)
    # On a wide screen, the right is left for the legend and the kiosk's invitation.
    widest = width * 0.74 if width > height * 1.2 else width - 3 * margin
    letters = _letters(place, lines, unit, widest, pad, theme)
    if place != "caption":
        return Plate(_on_halo(letters, pad, theme), margin - pad, top)
    image = _shade(width, letters.height + margin - pad, round(_SHADE_RISE * unit), theme)
    y = image.height - margin + pad - letters.height
    rule = max(1, round(0.005 * unit))
    image.alpha_composite(letters, (margin + 2 * rule, y))
    box = margin, y + 1.5 * pad, margin + rule - 1, y + letters.height - pad
    ImageDraw.Draw(image).rectangle(box, theme.ghost)
    return Plate(image, 0, height - image.height)


def _letters(
    place: TextPlace, lines: tuple[str, ...], unit: int, widest: float, pad: int, theme: Theme
) -> Image.Image:
    rows = []
    for index, words in enumerate(lines):
        first, others = _LETTERS[place]
        pixels = max(6, round((others if index else first) * unit))
        face = _Typeface(words, pixels, bold=not index and place in ("title", "headline"))
        ink = theme.muted if index or place == "counter" else theme.text
        for line in broken(words, widest, face.length):
            rows.append((line, face, ink, pixels * _LEADING))
    width = max((face.length(line) for line, face, *_rest in rows), default=0)
    height = sum(leading for *_rest, leading in rows)
    image = Image.new("RGBA", (math.ceil(width) + 2 * pad, math.ceil(height) + 2 * pad))
    draw, y = ImageDraw.Draw(image), float(pad)
    for line, face, ink, leading in rows:
        face.write(draw, pad, y + leading * 0.47, line, ink)
        y += leading
    return image


class _Typeface:
    """The fonts of one text.

    If the Japanese font lacks some of its letters, a font that has them draws all that it can, so
    that words stay whole and joined. The Japanese font draws the rest.
    """

    def __init__(self, words: str, pixels: int, bold: bool) -> None:
        self._japanese = self._first = font_of(pixels, bold)
        letters = sorted(filter(str.isalpha, set(words)))
        lacking = "".join(letter for letter in letters if not _has(self._japanese, letter))
        file = font_with(lacking, bold) if lacking else None
        if file:
            self._first = ImageFont.truetype(file, pixels)  # with the shaping that scripts need

    def length(self, line: str) -> float:
        return sum(font.getlength(run) for font, run in self._runs(line))

    def write(self, draw: ImageDraw.ImageDraw, x: float, y: float, line: str, ink: str) -> None:
        """`y` is the middle of the line. All the fonts stand on the Japanese font's baseline."""
        top_from_middle = draw.textbbox((0, 0), "x", self._japanese, "lm")[1]
        top_from_baseline = draw.textbbox((0, 0), "x", self._japanese, "ls")[1]
        for font, run in self._runs(line):
            draw.text((x, y + top_from_middle - top_from_baseline), run, ink, font, "ls")
            x += font.getlength(run)

    def _runs(self, line: str) -> list[tuple[Font, str]]:
        return [(font, "".join(run)) for font, run in itertools.groupby(line, self._font_for)]

    def _font_for(self, letter: str) -> Font:
        return self._first if _has(self._first, letter) else self._japanese


@functools.lru_cache(maxsize=1024)
def _has(font: Font, letter: str) -> bool:
    return bytes(font.getmask(letter)) != bytes(font.getmask(_NO_LETTER))


def _on_halo(letters: Image.Image, reach: int, theme: Theme) -> Image.Image:
    halo = Image.new("RGB", letters.size, theme.sky[0])
    spread = letters.getchannel("A").filter(ImageFilter.BoxBlur(max(1, reach // 2)))
    halo.putalpha(spread.point([min(_BACKING, level * 4) for level in range(256)]))
    return Image.alpha_composite(halo, letters)


def _shade(width: int, height: int, rise: int, theme: Theme) -> Image.Image:
    """Paint the shade under a caption, which fades in over `rise` pixels at its top."""
    depth = np.linspace(0, 1, rise) ** 2 * (3 - 2 * np.linspace(0, 1, rise))
    column = np.append(depth, np.ones(height - rise // 3)) * _BACKING
    image = Image.new("RGB", (width, len(column)), theme.sky[0])
    image.putalpha(Image.fromarray(column.astype(np.uint8)[:, None].repeat(width, 1)))
    return image


# One cache for each place, so that a racing counter does not push the caption out.
_PLATES = {place: functools.lru_cache(maxsize=1)(_paint) for place in _LETTERS}


def backing(width: int, height: int, radius: float, theme: Theme) -> Image.Image:
    """Paint the rounded, half-clear panel that lies behind words."""
    mask = Image.new("L", (2 * width, 2 * height))  # drawn large, for smooth corners
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *mask.size), 2 * radius, _BACKING)
    image = Image.new("RGB", (width, height), ImageColor.getrgb(theme.panel))
    image.putalpha(mask.reduce(2))
    return image


font_file = functools.cache(japanese_font)


@functools.lru_cache(maxsize=16)
def font_of(pixels: int, bold: bool = False) -> Font:
    file = font_file()
    if file is None:
        return ImageFont.load_default(pixels)
    heavier = file.with_name(file.name.replace("Regular", "Bold"))
    file = heavier if bold and heavier.is_file() else file
    return ImageFont.truetype(file, pixels, layout_engine=ImageFont.Layout.BASIC)
