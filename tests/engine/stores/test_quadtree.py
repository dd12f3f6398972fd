"""The quadtree against the tiles and the reference: its answers, its edits and its steps."""

import gc
import pickle
import zlib

import numpy as np
import pytest

from life3d.engine import Box, Cells, Clip, Plane, Stepper, limits
from life3d.engine.editing import move_rotate
from life3d.engine.editing.clip import population_in
from life3d.errors import LimitError
from life3d.jobs import finish
from tests import reference
from tests.engine.samples import GLIDER, GUN, cells_of, random_rule_text, soup, world_of
from tests.worlds import named

pytestmark = pytest.mark.usefixtures("compiled")

TWO_STATES = ["life", "totalistic", "V", "H", "B0", "hensel", "MAP"]
FAR_OFF = [(0, 0, 0), (-(2**63) - 77, 2**63 + 5, 0), (3**90, -(7**40), 0)]


def as_tree(world):
    return Plane(world.tree, world.rule, world.generation)


def leapt(world, n):
    return as_tree(world)._run(n, None)


def scattered(rng, rule="Life"):
    """Some patches of soup, near the origin and away from it."""
    spread = int(rng.choice([40, 300, 5000]))
    patches = [
        soup(rule, "infinite", (*rng.integers(1, 70, 2).tolist(), 1), rng)
        .cells()
        .moved((*rng.integers(-spread, spread, 2), 0))
        for _patch in range(rng.integers(1, 5))
    ]
    return world_of(*patches, rule=rule, generation=int(rng.integers(2)))


def box_near(world, rng):
    xyz = world.cells().xyz
    corner = xyz[rng.integers(len(xyz))] - (*rng.integers(0, 90, 2), 0)
    return Box(tuple(corner.tolist()), (*rng.integers(1, 200, 2).tolist(), 1))


@pytest.fixture
def memory(monkeypatch):
    return lambda megabytes: monkeypatch.setattr(limits, "memory", megabytes)


@pytest.mark.parametrize("shift", FAR_OFF, ids=["near", "at 2^63", "far"])
@pytest.mark.parametrize("seed", range(6))
def test_a_tree_answers_as_the_tiles_do(seed, shift):
    rng = np.random.default_rng(seed)
    tiled = scattered(rng)
    tree = as_tree(move_rotate.moved(as_tree(tiled), shift))
    assert (tree.population, tree.bounds) == (tiled.population, tiled.bounds.moved(shift))
    assert tree.same_shape(tiled) and tree.same_cells(tiled) == (not any(shift))
    for _question in range(6):
        box = box_near(tiled, rng)
        assert np.array_equal(tree.window(box.moved(shift)), tiled.window(box))
        assert tree.cells(box.moved(shift)).same_as(tiled.cells(box).moved(shift))
        assert population_in(tree, box.moved(shift)) == len(tiled.cells(box))
        asked = Cells.at(rng.integers(box.corner, box.end, (50, 3)))
        assert np.array_equal(tree.states_at(asked.moved(shift).xyz), tiled.states_at(asked.xyz))


@pytest.mark.parametrize("pitch", [2, 32, 64, 512, 2**20])
@pytest.mark.parametrize("shift", [0, -(2**63), 2**200], ids=["near", "at 2^63", "far"])
def test_a_tree_is_as_full_as_the_tiles(pitch, shift):
    tiled = scattered(np.random.default_rng(pitch))
    tree = move_rotate.moved(as_tree(tiled), (shift, -shift, 0))
    box = tiled.cells().chosen([0]).bounds.grown((pitch + 99, pitch + 70, 0)).snapped(pitch)
    expected = tiled.fullness(box, pitch)
    assert expected.any()
    assert np.array_equal(as_tree(tree).fullness(box.moved((shift, -shift, 0)), pitch), expected)


@pytest.mark.parametrize("shift", FAR_OFF, ids=["near", "at 2^63", "far"])
@pytest.mark.parametrize("seed", range(4))
@pytest.mark.desktop("HashLife")
def test_edits_and_odd_steps_in_any_order(seed, shift):
    rng = np.random.default_rng(seed)
    tiled = scattered(rng)
    tree = move_rotate.moved(as_tree(tiled), shift)
    for _round in range(4):
        box, n = box_near(tiled, rng), int(rng.integers(1, 90))
        states = rng.integers(0, 2, 300).astype(np.uint8)
        cells = Cells(rng.integers(box.corner, box.end, (300, 3)), states)
        places = np.unique(cells.xyz, axis=0, return_index=True)[1]
        cells = cells.chosen(places)
        tiled, tree = tiled.edited(cells), as_tree(tree).edited(cells.moved(shift))
        tiled, tree = tiled.trace(n)[0], leapt(tree, n)
        assert tree.cells(tree.bounds).same_as(tiled.cells().moved(shift))


@pytest.mark.parametrize("how", ["clockwise", "anticlockwise", "left-right", "up-down"])
@pytest.mark.parametrize("mode", ["add", "overwrite", "toggle"])
def test_a_piece_of_a_tree_is_cut_turned_and_pasted_as_one_of_tiles(how, mode):
    rng = np.random.default_rng([len(how), len(mode)])
    tiled = scattered(rng)
    box, results = box_near(tiled, rng), []
    for form in (as_tree, lambda world: world):
        piece = finish(Clip.cut(form(tiled), box))
        piece = finish(Clip(form(piece.world), box.moved((5, -9, 0))).reoriented(how))
        results.append(finish(Clip(form(piece.world), piece.box).onto(form(tiled), mode)))
    assert results[0].cells().same_as(results[1].cells())


@pytest.mark.parametrize("family", TWO_STATES)
@pytest.mark.desktop("HashLife")
def test_hashlife_agrees_with_the_reference(family):
    rng = np.random.default_rng(zlib.crc32(family.encode()))
    for generation in range(4):
        world = soup(random_rule_text(family, rng), "infinite", (7, 6, 1), rng, generation)
        n = int(rng.integers(1, 8))
        start = reference.as_dict(world.cells())
        expected = reference.run(start, world.rule, n, generation=generation)
        assert reference.as_dict(leapt(world, n).cells()) == expected, (world, n)


@pytest.mark.parametrize("family", TWO_STATES)
@pytest.mark.desktop("HashLife")
def test_hashlife_agrees_with_the_tiles(family):
    rng = np.random.default_rng(zlib.crc32(family.encode()))
    for _attempt in range(5):
        world, n = scattered(rng, random_rule_text(family, rng)), int(rng.integers(1, 200))
        assert leapt(world, n).same_cells(world.trace(n)[0]), (world, n)


@pytest.mark.parametrize("generation", [0, 1])
@pytest.mark.desktop("HashLife")
def test_an_empty_world_stays_empty_under_a_rule_that_blinks(generation):
    empty = world_of("b", rule="B0/S", generation=generation)
    assert [leapt(empty, n).population for n in (1, 2, 1, 7)] == [0, 0, 0, 0]


@pytest.mark.desktop("HashLife")
def test_a_tiny_memory_is_collected_and_gives_the_same_cells(memory, monkeypatch):
    from life3d.engine.kernels.hashlife_pool import NodePool

    collections, collect = [], NodePool._collect
    monkeypatch.setattr(NodePool, "_collect", lambda memo: collections.append(1) or collect(memo))
    memory(1)
    tree = tiled = soup("Life", "infinite", (300, 300, 1), 3)
    for n in (301, 77, 1000, 511, 2047):
        tree, tiled = leapt(tree, n), tiled.trace(n)[0]
        assert tree.same_cells(tiled)
    assert len(collections) > 3


@pytest.mark.desktop("HashLife")
def test_a_run_that_cannot_fit_stops_at_a_good_world(memory):
    memory(1)
    start = soup("B2/S", "infinite", (20, 20, 1), 3)
    world, stepper = move_rotate.moved(start, (2**50, 0, 0)), Stepper()
    with pytest.raises(LimitError, match="1 MB"):
        while True:
            world = stepper.towards(world, 10**6)
    assert world.generation > 100
    assert world.same_shape(start.trace(world.generation)[0])


@pytest.mark.desktop("HashLife")
def test_a_leap_that_is_given_up_at_any_pause_spoils_nothing(memory):
    memory(1)
    world = as_tree(soup("Life", "infinite", (200, 200, 1), 4))
    expected = world.trace(512)[0]
    for pauses in range(1, 40, 3):
        leap = world.leap(512)
        for _pause in zip(range(pauses), leap, strict=False):
            pass
        leap.close()
        assert world._run(512, None).same_cells(expected)


@pytest.mark.desktop("HashLife")
def test_a_run_that_is_left_in_the_middle_of_a_leap_hands_its_pool_on(monkeypatch):
    """Each pool takes 1,024 MB of addresses, so they cannot wait for the garbage collector."""
    from life3d.engine.kernels import hashlife_pool

    pools, make = [], hashlife_pool.NodePool
    monkeypatch.setattr(
        hashlife_pool, "NodePool", lambda *arguments: pools.append(1) or make(*arguments)
    )
    hashlife_pool.forget()
    gc.disable()
    try:
        for seed in range(4):
            world = as_tree(soup("Life", "infinite", (16, 16, 1), seed))
            assert Stepper().towards(world, 10**6) is world
    finally:
        gc.enable()
    assert len(pools) == 1


@pytest.mark.desktop("HashLife")
def test_a_pool_that_the_system_refuses_is_not_called_too_small(memory, monkeypatch):
    memory(2**40)  # more than any machine has addresses for
    monkeypatch.setattr("life3d.engine.kernels.hashlife_pool._MOST_SLOTS", 2**50)
    with pytest.raises(LimitError, match="asks for less"):
        as_tree(world_of(GLIDER)).step()


@pytest.mark.parametrize(
    ("name", "n", "population"),
    [
        ("gosper-gun", 2**70 + 1, 196765270119568550614),
        ("breeder", 12_345, 213_294),
        ("breeder", 2**30, 1_501_200_785_119_337),
        ("breeder", 2**100, 2092367245128893587945263142142763740769066922547198702081),
    ],
)
@pytest.mark.desktop("HashLife")
def test_populations_that_golly_gives(name, n, population):
    later = named(name).step(n)
    assert (later.generation, later.population) == (n, population)


@pytest.mark.desktop("HashLife")
def test_a_deep_world_is_turned_moved_and_pickled_whole():
    world = world_of(GUN, cells_of(GLIDER, -40, 0)).step(2**64)
    turned = move_rotate.rotated(world, 1)
    assert turned.bounds.corner == world.bounds.corner and not turned.same_cells(world)
    assert move_rotate.rotated(turned, 3).same_cells(world)
    half_turned = move_rotate.flipped(move_rotate.flipped(world, 0), 1)
    assert half_turned.same_cells(move_rotate.rotated(world, 2))
    assert pickle.loads(pickle.dumps(world)).step(30).population == world.population + 5


@pytest.mark.desktop("HashLife")
def test_what_needs_a_list_of_cells_refuses():
    world = named("breeder").step(10**6)
    with pytest.raises(LimitError, match="list of the cells"):
        world.cells()
    with pytest.raises(LimitError, match="array"):
        world.to_array()


@pytest.mark.desktop("HashLife")
def test_growth_past_the_limits_of_the_tiles_goes_on_in_a_tree(either_step, monkeypatch):
    start = world_of("o", rule="B1/S012345678")
    expected = start.trace(90)
    monkeypatch.setattr(limits, "MAX_POPULATION", 1000)
    assert start.step(90).is_tree and start.step(90).same_cells(expected[0])
    assert start.trace(90)[1].tolist() == expected[1].tolist()
