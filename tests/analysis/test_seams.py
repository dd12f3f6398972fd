"""What lies across a twisted, shifted or turned seam is seen whole."""

import itertools

import numpy as np
import pytest

from life3d.analysis import UNIDENTIFIED, Lineage, WhatIf, explain, identify
from life3d.catalog import census, entry, object_tracker, random_world
from life3d.engine import LIFE, Box, Cells, Grid, as_cell, make_world, parse_rule
from life3d.jobs import finish
from tests.engine.samples import GLIDER, GRIDS, LWSS, cells_of
from tests.worlds import places

pytestmark = pytest.mark.usefixtures("compiled")

JOINED = ["K{w}*+1,{h}", "K{w},{h}*", "C{w},{h}", "S{w}", "M{w},{h}", "T{w}+3,{h}", "T0,{h}"]


def run_of(world, length):
    return tuple(itertools.accumulate(range(length - 1), lambda w, _: w.step(), initial=world))


def laid(cells, grid):
    return make_world(Cells(grid.locate(cells.xyz), cells.states), LIFE, grid)


def on_seams(grid, along):
    """A place on each side that is joined."""
    width, height = grid.sides
    spots = {"left": (0, along), "right": (width, along), "top": (along, 0)}
    sides = [side for seam in grid.seams for side in (seam.one, seam.other)]
    return [(*spots.get(side, (along, height)), 0) for side in sides]


@pytest.mark.parametrize("spelling", JOINED)
def test_the_census_counts_one_object_across_each_seam(spelling):
    grid = Grid.parse(spelling.format(w=40, h=36))
    for name, place in itertools.product(("glider", "ship-tie", "pulsar"), on_seams(grid, 17)[::2]):
        world = laid(entry(name).cells.centred_on(place), grid)
        (row,) = census(world)
        assert (row.name, row.count) == (name, 1), place
        assert row.objects[0].same_as(world.cells())
        assert sorted(row.example.bounds.size) == sorted(entry(name).cells.bounds.size)


@pytest.mark.parametrize("spelling", JOINED)
@pytest.mark.desktop("the kernels' speed")
def test_the_census_of_ash_has_each_cell_once_and_what_it_names_repeats(spelling):
    grid = Grid.parse(spelling.format(w=40, h=36))
    world = random_world(LIFE, grid, grid.size_or((40, 36, 1)), 0.4, 2).step(300)
    rows = census(world)
    assert Cells.joined([cells for row in rows for cells in row.objects]).same_as(world.cells())
    for row in (row for row in rows if row.code != UNIDENTIFIED):
        for cells, motion in zip(row.objects, row.motions, strict=True):
            alone = make_world(cells, LIFE, grid)
            later = alone.step(motion.period)
            assert later.same_cells(alone) != any(motion.displacement)
            assert later.population == alone.population


@pytest.mark.parametrize("text", ["K60*,60", "K60,60*", "C60,60", "S60"])
def test_each_of_two_ships_in_file_across_a_seam_has_its_own_heading(text):
    grid = Grid.parse(text)
    for place in on_seams(grid, 20):
        pair = Cells.joined([cells_of(GLIDER, -6, -6), cells_of(GLIDER, 2, 2)])
        (row,) = census(laid(pair.moved(place), grid))
        assert (row.name, row.count) == ("glider", 2)
        for cells, motion in zip(row.objects, row.motions, strict=True):
            later = make_world(cells, LIFE, grid).step(4)
            assert later.cells().same_as(cells.moved(motion.displacement))


@pytest.mark.parametrize("text", ["K40*+1,36", "C40,36", "S40"])
def test_an_object_of_several_islands_is_tracked_across_a_twist(text):
    grid = Grid.parse(text)
    for name, place in itertools.product(("aircraft-carrier", "pulsar"), on_seams(grid, 17)):
        world, tracker = laid(entry(name).cells.centred_on(place), grid), object_tracker()
        finish(tracker.follow((world,)))
        assert [live.name for live in tracker.layer(world).objects] == [name], place


@pytest.mark.parametrize("spelling", JOINED)
def test_a_glider_stays_the_same_object_across_a_seam(spelling):
    grid = Grid.parse(spelling.format(w=24, h=24))
    start = (20, 9) if grid.edge == "moebius" or grid.sides[1] == 0 else (9, 20)
    trail = run_of(laid(cells_of(GLIDER, *start), grid), 28)
    for first in (0, 8):  # from before the seam, and from on it
        tracker = object_tracker()
        finish(tracker.follow(trail[first:]))
        layers = [tracker.layer(world) for world in trail[first:]]
        assert [live.name for live in {o for layer in layers for o in layer.objects}] == ["glider"]
        assert all(len(layer.cells) == 5 for layer in layers)


@pytest.mark.parametrize("text", ["K900*,800", "S900", "T900+70,800", "T0,800", "P0,800"])
def test_a_view_finds_the_objects_in_it_at_a_seam_and_far_from_one(text):
    grid = Grid.parse(text)
    for place in [(450, 400, 0), *on_seams(grid, 100)[:1]]:
        world, tracker = laid(entry("pulsar").cells.centred_on(place), grid), object_tracker()
        view = Box(as_cell(np.subtract(place, (10, 10, 0))), (20, 20, 1))
        finish(tracker.follow(run_of(world, 2), view))
        assert [live.name for live in tracker.layer(world).objects] == ["pulsar"]
        assert tracker.layer(world).cells.same_as(world.cells())


@pytest.mark.parametrize("spelling", GRIDS)
def test_cause_and_effect_follow_the_neighbours_that_the_step_counts(spelling):
    """Under a hexagonal rule, a twist makes some neighbours one-sided."""
    grid, rule = Grid.parse(spelling.format(w=8, h=6)), parse_rule("B24/S35H")
    trail = run_of(random_world(rule, grid, grid.size_or((8, 6, 1)), 0.5, 3), 5)
    alive = [places(world) for world in trail]
    parents = [{}]
    for world, after in zip(trail, alive[1:], strict=False):
        told = {cell: explain(world, (*cell, 0)) for cell in after}
        assert {why.outcome for why in told.values()} <= {"birth", "survival"}
        parents.append(
            {c: (places(why.neighbours) | {c}) & places(world) for c, why in told.items()}
        )
    for cell in sorted(alive[2])[::3]:
        up, down = Lineage((*cell, 0), 2, True), Lineage((*cell, 0), 2, False)
        what_if = WhatIf((*cell, 0), 2)
        for probe in (up, down, what_if):
            finish(probe.follow(trail))
        heirs = forebears = {cell}
        for age in (1, 2):
            heirs = {c for c, theirs in parents[2 + age].items() if theirs & heirs}
            forebears = set().union(*(parents[3 - age][c] for c in forebears))
            assert places(up.through(trail)[2 + age]) == heirs
            assert places(down.through(trail)[2 - age]) == forebears
        found = what_if.through(trail)[4]
        assert places(found.lost) | places(found.gained) == places(found.world) ^ alive[4]


@pytest.mark.parametrize(
    ("text", "ship", "kind", "period", "displacement"),
    [
        ("K16*,16", GLIDER, "oscillator", 128, None),
        ("M16,15", LWSS, "oscillator", 64, None),
        ("T0,10", GLIDER, "spaceship", 40, (10, 0, 0)),
        ("T0,12", LWSS, "spaceship", 4, (-2, 0, 0)),
        ("T12,0", LWSS, "oscillator", 24, None),
        ("P0,12", GLIDER, "still", 1, None),
    ],
)
def test_the_fate_of_a_ship(text, ship, kind, period, displacement):
    fate = identify(make_world(cells_of(ship, 4, 3), LIFE, Grid.parse(text)))
    assert (fate.kind, fate.period, fate.displacement) == (kind, period, displacement)


@pytest.mark.desktop("the kernels' speed")
def test_what_would_scatter_or_grow_on_the_plane_is_not_said_to_in_a_tube():
    tube = Grid.parse("T0,200")
    assert identify(make_world(entry("gosper-gun").cells, LIFE, tube), 500).growth is None
    # The glider comes round, and hits the block.
    pair = Cells.joined([cells_of(GLIDER, 0, 100), cells_of("2o$2o", 150, 50)])
    assert identify(make_world(pair, LIFE, tube), 400).kind == "unsettled"
