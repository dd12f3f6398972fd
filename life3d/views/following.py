"""What a following camera keeps in view."""

import functools

import numpy as np

from life3d.engine import Box, Cells, Trail
from life3d.game import OLDEST_AGE, Following, Game, Vectors
from life3d.views.lens import corners_of
from life3d.views.view import roomy

_MOST_CELLS = 200_000  # beyond this the main body is as good as the whole
_BODY_MARGIN = np.array([20, 20, 0])


def followed(game: Game, follow: Following, least: int) -> Vectors | None:
    """Points round the cells, with `least` cells of floor across. None if none are followed."""
    bounds, trail = game.world.bounds, game.timeline.trail
    if follow == "off" or bounds is None or game.view.curved:
        return None
    if game.is_volume:
        margin = np.maximum((12 - np.array(bounds.size)) / 2, 1)
        return corners_of(bounds.corner - margin, bounds.end + margin)
    if follow == "body":
        bounds = _main_body(trail[-OLDEST_AGE:]) or bounds
    elif game.view.stacks_time:
        bounds = functools.reduce(Box.__or__, filter(None, (w.bounds for w in trail[::4])), bounds)
    box = roomy(bounds, least)
    return corners_of(box.corner, (*box.end[:2], game.view.stacks_time))


@functools.lru_cache(maxsize=1)
def _main_body(trail: Trail) -> Box | None:
    """The box round the cells that live through the whole trail, which leaves out ships."""
    world = trail[-1]
    if world.population > _MOST_CELLS or world.bounds is None:
        return world.bounds
    stayed = world
    for earlier in trail[-3::-2]:  # every other generation, so that blinkers count as staying
        gone = stayed.edited(Cells.at(earlier.cells().xyz, 0))
        stayed = stayed.edited(Cells.at(gone.cells().xyz, 0))
    if (core := stayed.bounds) is None:
        return world.bounds
    return Box.between(core.corner - _BODY_MARGIN, core.end + _BODY_MARGIN) & world.bounds
