"""Knows a world's size and how its edges are joined, and so which cell lies past an edge."""

import functools
import itertools
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from life3d.engine.cells import (
    Box,
    Cell,
    Cells,
    Integers,
    Size,
    States,
    as_cell,
    exactly,
    size_text,
)
from life3d.engine.grids.notation import Edge, Spelling, parse_edge, read_grid
from life3d.engine.grids.seams import (
    Seam,
    Sides,
    before_widest_gap,
    beyond,
    located,
    turned,
    unwrapped,
)
from life3d.errors import LifeError
from life3d.i18n import _

ENDLESS_EDGES = "tube", "strip"
VOLUME_EDGES = "torus", "dead"
_OUT_OF_REACH = 2**60  # stands for the end of an endless side


@dataclass(frozen=True)
class Grid:
    """A size and an edge. Make one with `of` or `parse`, so that equal grids compare equal."""

    edge: Edge
    size: Size | None  # None on the plane, a tube or a strip
    axis: int = 0  # the one that a Klein bottle reverses, a torus shifts, or that has no end
    shift: int = 0
    breadth: int = 0  # of a tube or a strip

    def __post_init__(self) -> None:
        if self.edge != "infinite" and not (self.size or self.breadth):
            raise LifeError(_("A world with edges needs a size."))
        if self.edge == "sphere" and self.size and self.size[0] != self.size[1]:
            message = _("A sphere needs a square size, such as {side}x{side}, not {size}.")
            raise LifeError(message.format(side=max(self.size), size=size_text(self.size, 2)))

    @staticmethod
    def of(like: "Edge | Grid", size: Size | None) -> "Grid":
        """A grid of that size, with such an edge or joined like another."""
        if isinstance(like, Grid):
            edge, axis, shift = like.edge, like.axis, like.shift
        else:
            edge, axis, shift = like, 0, 0
        if parse_edge(edge) == "infinite" or size is None:
            return Grid(edge, None)
        if edge in ENDLESS_EDGES:
            return Grid(edge, None, axis, breadth=size[1 - axis])
        # As in Golly: a shift keeps its sign, and on a twisted side is 1, if that side is even.
        shift = abs(shift) % max(size[axis], 1) * (1 if shift > 0 else -1)
        if edge == "klein":
            return Grid(edge, size, axis, int(shift != 0 and size[axis] % 2 == 0))
        return Grid(edge, size, axis if shift else 0, shift)

    @staticmethod
    def parse(text: str) -> "Grid":
        """Read Golly's spelling, such as "K40*,20"."""
        edge, (width, height), axis, shift = read_grid(text)
        size = width, height, 1
        return Grid.of(Grid(edge, size, axis, shift), size)

    @property
    def suffix(self) -> str:
        """What follows a 2D rule in Golly's spelling, such as ":T30,20"."""
        text = str(Spelling(self.edge, self.sides, self.axis, self.shift))
        return text and f":{text}"

    @property
    def sides(self) -> Sides:
        """The width and the height, 0 where endless."""
        if self.size:
            return self.size[:2]
        return (self.breadth, 0) if self.axis else (0, self.breadth)

    def size_or(self, size: Size) -> Size:
        """Its own size, with that of `size` where it is endless."""
        return self.size or (self.sides[0] or size[0], self.sides[1] or size[1], size[2])

    def size_text(self, dimensions: int, times: str = "x") -> str:
        """Such as "40x20" or "∞x20", and nothing for the plane."""
        if self.size:
            return size_text(self.size, dimensions, times)
        return times.join(str(side or "∞") for side in self.sides) if self.breadth else ""

    @property
    def box(self) -> Box | None:
        return Box((0, 0, 0), self.size) if self.size else None

    @functools.cached_property
    def room(self) -> Box | None:
        """Where cells can be: `box`, or one that runs out of reach along a tube or a strip."""
        if not self.breadth:
            return self.box
        (left, right), (top, bottom) = (
            (0, side) if side else (-_OUT_OF_REACH, _OUT_OF_REACH) for side in self.sides
        )
        return Box.between((left, top, 0), (right, bottom, 1))

    def holds(self, xyz: Integers) -> NDArray[np.bool_]:
        return self.room.holds(xyz) if self.room else np.ones(len(xyz), np.bool_)

    @functools.cached_property
    def seams(self) -> tuple[Seam, ...]:
        """The pairs of sides that are joined. On a torus, a volume's lid and floor are too."""
        if self.edge == "sphere":
            return Seam("top", "left"), Seam("bottom", "right")
        twisted = {"klein": [self.axis], "moebius": [1], "cross": [0, 1]}.get(self.edge, [])
        joined = {"torus": [1, 0], "klein": [1, 0], "cross": [1, 0], "tube": [self.axis]}
        shifts = [self.shift if axis == self.axis else 0 for axis in (0, 1)]
        along = (
            Seam("bottom", "top", 0 in twisted, shifts[0]),
            Seam("right", "left", 1 in twisted, shifts[1]),
        )
        return tuple(along[axis] for axis in joined.get(self.edge, twisted))

    @property
    def is_classic(self) -> bool:
        """Whether it is a plain torus, a dead edge or the plane."""
        return self.wraps or self.edge in ("dead", "infinite")

    @property
    def wraps(self) -> bool:
        """Whether it is a torus with no shift, on which each axis wraps by itself."""
        return self.edge == "torus" and not self.shift

    @functools.cached_property
    def periods(self) -> Size:
        """The side along each axis that ends in seams, and 0 along the others."""
        if self.size and len(self.seams) == 2:
            return *self.sides, self.size[2] if self.wraps else 0
        crossed = [seam.crossed for seam in self.seams]
        width, height = (self.sides[axis] if axis in crossed else 0 for axis in (0, 1))
        return width, height, 0

    def slides(self, way: Cell) -> bool:
        """Whether cells that are moved this way surely live as they did."""
        if self.edge == "strip":
            return not way[1 - self.axis]
        return self.edge in ("infinite", "torus", "tube")

    def locate(self, xyz: ArrayLike) -> Integers:
        """The cells that these places stand for. Places past a dead edge stay outside."""
        if self.size and self.wraps:
            return np.mod(xyz, self.size)
        places = exactly(xyz)
        if not self.seams:
            return places
        return exactly(located(places.reshape(-1, 3), self.seams, self.sides)).reshape(places.shape)

    def turned(self, ways: Integers, xyz: Integers) -> Integers:
        """How directions at these places point at the cells that the places stand for."""
        return turned(ways, xyz, self.seams, self.sides)

    def images(self, xyz: Integers) -> list[Integers]:
        """The same cells as they are seen, mirrored or turned, across each side that does so."""
        twisted = [seam for seam in self.seams if seam.reversed or seam.turns]
        return [beyond(xyz, seam, self.sides, way) for seam in twisted for way in (1, -1)]

    def nearest(self, place: ArrayLike) -> Cell:
        """Like `locate`, but a dead edge holds the place back."""
        cell, room = self.locate(place), self.room
        return as_cell(cell.clip(room.corner, np.subtract(room.end, 1)) if room else cell)

    def rim(self, reach: int = 1) -> tuple[Integers, Integers]:
        """The places just past a board's joined edges, and the cells that they stand for."""
        return _rim(self if self.size and self.seams else PLANE, reach)

    def padded(self, states: States, dimensions: int, reach: int = 1) -> States:
        """A `[z, y, x]` array of the whole grid, inside a rim of the cells past its edges."""
        rims = (dimensions - 2,) * 2, (reach, reach), (reach, reach)
        padded = np.pad(states, rims, "wrap" if self.wraps else "constant")
        if self.seams and not self.wraps:
            places, cells = self.rim(reach)
            x, y, _z = (places + reach).T
            padded[0, y, x] = states[0, cells[:, 1], cells[:, 0]]
        return padded

    def overhang(self, box: Box) -> int:
        """How far a flat `box` reaches past the joined edges."""
        ends = zip(box.corner[:2], box.end[:2], self.periods[:2], strict=True)
        return max([0, *(max(-low, end - side) for low, end, side in ends if side)])

    def reach(self, box: Box, steps: int) -> Box:
        """A box round all cells within `steps` of a flat `box`: from side to side if it wraps."""
        grown = box.grown((steps, steps, 0))
        return self.spanned(grown) if self.overhang(grown) else grown

    def spanned(self, box: Box) -> Box:
        """`box`, but from side to side wherever the grid has sides."""
        corner = np.where((*self.sides, 1), 0, exactly(box.corner))
        return Box(as_cell(corner), self.size_or((*box.size[:2], 1)))

    def part(self, box: Box) -> "Grid":
        """The grid of an array that covers `box`, and is empty at any rim that is no edge."""
        if box == self.box:
            return self
        is_ring = self.edge == "tube" and box == self.spanned(box)
        return Grid("torus" if is_ring else "dead", box.size)

    def boxes_for(self, box: Box) -> list[Box]:
        """The cells that `box` covers, each once, as boxes inside the grid.

        Past a twist or a shift, they are all the cells as near to an edge.
        """
        if not self.room or not (self.wraps or self.overhang(box)):
            return [box & self.room if self.room else box]
        if not self.box:
            return [self.spanned(box)]
        if self.wraps:
            corner, size = self.locate(box.corner), as_cell(np.minimum(box.size, self.box.size))
            shifts = itertools.product(*((0, side) for side in self.box.size))
            boxes = [Box(as_cell(corner - shift), size) & self.box for shift in shifts]
        elif 2 * self.overhang(box) >= min(self.sides):
            boxes = [self.box]
        else:
            width, height = self.sides
            rim = self.overhang(box)
            boxes = [box & self.box.grown((-rim, -rim, 0))]
            boxes += [Box((0, y, 0), (width, rim, 1)) for y in (0, height - rim)]
            boxes += [Box((x, rim, 0), (rim, height - 2 * rim, 1)) for x in (0, width - rim)]
        return [part for part in boxes if part.volume]

    def near_seam(self, xyz: Integers, reach: Integers) -> NDArray[np.bool_]:
        """Whether a step of `reach` along each axis can take each cell over a joined edge."""
        near = np.zeros(len(xyz), np.bool_)
        for column, most, side in zip(xyz.T, reach, self.periods, strict=True):
            if side:
                near |= (column < most) | (column >= side - most)
        return near

    def across_seam(self, gaps: ArrayLike) -> NDArray[np.bool_]:
        """Whether two cells are over half the grid apart, along an axis that ends in seams."""
        is_joined = np.greater(self.periods, 0)
        return np.asarray((is_joined & (2 * np.abs(gaps) > self.periods)).any(axis=-1))

    def may_part(self, low: Integers, high: Integers) -> NDArray[np.bool_]:
        """Whether any cells between these corners may be nearer by way of a seam."""
        if self.edge != "sphere":
            return self.across_seam(high - low)
        to_seams = low[..., :2], np.subtract(self.sides, 1) - high[..., :2]
        way_round = np.minimum(*(gaps.sum(axis=-1) for gaps in to_seams))
        return np.asarray(way_round < (high - low).max(axis=-1))

    def unwrap(self, xyz: Integers) -> None:
        """Join up, in place, cells that lie across a seam. `locate` takes them back."""
        xyz[:] = unwrapped(xyz, self.seams, self.sides)
        depth = self.periods[2]
        if depth > 1:
            xyz[before_widest_gap(xyz[:, 2], depth), 2] += depth

    def joined_for(self, cells: Cells, matrix: Integers, box: Box) -> Cells:
        """The cells of `box`, laid out so that turning or flipping them by `matrix` tears nothing.

        They are joined up across the seams, unless the change leaves the seams as they were.
        """
        if not self.seams or not self.room:
            return cells
        joined = Cells(cells.xyz.copy(), cells.states)
        self.unwrap(joined.xyz)
        apart, together = (each.transformed(matrix, box).xyz for each in (cells, joined))
        fits = (np.ptp(apart, axis=0) < self.room.size).all()
        is_untorn = np.array_equal(self.locate(apart), self.locate(together))
        return cells if fits and is_untorn else joined


PLANE = Grid("infinite", None)


@functools.lru_cache(maxsize=8)
def _rim(grid: Grid, reach: int) -> tuple[Integers, Integers]:
    width, height = grid.sides
    above_and_below = [*range(-reach, 0), *range(height, height + reach)]
    beside = [*range(-reach, 0), *range(width, width + reach)]
    rows = np.stack(np.meshgrid(range(width), above_and_below, 0), axis=-1)
    columns = np.stack(np.meshgrid(beside, range(-reach, height + reach), 0, indexing="ij"), -1)
    places = exactly(np.concatenate([rows.reshape(-1, 3), columns.reshape(-1, 3)]))
    cells = grid.locate(places)
    is_joined = grid.holds(cells) & bool(grid.seams)
    return places[is_joined], cells[is_joined]
