"""Rules with up to 256 states, whose highest states fill a byte, through every path."""

import numpy as np
import pytest

from life3d.analysis import Fate, FateFinder, identify
from life3d.analysis.explanation import explain
from life3d.analysis.lineage import Lineage, WhatIf
from life3d.catalog import census, place
from life3d.engine import parse_rule
from life3d.engine.editing.transform import reshaped, with_rule
from life3d.formats import pattern_text, read_pattern
from life3d.jobs import finish
from life3d.views.colours import shades
from life3d.views.colours.states import shades_of
from tests import reference
from tests.engine.samples import MANY_STATES, cells_of, soup, world_of
from tests.reference import as_dict

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(params=[(n, edge) for n in (129, 130, 256) for edge in ("torus", "infinite", "3D")])
def world(request):
    states, edge = request.param
    if edge == "3D":
        return soup(f"2-6/4/{states}/M", "dead", (7, 6, 5), seed=states)
    return soup(f"23/3/{states}", edge, (20, 14, 1), seed=states)


@pytest.mark.parametrize("states", MANY_STATES)
@pytest.mark.parametrize("edge", ["infinite", "torus"])
@pytest.mark.desktop("the kernels' speed")
def test_one_dying_cell_is_counted_and_its_end_is_found(states, edge):
    start = world_of("o", rule=f"23/3/{states}", edge=edge, size=(9, 9, 1))
    for generation in (0, states // 2, states - 2):
        assert [row.count for row in census(start.step(generation))] == [1]
    assert identify(start) == Fate("extinct", states - 1)
    playing = FateFinder(start)
    while not playing.fate:
        playing.advance(1)
    assert playing.fate == Fate("extinct", states - 1)


@pytest.mark.parametrize("states", MANY_STATES)
@pytest.mark.desktop("the kernels' speed")
def test_a_block_outlasts_a_dying_cell(states):
    start = world_of("2o$2o", cells_of("o", 9, 0), rule=f"23/3/{states}")
    assert identify(start) == Fate("still", states - 1, 1)
    assert sorted(len(cells) for row in census(start) for cells in row.objects) == [1, 4]


def test_overlaid_worlds_have_a_live_cell_wherever_one_has_any(world):
    others = [world.step(n) for n in (1, 64, 127, 128, 200)]
    places = set().union(*(as_dict(one.cells()) for one in (world, *others)))
    assert as_dict(world.overlaid(others).cells()) == dict.fromkeys(places, 1)


@pytest.mark.parametrize("generation", [0, 100, 600])
@pytest.mark.desktop("the kernels' speed")
def test_the_census_holds_each_cell_with_its_state(world, generation):
    world = world.step(generation)
    found = [
        cell for row in census(world) for cells in row.objects for cell in as_dict(cells).items()
    ]
    assert sorted(found) == sorted(as_dict(world.cells()).items())


@pytest.mark.desktop("the kernels' speed")
def test_the_fate_is_true_and_begins_no_earlier(world):
    fate = identify(world, 5000)
    assert fate.kind in ("extinct", "still")
    assert world.step(fate.since).same_cells(world.step(fate.since + 1))
    assert not world.step(fate.since - 1).same_cells(world.step(fate.since))


def test_explanations_match_the_next_generation(world):
    later = as_dict(world.step().cells())
    for cell, state in as_dict(world.cells()).items():
        outcome = explain(world, cell).outcome
        assert (outcome == "decay", outcome == "survival") == (state > 1, later.get(cell) == 1)


@pytest.mark.desktop("the kernels' speed")
def test_a_dying_cell_descends_from_itself_alone():
    trail = tuple(world_of("o", rule="23/3/256").step(n) for n in range(256))
    lines = [Lineage((0, 0, 0), 0, upward=True), Lineage((0, 0, 0), 254, upward=False)]
    for line in lines:
        finish(line.follow(trail))
        found = line.through(trail)
        assert all(list(as_dict(found[n].cells())) == [(0, 0, 0)] for n in range(255))
    assert lines[0].through(trail)[255].population == 0


@pytest.mark.parametrize("edge", ["torus", "infinite"])
def test_what_if_matches_the_reference(edge):
    world = soup("23/3/256", edge, (12, 9, 1), seed=2)
    changed = as_dict(world.cells())
    cell = max(changed, key=changed.get)
    del changed[cell]
    changed = reference.run(changed, world.rule, 5, edge, world.size)
    real = as_dict(world.step(5).cells())
    trail, what_if = tuple(world.step(n) for n in range(6)), WhatIf(cell, 0)
    finish(what_if.follow(trail))
    lost, gained = (
        as_dict(w.cells())
        for w in (what_if.through(trail)[5].lost, what_if.through(trail)[5].gained)
    )
    assert lost == {c: state for c, state in real.items() if c not in changed}
    assert gained == {c: state for c, state in changed.items() if real.get(c) != state}


def test_files_and_transforms_keep_the_states(world):
    assert place(read_pattern(pattern_text(world))).world.same_cells(world)
    states = sorted(world.cells().states.tolist())
    larger = reshaped(world, "dead", (40, 40, 9 if world.rule.dimensions == 3 else 1))
    assert sorted(larger.cells().states.tolist()) == states
    for count in (100, 256):
        rule = parse_rule(f"4/4/{count}" + "/M" * (world.rule.dimensions == 3))
        kept = with_rule(world, rule).cells().states.tolist()
        assert sorted(kept) == [state for state in states if state < count]


@pytest.mark.parametrize("states", MANY_STATES)
def test_every_dying_state_has_a_dying_shade(states):
    empty, live, *dying = shades_of(
        np.arange(states, dtype=np.uint8), parse_rule(f"/2/{states}")
    ).tolist()
    assert (empty, live, dying) == (0, shades.LIVE, sorted(dying))
    assert (dying[0], dying[-1]) == (shades.DYING, shades.DYING + shades.DYING_SHADES - 1)
