"""Stands things on a curved surface, and finds where a ray meets it or them."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from life3d.game import Vectors
from life3d.views.drawing.frame import Floor
from life3d.views.drawing.projection import Ray
from life3d.views.surface.shapes import SurfaceShape

_STEP = 0.01  # cells, over which a slope is measured
_LONGEST = 1.8  # times its width; a cube does not fill a cell that is stretched further
_STENCIL = np.array([(-1, 0), (1, 0), (0, -1), (0, 1)]) * _STEP


@dataclass(frozen=True, eq=False)
class SurfacePlacement:
    """For places of the board: a point, three axes of which the last is up, and their scales."""

    points: Vectors
    axes: Vectors  # [place, axis, xyz]
    scales: Vectors

    @classmethod
    def on(cls, surface_shape: SurfaceShape, places: Vectors, eye: Vectors) -> Self:
        """Place points of the board. Where the surface has one side, up is toward the eye."""
        sides = np.array(surface_shape.grid.sides)
        inside = np.where(sides, places[:, :2].clip(_STEP, sides - _STEP), places[:, :2])
        left, right, top, bottom = surface_shape.points(inside + _STENCIL[:, None])
        slopes = np.stack([right - left, bottom - top], axis=1) / (2 * _STEP)
        beyond = ((places[:, :2] - inside)[..., None] * slopes).sum(axis=1)
        points = (left + right + top + bottom) / 4 + beyond

        lengths = np.linalg.norm(slopes, axis=2).clip(1e-9)
        along, down = np.moveaxis(slopes / lengths[..., None], 1, 0)
        up = np.cross(along, down)
        squareness = np.linalg.norm(up, axis=1, keepdims=True).clip(1e-9)
        up /= squareness
        along = along + np.cross(down, up)  # a sheared cell's cube is turned half way to each side
        along /= np.linalg.norm(along, axis=1, keepdims=True).clip(1e-9)
        if surface_shape.is_one_sided:
            up *= np.where(((eye - points) * up).sum(axis=1, keepdims=True) < 0, -1, 1)
        lengths = np.minimum(lengths, lengths[:, ::-1] * _LONGEST) * squareness**0.75
        scales = np.column_stack([lengths, np.sqrt(lengths.prod(axis=1))])
        return cls(points, np.stack([along, np.cross(up, along), up], axis=1), scales)

    def raised(self, heights: Vectors) -> Vectors:
        return np.asarray(self.points + self.axes[:, 2] * (heights * self.scales[:, 2])[:, None])


def first_box(
    ray: Ray, centres: Vectors, sizes: Vectors, axes: Vectors
) -> tuple[float, int] | None:
    """How far along the ray it meets the first of some turned boxes, and which."""
    near = np.flatnonzero(_miss(ray, centres) < np.linalg.norm(sizes, axis=1) / 2)
    starts = np.einsum("nij,nj->ni", axes[near], ray.start - centres[near])
    halves = sizes[near] / 2
    enter, leave = Ray(starts, axes[near] @ ray.direction).crossing(-halves, halves)
    enter, leave = enter.max(axis=1), leave.min(axis=1)
    hits = np.flatnonzero((enter > 0) & (enter < leave))
    return min(zip(enter[hits].tolist(), near[hits].tolist(), strict=True), default=None)


def first_place(ray: Ray, floor: Floor) -> tuple[float, Vectors] | None:
    """How far along the ray it meets a floor, and the place of the board there."""
    quads = floor.quads[_miss(ray, floor.points)[floor.quads[:, 0]] <= floor.reaches]
    triangles = np.concatenate([quads[:, :3], quads[:, [0, 2, 3]]])
    # Each corner's weight is the volume that the ray spans with the edge across from it.
    corners = floor.points[triangles] - ray.start
    weights = np.cross(np.roll(corners, 1, axis=1), np.roll(corners, 2, axis=1)) @ ray.direction
    totals = weights.sum(axis=1, keepdims=True)
    weights /= np.where(totals == 0, np.nan, totals)
    distances = (weights * (corners @ ray.direction)).sum(axis=1)
    hits = np.flatnonzero((weights > -1e-9).all(axis=1) & (distances > 0))
    if not len(hits):
        return None
    first = hits[distances[hits].argmin()]
    return float(distances[first]), weights[first] @ floor.places[triangles[first]]


def _miss(ray: Ray, points: Vectors) -> Vectors:
    offsets = points - ray.start
    squares = np.einsum("ij,ij->i", offsets, offsets) - (offsets @ ray.direction) ** 2
    return np.asarray(np.sqrt(squares.clip(0)))
