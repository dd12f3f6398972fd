"""Twisted, shifted and endless grids: their spelling, their seams, and their step."""

import itertools
import shutil

import numpy as np
import pytest

from life3d.engine import LIFE, Grid, Seam, make_world, parse_rule, world_from_array
from life3d.errors import LifeError
from tests import reference
from tests.engine.samples import (
    FLAT_FAMILIES,
    GLIDER,
    GRIDS,
    LWSS,
    cells_of,
    random_rule_text,
    random_states,
)
from tests.engine.test_golly import golly

SIZES = [(1, 1), (1, 6), (7, 1), (2, 5), (6, 2), (62, 3), (63, 4), (64, 5), (65, 6), (4, 64)]
SIZES += [(3, 65), (130, 8), (9, 127), (20, 14)]


def soups(spelling, sizes):
    """Each size gets another family of rules, and each grid begins with another."""
    first = GRIDS.index(spelling)
    rng = np.random.default_rng(first)
    for index, (width, height) in enumerate(sizes):
        if spelling[0] == "S":
            width = height = max(width, height) if index % 4 else width
        text = random_rule_text(FLAT_FAMILIES[(first + index) % len(FLAT_FAMILIES)], rng)
        grid, rule = spelling.format(w=width, h=height), parse_rule(text)
        states = random_states(rule, (width, height, 1), rng)
        yield text, grid, states, world_from_array(states, rule, Grid.parse(grid))


@pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")
@pytest.mark.parametrize("spelling", [grid for grid in GRIDS if grid[0] != "M"])
def test_golly_agrees(tmp_path, use_kernels, spelling):
    for index, (text, grid, states, world) in enumerate(soups(spelling, SIZES)):
        # On a tube, a step of 270 is laid out more than once.
        n = 270 if index == 3 else 3 + index
        _rule, cells = golly(tmp_path, states[0], f"{text}:{grid}", n, world.rule.states > 2)
        assert world.grid.suffix + "\n" in (tmp_path / "end.rle").read_text()
        for compiled in (False, True):
            use_kernels(compiled)
            ours = world.step(n).cells()
            assert ours.centred_on((0, 0, 0)).same_as(cells.centred_on((0, 0, 0))), (text, grid)


@pytest.mark.parametrize("spelling", ["M{w},{h}", "T0,{h}", "P{w},0"])
def test_the_reference_agrees_on_each_cell_and_population(use_kernels, spelling):
    for text, grid, _states, world in soups(spelling, SIZES[:11]):
        cells, counts = reference.as_dict(world.cells()), []
        for generation in range(3):
            cells = reference.step(
                cells, world.rule, world.edge, (*world.grid.sides, 1), generation
            )
            counts.append(len(cells))
        for compiled in (False, True):
            use_kernels(compiled)
            later, populations = world.trace(3)
            assert populations.tolist() == counts, (text, grid)
            assert reference.as_dict(later.cells()) == cells, (text, grid)
            assert reference.as_dict(world.step(3).cells()) == cells, (text, grid)


@pytest.mark.parametrize(
    ("text", "edge", "sides", "suffix"),
    [
        ("K40*,20", "klein", (40, 20), "K40*,20"),
        ("k40,20", "klein", (40, 20), "K40,20*"),
        ("K40*-3,20", "klein", (40, 20), "K40*+1,20"),
        ("K40,21*+1", "klein", (40, 21), "K40,21*"),
        ("T30-35,20", "torus", (30, 20), "T30-5,20"),
        ("T30,20+20", "torus", (30, 20), "T30,20"),
        ("T30+5", "torus", (30, 30), "T30+5,30"),
        ("C9", "cross", (9, 9), "C9,9"),
        ("S30", "sphere", (30, 30), "S30"),
        ("M40,20", "moebius", (40, 20), "M40,20"),
        ("T0,7", "tube", (0, 7), "T0,7"),
        ("P7,0", "strip", (7, 0), "P7,0"),
    ],
)
def test_a_grid_has_one_spelling(text, edge, sides, suffix):
    grid = Grid.parse(text)
    assert (grid.edge, grid.sides, grid.suffix) == (edge, sides, ":" + suffix)
    assert {grid} == {Grid.parse(suffix)}
    assert (grid.size is None) == (0 in sides)


def test_an_edge_and_a_size_name_one_grid():
    edges = "klein", "moebius", "cross", "tube", "strip"
    suffixes = [Grid.of(edge, (40, 20, 1)).suffix for edge in edges]
    assert suffixes == [":K40*,20", ":M40,20", ":C40,20", ":T0,20", ":P0,20"]
    assert Grid.parse("T30,20+20") == Grid("torus", (30, 20, 1))
    with pytest.raises(LifeError, match=r"square.*40x40.*40x20"):
        Grid.of("sphere", (40, 20, 1))
    for edge in (*edges, "sphere"):
        with pytest.raises(LifeError, match="torus or dead"):
            make_world(cells_of(GLIDER), parse_rule("4555"), Grid.of(edge, (8, 8, 8)))


@pytest.mark.parametrize("spelling", GRIDS)
def test_the_seams_say_where_a_cell_comes_back(spelling):
    grid = Grid.parse(spelling.format(w=8, h=6))
    width, height = grid.sides

    def cell(side, p, depth):
        places = {"left": (depth, p), "right": (width - 1 - depth, p), "top": (p, depth)}
        return [*places.get(side, (p, height - 1 - depth)), 0]

    assert len(grid.seams) == {"moebius": 1, "tube": 1, "strip": 0}.get(grid.edge, 2)
    for seam, p, depth in itertools.product(grid.seams, range(6), range(3)):
        n = grid.sides[seam.one in ("left", "right")] or 100
        there = (n - 1 - p - seam.shift if seam.reversed else p + seam.shift) % n
        assert grid.locate(cell(seam.one, p, -1 - depth)).tolist() == cell(seam.other, there, depth)
        assert grid.locate(cell(seam.other, there, -1 - depth)).tolist() == cell(seam.one, p, depth)
    assert Seam("bottom", "top", True, 1) in Grid.parse("K8*+1,6").seams


@pytest.mark.parametrize(
    "grid", ["T20+3,16", "T20,16-5", "K20*,16", "M20,16", "T0,16", "T16,0", "P0,16"]
)
@pytest.mark.desktop("the kernels' speed")
def test_a_long_step_skips_only_true_repeats(compiled, grid):
    for ship in (GLIDER, LWSS):
        world = make_world(cells_of(ship, 5, 5), LIFE, Grid.parse(grid))
        assert world.step(40_003).same_cells(world.trace(40_003)[0])


def test_ships_far_apart_in_a_tube_cost_nothing_between(compiled):
    tube = Grid.parse("T0,10")
    far = make_world(cells_of(GLIDER), LIFE, tube).step(4 * 10**11 + 8)
    assert far.cells().same_as(cells_of(GLIDER, 10**11 + 2, 2))
    both = far.edited(cells_of(GLIDER)).step(400)
    assert (both.population, both.extent[0]) == (10, 10**11 + 5)
    assert not both.can_leap
