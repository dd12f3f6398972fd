"""The sky of a glowing picture, which the cells light up in their own colours."""

import functools

import numpy as np

from life3d.engine import Integers
from life3d.game import Vectors
from life3d.shading.parts import Mesh, Part
from life3d.views.colours.shades import CROSSED
from life3d.views.colours.theme import ramp
from life3d.views.drawing.frame import Frame, Voxels
from life3d.views.drawing.lattice import BRICK_SIDE
from life3d.views.drawing.projection import Projection

_SQUARES = 56  # along the picture's longer side
_BLURS = (0.03, 0.6), (0.13, 0.55)  # radius as a share of that side, and strength
_MOST_LIGHTS = 4000


def halo_part(frame: Frame, projection: Projection) -> Part:
    """Over a backdrop, it is the glow alone."""
    size = np.array([projection.width, projection.height])
    across, down = np.maximum(size * _SQUARES // size.max(), 1).tolist()
    points, quads = _grid(across, down)
    light = _light(frame, Projection(frame.pose, projection.width, projection.height), across, down)
    colour = light[..., :3] / np.maximum(light[..., 3:], 1e-9)
    opacity = 0.62 * (1 - np.exp(-1.5 * light[..., 3:]))
    if not frame.has_backdrop:
        sky = ramp(frame.theme.sky, np.linspace(0, 1, down + 1))[:, None]
        colour, opacity = sky + (colour - sky) * opacity, np.ones_like(opacity)
    tints = np.dstack([colour, opacity]).reshape(-1, 4)
    return Part("halo", "halo", Mesh(points, quads, {"tintMC": tints}))


@functools.lru_cache(maxsize=4)
def _grid(across: int, down: int) -> tuple[Vectors, Integers]:
    x, y = np.meshgrid(np.linspace(-1, 1, across + 1), np.linspace(1, -1, down + 1))
    firsts = np.arange(x.size).reshape(x.shape)[:-1, :-1].reshape(-1, 1)
    return np.dstack([x, y, 0 * x]).reshape(-1, 3), firsts + np.array(
        [0, 1, across + 2, across + 1]
    )


def _light(frame: Frame, projection: Projection, across: int, down: int) -> Vectors:
    """At each corner of the grid: red, green and blue times the cover, and the cover."""
    places, areas, colours = _lights(frame)
    pixels = np.nan_to_num(projection.project(places), nan=-1)
    seen, square = projection.holds(pixels), projection.width / across
    x, y = np.rint(pixels[seen] / (square, projection.height / down)).astype(np.int64).T
    covers = areas[seen] / (square * projection.cells_per_pixel) ** 2
    light = np.zeros((down + 1, across + 1, 4))
    np.add.at(light, (y, x), np.column_stack([colours[seen] * covers[:, None], covers]))
    light /= np.maximum(light[..., 3:], 1)
    planes = np.moveaxis(light, -1, 0)
    blurs = (share * _blur(down, r) @ planes @ _blur(across, r) for r, share in _BLURS)
    return np.moveaxis(np.sum(list(blurs), axis=0), 0, -1)


@functools.lru_cache(maxsize=16)
def _blur(squares: int, radius: float) -> Vectors:
    gaps = np.subtract.outer(*2 * [np.arange(squares + 1)]) / (radius * _SQUARES)
    return np.asarray(np.exp(-np.square(gaps)) / (radius * _SQUARES * np.sqrt(np.pi)))


def _lights(frame: Frame) -> tuple[Vectors, Vectors, Vectors]:
    """Places, the areas that they stand for, and their colours."""
    cubes = frame.cubes
    if not (isinstance(cubes, Voxels) and cubes.stacked):
        glyphs = frame.glyphs()
        skip = 1 + len(glyphs.centres) // _MOST_LIGHTS
        areas = 2 * skip * np.square(glyphs.sizes[::skip, 0])
        return glyphs.centres[::skip], areas, glyphs.colours[::skip] / 255
    lattice = cubes.lattice
    skip = 1 + len(lattice.bricks) // _MOST_LIGHTS
    middles, bricks = lattice.brick_middles[::skip], lattice.bricks[1::skip]
    shades = bricks.reshape(-1, BRICK_SIDE**3) & (CROSSED - 1)
    looks = cubes.palette[np.minimum(middles[:, 2], len(cubes.palette) - 1), shades.max(axis=1)]
    areas = skip * np.count_nonzero(shades, axis=1) * np.square(looks[:, 3]) * cubes.pitch[0]
    return (middles * cubes.pitch + cubes.corner) @ frame.slant, areas, looks[:, :3]
