import itertools

import pytest

from life3d.analysis import UNIDENTIFIED, identify
from life3d.catalog import census, count_objects, entries
from life3d.engine import Cells
from life3d.errors import LimitError
from life3d.formats import read_pattern
from life3d.jobs import finish
from tests import reference
from tests.engine.samples import (
    BAYS_4555,
    BLOCK,
    GLIDER,
    GUN,
    LWSS,
    PENTADECATHLON,
    R_PENTOMINO,
    cells_of,
    soup,
    world_of,
)

pytestmark = pytest.mark.usefixtures("compiled")


def codes(world):
    rows = census(world)
    objects = [cells for row in rows for cells in row.objects]
    assert world_of(Cells.at([]), *objects, **like(world)).same_cells(world)
    assert sum(map(len, objects)) == world.population
    assert all(row.count == len(row.objects) for row in rows)
    return {row.code: row.count for row in rows}


def like(world):
    return {"rule": str(world.rule), "edge": world.edge, "size": world.size}


def test_the_r_pentominos_ash():
    rows = census(world_of(R_PENTOMINO).step(1103))
    assert [(row.code, row.name, row.count) for row in rows] == [
        ("xs4_33", "block", 8),
        ("xq4_153", "glider", 6),
        ("xp2_7", "blinker", 4),
        ("xs6_696", "beehive", 4),
        ("xs5_253", "boat", 1),
        ("xs6_356", "ship", 1),
        ("xs7_2596", "loaf", 1),
    ]


@pytest.mark.parametrize(
    ("rle", "code", "period"),
    [
        (LWSS, "xq4_6frc", 4),
        ("2o$2o$2b2o$2b2o", "xp2_318c", 2),
        ("b3o$3o", "xp2_7e", 2),
        ("2o$o2bo$2b2o", "xs6_39c", 1),
        ("2o$obo$b2o$3b2o$3bobo$4b2o", "xs12_g8o653z11", 1),
        (PENTADECATHLON, "xp15_4r4z4r4", 15),
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_one_object_has_one_code_in_every_phase_and_orientation(rle, code, period):
    cells = cells_of(rle)
    for phase in range(max(period, 8)):
        cells = cells.flipped() if phase == 4 else cells.rotated()
        assert codes(world_of(cells).step(phase)) == {code: 1}


@pytest.mark.parametrize(
    ("rle", "expected"),
    [
        ("b", {}),
        ("2ob2o$2ob2o", {"xs4_33": 2}),
        ("2ob2o$2ob2o2$2ob2o$2ob2o", {"xs4_33": 4}),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o", {"xp2_7": 4}),
    ],
)
def test_neighbours_that_need_nothing_from_each_other_are_apart(rle, expected):
    assert codes(world_of(rle)) == expected


@pytest.mark.desktop("the kernels' speed")
def test_a_bystander_is_no_part_of_an_object():
    """A table stands only beside a block, but needs no second one."""
    base, tried = [cells_of("2o$2o2$4o$o2bo")], 0
    for x, y in itertools.product(range(-4, 7), range(-4, 8)):
        world = world_of(*base, cells_of(BLOCK, x, y))
        if world.population == 14 and world.step().same_cells(world):
            assert sorted(len(c) for row in census(world) for c in row.objects) == [4, 10]
            tried += 1
    assert tried > 20


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.desktop("the kernels' speed")
def test_each_object_of_some_ash_evolves_alone_as_it_does_there(seed):
    start = soup("Life", "torus", (48, 48, 1), seed)
    world = start.step(identify(start).since)
    assert UNIDENTIFIED not in codes(world)
    later = {}
    for cells in (cells for row in census(world) for cells in row.objects):
        later |= reference.run(reference.as_dict(cells), world.rule, 3, "torus", world.size)
    assert later == reference.as_dict(world.step(3).cells())


@pytest.mark.parametrize(
    ("rule", "age"), [("Life", 300), ("B36/S125", 201), ("B2-a/S12", 60), ("B2/S34H", 101)]
)
@pytest.mark.desktop("the kernels' speed")
def test_the_short_cut_for_plain_groups_changes_no_result(rule, age, monkeypatch):
    def objects():
        return [(r.code, [reference.as_dict(c) for c in r.objects]) for r in census(world)]

    world = soup(rule, "dead", (64, 64, 1), seed=2).step(age)
    quick = objects()
    monkeypatch.setattr("life3d.analysis.census.census._MOST_CELLS_IF_PLAIN", 0)
    assert quick == objects()


def test_objects_lie_across_the_edges_of_a_torus():
    cells = world_of(cells_of(BLOCK, -1, -1), cells_of(LWSS, -2, 10), cells_of("3o", 9, 0)).cells()
    world = world_of(Cells.at(cells.xyz % (30, 24, 1)), edge="torus", size=(30, 24, 1))
    assert codes(world) == {"xs4_33": 1, "xq4_6frc": 1, "xp2_7": 1}


def test_a_glider_on_its_way_to_a_crash_is_a_glider_but_its_target_is_not_settled():
    assert codes(world_of(GLIDER, cells_of(BLOCK, 8, 8))) == {"xq4_153": 1, UNIDENTIFIED: 1}


def test_a_blinker_that_the_edge_will_kill_is_no_blinker():
    assert codes(world_of("3o", edge="dead", size=(9, 9, 1))) == {UNIDENTIFIED: 1}


@pytest.mark.parametrize("age", [0, 1])
def test_objects_that_touch_in_one_phase_only_are_apart_in_each(age):
    assert codes(world_of("o3$3bo", rule="B026/S1").step(age)) == {"xp2_1": 2}


@pytest.mark.desktop("the kernels' speed")
def test_what_has_not_settled_is_counted_as_such():
    assert [(row.code[:7], row.name) for row in census(world_of(GUN))] == [
        ("zz_g30_", "gosper-gun")
    ]
    assert codes(world_of(GUN).step(300))["xq4_153"] == 10
    assert codes(soup("Life", "torus", (64, 64, 1), seed=1).step(30))[UNIDENTIFIED] > 0


def test_dying_cells_and_volumes_get_codes_that_claim_no_cells():
    ship = cells_of("2A$2B")
    brain = codes(world_of(ship, ship.rotated().moved((30, 30, 0)), rule="/2/3"))
    assert [(code[:6], count) for code, count in brain.items()] == [("zz_q1_", 2)]
    turned = Cells.at(BAYS_4555.xyz[:, ::-1] + 14)
    [row] = census(world_of(BAYS_4555, turned, rule="4555", edge="torus", size=(32, 32, 32)))
    assert (row.code[:6], row.name, row.count) == ("zz_q4_", "bays-4555-glider", 2)


def test_a_name_follows_the_code_into_other_rules():
    assert census(world_of(GLIDER, rule="HighLife"))[0].name == "glider"


@pytest.mark.parametrize(
    "entry",
    [
        e
        for e in entries()
        if e.kind in ("still", "oscillator", "spaceship")
        and e.rule.dimensions == 2
        and e.objects == 1
    ],
    ids=lambda entry: entry.id,
)
def test_catalog_objects_are_named_and_their_codes_read_back(entry):
    [row] = census(world_of(entry.cells.rotated(), rule=str(entry.rule)).step(3))
    assert (row.name, row.count) == (entry.id, 1)
    assert codes(world_of(read_pattern(row.code).cells, rule=str(entry.rule))) == {row.code: 1}


def test_progress_can_cancel():
    def progress(_found):
        raise InterruptedError

    with pytest.raises(InterruptedError):
        finish(count_objects(world_of(GLIDER)), progress)


def test_the_job_tells_how_many_objects_it_has_found():
    world, counts = world_of(GLIDER, cells_of("3o", 40, 0), cells_of("2o$2o", 0, 40)), []
    rows = finish(count_objects(world), lambda progress: counts.append(progress.reached))
    assert counts == sorted(counts)
    assert (counts[0], counts[-1], len(rows)) == (0, 3, 3)


def test_too_many_cells_are_refused(monkeypatch):
    monkeypatch.setattr("life3d.analysis.census.census.MAX_CENSUS_POPULATION", 4)
    with pytest.raises(LimitError, match="census"):
        census(world_of(GLIDER))


def test_a_traffic_light_is_counted_as_its_four_blinkers():
    [row] = census(world_of("2b3o2$o5bo$o5bo$o5bo2$2b3o"))
    assert (row.name, row.count) == ("blinker", 4)
