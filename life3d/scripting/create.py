"""Creates worlds from files, text, arrays and coordinates."""

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from life3d import catalog
from life3d.catalog.placing import AnySize, Choices, Opened, place_as
from life3d.engine import (
    LIFE,
    Box,
    Cells,
    Edge,
    Rule,
    empty_world,
    filled,
    limits,
    usual_size,
    world_from_array,
)
from life3d.engine.editing import move_rotate
from life3d.errors import LifeError
from life3d.formats import RuleFinder, read_pattern
from life3d.i18n import _
from life3d.scripting.world import World


def load(
    source: str | os.PathLike[str],
    *,
    rule: str | Rule | None = None,
    size: AnySize | None = None,
    edge: Edge | None = None,
    density: float | None = None,
    seed: int | None = None,
    parameters: Mapping[str, float] | None = None,
) -> World:
    """Open a pattern file, a catalog id, an apgcode, "random", or "-" for standard input.

    `rule`, `size` and `edge` override what the source says. `density` and `seed` shape "random"
    and a model, and `parameters` set a model's other values.
    """
    opened = catalog.load(
        source, rule=rule, size=size, edge=edge, density=density, seed=seed, parameters=parameters
    )
    _warn(opened, f"{source}: ")
    return World(opened.world, opened.about, Path(source).absolute() if opened.unread else None)


def loads(
    text: str | bytes,
    *,
    rule: str | Rule | None = None,
    size: AnySize | None = None,
    edge: Edge | None = None,
) -> World:
    """Read a world from a pattern's text, in any format that `load` reads."""
    if not isinstance(text, str | bytes):
        message = _("The text of a pattern is needed here, not {kind}.")
        raise LifeError(message.format(kind=type(text).__name__))
    choices = Choices.of(rule, size, edge)
    pattern = read_pattern(text, rule=choices.rule, grid_is_chosen=choices.overrule_grid)
    opened = place_as(pattern, choices)
    _warn(opened, "")
    return World(opened.world, opened.about)


def _warn(opened: Opened, prefix: str) -> None:
    for warning in opened.warnings:
        warnings.warn(prefix + warning, stacklevel=3)


def from_array(cells: ArrayLike, rule: str | Rule = "B3/S23", edge: Edge = "torus") -> World:
    """Make a world from an array of states: `[y, x]`, or `[z, y, x]` for a 3D rule."""
    parsed = rule if isinstance(rule, Rule) else RuleFinder().rule(str(rule))
    try:
        given = np.asarray(cells)
    except ValueError:
        raise LifeError(_("The rows of the array are not all the same length.")) from None
    if given.ndim != parsed.dimensions and not (given.ndim == 3 and len(given) == 1):
        message = _("The rule {rule} needs an array with {needed} dimensions, not {given}.")
        raise LifeError(message.format(rule=parsed, needed=parsed.dimensions, given=given.ndim))
    with np.errstate(invalid="ignore"):
        states = given.astype(np.uint8) if given.dtype.kind in "biuf" else None
    if states is None or not np.array_equal(states, given):
        raise LifeError(_("The array must hold whole numbers from 0 to 255."))
    return World(world_from_array(states if states.ndim == 3 else states[None], parsed, edge))


def from_cells(
    cells: Iterable[Sequence[int]],
    rule: str | Rule = "B3/S23",
    edge: Edge | None = None,
    size: AnySize | None = None,
) -> World:
    """Make a world with a live cell at each `(x, y)`, or `(x, y, z)` for a 3D rule.

    It is the infinite plane, unless a `size` or a 3D rule makes it a torus, or `edge` says.
    """
    choices = Choices.of(rule, size, edge)
    parsed = choices.rule or LIFE
    live = _listed(cells, parsed)
    edge = choices.edge or ("infinite" if parsed.dimensions == 2 else "torus")
    if edge == "infinite" and choices.size:
        raise LifeError(_("The infinite plane has no size. Leave out one of the two."))
    reach = live.bounds and live.bounds | Box((0, 0, 0), (1, 1, 1))
    empty = empty_world(parsed, choices.grid_for(parsed, edge, usual_size(parsed, reach)))
    move_rotate.check_inside(empty, live)
    return World(filled(empty, live))


def _listed(cells: Iterable[Sequence[int]], rule: Rule) -> Cells:
    try:
        given = np.asarray(cells if isinstance(cells, np.ndarray) else list(cells))
        if given.shape[:1] == (0,):
            return Cells.at([])
        with np.errstate(invalid="ignore"):
            is_right = given.shape[1:] == (rule.dimensions,) and (given % 1 == 0).all()
    except (TypeError, ValueError):
        is_right = False
    if not is_right:
        message = _("Under the rule {rule}, each cell must be {count} whole numbers.")
        raise LifeError(message.format(rule=rule, count=rule.dimensions))
    limits.check_reach(given)
    return Cells.at(np.pad(given, ((0, 0), (0, 3 - rule.dimensions))))
