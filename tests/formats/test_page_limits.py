"""The browser page has lower limits, and all that is shipped opens within them."""

import gzip
import re

import pytest

from life3d.catalog import census, entries, load, place, presets
from life3d.engine import LIFE, PLANE, Box, Cells, Clip, limits, make_world, usual_size
from life3d.errors import LimitError
from life3d.formats import compact_text, read_pattern
from life3d.game import Game
from life3d.jobs import finish
from life3d.learn.course import shipped_course
from tests.formats.test_limits import macrocell, peak_bytes_of_refusal
from tests.worlds import named, world_of

CELLS, SPREAD, FILE = "limit of 1,000,000 cells", "more than 16 MB", "limit of 8 MB"


def opened(text):
    return place(read_pattern(text)).world


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("x = 1, y = 1, rule = B3/S23:T513,8\no!", "the limit is 512 cells a side"),
        ("x = 1, y = 1, rule = B3/S23:T513,0\no!", "from 1 to 512 cells across"),
        ("3D version=1 size=65\nx=1 y=1 z=1 rule=3D5..7/6\no!", "the limit is 64 cells a side"),
        ("1000001o!", CELLS),
        ("o63b" * 33_000 + "!", SPREAD),
        (macrocell("********$" * 8, "{0} {0} {0} {0}", 30), CELLS),
        (macrocell("*$", "{0} {0} 0 0", 22), SPREAD),
        (macrocell("*$", "{0} 0 0 0", 100), "limit of 1,099,511,627,776 cells"),
        (b"o" * (8 * 2**20 + 1), FILE),
        (gzip.compress(b"o" * 2**20) * 9, FILE),
    ],
    ids=lambda value: ascii(value[:30]),
)
def test_a_file_past_a_limit_is_refused_before_the_memory_is_taken(text, words, use_page_limits):
    use_page_limits()
    with pytest.raises(LimitError, match=re.escape(words) + r".*\. The desktop app has higher"):
        opened(text)
    assert peak_bytes_of_refusal(lambda: opened(text)) < 10e6


def test_what_is_just_within_the_limits_opens(use_page_limits):
    use_page_limits()
    assert load("random", size="512x512").world.size == (512, 512, 1)
    assert load("random", rule="3D5..7/6", size="64x64x64").world.size == (64, 64, 64)
    assert opened("1000o$" * 1000 + "!").population == 1_000_000
    assert usual_size(LIFE, Box((0, 0, 0), (500, 100, 1))) == (512, 116, 1)


def test_a_step_or_a_paste_past_the_population_limit_is_refused(use_page_limits, monkeypatch):
    use_page_limits()
    monkeypatch.setattr(limits, "MAX_POPULATION", 100)
    row = opened("60o!")
    with pytest.raises(LimitError, match="limit of 100 cells"):
        row.step()
    with pytest.raises(LimitError, match="limit of 100 cells"):
        finish(Clip.of(row.cells(), LIFE).at((0, 5, 0)).onto(row))


def test_cells_that_the_desktop_keeps_in_a_tree_are_stepped_without_one(use_page_limits):
    blinkers = [(64 * tile + x, 5, 0) for tile in range(5000) for x in range(3)]
    world = make_world(Cells.at(blinkers), LIFE, PLANE)
    _ending, text = compact_text(world)
    assert opened(text).is_tree
    use_page_limits()
    assert not opened(text).compacted().is_tree
    assert opened(text).step(2).same_cells(world)


def test_a_census_of_a_volume_may_look_past_the_limit(use_page_limits):
    bar = [(x, 5, 5) for x in range(2, 60)]
    world = world_of(bar, "dead", (64, 12, 12), "3D1,2/26")
    use_page_limits()
    assert [row.code[:6] for row in census(world)] == ["zz_s58"]  # a still life


def test_all_that_is_shipped_opens(use_page_limits):
    use_page_limits()
    for source in (*entries(), *presets()):
        assert named(source.id, seed=1).step().generation == 1
    for unit in shipped_course().units:
        game = Game(world_of())
        shipped_course().begin(game, unit)
        assert game.exercise.id == unit
