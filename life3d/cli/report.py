"""Formats the results of commands: JSON for programs, or aligned lines for people."""

import dataclasses
import json
import unicodedata
from collections.abc import Sequence

from life3d.analysis import CensusRow, Fate, describe_details, describe_fate
from life3d.catalog import name_of_code
from life3d.engine import World, size_text
from life3d.i18n import _


def as_json(world: World, fate: Fate | None, census: Sequence[CensusRow] | None) -> str:
    report: dict[str, object] = {
        "rule": str(world.rule),
        "edge": world.edge,
        "size": world.size,
        "grid": _grid(world),
        "generation": world.generation,
        "population": world.live_population,
        "states": {str(state): count for state, count in enumerate(world.state_counts) if count},
        "extent": world.extent,
    }
    if fate:
        report["fate"] = dataclasses.asdict(fate)
    if census is not None:
        report["census"] = [{"code": r.code, "name": r.name, "count": r.count} for r in census]
    return json.dumps(report)


def _grid(world: World) -> str | None:
    """Name the grid as Golly does. Its spelling has no depth, so a volume has none."""
    if world.rule.dimensions == 3:
        return None
    return world.grid.suffix.removeprefix(":") or None


def as_text(world: World, fate: Fate | None, census: Sequence[CensusRow] | None) -> str:
    rows = [
        (_("rule"), str(world.rule)),
        (_("edge"), edge_and_size(world)),
        (_("generation"), str(world.generation)),
        (_("population"), str(world.live_population)),
        (_("extent"), size_text(world.extent, world.rule.dimensions)),
    ]
    if fate:
        rows.append((_("fate"), describe_fate(fate)))
        rows += [("", line) for line in describe_details(fate)]
    if not census:
        return aligned(rows)
    objects = [(str(r.count), name_of_code(r.code, r.name), r.code) for r in census]
    heading = (_("count"), _("object"), "apgcode")
    return aligned(rows) + "\n\n" + aligned([heading, *objects])


def edge_and_size(world: World) -> str:
    grid = world.grid
    size = grid.size_text(world.rule.dimensions) if grid.is_classic else _grid(world)
    return f"{world.edge} {size}".strip()


def aligned(rows: Sequence[Sequence[str]]) -> str:
    """A table whose columns line up on a terminal, where a Japanese character is two wide."""
    widths = [max(map(_width, column)) for column in zip(*rows, strict=True)]
    padded = (
        (text + " " * (width - _width(text)) for text, width in zip(row, widths, strict=True))
        for row in rows
    )
    return "\n".join("  ".join(row).rstrip() for row in padded)


def _width(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) in "WF" else 1 for character in text)
