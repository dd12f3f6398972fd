"""Places a tower's ruler of generations, and marks it with numbers."""

import math

import numpy as np

from life3d.engine import Trail
from life3d.formats import brief
from life3d.game import Game, Vectors, as_point
from life3d.i18n import _
from life3d.views.colours.theme import theme_of
from life3d.views.drawing.frame import SceneLabel, Voxels
from life3d.views.drawing.lattice import BRICK_SIDE
from life3d.views.drawing.projection import Projection

_RULER_DIGITS = 10
_MOST_COLUMNS = 4000  # of bricks, that are looked at to place the ruler


def ruler_foot(voxels: Voxels, projection: Projection, corners: Vectors, slant: Vectors) -> Vectors:
    """Stand the ruler just left of the cubes, and as far from the eye as those next to it.

    In perspective, its numbers are true only for cubes at that distance. The floor's
    `corners` serve if no cube is in the picture.
    """
    pose, height = projection.pose, voxels.lattice.size[2]
    places, counts = voxels.lattice.columns
    skip = 1 + len(places) // _MOST_COLUMNS
    feet, counts = (places[::skip] * voxels.pitch + voxels.corner) @ slant, counts[::skip]
    level = min(max(pose.target[2], 0), height)
    x = projection.project(np.add(feet, (0, 0, level)))[:, 0]
    is_seen = (x > 0) & (x < projection.width)
    right = pose.axes[0]
    if not is_seen.any():
        return np.asarray(min(corners[::2], key=lambda corner: corner @ right))
    feet, counts = feet[is_seen], counts[is_seen]

    across = (feet - pose.eye) @ right
    is_near = np.ones(len(feet), bool)
    for _halving in range(2):  # which leaves about the leftmost quarter of the cubes
        is_near &= across <= np.average(across[is_near], weights=counts[is_near]) + 1e-6
    foot = np.average(feet[is_near], axis=0, weights=counts[is_near])
    # A nearer cube seems to lie further out, and most of all at the top of the tower.
    depths = ((pose.eye - (0, 0, height) - np.vstack([foot, feet])) @ pose.axes[2]).clip(1)
    spread = across * (depths[0] / depths[1:]).clip(0.5, 2)
    gap = 0.75 * BRICK_SIDE * voxels.pitch[0] + 4 * projection.cells_per_pixel
    return np.asarray(foot + right * (spread.min() - gap - (foot - pose.eye) @ right))


def ruler_marks(
    game: Game, layers: Trail, first: int, projection: Projection, foot: Vectors
) -> tuple[Vectors, tuple[SceneLabel, ...]]:
    """The lines and numbers of a ruler that stands on `foot`, for the layers from `first` up."""
    stride = game.stride
    right, up, _out = projection.pose.axes * projection.cells_per_pixel  # a pixel each
    zero = game.timeline.start.generation if stride > 1 else 0
    upright = max(math.cos(math.radians(projection.pose.elevation)), 0.01)
    closest = projection.height / 16 * projection.cells_per_pixel / upright  # in layers
    round_numbers = (step * 10**power for power in range(20) for step in (1, 2, 5))
    every = stride * next(count for count in round_numbers if count >= closest)
    digits = max(_RULER_DIGITS, len(str(layers[-1].generation // every)) + 1)

    ink = theme_of(game).text
    top = np.add(foot, (0, 0, len(layers)))
    above = as_point(top + up * projection.height / 34)
    lines = [(foot, top)]
    labels = [SceneLabel(above, _("generation"), ink, style="unit")]
    for z, world in enumerate(layers[first:], first):
        if (world.generation - zero) % every == 0:
            at = np.add(foot, (0, 0, z + 0.5))
            lines.append((at, at - 8 * right))
            number = brief(world.generation, digits)
            labels.append(SceneLabel(as_point(at - 12.8 * right), number, ink, style="ruler"))
    return np.array(lines), tuple(labels)
