"""The families that Debian's Golly cannot check, and what all of them do on the plane."""

import json
import random

import numpy as np
import pytest

from life3d.analysis import identify
from life3d.catalog import census, load, place, random_world
from life3d.engine import LIFE, Cells, Grid, make_world, parse_rule, unmarked, world_from_array
from life3d.engine.editing.transform import with_rule
from life3d.errors import LifeError
from life3d.formats import RuleFinder, read_pattern
from life3d.jobs import finish
from tests.formats.helpers import SHARED
from tests.worlds import named, places, soup

VECTORS = json.loads((SHARED / "rules/vectors.json").read_text()) if SHARED.is_dir() else []


def world_in(rle, rule):
    return place(read_pattern(f"x = 0, y = 0, rule = {rule}\n{rle}")).world


@pytest.mark.parametrize("case", VECTORS, ids=lambda case: case["rule"][:40])
def test_a_later_golly_agrees(case, either_step):
    start, end = world_in(case["start"], case["rule"]), world_in(case["end"], case["rule"])
    assert np.array_equal(start.step(case["generations"]).to_array(), end.to_array())
    assert parse_rule(str(start.rule)) == start.rule


def super_state(cell, around):
    """Super, said over again in the plainest way."""
    live = {state for state in around if state % 2}
    count = sum(state % 2 for state in around)
    if cell == 6:
        return 6
    if 6 in around and (cell in (1, 3, 5, 7, 8, 9, 11) or cell >= 13):
        return {1: 2, 3: 4, 5: 4, 9: 10, 11: 12}.get(cell, 0)
    if cell % 2:
        return cell if count in (2, 3) else 4 if cell == 5 else cell + 1 if cell <= 11 else 0
    if count == 3 and cell in (4, 8):
        return cell - 1
    if count == 3:
        s = max(live)
        if (live == {s} and s >= 9) or (live == {3, s} and s >= 13) or live in ({7, 9}, {7, 11}):
            return s
        return 13 if all(state == 7 or state >= 13 for state in live) else 1
    changes = {
        14: (0, True),
        16: (14, live or 14 in around),
        18: (22, 22 in around),
        20: (18, 18 in around),
        22: (20, 20 in around),
        24: (18, live or 14 in around or 18 in around),
    }
    becomes, does = changes.get(cell, (cell, True))
    return becomes if does else cell


def test_supers_small_tree_says_what_its_definition_says():
    chance, rule = random.Random(1), parse_rule("LifeSuper")
    rows = []
    for _case in range(40_000):
        live = chance.choices(range(1, 26, 2), k=chance.choice([0, 1, 2, 3, 3, 3, 3, 4]))
        around = live + chance.choices([*range(0, 26, 2), *[0] * 20], k=8 - len(live))
        rows.append([chance.randrange(26), *chance.sample(around, 8)])
    found = rule.lookup.look_up(list(np.array(rows, np.uint8).T))
    assert found.tolist() == [super_state(cell, around) for cell, *around in rows]


def test_history_is_the_exact_envelope_of_life(either_step):
    life = named("r-pentomino")
    history = with_rule(life, parse_rule("LifeHistory")).step(150)
    assert places(history) == set().union(*(places(life.step(n)) for n in range(151)))
    assert with_rule(history, LIFE).same_cells(life.step(150))
    assert history.live_population == life.step(150).population < history.population
    assert history.trace(5)[1].tolist() == life.step(150).trace(5)[1].tolist()


def test_under_history_fates_and_objects_are_those_of_the_live_cells_unless_there_is_a_wall():
    glider = with_rule(named("glider"), parse_rule("LifeHistory")).step(20)
    assert identify(glider).kind == "spaceship"
    assert [row.name for row in census(glider)] == ["glider"]
    walled = glider.edited(Cells.at([(20, 20, 0)], 6))
    assert unmarked(walled) is walled
    assert identify(walled, 200).kind != "spaceship"
    with pytest.raises(LifeError, match="cannot be told for sure"):
        census(walled)


def test_under_other_rules_only_a_repeat_of_the_whole_is_a_fate():
    assert identify(named("wireworld")).kind == "oscillator"
    assert identify(named("langtons-ant"), 100).is_partial
    with pytest.raises(LifeError, match="cannot be told for sure under the rule R5"):
        census(named("bugs"))


def test_the_ant_builds_its_highway():
    early, late = (named("langtons-ant").step(11_000 + 104 * n) for n in (0, 10))
    assert late.population - early.population == 10 * 12


def test_orbium_glides_on_with_the_same_cells_everywhere():
    later = named("orbium").step(500)
    assert 190 < later.population < 230
    assert int(later.to_array().sum()) == 18820  # a mass of about 73.5, as in Lenia itself


def test_lenia_follows_its_formula():
    states = np.random.default_rng(1).integers(90, size=(40, 40), dtype=np.uint8)
    later = world_from_array(states[None], parse_rule("Lenia"), "torus").step().to_array()
    total = weight = 0
    for y, x in np.ndindex(27, 27):
        r = np.hypot(x - 13, y - 13) / 13
        share = round(255 * (4 * r * (1 - r)) ** 4) if r < 1 else 0
        total, weight = (
            total + share * np.roll(states, (y - 13, x - 13), (0, 1)).astype(int),
            weight + share,
        )
    growth = 2 * np.maximum(0, 1 - (total / weight / 255 - 0.15) ** 2 / (9 * 0.015**2)) ** 4 - 1
    assert np.array_equal(later, np.clip(states + np.rint(255 * growth / 10), 0, 255))
    assert len(np.unique(later.astype(int) - states)) > 40


@pytest.mark.parametrize(
    ("letters", "ring"),
    [("2o", "110000"), ("2m", "101000"), ("2p", "100100"), ("3m", "110100"), ("4o", "001111")],
)
def test_a_hexagonal_letter_means_its_arrangement_turned_and_mirrored(letters, ring, either_step):
    around = [(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]
    alike = {each[n:] + each[:n] for each in (ring, ring[::-1]) for n in range(6)}
    rule = parse_rule(f"B{letters}/SH")
    assert str(rule) == f"B{letters}/SH"
    for arrangement in (f"{number:06b}" for number in range(64)):
        cells = [(*cell, 0) for cell, bit in zip(around, arrangement, strict=True) if bit == "1"]
        later = make_world(Cells.at(cells), rule, Grid.of("infinite", None)).step()
        assert ((0, 0) in places(later)) == (arrangement in alike)


RULES = (
    "LifeHistory",
    "LifeSuper",
    "WireWorld",
    "R7,C3,S40-90,B55-70",
    "R2,C2,S12-17,B9-17,NL",
    "Lenia",
)


@pytest.mark.parametrize("text", RULES)
def test_far_parts_of_the_plane_live_as_each_would_alone(text, either_step):
    rule = RuleFinder().rule(text)
    part = random_world(rule, "infinite", (70, 50, 1), 0.4, 1)
    shifts = [
        (0, 0, 0),
        (-5000, 62, 0),
        (10**9, -(10**9), 0),
        *((0, 200 * n, 0) for n in range(1, 9)),
    ]
    whole = make_world(Cells.joined([part.cells().moved(by) for by in shifts]), rule, part.grid)
    later, populations = whole.trace(3)
    assert later.cells().same_as(Cells.joined([part.step(3).cells().moved(by) for by in shifts]))
    assert (
        populations[-1] == later.live_population == len(shifts) * part.step(3).live_population > 0
    )


@pytest.mark.parametrize("grid", ["K20*,14", "C20,14", "S20", "T20+3,14", "T0,14"])
def test_a_wide_rim_is_joined_as_a_narrow_one_is(grid):
    """Only the nearest neighbours have weight, so this rule is Life."""
    wide = "R3,C2,S2-3,B3,NW" + "0" * 16 + "111" + "0000" + "101" + "0000" + "111" + "0" * 16
    states = soup((20, 20 if "S" in grid else 14, 1)).to_array()[None]
    one, other = (world_from_array(states, parse_rule(r), Grid.parse(grid)) for r in (wide, "Life"))
    assert one.step(30).cells().same_as(other.step(30).cells())


@pytest.mark.parametrize("life_like", ["B0123478/S01234678", "B026/S1"])
def test_birth_on_0_is_shown_as_under_a_life_like_rule(life_like):
    birth, survival = (",".join(side[1:]) for side in life_like.split("/"))
    one = soup(edge="infinite", rule=f"R1,C2,S{survival},B{birth}")
    assert one.step(7).cells().same_as(soup(edge="infinite", rule=life_like).step(7).cells())


@pytest.mark.desktop("HashLife")
def test_a_vast_world_of_many_states_is_stepped_edited_and_counted(compiled):
    gun = load("gosper-gun", rule="LifeHistory").world
    vast = finish(gun.leap(30 * 2**30))
    assert vast.is_deep and vast.live_population == 36 + 5 * 2**30
    marked = vast.edited(Cells.at([(0, 0, 0), (-(2**50), 9, 0)], 4))
    assert marked.state_counts[4] == 2
    assert marked.states_at(np.array([(0, 0, 0), (-(2**50), 9, 0)])).tolist() == [4, 4]
    assert unmarked(vast).same_cells(named("gosper-gun").step(30 * 2**30))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("R501,C0,M1,S1..2,B3..4,NM", "from 1 to 500 cells far, not 501"),
        ("R251,C2,S1,B3,NL", "not 502"),
        ("R2,C2,S9-1,B3", "runs backwards"),
        ("R2,C2,S30,B3", "cannot count 30"),
        ("R2,C300,S3,B3", "2 to 256 states"),
        ("R2,C3,S3,B0", "Birth on 0"),
        ("R2,C2,S3,B3,NQ", "no neighbourhood NQ"),
        ("R2,C2,S3,B3,N@12", "needs 6 digits, not 2"),
        ("R2,C2,B3", "Write it like R5"),
        ("W31", "even number"),
        ("/2/3History", "two-state 2D rules"),
        ("B2k/S3H", "no arrangement 2k"),
        ("Lenia,R13,T10,M0.01,S0.1", "empty space would fill"),
        ("Lenia,R9999,T10,M0.15,S0.015", "not 9999"),
    ],
)
def test_a_mistake_in_a_rule_is_named(text, words):
    with pytest.raises(LifeError, match=words):
        parse_rule(text)
