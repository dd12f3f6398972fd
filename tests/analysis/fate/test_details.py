"""Heat, volatility, mod and the range of rules, against LifeWiki's figures and by running."""

from pathlib import Path

import pytest

from life3d.analysis import Growth, describe_details, identify
from life3d.catalog import name_of
from life3d.engine import LifeLikeRule, parse_rule
from life3d.engine.editing.move_rotate import rotated
from life3d.engine.editing.transform import with_rule
from life3d.engine.rules.neighbourhoods import LETTER_OF
from tests.worlds import named


@pytest.mark.parametrize(
    ("id", "heat", "volatility", "mod", "code"),
    [
        ("block", 0, 0, 1, "xs4_33"),
        ("blinker", 4, 0.8, 1, "xp2_7"),
        ("beacon", 2, 0.25, 2, "xp2_318c"),
        ("glider", 4, None, 2, "xq4_153"),
        ("lwss", 11, None, 2, "xq4_6frc"),
        ("pentadecathlon", 22.4, 1, 15, "xp15_4r4z4r4"),
    ],
)
def test_known_figures(id, heat, volatility, mod, code):
    fate = identify(named(id))
    assert (fate.heat, fate.volatility) == pytest.approx((heat, volatility))
    assert (fate.mod, fate.code) == (mod, code)


@pytest.mark.parametrize("id", ["glider", "beacon"])
def test_it_works_in_just_the_rules_of_its_range(id):
    world = named(id)
    least, greatest = (
        rule.by_arrangement(rule.table(0)) for rule in map(parse_rule, identify(world).rules)
    )
    kinds = [(n.bit_count(), letter) for n, letter in enumerate(LETTER_OF[""])]
    for alive, kind in [(alive, kind) for alive in (0, 1) for kind in sorted(set(kinds))][1:]:
        chosen, table = [each == kind for each in kinds], least.copy()
        table[alive, chosen] ^= True
        other = with_rule(world, LifeLikeRule.of_table(table, 2, ""))
        works = all(other.step(n).same_cells(world.step(n)) for n in range(1, 5))
        assert works == (least != greatest)[alive, chosen].all(), (alive, kind)


def test_an_oblique_ship_has_a_slope():
    assert "Slope 2" in describe_details(identify(named("sir-robin")))[0]


@pytest.mark.parametrize("id", ["herschel", "b-heptomino", "pi-heptomino", "r-pentomino", "toad"])
def test_a_known_shape_is_named_whichever_way_it_lies(id):
    world = rotated(named(id).step(id == "toad"), 1)
    assert name_of(world, identify(world, 10)) == id


@pytest.mark.desktop("the kernels' speed")
def test_two_puffers_that_fly_apart_are_a_puffer():
    world = named(Path(__file__).parents[2] / "samples/two-puffers.rle")
    assert identify(world).growth == Growth("puffer", 24)
