"""Reads the cells and places that lesson and puzzle files give."""

from typing import Annotated

from pydantic import AfterValidator, Field

from life3d.catalog import entries
from life3d.catalog.named import searchable
from life3d.engine import LIFE, PLANE, Box, Cell, Cells, World, make_world
from life3d.errors import LifeError
from life3d.formats import pattern_text, read_pattern
from life3d.formats.text.encoding import fold_to_ascii
from life3d.formats.toml.tables import Table
from life3d.game import cell_of
from life3d.i18n import _

MAX_CELLS = 200
MAX_SIDE = 128

Pair = Annotated[list[Annotated[int, Field(ge=-999, le=999)]], Field(min_length=2, max_length=2)]
Sides = Annotated[list[Annotated[int, Field(ge=1, le=MAX_SIDE)]], Field(min_length=2, max_length=2)]


def cells_of(text: str) -> Cells:
    """Read a catalog id, a pattern's name in either language, or its text. Refuse by ValueError."""
    name = searchable(text).strip()
    named = (e for e in entries() if name in map(searchable, (e.id, e.name.en, e.name.ja)))
    known = next((e for e in entries() if e.id == fold_to_ascii(name)), None) or next(named, None)
    try:
        pattern = known.pattern() if known else read_pattern(text)
    except LifeError as error:
        raise ValueError(str(error)) from error
    if pattern.rule not in (None, LIFE):
        raise ValueError(_("lessons and puzzles are played under B3/S23 only"))
    if not len(pattern.cells):
        raise ValueError(_("The pattern has no cells."))
    if len(pattern.cells) > MAX_CELLS:
        raise ValueError(_("a shape can have up to {limit} cells").format(limit=MAX_CELLS))
    return pattern.cells


def _readable(text: str) -> str:
    cells_of(text)
    return text


ShapeText = Annotated[str, Field(max_length=10_000), AfterValidator(_readable)]


class Area(Table):
    at: Pair  # its top left cell
    size: Sides

    @property
    def box(self) -> Box:
        return Box(cell_of(self.at), (self.size[0], self.size[1], 1))


class Shape(Table):
    """A pattern at a place. It is flipped first, and then turned clockwise."""

    shape: ShapeText
    at: Pair | None = None  # the top left of its bounds
    flip: bool = False
    turns: Annotated[int, Field(ge=0, le=3)] = 0

    def cells(self, middle: Cell) -> Cells:
        """Lay the shape out. With no place of its own, it lies round `middle`."""
        cells = cells_of(self.shape).flipped() if self.flip else cells_of(self.shape)
        for _turn in range(self.turns):
            cells = cells.rotated()
        if self.at is None or cells.bounds is None:
            return cells.centred_on(middle)
        return Cells.at(cells.xyz - cells.bounds.corner + cell_of(self.at))


Shapes = Annotated[list[Shape], Field(max_length=40)]


def laid_out(shapes: list[Shape], middle: Cell) -> Cells:
    places = Cells.joined([shape.cells(middle) for shape in shapes]).places
    return Cells.at(sorted(places))


def why_no_shape(world: World) -> str | None:
    """Why the cells of `world` cannot go into a lesson, a puzzle or a worksheet."""
    if world.rule == LIFE and 0 < world.population <= MAX_CELLS:
        return None
    words = _("First draw a shape of 1 to {most} cells, under the rule of Life.")
    return words.format(most=MAX_CELLS)


def drawn_shape(world: World) -> World:
    """Put the cells on the plane, in one piece even if they lie across a seam."""
    places = world.cells().xyz.copy()
    if world.grid.seams:
        world.grid.unwrap(places)
    return make_world(Cells.at(places - places.min(axis=0)), LIFE, PLANE)


def shape_text(shape: World) -> str:
    """Write RLE with no header, on one line."""
    return "".join(line for line in pattern_text(shape).splitlines() if line[0] not in "#x")
