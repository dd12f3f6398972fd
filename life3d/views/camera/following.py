"""Finds what a following camera keeps in view: all the cells, or their main body."""

import functools

from life3d.engine import Box, World, make_world
from life3d.errors import LimitError
from life3d.game import Following, Game
from life3d.views.view import roomy

_MOST_CELLS = 200_000  # beyond this the main body is as good as the whole
_WIDEST_START = 2**20  # cells
_REACH = 1024  # cells from the start, within which the main body is looked for
_BODY_MARGIN = 20, 20, 0


def followed(game: Game, follow: Following, least: int) -> Box | None:
    """Return a box round the followed cells, with at least `least` cells of floor across."""
    bounds = game.world.bounds
    if follow == "off" or bounds is None or game.view.curved:
        return None
    if game.is_volume:
        return bounds.grown([max((13 - side) // 2, 1) for side in bounds.size])
    if follow == "body" and game.stride == 1:
        bounds = _main_body(game.world, game.timeline.start.bounds or bounds) or bounds
    elif game.view.stacks_time:
        for world in game.timeline.kept[::4]:
            bounds |= world.bounds or bounds
    box = roomy(bounds, least)
    return Box(box.corner, (*box.size[:2], int(game.view.stacks_time)))


@functools.lru_cache(maxsize=1)
def _main_body(world: World, start: Box) -> Box | None:
    """Find the box round the cells that stay in place, which leaves out the ships.

    What stays lies near the run's `start`, so only that part of the world is looked at. The
    answer is None if nothing stays, or if what stays goes on and on, as a breeder's wake does.
    """
    near = start.grown((_REACH, _REACH, 0))
    if world.bounds is None or _is_crowded(world, near):
        return None
    try:
        stayed = world.cells(near)
        later = make_world(stayed, world.rule, world.grid)
        for _look in range(5):
            later = later.step(2)  # every other generation, so that blinkers count as staying
            stayed = stayed.chosen(later.states_at(stayed.xyz) != 0)
    except LimitError:
        return None
    core = stayed.within(near.grown((-16, -16, 0))).bounds  # a ship that the rim cut may stay
    if core is None or core & near.grown((-_REACH // 4, -_REACH // 4, 0)) != core:
        return None
    return core.grown(_BODY_MARGIN) & world.bounds


def _is_crowded(world: World, box: Box) -> bool:
    side = max(box.size)
    if side > _WIDEST_START:
        return True
    if world.population <= _MOST_CELLS:
        return False
    pitch = 1 << (side // 64).bit_length()
    return bool(world.fullness(box.snapped(pitch), pitch).sum() * pitch**2 > _MOST_CELLS)
