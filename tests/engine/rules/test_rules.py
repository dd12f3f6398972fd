import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from life3d.engine import LIFE, Grid, parse_rule, parse_rule_and_grid
from life3d.errors import LifeError, LimitError
from tests.engine.samples import FLAT_FAMILIES, SOLID_FAMILIES, random_rule_text

SPELLINGS = {
    "B3/S23": "b3s23|S23/B3|s23b3|B3/23|23/3|23/B3|3/S23|B33/S32|B3 / S23|Ｂ３／Ｓ２３|B3_S23|Life|"
    "Conway's Life|23/3/2|B3aceijknqry/S23",
    "B2/S": "/2|B2|Seeds",
    "B/S": "/|B|B2-aceikn",
    "B36/S23": "HighLife|high life",
    "LifeHistory": "B3/S23History|lifehistory",
    "B36/S23Super": "HighLifeSuper",
    "MAPIk+/bAHistory": "MAPIk+/bA==history",
    "LifeInvestigator": "B3/S23Investigator",
    "B2o/S2m34H": "b2os2m34h|2m34/2oH",
    "R5,C0,M1,S34..58,B34..45,NM": "5,34,45,34,58|Bosco",
    "B3678/S34678": "Day & Night|DayAndNight",
    "B36/S125": "2x2",
    "B2/S34H": "34/2h",
    "B13/S012V": "b13s012v",
    "B2-a/S12": "B2ceikn/S12|12/2-a",
    "B3/S2-i34q": "b3s2-i34q",
    "345/2/4": "B2/S345/4|B2/S345/C4|B2/S345/G4|g4b2s345|Star Wars",
    "/2/3": "Brian's Brain|B2/S/3",
    "34/2/5H": "B2/S34/5H",
    "MAPIk+/bA": "mapIk+/bA==|MAP Ik+/bP|ＭＡＰＩｋ＋／ｂＡ|MAPIk+/bA/2",
    "MAPIk+/bA/3": "MAPIk+/bA==/3|MAPIk+/bA/C3",
    "MAPAsupeg": "MAPAsuper",
    "MAPAAAA/w": "MAPAAAA/3",
    "3D4,5/5": "4555|4-5/5/2/M|3d4..5/5|Life 4555",
    "3D5..7/6": "5766|3D5,6,7/6",
    "3D0..6/1,3F": "0-6/1,3/2/N|0-6/1,3/2/VN|3D0..6/1,3V",
    "3D/4E": "/4/2/E",
    "4/4/5/M": "4/4/5/Moore",
    "9-26/5-7,12,13,15/5/M": "9-26/5-7,12-13,15/5/M",
}


@pytest.mark.parametrize(("canonical", "others"), SPELLINGS.items())
def test_spellings_of_one_rule_are_equal(canonical, others):
    rules = {parse_rule(text) for text in [canonical, *others.split("|")]}
    assert [str(rule) for rule in rules] == [canonical]


@pytest.mark.parametrize("family", FLAT_FAMILIES + SOLID_FAMILIES)
def test_a_rule_reads_back_from_its_text(family):
    rng = np.random.default_rng(0)
    for _ in range(50):
        rule = parse_rule(random_rule_text(family, rng))
        assert parse_rule(str(rule)) == rule


@pytest.mark.parametrize(
    ("text", "edge", "size"),
    [
        ("B3/S23", None, None),
        ("B3/S23:T30,20", "torus", (30, 20, 1)),
        ("Life:p30", "dead", (30, 30, 1)),
        ("Life:T0,0", "infinite", None),
    ],
)
def test_grid_suffixes(text, edge, size):
    assert parse_rule_and_grid(text) == (LIFE, edge and Grid(edge, size))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("B3/S23:K40*,20*", "only on one side"),
        ("B3/S23:T40*,20", "Only a Klein bottle"),
        ("B3/S23:K40+1,20*", "starred side"),
        ("B3/S23:K40*,20+1", "starred side"),
        ("B3/S23:K40,20+1", "starred side"),
        ("B3/S23:T30+5,20-1", "one side of a torus"),
        ("B3/S23:T0,7+1", "one side of a torus"),
        ("B3/S23:C40+1,20", "one side of a torus"),
        ("B3/S23:S30,20", "Write the grid"),
        ("B3/S23:S0", "endless side"),
        ("B3/S23:M0,20", "endless side"),
        ("B3/S23:T", "Write the grid"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "86, 22 or 6 characters, not 43"),
        ("MAPAAAAAAA==/3:T9", "not 7"),
        ("MAP", "not 0"),
        ("MAPAAA-AA", "'-' is misplaced"),
        ("MAPAAAAAA=", "'=' is misplaced"),
        ("MAPgAAAAA/3", "Birth on 0"),
        ("MAPIAAAAA/0", "256 states"),
        ("MAPIAAAAA/3History", "two-state"),
        ("W31", "Wolfram"),
        ("r5b34t45s33t57", "Write it like R5,"),
        ("B456/S34L", "Triangular"),
        ("B1/S12LE", "Triangular"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "Margolus"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "Margolus"),
        ("NW3,NN2,NE3,WW2,ME0,EE2,SW3,SS2,SE3,HI0,RS3,RB4", "Weighted"),
        ("B3/S23/F0/K4/L0", "BSFKL"),
        ("B3/S23|B36/S23", "Alternating"),
        ("BusyBoxesW", "Busy Boxes"),
        ("MyTable", "MyTable.*unknown"),
        ("B39/S23", "cannot count 9"),
        ("B5/S1V", "cannot count 5"),
        ("3D7/1F", "cannot count 7"),
        ("B2z/S", "no arrangement 2z"),
        ("B2a2-a/S", "more than once"),
        ("B2a/S1H", "no arrangement 2a"),
        ("23/03/4", "Birth on 0"),
        ("3D4/0", "Birth on 0"),
        ("23/3/257", "256 states"),
        ("23/3/1", "256 states"),
        ("3D7..5/1", "backwards"),
        ("345/2/4History", "two-state"),
        ("4555:T9", "2D rules"),
        ("", "Write it like"),
        ("23", "Write it like"),
        ("B3/B3", "Write it like"),
        pytest.param("B3/S" + "2" * 10**5 + "?", "Write it like", id="long"),
    ],
)
def test_what_is_not_run_is_refused_by_name(text, cause):
    with pytest.raises(LifeError, match=cause) as refusal:
        parse_rule_and_grid(text)
    assert len(str(refusal.value)) < 200


def test_a_grid_past_the_limit_is_refused():
    with pytest.raises(LimitError, match="4096"):
        parse_rule_and_grid("B3/S23:T99999,10")
    with pytest.raises(LimitError, match="4096"):
        parse_rule_and_grid("B3/S23:T0,99999")


def test_a_grid_is_not_dropped_silently():
    with pytest.raises(LifeError, match="without a grid"):
        parse_rule("B3/S23:T30,20")


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.text("BSbs0123459/-.,:aeknDVHMTP_g ٣²", max_size=12))
def test_any_text_is_refused_or_reads_back(text):
    try:
        rule = parse_rule_and_grid(text).rule
    except LifeError as refusal:
        assert "Cannot run" in str(refusal) or "size" in str(refusal)
    else:
        assert parse_rule(str(rule)) == rule


def test_toggling_counts_keeps_everything_else():
    assert str(parse_rule("2-i34q/3/5").with_counts({3, 6}, {2, 3})) == "2-i3/36/5"
    assert str(parse_rule("3D4/5E").with_counts({1}, set())) == "3D/1E"
    with pytest.raises(LifeError, match="Birth on 0"):
        parse_rule("/2/3").with_counts({0, 2}, set())


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ｂ３・Ｓ２３：Ｔ３０ー５、２０", "B3/S23:T30-5,20"),
        ("B3/S23:K30*−1,20", "B3/S23:K30*-1,20"),
        ("B2ーa/S12", "B2-a/S12"),
        ("３Ｄ４、５・５", "3D4,5/5"),
    ],
)
def test_a_rule_and_grid_can_be_typed_with_japanese_input_on(typed, meant):
    assert parse_rule_and_grid(typed) == parse_rule_and_grid(meant)


def test_a_rule_says_what_it_is():
    rule = parse_rule("Star Wars")
    assert [rule.state(n).name for n in range(rule.states)] == ["Empty", "Alive", "Dying", "Dying"]
    assert rule.is_alive(range(rule.states)).tolist() == [False, True, False, False]
    assert (rule.reach, rule.dimensions, len(rule.offsets), str(rule)) == (1, 2, 8, "345/2/4")
