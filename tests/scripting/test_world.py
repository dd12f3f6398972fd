"""The public World: where its cells are, arranging them, and comparing."""

import copy
import io
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import life3d
from life3d import LifeError, from_array, from_cells

GLIDER = life3d.loads("bo$2bo$3o!")
SPOTS = st.sets(st.tuples(st.integers(-70, 70), st.integers(-70, 70)), min_size=1, max_size=12)


def test_it_offers_only_what_is_documented():
    assert {name for name in dir(GLIDER) if name[0] != "_"} == {
        *("step", "generation", "population", "extent", "rule", "edge", "size", "to_array"),
        *("origin", "coordinates", "moved", "rotated", "flipped", "placed", "comments"),
        *("cropped", "without", "find"),
    }
    with pytest.raises(AttributeError):
        GLIDER.generation = 3


@given(SPOTS)
def test_coordinates_and_origin_agree_with_the_array(spots):
    world = from_cells(spots)
    places = world.coordinates()
    assert places.dtype == np.int64
    assert places.tolist() == [[x, y] for y, x in sorted((y, x) for x, y in spots)]
    assert np.array_equal(np.argwhere(world.to_array())[:, ::-1] + world.origin[:2], places)


@given(SPOTS, st.integers(-5, 5))
def test_turns_and_flips_are_those_of_the_array(spots, turns):
    world = from_cells(spots)
    states = world.to_array()
    for changed, expected in [
        (world.rotated(turns), np.rot90(states, -turns)),
        (world.flipped("x"), states[:, ::-1]),
        (world.flipped("y"), states[::-1]),
    ]:
        assert np.array_equal(changed.to_array(), expected) and changed.origin == world.origin


def arrangements(world):
    return [*map(world.rotated, (1, 2, 3)), world.flipped("x"), world.flipped("y")]


def test_a_ship_across_a_tubes_seam_is_turned_whole():
    world = life3d.loads("#CXRLE Pos=-40,-5\nx = 5, y = 11, rule = B3/S23:T0,11\no3bo$4o8$bo2bo$o!")
    for changed in world, *arrangements(world):
        assert [found.code for found in life3d.census(changed)] == ["xq4_6frc"]


@pytest.mark.parametrize(
    "grid", ["T10,20", "T20,10", "T12+3,12", "K14*,12", "K12,14*", "M14,16", "C16,16", "S16"]
)
@pytest.mark.parametrize("corner", [(-2, 4), (4, -2)])
def test_a_ship_across_any_seam_is_turned_and_flipped_whole(grid, corner):
    ship = life3d.load("lwss")
    corner = (-2, 4) if grid.startswith("M") else corner  # it has no other seam
    world = life3d.loads(f"x = 0, y = 0, rule = B3/S23:{grid}\n!")
    world = world.placed(ship, *np.subtract(corner, ship.origin[:2]))
    for changed in world, *arrangements(world):
        assert [found.code for found in life3d.census(changed)] == ["xq4_6frc"]


def test_a_board_whose_seams_survive_is_turned_and_flipped_as_its_array():
    states = np.random.default_rng(1).integers(0, 2, (12, 12))
    states[:, 4:7] = 0
    assert np.array_equal(from_array(states).rotated().to_array(), np.rot90(states, -1))
    assert np.array_equal(from_array(states, edge="klein").flipped().to_array(), states[:, ::-1])


def test_a_volume_is_arranged_with_its_states():
    states = np.arange(27).reshape(3, 3, 3) % 4 + 1
    world = from_array(states, rule="4/4/5/M")
    assert np.array_equal(world.flipped("z").to_array(), states[::-1])
    assert np.array_equal(world.rotated().to_array(), np.rot90(states, -1, (1, 2)))
    assert np.array_equal(world.moved(1, 0, -1).to_array(), np.roll(states, (-1, 1), (0, 2)))
    assert world.coordinates()[:4].tolist() == [[0, 0, 0], [1, 0, 0], [2, 0, 0], [0, 1, 0]]


def test_placing_adds_cells_and_keeps_the_rest():
    board = from_cells([(0, 0)], rule="B36/S23", size=(6, 6))
    both = board.placed(from_cells([(0, 0), (1, 0)]), 5, 2)
    assert both == from_cells([(0, 0), (5, 2), (0, 2)], rule="B36/S23:T6,6")
    later = GLIDER.step(7)
    arranged = later.moved(1, 2), later.rotated(), later.flipped(), later.placed(GLIDER, 9, 0)
    assert [world.generation for world in arranged] == [7] * 4


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: from_cells([(3, 3)], edge="dead", size="4x4").moved(1, 0), r"\(4, 3\).*4x4"),
        (lambda: from_cells([(0, 0), (4, 0)], size="8x4").rotated(), "1x5.*8x4"),
        (lambda: GLIDER.moved(0.5, 0), "dx must be a whole number"),
        (lambda: GLIDER.moved(0, 0, 1), "z of 0"),
        (lambda: GLIDER.flipped("z"), "x, y, not 'z'"),
        (lambda: GLIDER.placed("glider", 0, 0), "not str"),
        (lambda: GLIDER.placed(from_array([[2]], rule="/2/3"), 0, 0), "state 2"),
    ],
)
def test_what_cannot_be_arranged_is_refused(attempt, cause):
    with pytest.raises(LifeError, match=cause):
        attempt()


def test_equality_is_of_cells_place_rule_and_grid():
    assert GLIDER.step(4) == GLIDER.moved(1, 1) != GLIDER
    assert len({GLIDER, GLIDER.step(4).moved(-1, -1), GLIDER.rotated(4), GLIDER.flipped()}) == 2
    places = GLIDER.coordinates()
    others = from_cells(places, rule="B36/S23"), from_cells(places, size="9x9"), "glider"
    assert from_cells(places) == GLIDER and GLIDER not in others


@pytest.mark.parametrize("source", ["glider", "random", "crystal"])
def test_pickles_copies_and_text_give_the_same_world(source):
    world = life3d.load(source).step(3)
    twins = pickle.loads(pickle.dumps(world)), copy.copy(world), copy.deepcopy(world)
    for twin in (*twins, life3d.loads(life3d.dumps(world))):
        assert (twin, hash(twin), twin.generation) == (world, hash(world), 3)
        assert twin.step() == world.step()


def lit(world):
    return np.asarray(Image.open(io.BytesIO(world._repr_png_())))[..., 2] > 128


def test_a_notebook_shows_the_cells():
    assert np.array_equal(lit(GLIDER)[8::16, 8::16], np.pad(GLIDER.to_array(), 2))
    assert not lit(from_cells([])).any()
    volume = from_cells([(1, 2, 3)], rule="3D4,5/5", size=(4, 4, 4))
    assert np.argwhere(lit(volume)[8::16, 8::16]).tolist() == [[2, 1]]


def test_a_notebook_shows_lone_cells_far_apart():
    picture = lit(GLIDER.placed(GLIDER, -(10**11), 10**11))
    assert max(picture.shape) <= 480 and picture[:12, -12:].any() and picture[-12:, :12].any()


def test_a_part_is_cropped_found_and_taken_away():
    block, glider = life3d.loads("2o$2o!"), life3d.load("glider")
    world = glider.placed(block, 10, 3).placed(block, -7, 20).placed(life3d.loads("3o$2o!"), 30, 0)
    assert world.find(block) == [(10, 3), (-7, 20)]
    assert world.cropped(9, 2, 5, 5) == block.moved(10, 3)
    assert world.without(block, 10, 3).without(block, -7, 20).cropped(-99, -99, 120, 200) == glider
    wrapped = life3d.from_cells([(0, 0), (7, 0), (0, 7), (7, 7)], size="8x8").step()
    assert wrapped.find(block) == [(7, 7)]
    assert (wrapped.without(block, 7, 7).population, wrapped.cropped(0, 0, 4, 9).generation) == (
        0,
        1,
    )
