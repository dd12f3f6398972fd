"""What is said of an object, in its label and when it is pointed at."""

import numpy as np

from life3d.analysis import LiveObject
from life3d.catalog import KIND_NAMES, entry
from life3d.i18n import N_, _
from life3d.views.shades import KINDS
from life3d.views.theme import Theme, rgb

_IN_A_TOWER = {
    "still": N_("stays: a pillar"),
    "oscillator": N_("period {period}: a braid"),
    "spaceship": N_("travels: a beam"),
    "gun": N_("fires gliders"),
}


def name_of(thing: LiveObject | None) -> str:
    if thing is None:
        return _("Unsettled")
    if thing.name:
        return str(entry(thing.name).name)
    if thing.kind == "oscillator":
        return _("Period {period} oscillator").format(period=thing.period)
    return _(KIND_NAMES[thing.kind])


def detail_of(thing: LiveObject | None, in_tower: bool = False) -> str:
    if thing is None:
        return _("still changing")
    if in_tower:
        return _(_IN_A_TOWER[thing.kind]).format(period=thing.period)
    if thing.kind == "spaceship":
        cells = max(map(abs, thing.displacement))
        one, many = _("1 cell in {period} generations"), _("{cells} cells in {period} generations")
        return (one if cells == 1 else many).format(cells=cells, period=thing.period)
    if thing.kind == "gun":
        return _("a glider every {period} generations").format(period=thing.period)
    if thing.kind == "still":
        return _("never changes")
    return _("period {period}").format(period=thing.period) if thing.name else ""


def lifetime_of(thing: LiveObject) -> str:
    if thing.until is None:
        return _("from generation {since:,} until now").format(since=thing.since)
    return _("from generation {since:,} to {until:,}").format(since=thing.since, until=thing.until)


def colour_of(thing: LiveObject | None, theme: Theme) -> str:
    """Its kind's colour, made fit for letters."""
    colour = theme.kinds[list(KINDS).index(thing.kind)] if thing else theme.unsettled
    mixed = rgb(colour) + (rgb(theme.text) - rgb(colour)) * (0.4 if theme.is_pale else 0.35)
    return "#" + bytes((mixed * 255).round().astype(np.uint8)).hex()
