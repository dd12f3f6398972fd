"""Finds which named pattern an object is like."""

import functools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from life3d.analysis.codes import code_of, shape_hash
from life3d.analysis.components import Cycle, cycle_alone
from life3d.analysis.needs import analysable
from life3d.engine import Cells, Rule
from life3d.jobs import finish


class Named(NamedTuple):
    """A pattern whose id names the objects that are like it."""

    id: str
    rule: Rule
    cells: Cells
    period: int | None = None
    is_gun: bool = False


def name_by_code(code: str, cycle: Cycle, rule: Rule, named: Sequence[Named]) -> str | None:
    """Name a cycle. A block is a block under any rule, so other rules' entries serve too."""
    rule = analysable(rule)
    if rule.map:  # its codes may tell orientations apart, but a boat is a boat in each
        code = code_of(cycle, replace(rule, map=b""))
    populations = {len(phase) for phase in cycle.phases}
    candidates = [entry for entry in named if len(entry.cells) in populations]
    candidates.sort(key=lambda entry: entry.rule != rule)
    return next((e.id for e in candidates if _entry_code(e, cycle.period) == code), None)


@functools.lru_cache(maxsize=1024)
def _entry_code(entry: Named, period: int) -> str | None:
    if entry.period == 1:  # most of the catalog, and it needs no running
        return code_of(Cycle((entry.cells,), (0, 0, 0)), entry.rule)
    cycle = finish(cycle_alone(entry.cells, entry.rule, 0, period))
    return code_of(cycle, entry.rule) if cycle else None


def name_by_shape(shape: Cells, rule: Rule, named: Sequence[Named]) -> str | None:
    """Name cells that do not repeat alone, such as a gun or a methuselah."""
    for entry in named:
        alike = len(entry.cells) == len(shape) and entry.rule == rule
        if alike and shape_hash([entry.cells], rule) == shape_hash([shape], rule):
            return entry.id
    return None
