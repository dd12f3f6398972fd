"""Reads and writes RLE3, Golly's format for volumes, and life3d's extension of it."""

import dataclasses

from life3d.engine import Box, Grid, Size, World, as_cell
from life3d.engine.grids.notation import parse_edge
from life3d.errors import LifeError
from life3d.formats.about import About
from life3d.formats.codecs.rle import HEADER, RleParts, read_fields
from life3d.formats.codecs.rle_encode import run_text
from life3d.formats.document import Document, read_coordinate, read_coordinates, read_generation
from life3d.formats.pattern import Pattern
from life3d.formats.text.messages import quoted
from life3d.i18n import _

_GOLLY_VERSION = "1"
# Golly ignores unknown keys but refuses an unknown version, so it cannot misread our files.
_OUR_VERSION = "life3d.1"
_GOLLY_SIDES = range(3, 101)
_GOLLY_RULE = "3D5..7/6"
_KNOWN_FIELDS = {"version", "size", "edge", "pos", "gen"}


def read(document: Document) -> Pattern:
    """Read a document that begins with the line `3D version=…`."""
    banner = document.text.partition("\n")[0]
    fields = read_fields(banner)
    if not _KNOWN_FIELDS.issuperset(fields):
        document.unread = True
    with document.at(0):
        grid = _grid(fields, document)
        corner = as_cell(read_coordinates(fields.get("pos", "0,0,0"), 3))
        generation = read_generation(fields.get("gen", "0"))
        header = HEADER.search(document.text, len(banner))
        if not header:
            raise LifeError(_("The line “x=… y=… z=… rule=…” is missing."))
    parts = RleParts.of(document, header.start())
    parts.declared_size()  # refuses a header that is not understood
    named = parts.rule() or document.rule(_GOLLY_RULE, header.start())
    if named.rule.dimensions != 3:
        message = _("An RLE3 file needs a 3D rule, not {rule}.")
        raise document.error(header.start(), message.format(rule=named.rule))
    pattern = document.pattern(
        parts.cells(named, corner), named, parts.about(len(banner)), generation
    )
    return dataclasses.replace(pattern, grid=grid)


def write(world: World, box: Box | None, about: About) -> str:
    """Return the text of the whole volume, or of only the cells in `box` and the rule."""
    assert world.size is not None
    if _golly_can_hold(world, world.size):
        banner = f"3D version={_GOLLY_VERSION} size={world.size[0]}"
    else:
        banner = f"3D version={_OUR_VERSION} size={_triple(world.size)} edge={world.edge}"
    if box is None:
        box = world.bounds or Box((0, 0, 0), (0, 0, 0))
        banner += f" pos={_triple(box.corner)}"
        if world.generation:
            banner += f" gen={world.generation}"
    header = "x={} y={} z={} rule={}".format(*box.size, world.rule)
    return "\n".join([banner, *about.lines("#N ", "#O ", "#C "), header, run_text(world, box)])


def _golly_can_hold(world: World, size: Size) -> bool:
    is_golly_cube = len(set(size)) == 1 and size[0] in _GOLLY_SIDES and world.grid.wraps
    return is_golly_cube and world.rule.states == 2 and str(world.rule).startswith("3D")


def _triple(numbers: Size) -> str:
    return ",".join(map(str, numbers))


def _grid(fields: dict[str, str], document: Document) -> Grid:
    version = fields.get("version", _GOLLY_VERSION).lower()
    if version == _OUR_VERSION:
        edge = fields.get("edge", "torus").lower()
        if edge not in ("torus", "dead"):
            raise LifeError(_("The edge {edge} is not torus or dead.").format(edge=quoted(edge)))
        return Grid(parse_edge(edge), as_cell(read_coordinates(fields.get("size", ""), 3)))
    if version != _GOLLY_VERSION:
        message = _("RLE3 version {version} is unknown. A newer life3d may read it.")
        raise LifeError(message.format(version=quoted(version)))
    asked = read_coordinate(fields.get("size", str(_GOLLY_SIDES[-1])))
    side = min(max(asked, _GOLLY_SIDES[0]), _GOLLY_SIDES[-1])
    if side != asked:
        message = _("RLE3 allows sizes from 3 to 100, so size {asked} is read as {side}.")
        document.leave_out(message.format(asked=asked, side=side))
    return Grid("torus", (side, side, side))
