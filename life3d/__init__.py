"""Conway's Game of Life as a 3D scene.

The names in `__all__` are the Python interface (docs/python.md); everything else is internal.
"""

import os
import warnings
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from life3d import catalog
from life3d.analysis import Fate, identify
from life3d.engine import Edge, World, parse_rule, world_from_array
from life3d.errors import LifeError
from life3d.formats import About, write_pattern
from life3d.i18n import _

__all__ = ["Fate", "LifeError", "World", "from_array", "identify", "load", "save", "show"]


def load(
    source: str | os.PathLike[str],
    *,
    rule: str | None = None,
    size: str | tuple[int, ...] | None = None,
    edge: Edge | None = None,
    density: float = 0.5,
    seed: int | None = None,
) -> World:
    """The world of a pattern file, a catalog id, an apgcode, "random", or "-" for standard input.

    `rule`, `size` and `edge` beat what the source says. `density` and `seed` shape "random".
    """
    opened = catalog.load(source, rule=rule, size=size, edge=edge, density=density, seed=seed)
    for warning in opened.warnings:
        warnings.warn(f"{source}: {warning}", stacklevel=2)
    return opened.world


def from_array(cells: ArrayLike, rule: str = "B3/S23", edge: Edge = "torus") -> World:
    """The world of an array of states: `[y, x]`, or `[z, y, x]` for a 3D rule."""
    parsed = parse_rule(str(rule))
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
    return world_from_array(states if states.ndim == 3 else states[None], parsed, edge)


def save(
    world: World,
    path: str | os.PathLike[str],
    *,
    name: str = "",
    author: str = "",
    comments: Iterable[str] = (),
) -> None:
    """Write `world` as .rle, .rle3 or .cells, gzipped if .gz follows."""
    write_pattern(world, Path(path), About(name, author, tuple(comments)))


def show(world: World) -> None:
    """Open the window on `world`, and return when it is closed. The saved board is left alone."""
    from life3d.widgets.diagnosis import window_problem

    if problem := window_problem():
        raise LifeError(problem)
    from life3d.window.app import open_window

    open_window(catalog.Opened(world), saving=False)
