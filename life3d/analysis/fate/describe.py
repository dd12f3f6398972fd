"""Puts fates and speeds into words."""

import math
from fractions import Fraction

from life3d.analysis.fate.fate import Fate
from life3d.engine import Cell
from life3d.i18n import N_, _, ngettext

_FATES = {
    "extinct": N_("All cells are gone at generation {since}."),
    "still": N_("Still from generation {since}."),
    "oscillator": N_("Period {period}, from generation {since}."),
    "spaceship": N_("Spaceship, {speed}, period {period}, from generation {since}."),
    "scattered": N_("Settled at generation {since}: quiet debris, and ships flying off."),
    "unsettled": N_("Still unsettled at generation {since}."),
}
_GROWTH = {
    "gun": N_("A gun of period {period}: it stays in place, and fires ships for ever."),
    "puffer": N_("A puffer of period {period}: it flies on for ever, leaving debris or ships."),
}


def describe_fate(fate: Fate, *, plainly: bool = False) -> str:
    """`plainly` gives a ship's speed in cells and generations, and not as "c/4"."""
    if fate.growth:
        return _(_GROWTH[fate.growth.kind]).format(period=fate.growth.period)
    if fate.is_partial:
        words = _(
            "The whole has not repeated by generation {since}. "
            "Under this rule, or among walls, life3d cannot tell whether its parts have settled."
        )
        return words.format(since=fate.since)
    describe = describe_pace if plainly else describe_speed
    speed = describe(fate.displacement, fate.period or 1) if fate.displacement else ""
    return _(_FATES[fate.kind]).format(since=fate.since, period=fate.period, speed=speed)


def describe_details(fate: Fate) -> list[str]:
    figures = []
    if fate.heat is not None:
        figures.append(_("Heat {heat:g}").format(heat=round(fate.heat, 2)))
    if fate.volatility is not None:
        figures.append(_("Volatility {share:g}").format(share=round(fate.volatility, 2)))
    if fate.mod:
        figures.append(_("Mod {mod}").format(mod=fate.mod))
    steps = _steps_of(fate.displacement or (0, 0, 0))
    if len(set(steps)) == len(steps) == 2:
        figures.append(_("Slope {slope}").format(slope=Fraction(*steps)))
    lines = [_(" · ").join(figures)] if figures else []
    if fate.rules:
        lines.append(_("Least rule: {rule}").format(rule=fate.rules[0]))
        lines.append(_("Greatest rule: {rule}").format(rule=fate.rules[1]))
    return [*lines, fate.code] if fate.code else lines


def describe_speed(displacement: Cell, period: int) -> str:
    """As Life people say it: "c/4 diagonal", "2c/5 orthogonal", or "(2,1)c/6 oblique"."""
    steps = _steps_of(displacement)
    if len(set(steps)) > 1:
        return _("{speed} oblique").format(speed=f"({','.join(map(str, steps))})c/{period}")
    common = math.gcd(steps[0], period)
    cells, generations = steps[0] // common, period // common
    speed = "c" if cells == 1 else f"{cells}c"
    if generations > 1:
        speed += f"/{generations}"
    return (_("{speed} diagonal") if steps[1:] else _("{speed} orthogonal")).format(speed=speed)


def describe_pace(displacement: Cell, period: int) -> str:
    """How far a ship goes in a period. A diagonal step counts as one cell."""
    steps = _steps_of(displacement)
    cells = steps[0] if len(set(steps)) == 1 else tuple(steps)
    distance = ngettext("{cells} cell", "{cells} cells", steps[0]).format(cells=cells)
    if len(set(steps)) == len(steps) == 2:
        words = _("{cells} cells forward and {aside} sideways")
        distance = words.format(cells=steps[0], aside=steps[1])
    words = ngettext("{distance} in each generation", "{distance} in {period} generations", period)
    return words.format(distance=distance, period=period)


def describe_travel(displacement: Cell, period: int) -> str:
    """In plain words, and then as Life people say it."""
    pace, speed = describe_pace(displacement, period), describe_speed(displacement, period)
    return _("{pace} ({speed})").format(pace=pace, speed=speed)


def _steps_of(displacement: Cell) -> list[int]:
    """How far it goes along each axis that it moves on, the longest first."""
    return sorted((abs(step) for step in displacement if step), reverse=True) or [0]
