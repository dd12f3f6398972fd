"""The numpy step and the kernels, against the reference and against each other."""

import zlib
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from life3d.engine import MAX_COORDINATE, PLANE, Cells, Grid, limits, make_world, parse_rule
from life3d.errors import LifeError, LimitError
from tests import reference
from tests.engine.samples import (
    FLAT_FAMILIES,
    GLIDER,
    PENTADECATHLON,
    R_PENTOMINO,
    SOLID_FAMILIES,
    cells_of,
    random_rule_text,
    soup,
    world_of,
)

MANY_LETTERS = "B3-cjq4ikqy5jkr/S2-kn3-ky4ijqwy5kq"  # too many exceptions, so it runs on gates
KINDS = [(family, edge) for family in FLAT_FAMILIES for edge in ("torus", "dead", "infinite")] + [
    (family, edge) for family in SOLID_FAMILIES for edge in ("torus", "dead")
]


def random_world(family, edge, size, rng):
    rule = parse_rule(random_rule_text(family, rng))
    world = soup(rule, edge, size, rng, generation=int(rng.integers(2)))
    if edge != "infinite":
        return world
    corner = (*rng.integers(-6, 1, 2), 0)  # across the corner of four tiles
    return make_world(world.cells().moved(corner), rule, Grid.of(edge, None), world.generation)


def seeded(*words):
    return np.random.default_rng(zlib.crc32(" ".join(words).encode()))


@pytest.mark.parametrize(("family", "edge"), KINDS)
def test_steps_match_the_reference(either_step, family, edge):
    rng = seeded(family, edge)
    flat = [(1, 1, 1), (1, 7, 1), (7, 1, 1), (2, 2, 1), (3, 2, 1), (9, 8, 1), (65, 3, 1)]
    solid = [(1, 1, 1), (2, 1, 3), (1, 4, 2), (5, 4, 1), (4, 5, 4)]
    for size in solid if family.startswith("3D") else flat:
        world = random_world(family, edge, size, rng)
        cells = reference.as_dict(world.cells())
        expected = reference.run(cells, world.rule, 3, edge, size, world.generation)
        assert reference.as_dict(world.step(3).cells()) == expected, (world, size)
        assert reference.as_dict(world.cells()) == cells


@pytest.mark.parametrize(("family", "edge"), KINDS)
@pytest.mark.desktop("the kernels")
def test_kernels_match_numpy_at_awkward_widths(use_kernels, family, edge):
    rng = seeded(edge, family)
    for width in (1, 62, 63, 64, 65, 127, 128, 200):
        tallest = 8 if edge == "infinite" else 70
        size = (width, *rng.integers(1, 7, 2)) if "3D" in family else (width, tallest, 1)
        world, n = random_world(family, edge, size, rng), int(rng.integers(1, 12))
        use_kernels(False)
        expected, populations = world.trace(n)
        use_kernels(True)
        traced, counted = world.trace(n)
        assert counted.tolist() == populations.tolist(), (world, size)
        words = (getattr(each, "store", each).words for each in (traced, expected))
        assert np.array_equal(*words), (world, size)
        assert world.step(n).same_cells(expected), (world, size)


@pytest.mark.parametrize(
    "rule",
    [
        "Life",
        "B36/S23",
        "B3/S2-i34q",
        "345/2/4",
        "B0123478/S0134",
        "B2/S34H",
        "B2-a/S12",
        MANY_LETTERS,
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_sleeping_tiles_wake_in_time(compiled, rule):
    """While nothing reaches its edge, a board, which skips nothing, is the plane."""
    cells = soup(rule, "infinite", (150, 150, 1), seed=5).cells().moved((430, 430, 0))
    plane = make_world(cells, parse_rule(rule), PLANE)
    board = make_world(cells, parse_rule(rule), Grid("dead", (1024, 1024, 1)))
    assert plane.trace(420)[1].tolist() == board.trace(420)[1].tolist()
    assert plane.step(7).step(413).same_cells(board.step(420))


@pytest.mark.parametrize("states", [3, 4, 129, 130, 256])
def test_a_dying_cell_passes_through_every_state(either_step, states):
    world = world_of("o", rule=f"/2/{states}")
    assert world.step(states - 2).to_array().tolist() == [[states - 1]]
    assert world.step(states - 1).population == 0


def test_the_crystal_has_1675_cells_at_15(either_step):
    seed = Cells.at([(20, 20, 20)])
    assert (
        world_of(seed, rule="0-6/1,3/2/N", edge="dead", size=(40,) * 3).step(15).population == 1675
    )


def test_gliders_a_billion_cells_apart_are_cheap(either_step):
    world = world_of(GLIDER, cells_of(GLIDER, 10**9, -(10**12)))
    later = world.step(400)
    assert later.cells().same_as(world.cells().moved((100, 100, 0)))
    assert later.nbytes <= 8 * 512


@pytest.mark.desktop("the kernels' speed")
def test_a_glider_outruns_many_pools_of_tiles(compiled):
    assert world_of(GLIDER).step(400_000).bounds.corner == (100_000, 100_000, 0)
    assert world_of(GLIDER).trace(400_000)[0].bounds.corner == (100_000, 100_000, 0)  # no skipping


@pytest.mark.desktop("threads")
def test_threads_may_step_one_world_at_once(compiled):
    for world in (world_of(R_PENTOMINO), soup("tlife", "torus", (200, 200, 1), seed=1)):
        with ThreadPoolExecutor(3) as threads:
            results = list(threads.map(world.step, [500] * 6))
        assert all(result.same_cells(world.step(500)) for result in results)


def test_a_generation_count_has_no_limit(either_step):
    world = world_of("3o", rule="B03/S23", generation=10**30 + 1)
    assert world.step(3).generation == 10**30 + 4
    assert world.step(3).same_cells(world.at_generation(1).step(3))


@pytest.mark.parametrize("n", [-1, 1.5, "3", None])
def test_a_bad_count_of_generations_is_refused(n):
    with pytest.raises(LifeError, match="whole number"):
        world_of(GLIDER).step(n)


# Dying states keep a world in tiles, which have limits.


def test_growth_past_the_population_limit_is_refused(either_step, monkeypatch):
    monkeypatch.setattr(limits, "MAX_POPULATION", 1000)
    with pytest.raises(LimitError, match="population"):
        world_of("o", rule="012345678/1/3").step(10**6)


def test_spreading_past_the_memory_limit_is_refused(either_step, monkeypatch):
    monkeypatch.setattr(limits, "MAX_PLANE_BYTES", 4 * 512)
    with pytest.raises(LimitError, match="spread"):
        world_of("o", rule="/1/3").step(10**6)


def test_flying_past_the_furthest_coordinate_is_refused(either_step):
    world = world_of(cells_of("2B$2A", 0, MAX_COORDINATE - 9), rule="/2/3")
    assert world.step(8).population == 4
    with pytest.raises(LimitError, match="origin"):
        world.step(9)


@pytest.mark.parametrize(("ship", "column", "way"), [(GLIDER, 57, 1), ("bo$o$3o", 4, -1)])
def test_running_out_of_tiles_in_mid_step_spares_those_at_the_origin(compiled, ship, column, way):
    """Many gliders reach a tile's corner at once, while oscillators straddle the tiles' sides."""
    home = [cells_of(PENTADECATHLON, x, y) for x in (-69, -5, 59) for y in (20, 40)]
    fleet = [cells_of(ship, 256 * (n % 10) + column, 56 - 256 * (n // 10 + 1)) for n in range(100)]
    expected = world_of(*home, *(each.moved((15 * way, 15, 0)) for each in fleet))
    assert world_of(*home, *fleet).trace(60)[0].same_cells(expected)
