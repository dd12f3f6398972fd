"""Guns and puffers are told, and whatever only looks like one for a time is not."""

import pytest

import life3d
from life3d import Growth

pytestmark = pytest.mark.usefixtures("compiled")

GUN = life3d.load("gosper-gun")  # Its gliders fly south-east, through (23, 9) and on.
GLIDER, BLOCK = life3d.loads("bo$2bo$3o!"), life3d.loads("2o$2o!")
SWITCH_ENGINE = life3d.loads("3obo$o$3b2o$b2obo$obobo!")


def growth_of(world, limit=1000):
    return life3d.identify(world, limit).growth


def gains(world, generation, lag=120):
    then = world.step(generation)
    return then.step(lag).population - then.population


@pytest.mark.parametrize(
    ("world", "period"),
    [
        (GUN, 30),
        (GUN.rotated().moved(-(10**11), 7), 30),
        (life3d.load("simkin-gun"), 120),
        (GUN.placed(GUN.rotated(2), -50, -20), 30),
        (GUN.placed(BLOCK, 700, 0), 30),
        (GUN.placed(GLIDER.rotated(2), -20, -20), 30),
        (GUN.placed(life3d.load("galaxy"), 0, -30), 120),
    ],
    ids=["gosper", "far", "simkin", "two", "by a block", "by a stray", "by a galaxy"],
)
def test_guns(world, period):
    assert growth_of(world) == Growth("gun", period)


@pytest.mark.desktop("the kernels' speed")
def test_a_puffer_that_rises_from_debris():
    assert growth_of(SWITCH_ENGINE, 20_000) == Growth("puffer", 288)


@pytest.mark.parametrize(
    ("rle", "rule", "period"),
    [
        ("B$B.B$A2BA$2B2A!", "/2/3", 4),
        pytest.param(
            "2BA$4A$.2BA$A.B!", "345/2/4", 2, marks=pytest.mark.desktop("the kernels' speed")
        ),
        ("o2bob3o$obo3bo$2bob2obo$2obo2bo2$b2obo2bo$bo2bo2bo$o!", "B013468/S02", 32),
    ],
)
def test_puffers_with_dying_cells_or_in_blinking_space(rle, rule, period):
    world = life3d.loads(rle, rule=rule)
    assert growth_of(world) == Growth("puffer", period)
    assert gains(world, 960, period) == gains(world, 2880, period) > 0


@pytest.mark.parametrize(
    "world",
    [
        GUN.placed(BLOCK, 1023, 1009),
        GUN.placed(GLIDER.rotated(2), 2023, 2009),
        GUN.placed(GUN.flipped("x"), 2001, 0),
        GUN.placed(GLIDER, -1000, -1000),
    ],
    ids=["block in the line of fire", "glider head on", "streams that meet", "glider from behind"],
)
@pytest.mark.desktop("the kernels' speed")
def test_a_gun_with_a_crash_ahead_is_not_claimed(world):
    assert gains(world, 600) == gains(world, 720) > 0
    assert growth_of(world) is None
    populations = [world.step(4000 + 600 * n).population - world.population for n in range(3)]
    assert populations != [gains(world, 600) * (4000 + 600 * n) // 120 for n in range(3)]


@pytest.mark.parametrize(
    "world",
    [
        life3d.load("r-pentomino"),
        life3d.load("gosper-gun", size="400x400"),
        life3d.loads("2o$2o!", rule="B12/S012345678"),
        life3d.loads("2b3o$bo2bo$o3bo$o2bo$3o!", rule="B36/S23"),
    ],
    ids=["methuselah", "torus", "quadratic", "replicator"],
)
@pytest.mark.desktop("the kernels' speed")
def test_other_growth_is_not_claimed(world):
    assert growth_of(world, 600) is None
