"""Gives an object its code, which is the same in every place, phase and orientation."""

import functools
import hashlib
import itertools
import re
from collections.abc import Iterator, Sequence

import numpy as np

from life3d.analysis.components import Cycle
from life3d.analysis.needs import analysable
from life3d.engine import Cell, Cells, Integers, LifeLikeRule, Rule, as_cell

_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"


def code_of(cycle: Cycle, rule: Rule) -> str:
    """The canonical apgcode, or one of our own for dying cells and volumes, which have none."""
    if any(cycle.displacement):
        kind = f"q{cycle.period}"
    elif cycle.is_still:
        kind = f"s{len(cycle.phases[0])}"
    else:
        kind = f"p{cycle.period}"
    if (rule.dimensions, rule.states) != (2, 2):
        return f"zz_{kind}_{_planes(_least_view(cycle.phases, rule))}"
    spellings = (_strips(view) for view in _views(cycle.phases, rule))
    return f"x{kind}_{min(spellings, key=lambda text: (len(text), text))}"


def shape_hash(phases: Sequence[Cells], rule: Rule) -> str:
    return hashlib.sha256(_as_bytes(_least_view(phases, rule))).hexdigest()[:10]


def _least_view(phases: Sequence[Cells], rule: Rule) -> Cells:
    return min((view.in_reading_order() for view in _views(phases, rule)), key=_as_bytes)


def _as_bytes(cells: Cells) -> bytes:
    return cells.xyz.astype("<i8").tobytes() + cells.states.tobytes()


def _planes(cells: Cells) -> str:
    """Give the depth, and then for each bit of the states, each layer as in an apgcode."""
    depth, words = int(cells.xyz[:, 2].max()) + 1, []
    for bit, z in itertools.product(range(int(cells.states.max()).bit_length()), range(depth)):
        plane = cells.chosen((cells.xyz[:, 2] == z) & (cells.states >> bit & 1 == 1))
        words.append(_strips(plane) if len(plane) else "0")
    return "_".join([str(depth), *words])


def _views(phases: Sequence[Cells], rule: Rule) -> Iterator[Cells]:
    for phase, symmetry in itertools.product(phases, symmetries(rule)):
        xyz = phase.xyz @ symmetry
        yield Cells(xyz - xyz.min(axis=0), phase.states)


@functools.lru_cache(maxsize=64)
def symmetries(rule: Rule) -> Integers:
    """The rotations and mirrorings that leave a rule as it is."""
    rule = analysable(rule)
    ways = _keeping(rule.offsets, rule.dimensions)
    return ways[[_keeps_table(rule, way) for way in ways]] if rule.map else ways


def _keeps_table(rule: LifeLikeRule, way: Integers) -> bool:
    weights = [rule.weights[rule.offsets.index(as_cell(cell @ way))] for cell in rule.offsets]
    lives = rule.table(0)
    rings = np.arange(lives.shape[1])[:, None] >> np.arange(len(weights)) & 1
    return np.array_equal(lives[:, rings @ weights], lives)


@functools.cache
def _keeping(offsets: tuple[Cell, ...], dimensions: int) -> Integers:
    """The rotations and mirrorings that leave a neighbourhood as it is."""
    entries = np.array(list(itertools.product((-1, 0, 1), repeat=dimensions**2)))
    matrices = np.zeros((len(entries), 3, 3), np.int64)
    matrices[:, :dimensions, :dimensions] = entries.reshape(-1, dimensions, dimensions)
    neighbours, numbering = np.array(offsets), np.array([1, 7, 49])
    images = np.sort(neighbours @ matrices @ numbering)
    kept: Integers = matrices[(images == np.sort(neighbours @ numbering)).all(axis=1)]
    return kept


def _strips(cells: Cells) -> str:
    x, y, _z = cells.xyz.T
    columns = np.zeros((y.max() // 5 + 1, x.max() + 1), np.int64)
    np.add.at(columns, (y // 5, x), 1 << y % 5)
    text = "z".join("".join(_DIGITS[c] for c in strip).rstrip("0") for strip in columns.tolist())
    return re.sub("0{2,39}", lambda gap: _gap(len(gap[0])), text)


def _gap(width: int) -> str:
    return {2: "w", 3: "x"}.get(width) or f"y{_DIGITS[width - 4]}"
