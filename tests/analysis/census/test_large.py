"""Guns and large ships are counted whole, and nothing that is about to be hit counts as settled."""

import pytest

from life3d.catalog import census
from life3d.engine.editing.move_rotate import placed, rotated
from tests.engine.golly import GOLLY, needs_golly
from tests.worlds import named

pytestmark = pytest.mark.desktop("the kernels' speed")


@needs_golly
@pytest.mark.parametrize("generation", [960, 1001])
def test_corderships_are_only_spaceships(generation):
    world = named(next(GOLLY.rglob("corderships.rle"))).step(generation)
    rows = census(world)
    assert sum(row.count for row in rows if row.code.startswith("xq96_")) == 5
    assert all(row.code.startswith("xq") for row in rows)


@pytest.mark.parametrize(("id", "period"), [("gosper-gun", 30), ("p46-gun", 46)])
@pytest.mark.parametrize("generation", [0, 7, 133, 250])
def test_a_gun_is_a_gun_in_any_phase(id, period, generation):
    rows = {row.name: row for row in census(rotated(named(id), 1).step(generation))}
    assert rows.keys() - {"glider"} == {id}
    assert (rows[id].count, rows[id].code.split("_")[1]) == (1, f"g{period}")


def test_a_block_in_a_gliders_way_is_not_settled():
    two = placed(named("block"), named("block"), (40, 0, 0))
    world = placed(two, named("glider"), (-20, -20, 0))
    counted = [(row.name, row.count) for row in census(world) if row.motions[0]]
    assert sorted(counted) == [("block", 1), ("glider", 1)]
