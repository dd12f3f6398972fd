"""Every figure that the catalog shows is the engine's."""

import re

import numpy as np
import pytest

from life3d import i18n
from life3d.analysis import identify
from life3d.analysis.census.census import UNIDENTIFIED
from life3d.catalog import KIND_NAMES, census, entries, entry, load, random_world, search
from life3d.engine import LIFE, PLANE, Box, Cells, make_world
from life3d.errors import LifeError
from tests.formats.helpers import places, shifted


def each(*kinds):
    chosen = [e for e in entries() if e.kind in kinds]
    return pytest.mark.parametrize("e", chosen, ids=lambda e: e.id)


def test_the_sixteen_classics_and_bays_gliders_are_there():
    populations = {
        "block": 4,
        "beehive": 6,
        "loaf": 7,
        "boat": 5,
        "blinker": 3,
        "toad": 6,
        "beacon": 8,
        "pulsar": 48,
        "galaxy": 48,
        "pentadecathlon": 12,
        "glider": 5,
        "lwss": 9,
        "gosper-gun": 36,
        "r-pentomino": 5,
        "diehard": 7,
        "acorn": 7,
        "bays-4555-glider": 10,
        "bays-5766-glider": 10,
    }
    assert {id: entry(id).population for id in populations} == populations


@each("still", "oscillator", "spaceship")
def test_kind_period_and_displacement(e):
    world = load(e.id).world
    start = places(world.cells())
    moved = shifted(start, *(e.displacement or (0, 0, 0)))
    returns = [n for n in range(1, e.period + 1) if places(world.step(n).cells()) == moved]
    assert returns == [e.period]
    if e.rule.dimensions == 2:
        fate = identify(world)
        assert (fate.kind, fate.since, fate.period) == (e.kind, 0, e.period)


@each("gun")
def test_a_gun_adds_one_glider_a_period(e):
    world = load(e.id).world.step(2 * e.period)
    later = world.step(e.period)
    assert later.population == world.population + 5
    assert places(e.cells) <= places(later.cells())


@each("puffer")
def test_a_puffer_moves_and_leaves_a_trail(e):
    world = load(e.id).world.step(5 * e.period)
    later = world.step(e.period)
    front = {cell for cell in places(world.cells()) if cell[1] < world.bounds.corner[1] + 6}
    assert shifted(front, *e.displacement) <= places(later.cells())
    assert later.bounds.corner[1] == world.bounds.corner[1] + e.displacement[1]
    assert world.step(10 * e.period).population > 2 * world.population


@each("breeder")
@pytest.mark.desktop("the kernels' speed")
def test_a_breeder_grows_with_the_square_of_time(e, compiled):
    """The second difference of t² / k is the same at all times."""
    lap, worlds = 15 * e.period, [load(e.id).world.step(2 * e.period)]
    while len(worlds) < 4:
        worlds.append(worlds[-1].step(lap))
    gains = np.diff([world.population for world in worlds], 2)
    assert (gains * e.quadratic).tolist() == [2 * lap**2] * 2


def gliders_left(still_life, gliders):
    """The cells beside `still_life` long after the gliders have hit it; None if it is damaged."""
    later = make_world(Cells.joined([still_life, *gliders]), LIFE, PLANE).step(200)
    rest = later.edited(Cells.at(still_life.xyz, 0))
    return rest if still_life.places <= later.cells().places else None


def test_the_snark_turns_a_glider_and_is_ready_after_its_repeat_time():
    snark = entry("snark")
    glider = make_world(snark.cells.within(Box((0, 21, 0), (4, 3, 1))), LIFE, PLANE)
    body = Cells.at(sorted(snark.cells.places - glider.cells().places))
    assert identify(make_world(body, LIFE, PLANE)).kind == "still"
    coming, going = identify(glider), identify(gliders_left(body, [glider.cells()]))
    assert (going.period, np.dot(coming.displacement, going.displacement)) == (4, 0)

    def two_pass(gap):
        behind = glider.step(80 - gap).cells().moved(np.multiply(coming.displacement, -20))
        rest = gliders_left(body, [glider.cells(), behind])
        return rest is not None and rest.population == 10

    assert [gap for gap in range(30, 46) if two_pass(gap)] == [snark.repeat_time, 44, 45]


def test_eater_2_eats_gliders_on_four_neighbouring_lanes():
    eater, glider = entry("eater-2").cells, entry("glider").cells
    ends = {x: gliders_left(eater, [glider.moved((x - 8, -8, 0))]) for x in range(-6, 7)}
    eaten = [lane for lane, rest in ends.items() if rest is not None and not rest.population]
    assert np.diff(eaten).tolist() == [1, 1, 1]


@pytest.mark.desktop("the kernels' speed")
def test_what_soups_commonly_leave_has_a_name(compiled):
    ash = random_world(LIFE, "torus", (1024, 1024, 1), 0.5, 1).step(12_000)
    rows = [row for row in census(ash) if row.code != UNIDENTIFIED]
    assert {"ship-tie", "half-bakery"} <= {row.name for row in rows}
    assert [row.code for row in rows if not row.name] == []


@each("methuselah")
@pytest.mark.desktop("the kernels' speed")
def test_lifespan_and_final_population(e):
    world = load(e.id).world
    fate = identify(world)
    assert (fate.since, world.step(e.lifespan).population) == (e.lifespan, e.final_population)
    assert fate.kind != "unsettled"


@pytest.mark.parametrize(
    ("id", "told"),
    [
        ("r-pentomino", {"glider": 6, "loaf": 1}),
        ("acorn", {"glider": 13, "mango": 1}),
        ("b-heptomino", {"block": 3, "ship": 1, "glider": 2}),
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_the_debris_that_the_stories_tell_of(id, told):
    counts = {row.name: row.count for row in census(load(id).world.step(entry(id).lifespan))}
    assert {name: counts.get(name) for name in told} == told


def test_a_bun_alone_becomes_four_beehives():
    bun = entry("cis-mirrored-bun").cells.within(Box((0, 0, 0), (3, 4, 1)))
    [row] = census(make_world(bun, LIFE, PLANE).step(30))
    assert (row.name, row.count) == ("beehive", 4)


@each(*KIND_NAMES)
def test_texts_are_in_both_languages(e):
    assert e.name.en.isascii() and e.story.en
    assert all(re.search("[ぁ-ヿ一-鿿]", text) for text in (e.name.ja, e.story.ja))


def test_entries_come_in_the_order_of_their_kinds():
    kinds = [e.kind for e in entries()]
    assert kinds == sorted(kinds, key=list(KIND_NAMES).index)


def test_summaries(monkeypatch):
    assert [entry(id).summary() for id in ("block", "toad", "glider", "weekender", "diehard")] == [
        "Still life",
        "Oscillator · period 2",
        "Spaceship · 1 cell in 4 generations (c/4 diagonal)",
        "Spaceship · 2 cells in 7 generations (2c/7 orthogonal)",
        "Methuselah · gone at generation 130",
    ]
    assert [entry(id).summary() for id in ("sir-robin", "breeder", "snark")] == [
        "Spaceship · 2 cells forward and 1 sideways in 6 generations ((2,1)c/6 oblique)",
        "Breeder · about t²/768 cells at generation t",
        "Reflector · ready again after 43 generations",
    ]
    monkeypatch.setattr(i18n, "_language", "ja")
    assert (str(entry("toad").name), entry("toad").summary()) == ("ヒキガエル", "振動子・周期 2")


@pytest.mark.parametrize(
    ("query", "first"),
    [
        ("GLIDER", "glider"),
        ("ぐらいだー", "glider"),
        ("ﾄﾞﾝｸﾞﾘ", "acorn"),
        ("fishhook", "eater"),
        ("norton clock", "clock"),
        ("長寿型", "r-pentomino"),
    ],
)
def test_search(query, first):
    assert search(query)[0].id == first


def test_search_for_everything_and_for_nothing():
    assert (search(" "), search("zzz")) == (entries(), ())
    with pytest.raises(LifeError, match="zzz"):
        entry("zzz")
