"""Paints a frame's labels and legend, as plates that the window and films lay over the picture."""

import functools
import math

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from life3d.render.words.captions import Plate, backing, font_of
from life3d.views.colours.theme import Theme, ramp
from life3d.views.drawing.frame import Frame, LegendKey
from life3d.views.drawing.projection import Projection
from life3d.views.lettering import (
    LEGEND_GAP,
    LEGEND_MARGIN,
    LEGEND_ROW,
    RAMP_SWATCH,
    SIZES,
    SWATCH,
    unit_of,
)

_DISC = "#fff3cf"
_FINE = 3  # lines and dots are drawn this much larger, for smooth edges


def plates_of(frame: Frame, size: tuple[int, int], scale: float = 1) -> list[Plate]:
    """Paint the words of a picture of `size`, which has `scale` real pixels to each of its own."""
    projection, theme = Projection(frame.pose, *size), frame.theme
    unit = unit_of(size) * scale * frame.lettering
    pixels = projection.project(np.reshape([label.at for label in frame.labels], (-1, 3)))
    lines, plates = [], []
    for label, pixel in zip(frame.labels, pixels, strict=True):
        if not projection.holds(pixel):
            continue
        x, y = np.rint(pixel * scale).astype(int).tolist()
        dx, dy = (round(part * scale) for part in label.offset or (0, 0))
        leftward = dx < 0 or label.style == "ruler"
        image = _words(label.text, label.detail, label.colour, label.style, leftward, unit, theme)
        if label.offset:
            line = _leader(dx, dy, label.colour, unit, theme)
            lines.append(Plate(line.image, x + line.left, y + line.top))
        left = x + dx
        if label.style not in ("name", "ruler"):
            left += -image.width // 2
        elif leftward:
            left -= image.width
        if label.style in ("ruler", "unit"):  # without its first digit it would be another number
            left = max(left, 0)
        plates.append(Plate(image, left, y + dy - image.height // 2))
    if frame.legend:
        image = _legend(frame.legend, frame.legend_rows, unit, theme)
        margin = round(LEGEND_MARGIN * unit)
        plates.append(Plate(image, round(size[0] * scale) - image.width - margin, margin))
    return lines + plates


@functools.lru_cache(maxsize=256)
def _words(
    text: str, detail: str, colour: str, style: str, leftward: bool, unit: float, theme: Theme
) -> Image.Image:
    """Paint a label's words on a soft halo or a disc, so that they can be read over cubes."""
    size, small = SIZES[style] * unit, SIZES["detail"] * unit
    rows = [(text, font_of(max(6, round(size)), style != "ruler"), size * 1.3, colour)]
    if detail:
        rows.append((detail, font_of(max(6, round(small))), small * 1.3, theme.text))
    pad = math.ceil(size / 3)
    width = math.ceil(max(font.getlength(words) for words, font, *_rest in rows)) + 2 * pad
    letters = Image.new("RGBA", (width, math.ceil(sum(row[2] for row in rows)) + 2 * pad))
    draw, y = ImageDraw.Draw(letters), float(pad)
    x, anchor = (width - pad, "rm") if leftward else (pad, "lm")
    for words, font, leading, ink in rows:
        draw.text((x, y + leading * 0.47), words, ink, font, anchor)
        y += leading
    if style.endswith("count"):  # the disc hides the middle of a cross
        under = Image.new("RGBA", letters.size)
        middle, radius = np.divide(letters.size, 2), 0.56 * size
        ImageDraw.Draw(under).ellipse((*middle - radius, *middle + radius), _DISC)
    else:
        under = Image.new("RGB", letters.size, _halo(theme))
        spread = letters.getchannel("A").filter(ImageFilter.GaussianBlur(2.2 * unit))
        under.putalpha(spread.point([min(235, level * 5) for level in range(256)]))
    return Image.alpha_composite(under, letters)


@functools.lru_cache(maxsize=32)
def _leader(dx: int, dy: int, colour: str, unit: float, theme: Theme) -> Plate:
    """A dot at the origin and a line from it, edged so that they show on cubes of their colour."""
    pad = math.ceil(6 * unit)
    left, top = min(0, dx) - pad, min(0, dy) - pad
    size = abs(dx) + 2 * pad, abs(dy) + 2 * pad
    image = Image.new("RGBA", size)
    x, y = -left * _FINE, -top * _FINE
    for ink, width, dot, alpha in ((_halo(theme), 3.6, 4.8, 190), (colour, 1.4, 3, 255)):
        mask = Image.new("L", (size[0] * _FINE, size[1] * _FINE))
        thickness, radius = max(1, round(width * unit * _FINE)), dot * unit * _FINE
        draw = ImageDraw.Draw(mask)
        draw.line((x, y, x + dx * _FINE, y + dy * _FINE), alpha, thickness)
        draw.ellipse((x - radius, y - radius, x + radius, y + radius), 255)
        layer = Image.new("RGB", size, ink)
        layer.putalpha(mask.reduce(_FINE))
        image.alpha_composite(layer)
    return Plate(image, left, top)


def _halo(theme: Theme) -> str:
    return theme.floor if theme.is_pale else theme.sky[0]


@functools.lru_cache(maxsize=2)
def _legend(keys: tuple[LegendKey, ...], rows: int, unit: float, theme: Theme) -> Image.Image:
    """Paint the legend. Its keys run down each column, and then on to the next."""
    font = font_of(max(6, round(SIZES["legend"] * unit)))
    row, gap, side = (round(size * unit) for size in (LEGEND_ROW, LEGEND_GAP, SWATCH))
    words = Image.new("RGBA", (len(keys) * 20 * row, rows * row + gap // 2))
    draw, left = ImageDraw.Draw(words), gap
    for first in range(0, len(keys), rows):
        column = keys[first : first + rows]
        swatch = round(RAMP_SWATCH * unit) if any(len(k.colours) > 1 for k in column) else side
        for index, key in enumerate(column):
            middle = gap // 4 + index * row + row // 2
            colours = (ramp(key.colours, np.linspace(0, 1, swatch)) * 255).round().astype(np.uint8)
            words.paste(Image.fromarray(colours[None].repeat(side, 0)), (left, middle - side // 2))
            draw.text((left + swatch + gap // 2, middle - unit), key.text, theme.text, font, "lm")
        left += swatch + gap // 2 + math.ceil(max(font.getlength(k.text) for k in column)) + gap
    image = backing(left, words.height, 6 * unit, theme)
    image.alpha_composite(words.crop((0, 0, *image.size)))
    return image
