"""Long steps skip cycles, and end where stepping every generation does."""

import numpy as np
import pytest

from life3d.analysis import identify
from life3d.engine import MAX_COORDINATE, Cells, kernels
from life3d.errors import LimitError
from tests.engine.samples import (
    BAYS_4555,
    BLOCK,
    FLAT_FAMILIES,
    GLIDER,
    GUN,
    LWSS,
    PENTADECATHLON,
    R_PENTOMINO,
    SOLID_FAMILIES,
    cells_of,
    random_rule_text,
    soup,
    world_of,
)

pytestmark = pytest.mark.usefixtures("compiled")

AGES = 10**18 + 7


def stepped(world, n):
    """A trace skips nothing."""
    return world.trace(n)[0]


@pytest.mark.parametrize(
    "world",
    [
        world_of("b"),
        world_of("6bo$2o$bo3b3o"),
        world_of(BLOCK),
        world_of("3o", generation=10**30),
        world_of("3o", cells_of(PENTADECATHLON, 10**9, 0)),
        world_of("o", rule="23/3/256"),
        world_of(GLIDER, edge="dead", size=(300, 300, 1)),
        world_of(GLIDER, edge="torus", size=(61, 67, 1)),
        world_of(GLIDER, cells_of(BLOCK, 11, 0), edge="torus", size=(23, 23, 1)),
        world_of(R_PENTOMINO, edge="torus", size=(48, 48, 1)),
        world_of(BAYS_4555, rule="4555", edge="torus", size=(12, 11, 9)),
        world_of("2o$o", rule="B0/S"),
        world_of("2o$o", rule="B0/S", generation=1),
    ],
    ids=repr,
)
@pytest.mark.desktop("the kernels' speed")
def test_a_cycle_is_skipped_to_the_right_phase(world):
    fate = identify(world)
    lead = fate.since - world.generation
    period = 2 * (fate.period or 1)
    later = world.step(AGES)
    assert later.generation == world.generation + AGES
    assert later.same_cells(stepped(world, lead + (AGES - lead) % period))


@pytest.mark.parametrize("family", FLAT_FAMILIES + SOLID_FAMILIES)
@pytest.mark.desktop("the kernels' speed")
def test_any_small_world_ends_where_a_trace_does(family):
    rng = np.random.default_rng(len(family))
    for attempt in range(6):
        size = (3, 4, 3) if "3D" in family else (*rng.integers(2, 9, 2).tolist(), 1)
        edge, n = ["torus", "dead"][attempt % 2], int(rng.integers(4096, 100_000))
        world = soup(random_rule_text(family, rng), edge, size, rng, int(rng.integers(2)))
        assert world.step(n).same_cells(stepped(world, n)), (world, n)


@pytest.mark.parametrize(
    ("rle", "rule", "way"),
    [(GLIDER, "Life", (1, 1, 0)), (LWSS, "Life", (-2, 0, 0)), ("2A$2B", "/2/3", (0, -4, 0))],
)
def test_a_ship_flies_as_far_as_the_plane_reaches(rle, rule, way):
    ship, periods = world_of(rle, rule=rule), 10**11 + 3
    expected = ship.step(1).cells().moved([step * periods for step in way])
    assert ship.step(4 * periods + 1).cells().same_as(expected)
    if ship.rule.states > 2:
        with pytest.raises(LimitError, match="origin"):
            ship.step(AGES)
    elif not kernels.CAN_LOAD:
        with pytest.raises(LimitError, match="The desktop app can"):
            ship.step(AGES)
    else:
        far = ship.step(4 * 10**40 + 1)
        assert far.bounds == ship.step(1).bounds.moved([step * 10**40 for step in way])


def test_a_glider_crosses_the_limit_of_the_tiles():
    last = 4 * (MAX_COORDINATE - 2)
    assert world_of(GLIDER).step(last).bounds.end == (MAX_COORDINATE + 1, MAX_COORDINATE + 1, 1)
    for more in range(1, 6):
        expected = world_of(GLIDER).step(more).cells().moved((last // 4, last // 4, 0))
        assert world_of(GLIDER).step(last).step(more).cells().same_as(expected)


@pytest.mark.desktop("the kernels' speed")
def test_a_glider_need_not_come_round_a_large_torus():
    size = (1021, 1019, 1)
    world = world_of(cells_of(GLIDER, 958, 3), edge="torus", size=size)
    expected = (world.cells().xyz + np.array([10**17, 10**17, 0])) % size
    assert world.step(4 * 10**17).cells().same_as(Cells.at(expected))


@pytest.mark.parametrize("rle", [R_PENTOMINO, GUN])
@pytest.mark.desktop("the kernels' speed")
def test_what_never_repeats_is_stepped(rle):
    assert world_of(rle).step(30_001).same_cells(stepped(world_of(rle), 30_001))


def test_a_cycle_skips_a_count_of_many_digits_before_hashlife_tries_it(monkeypatch):
    world = world_of("3o")
    monkeypatch.setattr(type(world), "leap", lambda *_: pytest.fail("it leapt"))
    assert world.step(10**900 + 1).same_cells(world.step(1))
