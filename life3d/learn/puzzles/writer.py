"""Writes a board as a puzzle, in which as many cells must come to the same fate."""

from pathlib import Path
from typing import get_args

import tomlkit

from life3d.analysis import identify
from life3d.engine import LIFE, PLANE, Cells, World, make_world
from life3d.errors import LifeError
from life3d.formats import pattern_text
from life3d.i18n import N_, Language, Plural, _, translate
from life3d.learn.layout import MAX_CELLS
from life3d.storage import write_atomically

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


def obstacle(world: World) -> str | None:
    """Why `world` cannot become a puzzle, as far as can be seen at once."""
    if world.rule == LIFE and 0 < world.population <= MAX_CELLS:
        return None
    words = _("A puzzle is made from 1 to {most} cells under the rule of Life.")
    return words.format(most=MAX_CELLS)


def write_puzzle(world: World, path: Path) -> None:
    """Write a puzzle whose example is the cells of `world`, and whose title is the file's name."""
    places = world.cells().xyz.copy()
    if world.grid.seams:  # a shape may lie across the seam
        world.grid.unwrap(places)
    start = make_world(Cells.at(places), LIFE, PLANE)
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

    puzzle: dict[str, object] = {"id": "1", "title": path.stem, "cells": start.population}
    puzzle["example"] = tomlkit.string(pattern_text(start), multiline=True)
    puzzle |= {"task": both(task), "clue": both(_CLUE), "goal": goal}
    write_atomically(path, tomlkit.dumps({"version": 2, "puzzle": [puzzle]}).encode())
