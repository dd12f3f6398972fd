"""Says how large the words in a picture are. Views lay them out, and `render` paints them."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

Captions = Literal["none", "one", "both"]  # languages
TextPlace = Literal["caption", "title", "headline", "counter"]

# Heights of letters, in the pixels of a picture 720 high.
SIZES = {
    "name": 19,
    "detail": 13,
    "ruler": 14,
    "unit": 14,
    "count": 14,
    "large count": 26,
    "legend": 13,
}
# The legend's measures, in the same pixels. Two rows fit in the strip that a fit leaves clear.
LEGEND_ROW, LEGEND_MARGIN, LEGEND_GAP = 18, 8, 10
SWATCH, RAMP_SWATCH = 12, 42


@dataclass(frozen=True)
class ScreenText:
    """A text in large letters, over the same in other languages in small ones."""

    place: TextPlace
    lines: tuple[str, ...]
    opacity: float = 1.0


def unit_of(size: tuple[int, int]) -> float:
    """Return how many times larger the words are than in a picture 720 high."""
    return max(0.6, min(size[0] / 800, size[1] / 720))


def extent_of(text: str, detail: str, unit: float) -> tuple[float, float]:
    """Return a width and a height that are enough for a name with its detail under it."""
    rows = [(words, style) for words, style in ((text, "name"), (detail, "detail")) if words]
    width = max(text_width(words, style) for words, style in rows)
    height = 1.3 * sum(SIZES[style] for _words, style in rows)
    return (width + 12) * unit, (height + 8) * unit


def text_width(words: str, style: str) -> float:
    """Return a width that is enough for `words`, without asking a font."""
    wide = sum(unicodedata.east_asian_width(letter) in "WF" for letter in words)
    return SIZES[style] * (wide + 0.6 * (len(words) - wide))
