"""Makes a puzzle of a board, in which as many cells must come to the same fate."""

from typing import Any, get_args

from life3d.analysis import identify
from life3d.engine import World
from life3d.errors import LifeError, refuse
from life3d.i18n import N_, Language, Plural, _, translate
from life3d.learn.layout import drawn_shape, shape_text, why_no_shape

_LONGEST = 5000  # generations, as a goal allows

# What is asked, if the fate holds from the start and if it comes later.
_TASKS: dict[str, tuple[str, str | Plural]] = {
    "still": (
        N_("Place {cells} cells that never change."),
        N_("Place {cells} cells that stop changing at generation {since}."),
    ),
    "oscillator": (
        N_("Place {cells} cells that repeat every {period} generations."),
        N_("Place {cells} cells that end up repeating every {period} generations."),
    ),
    "spaceship": (
        N_("Place {cells} cells that travel."),
        N_("Place {cells} cells that turn into a spaceship."),
    ),
    "extinct": (
        "",
        Plural(
            "Place {cells} cell that is gone at generation {since}.",
            "Place {cells} cells that are all gone at generation {since}.",
        ),
    ),
}
_RESTLESS = N_("Place {cells} cells that are still restless at generation {since}.")
_CLUE = N_("One answer fits in a box {width} wide and {height} high.")


def puzzle_from(world: World, title: str, wording: str = "", hint: str = "") -> dict[str, Any]:
    """Return the keys of a puzzle whose example is these cells. Missing words are made up."""
    refuse(why_no_shape(world))
    start = drawn_shape(world)
    fate = identify(start, _LONGEST)
    since = fate.since
    goal: dict[str, object] = {"fate": fate.kind}

    def worded(words: str | Plural, into: Language) -> str:
        if isinstance(words, Plural):
            return words.form(start.population, into)
        return translate(words, into)

    if fate.kind in _TASKS:
        at_once, later = _TASKS[fate.kind]
        task = later if since else at_once
        if fate.kind == "oscillator":
            goal["period"] = fate.period
        if not since or "{since}" in worded(task, "en"):
            goal["earliest"] = goal["latest"] = since
    elif since > 1:
        task, since = _RESTLESS, min(since - 1, 100)
        goal = {"earliest": since + 1}
    else:
        raise LifeError(_("These cells only fly apart, which no goal can ask for."))
    width, height, _depth = start.extent
    facts = {"cells": start.population, "since": since, "period": fate.period}
    facts |= {"width": width, "height": height}

    def both(words: str | Plural) -> dict[str, str]:
        return {into: worded(words, into).format(**facts) for into in get_args(Language)}

    return {
        "id": "1",
        "title": title,
        "task": wording.strip() or both(task),
        "clue": hint.strip() or both(_CLUE),
        "cells": start.population,
        "goal": goal,
        "example": shape_text(start),
    }
