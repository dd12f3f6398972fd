"""Makes the floor under the cubes: a slab for a board, or an endless sheet for the plane."""

import functools

import numpy as np
from numpy.typing import NDArray

from life3d.engine import Box, Trail, World, minus
from life3d.game import PLAIN, TRAIL_LENGTH, CoordinateFrame, Pose, Vectors
from life3d.game.looks.hexagons import SQUARE, unslanted
from life3d.views.drawing.frame import Floor, Glow
from life3d.views.drawing.projection import corners_of

SIGHT = 2.1  # how far the plane is drawn, in camera distances from the target

_GLOWING_CELLS = 300 * 300  # blurring more would slow each frame
_FACES = np.array([(1, 5, 7, 3), (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6)])
_LIGHT = 1, -0.7, -0.7, -1, -1  # on the top, and on the slab's sides


def floor_of(sides: tuple[int, int], pose: Pose, glow: Glow | None, slant: Vectors) -> Floor:
    """Make a flat floor. Where a side is 0, it reaches as far as the eye sees."""
    sight, aim = (
        SIGHT * pose.distance * (1 if slant is SQUARE else 1.2),
        unslanted(pose.target, slant),
    )
    (left, right), (top, bottom) = (
        (0, side) if side else (aim[axis] - sight, aim[axis] + sight)
        for axis, side in enumerate(sides)
    )
    corners = corners_of((left, top, -0.3 - max(sides) / 70), (right, bottom, 0))
    faces = _FACES if any(sides) else _FACES[:1]
    points, light = corners[faces].reshape(-1, 3), np.repeat(_LIGHT[: len(faces)], 4)
    places = np.column_stack([points[:, :2], light])
    return Floor(points @ slant, places, np.arange(len(points)).reshape(-1, 4), sides, glow)


class FloorLight:
    """Makes the floor's glow. The trail's warmth is carried on from one generation to the next."""

    def __init__(self) -> None:
        self._last: tuple[World, Box, NDArray[np.floating]] | None = None
        self.under = functools.lru_cache(maxsize=1)(self._under)

    def _under(
        self,
        worlds: Trail,
        box: Box,
        trails: bool,
        births: bool,
        coordinates: CoordinateFrame = PLAIN,
    ) -> Glow | None:
        """Make the glow under the last of `worlds`, unless `box` is too large."""
        if coordinates.scale > 1 or not 0 < box.size[0] * box.size[1] <= _GLOWING_CELLS:
            return None
        world, box = worlds[-1], box.grown((8, 8, 0))
        alive = _from_above(world, box)
        texels = np.zeros((*alive.shape, 4), np.uint8)
        texels[..., 0] = 255 * np.minimum(0.3 * alive + 1.1 * _blurred(_blurred(alive)), 0.9)
        if births and len(worlds) > 1:
            born = alive * (1 - _from_above(worlds[-2], box))
            texels[..., 1] = 110 * (1 - np.exp(-3 * _blurred(_blurred(born))))
        if trails:
            texels[..., 2] = 185 * self._warmth(worlds, box)
        return Glow(Box(minus(box.corner, coordinates.anchor), box.size), texels)

    def _warmth(self, worlds: Trail, box: Box) -> NDArray[np.floating]:
        warmth: NDArray[np.floating] = np.zeros(box.size[1::-1], np.float32)
        if self._last and self._last[0] in worlds and self._last[1] == box:
            warmth, worlds = self._last[2], worlds[worlds.index(self._last[0]) :][1:]
        for world in worlds:
            warmth = np.maximum(warmth - 1 / TRAIL_LENGTH, _from_above(world, box))
            self._last = world, box, warmth
        return _blurred(warmth**2) * 0.6 + warmth**2 * 0.4


def _from_above(world: World, box: Box) -> NDArray[np.floating]:
    return np.asarray(world.rule.is_alive(world.window(box)).any(axis=0), np.float32)


def _blurred(values: NDArray[np.floating]) -> NDArray[np.floating]:
    for axis in (0, 1):
        values = (values + np.roll(values, 1, axis) + np.roll(values, -1, axis)) / 3
    return values
