"""A shade is one byte that says how a cell looks; a palette gives each its colour and size."""

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Box, Rule, States, Trail, World
from life3d.game import OLDEST_AGE, Vectors
from life3d.views.colours.theme import Theme, ramp, rgb

# 0 is an empty cell.
LIVE, LIVE_SHADES = 1, 64
DYING, DYING_SHADES = 65, 32
KINDS = {"still": 97, "oscillator": 98, "spaceship": 99, "gun": 100}
GHOST = 101  # the shades below it are those of ordinary cubes, which may fade
VANISHING = 105  # died a moment ago, and is shrinking away
LIT = 102  # an ancestor or descendant, or the object in the spotlight
LOST, GAINED = 103, 104  # in only one of a what-if's two futures
RING = 127  # empty, and about to be born
CROSSED = 128  # added to the shade of a cell that is about to die

Palette = NDArray[np.float64]  # [layer, shade] -> red, green, blue and size, each from 0 to 1
_RECOUNT_CELLS = 12_000_000  # a recount after a jump reads no more, so large worlds look younger


def palette_of(theme: Theme, live: NDArray[np.float64], layers: int = 1) -> Palette:
    """Make a palette. `live` colours the first live shades, for all layers or for each."""
    palette = np.ones((layers, CROSSED, 4))
    palette[:, LIVE : LIVE + live.shape[-2], :3] = live
    fading = np.linspace(0, 1, DYING_SHADES)
    embers = ramp((theme.ages[-2], theme.time[1], theme.time[0]), fading)
    dying = palette[:, DYING : DYING + DYING_SHADES]
    dying[..., :3] = dimmed(embers, theme, 0.2 + 0.2 * fading[:, None])
    dying[..., 3] = 0.75 - 0.35 * fading
    for shade, colour in (
        *zip(KINDS.values(), theme.kinds, strict=True),
        (GHOST, theme.ghost),
        (VANISHING, theme.ages[3]),
        (LOST, theme.death),
        (GAINED, theme.birth),
    ):
        palette[:, shade, :3] = rgb(colour)
    return palette


def dimmed(colours: Vectors, theme: Theme, share: float | Vectors) -> Vectors:
    return colours + (rgb(theme.slab) - colours) * share


def fade_the_rest(palette: Palette, theme: Theme, lit: NDArray[np.float64]) -> None:
    """Grey the ordinary shades of `palette`, and give the lit one the colour `lit`."""
    ordinary = palette[:, :GHOST, :3]
    grey = ordinary.mean(axis=-1, keepdims=True)
    ordinary[:] = dimmed((ordinary + grey) / 2, theme, 0.45)
    palette[:, LIT, :3] = lit


def add_preview(shades: States, now: States, then: States, rule: Rule) -> None:
    was_alive, is_alive = rule.is_alive(now), rule.is_alive(then)
    shades[~was_alive & is_alive] = RING
    shades[was_alive & ~is_alive & (shades != 0)] |= CROSSED


class Ages:
    """Counts how long each cell has lived. It goes on from its last count where it can."""

    def __init__(self) -> None:
        self._last: tuple[World, Box, States] | None = None

    def of(self, trail: Trail, box: Box) -> States:
        ages = np.zeros(box.size[::-1], np.uint8)
        fresh = trail[-max(2, min(OLDEST_AGE, _RECOUNT_CELLS // box.volume)) :]
        if self._last and self._last[0] in fresh and self._last[1] == box:
            ages, fresh = self._last[2], fresh[fresh.index(self._last[0]) + 1 :]
        for world in fresh:
            ages = (ages + (ages < OLDEST_AGE)) * world.rule.is_alive(world.window(box))
        self._last = trail[-1], box, ages
        return ages
