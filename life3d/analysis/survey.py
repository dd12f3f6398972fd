"""Learning new cycles from the cells that no known object accounts for."""

import numpy as np
from numpy.typing import NDArray

from life3d.analysis.components import cycle_alone, group_by_trails
from life3d.analysis.library import Library
from life3d.analysis.recognition import Recognition
from life3d.analysis.shapes import Shapes
from life3d.analysis.splitting import objects_in
from life3d.analysis.work import Work
from life3d.engine import Cells, Integers, Rule
from life3d.engine.numpy_step import step_cells

# Chaos is full of small groups, so those are only tried for short periods, and all at once.
_SHORT_PERIOD, _MOST_CELLS_IN_A_CROWD = 8, 100
_LONG_PERIOD, _MOST_CELLS_IN_THE_CLEAR = {2: 256, 3: 32}, 5000


def survey(found: Recognition) -> Work[None]:
    """Try ever wider groups round the loose cells: those that touch, those that share a
    neighbour, and those whose trails meet."""
    future, generation, library = found.future, found.generation, found.placed.library
    yield from found.admit()
    shapes = yield from found.islands()
    for span in (None, 0, future.horizon // 4, future.horizon):
        if not (shapes.having(found.loose) & (shapes.sizes <= _MOST_CELLS_IN_THE_CLEAR)).any():
            return
        if span is not None:
            yield from future.reach(generation + span)
            trails = future.trails(generation, span)
            labels = yield from group_by_trails(found.cells, trails, future.rule, future.grid)
            shapes = Shapes.of(found.cells, labels, future.grid)
        known = len(library.phases)
        yield from _try(library, shapes, shapes.having(found.loose), generation, not span)
        if len(library.phases) > known:
            yield from found.admit()


def _try(
    library: Library, shapes: Shapes, wanted: NDArray[np.bool_], generation: int, crowded: bool
) -> Work[None]:
    rule = library.rule
    longest = _SHORT_PERIOD if crowded else _LONG_PERIOD[rule.dimensions]
    most = _MOST_CELLS_IN_A_CROWD if crowded else _MOST_CELLS_IN_THE_CLEAR
    groups, keys = np.flatnonzero(wanted & (shapes.sizes <= most)), library.keys(shapes, generation)
    examples = dict(zip(keys[groups].tolist(), groups.tolist(), strict=True))
    groups = np.array([g for key, g in examples.items() if library.is_new(key, longest)], np.int64)
    hopeful = (yield from _coming_back(shapes, groups, rule, generation)) if crowded else groups
    library.mark_tried(keys[np.setdiff1d(groups, hopeful)].tolist(), longest)
    for group in hopeful.tolist():
        yield from _learn(library, shapes[group], generation, longest)
        library.mark_tried([int(keys[group])], longest)


def _coming_back(shapes: Shapes, groups: Integers, rule: Rule, generation: int) -> Work[Integers]:
    """Those of `groups` that, alone, have their shape again within a short period."""
    axis, back = rule.dimensions - 1, np.zeros(len(groups), np.bool_)
    cells, pitch = shapes.stacked(groups, axis, 2 * _SHORT_PERIOD + 2)
    for age in range(_SHORT_PERIOD):
        if not len(cells):
            break
        cells = step_cells(cells, rule, generation + age)
        slots = (cells.xyz[:, axis] + _SHORT_PERIOD) // pitch
        later, used = Shapes.of(cells, slots), np.unique(slots)
        back[used] |= later.hashes == shapes.hashes[groups[used]]
        exploded = later.sizes > 3 * shapes.sizes[groups[used]] + 8
        cells = cells.chosen(~exploded[later.groups])
        yield len(cells)
    return groups[back]


def _learn(library: Library, cells: Cells, generation: int, longest: int) -> Work[None]:
    rule = library.rule
    cycle = yield from cycle_alone(cells, rule, generation, longest)
    if not cycle:
        return
    for piece in objects_in(cycle, rule, generation, lambda: None):
        if library.knows(piece, generation):
            continue
        if own := (yield from cycle_alone(piece, rule, generation, longest)):
            # A ship is often seen for too short a time to be learnt again in each direction.
            (library.add_every_way if any(own.displacement) else library.add)(own, generation)
