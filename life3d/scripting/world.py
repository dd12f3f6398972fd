"""Wraps a world of the engine in the public `World` that scripts see."""

import operator
from pathlib import Path
from typing import Literal, SupportsIndex

from life3d import engine
from life3d.engine import Cell, Cells, Edge, Integers, Rule, Size, States
from life3d.engine.editing import move_rotate
from life3d.errors import LifeError
from life3d.formats import UNTITLED, About
from life3d.i18n import _


class World:
    """Cells, rule and grid at one generation. It never changes.

    Make one with `load`, `loads`, `from_cells` or `from_array`. x runs right, y down and z up.
    """

    # The engine's worlds compare by identity, which caches rely on. This one compares by value.
    __slots__ = ("_about", "_inner", "_partly_read")

    def __init__(
        self, inner: engine.World, about: About = UNTITLED, partly_read: Path | None = None
    ) -> None:
        self._inner = inner
        self._about = about
        self._partly_read = partly_read  # the file that it came from, if that holds more

    @property
    def comments(self) -> tuple[str, ...]:
        """The lines of comment in its source, viewer scripts included."""
        return self._about.comments

    @property
    def generation(self) -> int:
        return self._inner.generation

    @property
    def population(self) -> int:
        """How many cells are not empty, dying ones included. History's marks are left out."""
        return self._inner.live_population

    @property
    def extent(self) -> Size:
        """The width, height and depth of the box round the cells."""
        return self._inner.extent

    @property
    def origin(self) -> Cell:
        """Where the first cell of `to_array()` lies."""
        box = self._inner.grid.box or self._inner.bounds
        return box.corner if box else (0, 0, 0)

    @property
    def rule(self) -> Rule:
        return self._inner.rule

    @property
    def edge(self) -> Edge:
        return self._inner.edge

    @property
    def size(self) -> Size | None:
        """The width, height and depth of the grid, or None on the plane, a tube or a strip."""
        return self._inner.size

    def step(self, n: int = 1) -> "World":
        """The world `n` generations later."""
        return self._with(self._inner.step(n))

    def to_array(self) -> States:
        """The whole board as `[y, x]` or volume as `[z, y, x]`; if endless, the extent."""
        return self._inner.to_array()

    def coordinates(self) -> Integers:
        """A row of x and y, and z in a volume, for each cell of any state, in reading order."""
        return coordinates_of(self._inner.cells(), self.rule)

    def moved(self, dx: int, dy: int, dz: int = 0) -> "World":
        return self._with(move_rotate.moved(self._inner, _shift(dx, dy, dz)))

    def rotated(self, turns: int = 1) -> "World":
        """Turn by quarters, clockwise as seen from the top. The extent's first corner stays."""
        return self._with(move_rotate.rotated(self._inner, whole("turns", turns)))

    def flipped(self, axis: Literal["x", "y", "z"] = "x") -> "World":
        """Reverse along an axis: "x" swaps left and right. The extent stays."""
        axes = ("x", "y", "z")[: self.rule.dimensions]
        if axis not in axes:
            message = _("The axis must be one of {axes}, not {axis}.")
            raise LifeError(message.format(axes=", ".join(axes), axis=repr(axis)))
        return self._with(move_rotate.flipped(self._inner, axes.index(axis)))

    def placed(self, other: "World", dx: int = 0, dy: int = 0, dz: int = 0) -> "World":
        """Add the cells of `other`, moved by that much."""
        both = move_rotate.placed(self._inner, inner(other), _shift(dx, dy, dz))
        return World(both, self._about, self._partly_read or other._partly_read)

    def cropped(self, x: int, y: int, width: int, height: int) -> "World":
        """Keep only the cells in that rectangle, where they are. A volume keeps all its layers."""
        corner, sides = _shift(x, y, 0), (whole("width", width), whole("height", height))
        if min(sides) < 0:
            raise LifeError(_("A width or a height cannot be negative."))
        box = engine.Box(corner, (*sides, (self.size or (0, 0, 1))[2]))
        return self._with(move_rotate.cropped(self._inner, box))

    def without(self, other: "World", dx: int = 0, dy: int = 0, dz: int = 0) -> "World":
        """Empty each place at which `other`, moved by that much, has a cell."""
        return self._with(
            move_rotate.without(self._inner, inner(other).cells().moved(_shift(dx, dy, dz)))
        )

    def find(self, other: "World") -> list[tuple[int, ...]]:
        """List each move that lays `other` on the same cells here, with no other cell touching."""
        shifts = move_rotate.places_of(inner(other).cells(), self._inner)
        return [tuple(shift[: self.rule.dimensions]) for shift in shifts.tolist()]

    def __eq__(self, other: object) -> bool:
        """The same cells in the same place, rule and grid, at whatever generation."""
        if not isinstance(other, World):
            return NotImplemented
        return self._summary() == other._summary() and self._inner.same_cells(other._inner)

    def __hash__(self) -> int:
        return hash(self._summary())

    def __reduce__(self) -> tuple[type["World"], tuple[object, ...]]:
        return World, (self._inner, self._about, self._partly_read)

    def __repr__(self) -> str:
        return repr(self._inner)

    def _repr_png_(self) -> bytes:
        from life3d.scripting.sketch import sketch

        return sketch(self._inner)

    def _with(self, inner: engine.World) -> "World":
        return World(inner, self._about, self._partly_read)

    def _summary(self) -> tuple[object, ...]:
        return self.population, self._inner.bounds, self.rule, self._inner.grid


def inner(world: World) -> engine.World:
    """Unwrap a public world to the engine's. Anything else is refused."""
    if not isinstance(world, World):
        message = _("A world is needed here, not {kind}. life3d.load makes one.")
        raise LifeError(message.format(kind=type(world).__name__))
    return world._inner


def coordinates_of(cells: Cells, rule: Rule) -> Integers:
    return cells.in_reading_order().xyz[:, : rule.dimensions].copy()


def whole(name: str, number: SupportsIndex) -> int:
    """Refuse an argument called `name` unless it is a whole number."""
    try:
        return operator.index(number)
    except TypeError:
        message = _("{name} must be a whole number, not {value}.")
        raise LifeError(message.format(name=name, value=repr(number))) from None


def _shift(dx: int, dy: int, dz: int) -> Cell:
    return whole("dx", dx), whole("dy", dy), whole("dz", dz)
