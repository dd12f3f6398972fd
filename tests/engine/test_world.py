"""Reading and editing worlds, against plain arrays."""

import math
import weakref
from collections import Counter

import numpy as np
import pytest

from life3d.engine import LIFE, Box, Cells, Grid, make_world, parse_rule, world_from_array
from life3d.errors import LifeError, LimitError
from tests.engine.samples import GLIDER, cells_of, random_states, soup, world_of
from tests.reference import as_cells, as_dict

FLAT = [
    (rule, edge, size)
    for rule in ("B3/S23", "23/3/200")
    for edge, size in [("torus", (130, 70, 1)), ("dead", (1, 5, 1)), ("infinite", (130, 70, 1))]
]
ALL = [*FLAT, ("4555", "torus", (65, 5, 6)), ("4/4/5/M", "dead", (3, 4, 5))]


def sample(rule, edge, size):
    world = soup(rule, edge, size, seed=3)
    return world_of(world.cells().moved((-70, -9, 0)), rule=rule) if edge == "infinite" else world


@pytest.mark.parametrize(("rule", "edge", "size"), ALL)
def test_an_array_comes_back_unchanged(rule, edge, size):
    rule = parse_rule(rule)
    states = random_states(rule, size, np.random.default_rng(1))
    world = world_from_array(states, rule, edge)
    assert np.array_equal(world.to_array(), states if rule.dimensions == 3 else states[0])
    assert world.population == np.count_nonzero(states)
    assert world.same_cells(make_world(Cells.from_array(states), rule, Grid.of(edge, size)))


@pytest.mark.parametrize(("rule", "edge", "size"), ALL)
def test_any_box_shows_the_cells_in_it(rule, edge, size):
    world, rng = sample(rule, edge, size), np.random.default_rng(2)
    for _ in range(40):
        corner = rng.integers((-100, -30, -1), (140, 80, 2))
        box = Box.between(corner, corner + rng.integers(0, (200, 100, 8)))
        expected = as_dict(world.cells().within(box))
        assert world.window(box).shape == box.size[::-1]
        assert as_dict(Cells.from_array(world.window(box), box.corner)) == expected
        assert as_dict(world.cells(box)) == expected


@pytest.mark.parametrize(("rule", "edge", "size"), FLAT)
@pytest.mark.parametrize("pitch", [1, 2, 4, 8, 16, 32, 64, 128, 2**40])
def test_density_is_the_share_of_cells_in_each_square(rule, edge, size, pitch):
    world = sample(rule, edge, size)
    counts = Counter((x // pitch, y // pitch) for x, y, _z in as_dict(world.cells()))
    for left, top in [(-3, -2), (1, 0), (0, 1), (-500, 0), (500, 500)]:
        shown = world.density(Box((left * pitch, top * pitch, 0), (9 * pitch, 5 * pitch, 1)), pitch)
        expected = [
            [math.ceil(255 * counts[left + x, top + y] / pitch**2) for x in range(9)]
            for y in range(5)
        ]
        assert shown.tolist() == [expected]


@pytest.mark.parametrize(("rule", "edge", "size"), ALL)
def test_edits_set_and_clear_cells_in_a_new_world(rule, edge, size):
    world, rng = sample(rule, edge, size).at_generation(9), np.random.default_rng(4)
    before = as_dict(world.cells())
    places = rng.integers((-3, -3, 0), np.add(size, (3, 3, 0)), (300, 3))
    edits = {tuple(place): int(rng.integers(world.rule.states)) for place in places.tolist()}
    expected = as_cells({cell: state for cell, state in (before | edits).items() if state})
    expected = expected.within(Box((0, 0, 0), size)) if world.size else expected
    edited = world.edited(as_cells(edits))
    assert edited.cells().same_as(expected)
    assert (edited.generation, edited.bounds) == (0, expected.bounds)
    assert (world.generation, as_dict(world.cells())) == (9, before)


@pytest.mark.parametrize(("rule", "edge", "size"), ALL)
def test_an_emptied_world(either_step, rule, edge, size):
    world = sample(rule, edge, size)
    empty = world.edited(Cells.at(world.cells().xyz, 0)).step(2)
    assert (empty.population, empty.extent, empty.bounds) == (0, (0, 0, 0), None)
    assert len(empty.cells()) == 0
    assert not empty.to_array().any()


def test_fingerprints_on_the_plane_ignore_place_and_nothing_else():
    cells = soup("/2/3", "infinite", (90, 70, 1), seed=1).cells()
    moved = [world_of(cells.moved((x, 3 * x, 0)), rule="/2/3") for x in (0, 1, 63, 64, -(10**9))]
    assert len({world.fingerprint() for world in moved}) == 1
    assert moved[0].same_shape(moved[1]) and not moved[0].same_cells(moved[1])
    pairs = [world_of("o", cells_of("o", x, y)) for x in range(1, 200, 7) for y in (-64, 0, 64)]
    assert len({world.fingerprint() for world in pairs}) == len(pairs)


def test_a_world_can_be_a_weak_key():
    world = world_of(GLIDER)
    assert weakref.WeakKeyDictionary({world: 1})[world] == 1


@pytest.mark.parametrize(
    ("rule", "edge", "size", "cause"),
    [
        ("Life", "torus", (0, 5, 1), "shorter"),
        ("Life", "torus", (99999, 99999, 1), "4096"),
        ("Life", "torus", (5, 5, 5), "flat board"),
        ("Life", "dead", None, "needs a size"),
        ("Life", "cone", (5, 5, 1), "cone"),
        ("4555", "torus", (257, 5, 5), "256"),
        ("4555", "infinite", None, "needs a volume"),
    ],
)
def test_a_world_that_cannot_be_is_refused(rule, edge, size, cause):
    with pytest.raises(LifeError, match=cause):
        world_of(GLIDER, rule=rule, edge=edge, size=size)


def test_a_state_beyond_the_rule_is_refused():
    with pytest.raises(LifeError, match="state 2"):
        world_of("AB")
    with pytest.raises(LifeError, match="state 2"):
        world_from_array(np.full((1, 2, 2), 2, np.uint8), LIFE, "torus")


def test_far_cells_are_refused_before_memory_is_taken():
    for x in (2**41, -(2**63), 2**63 - 1):
        with pytest.raises(LimitError, match="origin"):
            world_of(Cells.at([(x, 0, 0)]), rule="/2/3")
        assert world_of(Cells.at([(x, 0, 0)])).bounds == Box((x, 0, 0), (1, 1, 1))
    with pytest.raises(LimitError, match="array"):
        world_of("o", cells_of("o", 10**6, 10**6)).to_array()


@pytest.mark.parametrize("edge", ["torus", "dead", "infinite"])
def test_states_at_any_places_are_those_of_a_window(edge):
    states = np.random.default_rng(1).integers(0, 200, (1, 70, 130), np.uint8)
    world = world_from_array(states, parse_rule("23/3/200"), edge)
    box = Box((-70, -5, -1), (270, 140, 3))
    places = Cells.from_array(np.ones(box.size[::-1], np.uint8), box.corner).xyz
    assert np.array_equal(world.states_at(places), world.window(box).ravel())


def test_a_box_over_the_corner_of_a_torus_falls_into_pieces():
    box, size = Box((-2, 8, 0), (5, 30, 1)), (10, 10, 1)
    pieces = Grid("torus", size).boxes_for(box)
    assert sum(piece.volume for piece in pieces) == 50
    assert {(piece.corner[0], piece.size[0]) for piece in pieces} == {(8, 2), (0, 3)}
    assert Grid("dead", size).boxes_for(box) == [Box((0, 8, 0), (3, 2, 1))]
