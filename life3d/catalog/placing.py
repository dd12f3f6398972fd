"""Puts a pattern into a world. What the user asks for beats what the pattern says."""

import operator
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np

from life3d.engine import (
    LIFE,
    PLANE,
    Box,
    Cells,
    Edge,
    Grid,
    Plane,
    Quadtree,
    Rule,
    Size,
    World,
    as_cell,
    empty_world,
    filled,
    size_text,
    usual_size,
)
from life3d.engine.editing.transform import states_under, suited
from life3d.engine.grids.notation import parse_edge
from life3d.engine.limits import check_grid
from life3d.errors import LifeError, NoRoomError
from life3d.formats import UNTITLED, About, Pattern, RuleFinder, read_rule_file
from life3d.formats.pattern import golly_origin
from life3d.i18n import _, ngettext

AnySize = str | Sequence[int]


@dataclass(frozen=True)
class Opened:
    """A world, and what its source said of it."""

    world: World
    about: About = UNTITLED
    warnings: tuple[str, ...] = ()
    unread: bool = False  # the file holds more than this, which saving onto it would destroy

    def __iter__(self) -> Iterator[Any]:
        """It unpacks as `world, about, warnings`."""
        return iter((self.world, self.about, self.warnings))


@dataclass(frozen=True)
class Choices:
    """The rule, size and edge that the user asked for, each None if left to the source."""

    rule: Rule | None
    size: Size | None
    edge: Edge | None
    lacks_depth: bool = False
    grid: Grid | None = None  # that the rule names, if its edge is not overruled
    is_edge_given: bool = False  # and not only implied by a size

    @classmethod
    def of(
        cls,
        rule: str | Rule | None,
        size: AnySize | None,
        edge: str | None,
        folder: Path | None = None,
    ) -> Self:
        """`rule` is a spelling, the name of a rule that may lie in `folder`, or a rule file."""
        chosen_edge = None if edge is None else parse_edge(edge)
        chosen_size = None if size is None else parse_size(size)
        lacks_depth = size is not None and len(_sides(size)) == 2
        grid = None
        if not isinstance(rule, Rule | None) and str(rule).lower().endswith((".rule", ".toml")):
            beside = Path(folder or "", rule)
            rule = read_rule_file(beside if beside.is_file() else Path(rule))
        elif rule is not None and not isinstance(rule, Rule):
            named = RuleFinder(folder=folder).parse(str(rule))
            rule = named.rule
            if named.grid and chosen_edge in (None, named.grid.edge):
                grid, chosen_edge = named.grid, named.grid.edge
            if chosen_edge != "infinite":
                chosen_size = chosen_size or named.size
        implied: Edge | None = "torus" if chosen_size else None
        return cls(rule, chosen_size, chosen_edge or implied, lacks_depth, grid, bool(chosen_edge))

    @property
    def overrule_grid(self) -> bool:
        """Whether a file's own grid need not be one that can run."""
        return bool(self.size or self.grid) or self.edge == "infinite"

    def grid_for(self, rule: Rule, like: Edge | Grid, usual: Size) -> Grid:
        """The grid that was asked for; `like` and `usual` are for what was not."""
        like = self.grid or like
        edge = like.edge if isinstance(like, Grid) else like
        size = self.size_for(rule) or suited((self.grid or PLANE).size_or(usual), edge)
        grid = Grid.of(like, size)
        check_grid(grid, rule.dimensions)
        rule.check_grid(grid)
        return grid

    def size_for(self, rule: Rule) -> Size | None:
        if self.lacks_depth and rule.dimensions == 3:
            message = _("The rule {rule} needs a size with a depth, such as 32x32x32.")
            raise LifeError(message.format(rule=rule))
        return self.size


def parse_size(size: AnySize) -> Size:
    """Read a size from "64x48", "32x32x32", or two or three numbers."""
    width, height, depth = [*_sides(size), 1][:3]
    return width, height, depth


def _sides(size: AnySize) -> list[int]:
    try:
        if isinstance(size, str):
            words = re.split(r"[x×*,]", unicodedata.normalize("NFKC", size).lower())
            sides = [int(word) for word in words]
        else:
            sides = [operator.index(side) for side in size]
    except (TypeError, ValueError):
        sides = []
    if len(sides) not in (2, 3):
        message = _("The size must look like 64x48, or 32x32x32 for a volume, not {size}.")
        raise LifeError(message.format(size=size))
    return sides


def place(
    pattern: Pattern,
    *,
    rule: str | Rule | None = None,
    size: AnySize | None = None,
    edge: str | None = None,
) -> Opened:
    """Make a world of `pattern`, with any of its rule, size and edge replaced."""
    return place_as(pattern, Choices.of(rule, size, edge))


def place_as(pattern: Pattern, choices: Choices) -> Opened:
    rule = choices.rule or pattern.rule or LIFE
    own = pattern.grid
    usual_edge: Edge = (
        "torus" if rule.dimensions == 3 else "dead" if rule.has_chance else "infinite"
    )
    edge = choices.edge or (own.edge if own else usual_edge)
    is_planar = edge == "infinite" and usual_edge == edge and not (own or choices.size)
    if isinstance(pattern.content, Quadtree) and is_planar:
        plane = Plane.of_tree(pattern.content, pattern.rule or LIFE, pattern.generation)
        if rule != plane.rule:
            plane = plane.recoded(rule, states_under(rule, plane.rule))
        return Opened(plane, pattern.about, pattern.warnings, pattern.unread)
    cells = _in_dimensions(pattern.cells, rule)
    warnings, unread = pattern.warnings, pattern.unread
    # A board's size says nothing about a volume, nor the reverse.
    own = own if own and (pattern.rule or LIFE).dimensions == rule.dimensions else PLANE
    if edge == "infinite" and choices.size_for(rule):
        raise LifeError(_("The infinite plane has no size. Leave out one of the two."))
    # The file's twist or endless way stays with its size. A torus that is asked for has no shift.
    is_own = edge == own.edge and not choices.size and choices.edge != "torus"
    usual = own.size or own.size_or(usual_size(rule, cells.bounds))
    grid = choices.grid_for(rule, own if is_own else edge, usual)

    if not grid.room:
        cells = cells.moved(np.negative(golly_origin(own))) if own.room else cells
    elif grid.room != own.room:
        cells = _fitted(cells, own.room, grid, rule)
    elif dropped := _count_outside(cells, grid.room):
        message = ngettext(
            "{count:,} cell outside the file's own {size} grid was dropped.",
            "{count:,} cells outside the file's own {size} grid were dropped.",
            dropped,
        )
        warnings += (message.format(size=grid.size_text(rule.dimensions), count=dropped),)
        unread = True
    world = filled(empty_world(rule, grid), cells)
    return Opened(world.at_generation(pattern.generation), pattern.about, warnings, unread)


def _in_dimensions(cells: Cells, rule: Rule) -> Cells:
    """A 2D rule can take a 3D pattern only if it is one layer."""
    if rule.dimensions == 3 or not cells.xyz[:, 2].any():
        return cells
    if np.ptp(cells.xyz[:, 2]):
        message = _("The pattern is three-dimensional, but the rule {rule} is not.")
        raise LifeError(message.format(rule=rule))
    return cells.moved((0, 0, -cells.xyz[0, 2]))


def _fitted(cells: Cells, own_room: Box | None, grid: Grid, rule: Rule) -> Cells:
    """Cells keep their place about the middle of their own grid if they can, or are centred."""
    bounds, room = cells.bounds, grid.room
    assert room
    if bounds and np.greater(bounds.size, room.size).any():
        message = _("The pattern is {extent} cells, which does not fit in {size}.")
        shown = message.format(
            extent=size_text(bounds.size, rule.dimensions), size=grid.size_text(rule.dimensions)
        )
        raise NoRoomError(shown, as_cell(np.maximum(grid.size_or(bounds.size), bounds.size)))
    if own_room:
        kept = cells.moved(np.subtract(room.middle, own_room.middle))
        if not _count_outside(kept, room):
            return kept
    return cells.centred_on(room.middle)


def _count_outside(cells: Cells, room: Box) -> int:
    bounds = cells.bounds
    if bounds is None or bounds & room == bounds:
        return 0
    return int(np.count_nonzero(~room.holds(cells.xyz)))
