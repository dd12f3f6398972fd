import base64
import json
import random
import zlib
from pathlib import Path

import pytest

from life3d.errors import LifeError, LimitError
from life3d.formats import About
from life3d.formats.link_text import DamagedLinkError
from life3d.game import Game, Look, Snapshot
from life3d.jobs import finish
from life3d.saves.links import read_link, write_link
from tests.worlds import contents, named, places, soup, viewer_of

SAMPLES = Path(__file__).with_name("samples")


def through_a_link(game):
    return finish(read_link(write_link(game, 1.5)))


def packed(record):
    return "1." + base64.urlsafe_b64encode(zlib.compress(json.dumps(record).encode())).decode()


@pytest.mark.parametrize(
    "world",
    [
        soup((20, 12, 1), "klein", rule="345/2/4"),
        soup((9, 9, 9), rule="4555"),
        soup((8, 8, 1), density=0),
        named("acorn"),
    ],
)
def test_a_board_comes_back_with_its_start(world):
    game = Game(Snapshot.of(world, About("わたしの <盤>")), Look(theme="light", preview=True))
    game.go_to(7)
    linked = through_a_link(game)
    assert contents(linked.snapshot.start) == contents(world)
    assert contents(linked.snapshot.present) == contents(game.world)
    assert (linked.look, linked.snapshot.about.name) == (game.look, "わたしの <盤>")


def test_a_long_run_is_linked_from_its_lowest_layer():
    game = viewer_of(soup((16, 16, 1)), "tower", 5000, layers=40).game
    linked = through_a_link(game)
    assert 4900 < linked.snapshot.start.generation <= 4961
    assert list(map(contents, linked.trail[-40:])) == list(map(contents, game.layers))


def test_the_path_of_a_mesh_neither_leaves_nor_arrives():
    assert through_a_link(Game(named("glider"), Look(shape="/home/a/b.stl"))).look.shape == "cube"
    with pytest.raises(DamagedLinkError):
        finish(read_link(packed({"start": "o!", "look": {"shape": "b.stl"}, "aspect": 1})))


def test_no_cut_or_changed_link_opens_as_another_board():
    game, chance = viewer_of(soup((10, 10, 1)), "tower", 5).game, random.Random(1)
    text = write_link(game, 1)
    for end in range(len(text) - 1):
        with pytest.raises(LifeError, match=r"damaged|newer"):
            finish(read_link(text[:end]))
    for place in chance.sample(range(2, len(text) - 1), 50):
        with pytest.raises(DamagedLinkError):
            finish(read_link(text[:place] + "AB"[text[place] == "A"] + text[place + 1 :]))


def test_a_link_that_unpacks_to_too_much_is_refused():
    with pytest.raises(DamagedLinkError):
        finish(read_link(packed({"start": "o!" + " " * 10**7, "look": {}, "aspect": 1})))
    with pytest.raises(LimitError, match="too large for a link"):
        write_link(Game(soup((1000, 1000, 1))), 1)


def test_a_link_of_version_1_opens_as_it_was():
    """The sample's whole look is here, so that a changed default cannot pass unnoticed."""
    sample = json.loads((SAMPLES / "link-1.json").read_text())
    linked = finish(read_link(sample["link"]))
    assert linked.look.model_dump(mode="json", include=set(sample["look"])) == sample["look"]
    assert sorted(map(list, places(linked.snapshot.present))) == sample["cells"]
    assert (linked.snapshot.present.generation, len(linked.snapshot.below)) == (6, 4)


def test_a_camera_or_a_tower_past_all_reason_is_refused():
    with pytest.raises(DamagedLinkError):
        finish(
            read_link(packed({"start": "o!", "look": {"pose": {"distance": 1e200}}, "aspect": 1}))
        )
    wide = "x = 1, y = 1, rule = B3/S23:T4096,4096\no!"
    record = {"start": wide, "below": [{"first": wide, "count": 1}] * 700, "look": {}, "aspect": 1}
    with pytest.raises(LimitError, match="too large"):
        finish(read_link(packed(record)))
