"""What a following camera keeps in view."""

import functools

from life3d.engine import Box, Cells, Trail
from life3d.game import OLDEST_AGE, Following, Game
from life3d.views.view import roomy

_MOST_CELLS = 200_000  # beyond this the main body is as good as the whole
_BODY_MARGIN = 20, 20, 0


def followed(game: Game, follow: Following, least: int) -> Box | None:
    """A box round the cells, with `least` cells of floor across. None if none are followed."""
    bounds, trail = game.world.bounds, game.timeline.trail
    if follow == "off" or bounds is None or game.view.curved:
        return None
    if game.is_volume:
        return bounds.grown([max((13 - side) // 2, 1) for side in bounds.size])
    if follow == "body" and game.stride == 1:
        bounds = _main_body(trail[-OLDEST_AGE:]) or bounds
    elif game.view.stacks_time:
        lower = game.timeline.kept[::4]
        bounds = functools.reduce(Box.__or__, filter(None, (w.bounds for w in lower)), bounds)
    box = roomy(bounds, least)
    return Box(box.corner, (*box.size[:2], int(game.view.stacks_time)))


@functools.lru_cache(maxsize=1)
def _main_body(trail: Trail) -> Box | None:
    """The box round the cells that live through the whole trail, which leaves out ships."""
    world = trail[-1]
    if world.population > _MOST_CELLS or any(each.is_deep for each in trail):
        return world.bounds
    stayed = world
    for earlier in trail[-3::-2]:  # every other generation, so that blinkers count as staying
        gone = stayed.edited(Cells.at(earlier.cells().xyz, 0))
        stayed = stayed.edited(Cells.at(gone.cells().xyz, 0))
    if (core := stayed.bounds) is None:
        return world.bounds
    return core.grown(_BODY_MARGIN) & (world.bounds or core)
