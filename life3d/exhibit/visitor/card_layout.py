"""The card that a visit ends on: a few words and a QR code, beside the tower or above it."""

import string
import urllib.parse
from typing import NamedTuple

import numpy as np
import segno
from PIL import Image, ImageDraw, ImageOps

from life3d.exhibit.band.colours import BandColours
from life3d.render.words.caption_lines import broken
from life3d.render.words.captions import Plate, font_of
from life3d.views.drawing.projection import Room

_COLUMN = 0.5  # the width of the words, and of the code, as a share of the picture's shorter side
_MARGIN = 0.035


class CardContent(NamedTuple):
    museum: str
    title: str
    sentence: str
    address: str | None
    note: str


def room_beside(card: Plate, size: tuple[int, int]) -> Room:
    (width, height), (_left, _top, right, bottom) = size, card.box
    if width < height:
        return 0.06, bottom / height + 0.02, 0.94, 0.97
    return right / width + 0.03, 0.06, 0.97, 0.95


def plate_of(
    card: CardContent, size: tuple[int, int], colours: BandColours, logo: Image.Image | None
) -> Plate:
    width, height = size
    unit, is_stacked = min(size), height <= width < 1.7 * height
    margin = round(_MARGIN * unit)
    column = round(unit * _COLUMN) - (2 * margin if width < height else 0)
    blocks = [ImageOps.contain(logo, (column, unit // 12))] if logo else []
    for words, share, ink in (
        (card.museum, 0.036, colours.ink),
        (card.title, 0.06, colours.accent),
        ("" if is_stacked else card.sentence, 0.038, colours.ink),
        (card.note, 0.032, colours.ink),
    ):
        blocks += [_text(words, round(share * unit), ink, column)] if words else []
    content = _joined(blocks, margin // 2, is_stacked=True)
    code = _code(card.address, column) if card.address else None
    room = unit - 3 * margin - (code.height + margin if code and is_stacked else 0)
    content.thumbnail((column, max(1, room)))  # long words give way, and never the code
    if code:
        content = _joined([content, code], margin, is_stacked=is_stacked)
    image = Image.new("RGBA", (content.width + 2 * margin, content.height + 2 * margin))
    ImageDraw.Draw(image).rounded_rectangle((0, 0, *image.size), margin, colours.ground)
    image.alpha_composite(content, (margin, margin))
    if width < height:
        return Plate(image, (width - image.width) // 2, margin // 2)
    return Plate(image, margin, (height - image.height) // 2)


def _text(words: str, pixels: int, ink: str, width: int) -> Image.Image:
    font = font_of(max(6, pixels), bold=True)
    lines, leading = broken(words, width, font.getlength), round(1.35 * pixels)
    image = Image.new("RGBA", (width, leading * len(lines)))
    for row, line in enumerate(lines):
        ImageDraw.Draw(image).text((0, (row + 0.47) * leading), line, ink, font, "lm")
    return image


def _joined(blocks: list[Image.Image], gap: int, *, is_stacked: bool) -> Image.Image:
    """Put them one under the other, or else side by side with their middles level."""
    sizes, along = np.array([block.size for block in blocks]), int(is_stacked)
    whole = sizes.max(axis=0)
    starts = np.cumsum([0, *sizes[:, along] + gap])
    whole[along] = starts[-1] - gap
    image = Image.new("RGBA", tuple(whole.tolist()))
    for block, start in zip(blocks, starts.tolist(), strict=False):
        image.paste(
            block, (0, start) if is_stacked else (start, (image.height - block.height) // 2)
        )
    return image


def _code(address: str, side: int) -> Image.Image:
    """A whole number of pixels to a module keeps it sharp."""
    address = urllib.parse.quote(address, safe=string.punctuation)  # readers agree only on ASCII
    modules = np.array(list(segno.make_qr(address, error="l").matrix_iter(border=4)))
    scale = max(1, round(side / len(modules)))
    return Image.fromarray(modules.repeat(scale, 0).repeat(scale, 1) == 0)
