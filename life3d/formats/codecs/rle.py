"""Reads and writes RLE: `#` lines, a header such as `x = 3, y = 3, rule = B3/S23`, cell data."""

import itertools
import re
from dataclasses import dataclass
from typing import Self

from life3d.engine import LIFE, Box, Cell, Cells, MarkedRule, Rule, RuleText, World, plus
from life3d.engine.editing.transform import states_under
from life3d.formats.about import About
from life3d.formats.codecs.rle_decode import RunError, RunReader
from life3d.formats.codecs.rle_encode import run_text
from life3d.formats.document import (
    Document,
    origin_of,
    read_coordinate,
    read_coordinates,
    read_generation,
    without_hash_lines,
)
from life3d.formats.pattern import Pattern, golly_origin
from life3d.i18n import _

HEADER = re.compile(r"^[ \t]*+(x[ \t]*+=.*)", re.MULTILINE | re.IGNORECASE)
_HEADER_HERE = re.compile(HEADER.pattern.removeprefix("^"), re.IGNORECASE)
# A field runs up to the next `name =`, since a rule may hold both commas and spaces.
# A MAP rule is taken along with its name, or its own padding would pass for the next.
_FIELD_NAME = re.compile(r"(?<![A-Za-z])([A-Za-z]++)[ \t]*+=((?:[ \t]*+(?i:map)[ \t]*+[\w+/=]*+)?)")
_WORD_OF_DATA = re.compile(r"(?<=\s)(?:[^\s$!=]*+[$!]|[\dbo]{30})")
_RULE_LINE = re.compile(r"^[ \t]*+#r[ \t]++(.+)", re.MULTILINE)
_ONLY_B_AND_O = re.compile(r"[0-9BO$\s]*+")
_SETTING = re.compile(r"[ \t]*+#(?:(?i:CXRLE)|r[ \t]|Life 1\.0[56]\s*+$)")
_LINE = re.compile(r"^.*", re.MULTILINE)
_KNOWN_FIELDS = {"x", "y", "z", "rule"}


@dataclass(frozen=True)
class RleParts:
    """Where the parts of an RLE or RLE3 file lie in its text."""

    document: Document
    fields: dict[str, str]
    header_start: int
    data_start: int
    data_end: int

    @classmethod
    def of(cls, document: Document, at: int) -> Self:
        """Find the parts of a pattern whose header, or else whose data, begins `at`."""
        header = _HEADER_HERE.match(document.text, at)
        if not header:
            return cls(document, {}, at, at, _end_of_data(document.text, at))
        # Chat programs join the lines of a pasted pattern into one.
        joined_data = _WORD_OF_DATA.search(document.text, header.start(1), header.end())
        start = joined_data.start() if joined_data else header.end()
        fields = read_fields(document.text[header.start(1) : start])
        if not _KNOWN_FIELDS.issuperset(fields):
            document.unread = True
        return cls(document, fields, header.start(), start, _end_of_data(document.text, start))

    def rule(self) -> RuleText | None:
        if self.fields.get("rule"):
            return self.document.rule(self.fields["rule"], self.header_start)
        line = _RULE_LINE.search(self.document.text, 0, self.data_end)
        return self.document.rule(line[1], line.start()) if line else None

    def declared_size(self) -> list[int]:
        """Read the size in the header. It is only a hint, but it must be numbers."""
        with self.document.at(self.header_start):
            return [read_coordinate(self.fields.get(axis, "0")) for axis in "xyz"]

    def about(self, start: int = 0) -> About:
        text = self.document.text
        above = _LINE.finditer(text[start : self.header_start].rstrip())
        among = self.document.hash_lines(self.data_start, self.data_end)
        below = _LINE.finditer(text[self.data_end + 1 :].strip())
        notes = (line for line in itertools.chain(above, among) if not _SETTING.match(line[0]))
        return self.document.about(line[0] for line in itertools.chain(notes, below))

    def cells(self, named: RuleText | None, corner: Cell) -> Cells:
        document = self.document
        rule = document.chosen_rule or (named.rule if named else LIFE)
        own = named.rule if named and isinstance(named.rule, MarkedRule) else rule
        data = without_hash_lines(document.text[self.data_start : self.data_end])
        if self.data_end == len(document.text):
            if not data.strip():
                raise document.error(self.header_start, _("No cell data follows the header."))
            document.warnings.append(_("The pattern has no closing “!”, so it may be cut short."))
        if own.states == 2 and "O" in data and _ONLY_B_AND_O.fullmatch(data):
            data = data.lower()  # typed in capitals: this rule has no such states
        has_planes = rule.dimensions == 3 or (named is not None and named.rule.dimensions == 3)
        refused = _refused_states(own)
        try:
            cells = RunReader(data, refused, has_planes).cells(corner)
        except RunError as error:
            raise document.error(self.data_start, error.cause, error.line) from None
        if own is rule:
            return cells
        kept = cells.recoded(states_under(rule, own))  # the user has chosen another rule
        if not kept.same_as(cells):
            document.leave_out(_("The marks were dropped, since the rule that you chose has none."))
        return kept


def read(document: Document, at: int) -> Pattern:
    parts = RleParts.of(document, at)
    named = parts.rule()
    if named is None:
        document.warn_of_stray_rule(parts.data_start)
    width, height, _depth = parts.declared_size()
    corner, generation = _position_and_generation(document, parts.data_end)
    if corner is None:
        corner = _corner_in_grid(named, width, height)
    cells = parts.cells(named, plus(corner, origin_of(named)))
    return document.pattern(cells, named, parts.about(), generation)


def write(world: World, box: Box | None, about: About) -> str:
    """Return the text of the whole world, or of only the cells in `box` and the rule."""
    lines = about.lines("#N ", "#O ", "#C ")
    rule = str(world.rule)
    if box is None:
        origin = golly_origin(world.grid)
        box = world.bounds or Box(origin, (0, 0, 0))
        x, y = box.corner[0] - origin[0], box.corner[1] - origin[1]
        generation = f" Gen={world.generation}" if world.generation else ""
        lines.insert(0, f"#CXRLE Pos={x},{y}{generation}")
        rule += world.grid.suffix
    lines.append(f"x = {box.size[0]}, y = {box.size[1]}, rule = {rule}")
    return "\n".join([*lines, run_text(world, box)]) + world.rule.definition


def read_fields(line: str) -> dict[str, str]:
    """The `name = value` pairs of a line, with the names in lower case."""
    parts = _FIELD_NAME.split(line, maxsplit=100)
    fields = zip(parts[1::3], parts[2::3], parts[3::3], strict=True)
    return {name.lower(): (start + rest).strip(" \t,;") for name, start, rest in fields}


def _end_of_data(text: str, start: int) -> int:
    """The first `!` that is not in a comment, or the end of the text."""
    mark = text.find("!", start)
    while mark >= 0:
        line_start = max(text.rfind("\n", start, mark), start)
        if not text[line_start:mark].lstrip().startswith("#"):
            return mark
        start = text.find("\n", mark) + 1 or len(text)
        mark = text.find("!", start)
    return len(text)


def _position_and_generation(document: Document, end: int) -> tuple[Cell | None, int]:
    """Read the `#CXRLE` lines. As in Golly, they count only above all other `#` lines."""
    corner = None
    generation = 0
    for line in document.hash_lines(0, end):
        if not _is_position(line):
            if any(map(_is_position, document.hash_lines(line.end(), end))):
                document.unread = True
            break
        fields = read_fields(line[0])
        with document.at(line.start()):
            if "pos" in fields:
                x, y = read_coordinates(fields["pos"], 2)
                corner = (x, y, 0)
            if "gen" in fields:
                generation = read_generation(fields["gen"])
    return corner, generation


def _is_position(line: re.Match[str]) -> bool:
    return line[0].lstrip().upper().startswith("#CXRLE")


def _corner_in_grid(named: RuleText | None, width: int, height: int) -> Cell:
    """Place a pattern as Golly does: centred if its declared size fits, or else top left."""
    if not (named and named.grid and named.grid.room):
        return (0, 0, 0)
    room = named.grid.room
    if not (0 < width <= room.size[0] and 0 < height <= room.size[1]):
        width, height = named.grid.sides
    return (-(width // 2), -(height // 2), 0)


def _refused_states(rule: Rule) -> dict[int, str]:
    too_high = _("Cell state {state} is too high for the rule {rule}.")
    states = range(rule.states, 265)
    return {state: too_high.format(state=state, rule=rule.abridged) for state in states}
