"""The surface view shows a board bent until its joined edges meet."""

import functools
from dataclasses import replace

import numpy as np

from life3d.engine import Box, Cell, World, as_cell
from life3d.game import PLAIN, CoordinateFrame, Vectors, as_point
from life3d.game.looks.hexagons import SQUARE
from life3d.views.board import BoardView
from life3d.views.drawing.frame import Floor, Frame, Glyphs, Hit, MarkGlyphs
from life3d.views.drawing.level_of_detail import around_target, coarsened
from life3d.views.drawing.projection import Projection, Ray
from life3d.views.surface.placement import SurfacePlacement, first_box, first_place
from life3d.views.surface.shapes import SurfaceShape, surface_shape_of
from life3d.views.view import Facing, eased, roomy

_MOST_VOXELS = 256 * 256  # each cube is a glyph of its own
_MOST_TO_FACE = 5000  # cells
_FACETS = 96  # along each side of the board
_THROUGH = 0.62  # of a cube's usual height, that stands out on each side of a one-sided surface


class SurfaceView(BoardView):
    @property
    def slant(self) -> Vectors:
        return SQUARE  # also while it unrolls

    @property
    def surface_shape(self) -> SurfaceShape:
        return surface_shape_of(self.game.world.grid, self.motion.roll, self.motion.facing)

    @property
    def _through(self) -> float:
        """How far the cubes have sunk into the surface, to stand out on both sides of it."""
        return eased(self.motion.roll) if self.surface_shape.is_one_sided else 0

    def _placement(self, places: Vectors) -> SurfacePlacement:
        return SurfacePlacement.on(self.surface_shape, places, self.game.look.pose.eye)

    def place(self, points: Vectors) -> Vectors:
        flat = points.reshape(-1, 3)
        heights = flat[:, 2] * (1 - (1 - _THROUGH) * self._through)
        return self._placement(flat).raised(heights).reshape(points.shape)

    def turn_to(self, cell: Cell) -> Vectors:
        """Turn the surface so that a cell is at its front, and return where that cell will lie."""
        grid = self.game.world.grid
        place = np.add([grid.nearest(cell)], (0.5, 0.5, 0))
        self.motion.facing = surface_shape_of(grid, 1, self.motion.facing).facing_for(place)
        return surface_shape_of(grid, 1, self.motion.facing).points(place)[0]

    def compose(self, projection: Projection) -> Frame:
        board = self.game.world.grid.spanned(around_target(projection))
        origin = self.origin(projection)
        box, pitch = coarsened(board, board, _MOST_VOXELS)
        flat = replace(self.voxels(projection, box, pitch), least_size=0).glyphs()
        placement, heights = self._placement(flat.centres + origin), flat.sizes[:, 2]
        above = heights * (1 - (1 - _THROUGH) * self._through)
        below = heights * _THROUGH * self._through
        glyphs = Glyphs(
            placement.raised((above - below) / 2) - origin,
            np.column_stack([flat.sizes[:, :2], above + below]) * placement.scales,
            flat.colours,
            self._bent(flat.rings, origin),
            self._bent(flat.crosses, origin),
            placement.axes,
            np.floor(flat.centres + origin).astype(np.int64) * (1, 1, 0) if pitch == 1 else None,
        )
        floor = _floor(self.surface_shape, board, origin)
        floor = replace(floor, glow=self.glow(box) if pitch == 1 else None)
        return self.framed(projection, glyphs, floor=floor)

    def _bent(self, marks: MarkGlyphs, origin: Cell) -> MarkGlyphs:
        placement = self._placement(marks.centres + origin)
        centres = self.place(marks.centres + origin) - origin
        return MarkGlyphs(centres, placement.scales[:, :2].min(axis=1), placement.axes)

    def pick(self, frame: Frame, ray: Ray) -> Hit | None:
        """A cube behind glass is out of reach, or no cell in front of it could be drawn."""
        if self.motion.roll < 1:
            return None
        own = Ray(ray.start - frame.origin, ray.direction)
        hits = [_cube_hit(frame, own), self._floor_hit(frame, own)]
        distance, cell = min(filter(None, hits), default=(0, None))
        return Hit(cell, as_point(ray.at(distance))) if cell else None

    def cube_at(self, frame: Frame, ray: Ray) -> tuple[Cell, int] | None:
        if not self.surface_shape.is_glass:
            return super().cube_at(frame, ray)
        hit = _cube_hit(frame, Ray(ray.start - frame.origin, ray.direction))
        return (hit[1], self.game.world.generation) if hit else None

    def _floor_hit(self, frame: Frame, ray: Ray) -> tuple[float, Cell] | None:
        hit = first_place(ray, frame.floor)
        if hit is None:
            return None
        place = np.floor(hit[1] * (1, 1, 0)).astype(np.int64) + frame.origin
        return hit[0], self.game.world.grid.nearest(place)

    def extent(self) -> tuple[CoordinateFrame, Vectors]:
        world = self.game.world
        board = world.grid.spanned(roomy(world.bounds, least=round(1.5 * max(world.grid.sides))))
        placement = SurfacePlacement.on(
            surface_shape_of(world.grid), _mesh(board, _FACETS // 2), self.game.look.pose.eye
        )
        return PLAIN, placement.raised(np.ones(1))


def facing_for(world: World, now: Facing) -> Facing:
    """The turns that bring the cells to the front. None is needed if they lie all round."""
    if not 0 < world.population <= _MOST_TO_FACE:
        return now
    return surface_shape_of(world.grid, 1, now).facing_for(world.cells().xyz.astype(float) + 0.5)


def _cube_hit(frame: Frame, ray: Ray) -> tuple[float, Cell] | None:
    cubes = frame.glyphs()
    if cubes.cells is None or cubes.axes is None:
        return None
    hit = first_box(ray, cubes.centres, cubes.sizes, cubes.axes)
    return (hit[0], as_cell(cubes.cells[hit[1]])) if hit else None


def _mesh(board: Box, facets: int) -> Vectors:
    x, y = np.linspace(board.corner[:2], board.end[:2], facets + 1).T
    return np.stack(np.meshgrid(x, y, [0.0]), axis=-1).reshape(-1, 3)


@functools.lru_cache(maxsize=1)
def _floor(surface_shape: SurfaceShape, board: Box, origin: Cell) -> Floor:
    places = _mesh(board, _FACETS)
    points = surface_shape.points(places).reshape(_FACETS + 1, _FACETS + 1, 3)
    down, along = (np.gradient(points, axis=axis, edge_order=2) for axis in (0, 1))
    first = np.arange(len(places)).reshape(_FACETS + 1, -1)[:-1, :-1].ravel()
    return Floor(
        points.reshape(-1, 3) - origin,
        places - origin + (0, 0, 1),
        first[:, None] + np.array([0, 1, _FACETS + 2, _FACETS + 1]),
        surface_shape.grid.sides,
        normals=np.cross(along, down).reshape(-1, 3),
        roll=surface_shape.roll,
        is_glass=surface_shape.is_glass,
    )
