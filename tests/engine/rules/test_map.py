"""MAP rules where they differ from the others: in their text, and in having no symmetry."""

import base64
import json

import numpy as np
import pytest

from life3d.analysis import explain
from life3d.catalog import census, load
from life3d.cli import main
from life3d.engine import LIFE, parse_rule
from life3d.errors import LifeError
from life3d.formats import read_pattern, write_pattern
from life3d.game import Game
from life3d.playback.scene import load_scene
from life3d.saves.save_file import Save
from tests import reference
from tests.engine.samples import cells_of, random_rule_text, soup, world_of

NW, N, NE, W, C, E, SW, S, SE = (256 >> place for place in range(9))


def as_map(text, flipped=()):
    """A rule of eight neighbours, with the outcome changed for some neighbourhoods."""
    rule, ring = parse_rule(text), (N, NE, E, SE, S, SW, W, NW)
    bits = [
        reference.lives(rule, bool(index & C), [bool(index & bit) for bit in ring])
        != (index in flipped)
        for index in range(512)
    ]
    return "MAP" + base64.b64encode(np.packbits(bits)).decode()


# Life, but a cell with one neighbour, to its east, survives.
LOPSIDED = as_map("Life", [C | E])


def test_a_map_of_an_ordinary_rule_is_that_rule():
    from_gollys_help = (
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA"
    )
    assert parse_rule(from_gollys_help) == LIFE
    for text in "B2-a/S12", "B03/S2-i34q8", "B/S":
        assert str(parse_rule(as_map(text))) == text
    assert str(parse_rule(as_map("B2/S345") + "/4")) == "345/2/4"
    assert str(parse_rule("MAPZpmZZg")) == "B13/S13V"


def test_toggling_a_count_keeps_the_arrangements_of_the_others():
    rule = parse_rule(LOPSIDED)
    assert (rule.birth, rule.survival) == ({3}, {1, 2, 3})
    assert rule.with_counts({3, 6}, {1, 2, 3}) == parse_rule(as_map("HighLife", [C | E]))
    assert rule.with_counts({3}, {2, 3}) == LIFE


@pytest.mark.parametrize("edge", ["infinite", "torus"])
@pytest.mark.parametrize(
    ("name", "family"), [("a.rle", "MAP"), ("a.rle", "MAP with states"), ("a.mc", "MAP")]
)
def test_a_file_keeps_its_map(tmp_path, name, family, edge):
    rng = np.random.default_rng(0)
    for seed in range(8):
        world = soup(random_rule_text(family, rng), edge, (9, 7, 1), seed)
        write_pattern(world, tmp_path / name)
        again = load(tmp_path / name).world
        assert (again.rule, again.grid) == (world.rule, world.grid) and again.same_cells(world)


@pytest.mark.parametrize(
    "text",
    [
        "x = 3, y = 3, rule = {}\nbo$2bo$3o!",
        "x = 3, y = 3, rule={}:T9,9\nbo$2bo$3o!",
        "Look: x = 3, y = 3, rule = {} bo$2bo$3o! Nice?",
        "#r {}\nbo$2bo$3o!",
        "#Life 1.05\n#R {}\n#P 0 0\n.*\n..*\n***",
        "xq4_153/{}",
    ],
)
def test_padding_and_signs_survive_every_way_in(text):
    for rule in LOPSIDED, LOPSIDED[:-2], "MAPIkbobA==", "MAPIk+/bA==/3", "MAPI+2o/w/12":
        pattern = read_pattern(text.format(rule))
        assert (pattern.rule, len(pattern.cells)) == (parse_rule(rule), 5)


def test_a_damaged_or_misplaced_map_is_not_passed_over():
    with pytest.raises(LifeError, match="'=' is misplaced"):
        read_pattern("x = 3, y = 3, rule = MAPIkbobA=\nbo$2bo$3o!")
    for talk in f"Try this in {LOPSIDED}", "rule: MAPIk+/bA":
        assert "mentions the rule MAP" in read_pattern(f"{talk}\n\nbo$2bo$3o!").warnings[0]


def test_the_census_tells_apart_what_the_rule_does():
    """Upside down, this rule is the same; from left to right it is not."""
    boats = ["2o$obo$bo", "bo$obo$2o", "b2o$obo$bo"]
    world = world_of(*(cells_of(boat, 10 * n) for n, boat in enumerate(boats)), rule=LOPSIDED)
    rows = census(world)
    assert sorted((row.count, row.name) for row in rows) == [(1, "boat"), (2, "boat")]
    for row in rows:
        opened = load(f"{row.code}/{LOPSIDED}").world
        assert [again.code for again in census(opened)] == [row.code]


def test_the_explanation_follows_the_arrangement():
    world = world_of("2o", rule=LOPSIDED)
    assert [explain(world, (x, 0, 0)).outcome for x in (0, 1)] == ["survival", "death"]


def test_a_save_and_a_scene_keep_their_map(tmp_path, capsys):
    game = Game(soup(LOPSIDED, "torus", (9, 7, 1), 0))
    assert Save.decode(Save.of(game).encode()).game().world.rule == game.world.rule
    scene = tmp_path / "scene.toml"
    scene.write_text(f'version = 2\nsource = "glider"\nrule = "{LOPSIDED}:T9,7"\n')
    assert load_scene(scene).start.rule == game.world.rule
    assert main(["run", "glider", "--rule", LOPSIDED, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["rule"] == LOPSIDED.rstrip("=")
