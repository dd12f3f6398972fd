"""Says what an object is, for its label and for when it is pointed at."""

import functools

import numpy as np

from life3d.analysis import CensusRow, LiveObject, WhatIf, describe_pace
from life3d.analysis.needs import can_analyse
from life3d.catalog import KIND_NAMES, census, entry
from life3d.engine import Trail, World
from life3d.i18n import N_, _
from life3d.views.colours.shades import KINDS
from life3d.views.colours.theme import Theme, rgb

_MOST_NAMED = 60  # cells that differ in a what-if
_IN_A_TOWER = {
    "still": N_("stays: a pillar"),
    "oscillator": N_("repeats: period {period}"),
    "spaceship": N_("travels: a beam"),
    "gun": N_("fires gliders"),
}


def name_of(thing: LiveObject | None) -> str:
    """Name an object. None stands for the cells that have not settled."""
    if thing is None:
        return _("Unsettled")
    if thing.name:
        return str(entry(thing.name).name)
    if thing.kind == "oscillator":
        return _("Period {period} oscillator").format(period=thing.period)
    return _(KIND_NAMES[thing.kind])


def detail_of(thing: LiveObject | None, in_tower: bool = False) -> str:
    """Say in a few words what an object does."""
    if thing is None:
        return _("still changing")
    if in_tower:
        return _(_IN_A_TOWER[thing.kind]).format(period=thing.period)
    if thing.kind == "spaceship":
        return describe_pace(thing.displacement, thing.period)
    if thing.kind == "gun":
        return _("a glider every {period} generations").format(period=thing.period)
    if thing.kind == "still":
        return _("never changes")
    return _("period {period}").format(period=thing.period) if thing.name else ""


def lifetime_of(thing: LiveObject) -> str:
    if thing.may_be_older and thing.until is None:
        words = _("from generation {since:,} or earlier, until now")
    elif thing.may_be_older:
        words = _("from generation {since:,} or earlier, to {until:,}")
    elif thing.until is None:
        words = _("from generation {since:,} until now")
    else:
        words = _("from generation {since:,} to {until:,}")
    return words.format(since=thing.since, until=thing.until)


def colour_of(thing: LiveObject | None, theme: Theme) -> str:
    """Return the colour of an object's kind, made fit for letters."""
    colour = theme.kinds[list(KINDS).index(thing.kind)] if thing else theme.unsettled
    mixed = rgb(colour) + (rgb(theme.text) - rgb(colour)) * (0.4 if theme.is_pale else 0.35)
    return "#" + bytes((mixed * 255).round().astype(np.uint8)).hex()


def outcome_of(what_if: WhatIf, trail: Trail) -> str:
    """Say what a what-if has changed, by name if all of that is objects of the catalog."""
    now = what_if.through(trail).get(trail[-1].generation)
    if not now or not now.count or now.count > _MOST_NAMED or not now.world.population:
        return what_if.verdict(trail)
    if not can_analyse(now.world.rule):
        return what_if.verdict(trail)
    lost, gained = _names_in(now.lost), _names_in(now.gained)
    if lost is None or gained is None:
        return what_if.verdict(trail)
    parts = [_("Gone: {names}.").format(names=lost), _("New: {names}.").format(names=gained)]
    return " ".join(part for part, names in zip(parts, (lost, gained), strict=True) if names)


@functools.lru_cache(maxsize=2)
def _rows_of(world: World) -> list[CensusRow]:
    return census(world)


def _names_in(world: World) -> str | None:
    rows = _rows_of(world)
    if len(rows) > 2 or not all(row.name for row in rows):
        return None
    names = [(entry(row.name or "").name, row.count) for row in rows]
    return _(" and ").join(f"{name} × {count}" if count > 1 else str(name) for name, count in names)
