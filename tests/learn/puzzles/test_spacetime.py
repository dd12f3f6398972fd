"""The tower's puzzles, against a plain set of cells."""

import re
from itertools import product
from pathlib import Path

import pytest

from life3d.engine import Cells
from life3d.errors import LifeError
from life3d.game.looks.look import Spot
from life3d.learn.layout import Shape
from life3d.learn.puzzles.puzzle import load_puzzles
from tests.learn.puzzles.test_puzzles import at, step
from tests.worlds import places

SAMPLE = Path(__file__).parents[1] / "samples" / "puzzles-v2.toml"
PUZZLES = {puzzle.id: puzzle for puzzle in load_puzzles()}


def after(live, generations):
    for _generation in range(generations):
        live = step(live)
    return live


def gliders_in(area, stride=1):
    (left, top), (width, height) = area.at, area.size
    corners = list(product(range(left, left + width - 2), range(top, top + height - 2)))
    for corner, turns in list(product(corners, range(4)))[::stride]:
        yield Shape(shape="glider", at=list(corner), turns=turns).cells((0, 0, 0))


@pytest.mark.parametrize("id", ["hoop", "hoop-turn", "two-hoops"])
@pytest.mark.desktop("the kernels' speed")
def test_a_glider_passes_exactly_if_it_is_inside_every_hoop(id):
    """A verdict is slow, so gliders that miss every hoop by several cells are only sampled."""
    puzzle, outcomes = PUZZLES[id], []

    def gap_to(hoop, glider):
        cells = after(places(glider), hoop.generation)
        return max(max(abs(x - hoop.at[0]), abs(y - hoop.at[1])) for x, y in cells)

    for index, glider in enumerate(gliders_in(puzzle.area)):
        gaps = [gap_to(hoop, glider) for hoop in puzzle.goal.hoops]
        outcomes.append(max(gaps) <= 2)
        if min(gaps) <= 3 or index % 31 == 0:
            assert puzzle.judge(glider).passed == outcomes[-1]
    assert 0 < sum(outcomes) < len(outcomes) / 10


def test_a_still_life_in_the_hoop_is_no_glider():
    verdict = PUZZLES["two-hoops"].judge(at([(12, 8), (13, 8), (12, 9), (14, 9), (13, 10)]))
    assert "At generation 12 there is no glider." in verdict.message


@pytest.mark.desktop("the kernels' speed")
def test_two_beams_pass_exactly_if_nothing_is_left():
    puzzle, passes = PUZZLES["two-beams"], 0
    for glider in gliders_in(puzzle.area, stride=3):
        left, verdict = after(places(glider) | places(puzzle.start), 36), puzzle.judge(glider)
        assert verdict.passed == (not left)
        assert verdict.passed or verdict.message.startswith(f"{len(left)} cell")
        passes += verdict.passed
    assert passes


def test_the_pillar_is_hit_unless_something_stands_in_the_way():
    puzzle = PUZZLES["pillar"]
    assert "hit at generation 28, 5 short" in puzzle.judge(at([(15, 12)])).message
    assert "1 to 3 cells, not 0" in puzzle.judge(Cells.at([])).message
    assert "yellow frame" in puzzle.judge(at([(1, 13)])).message


@pytest.mark.desktop("the kernels' speed")
def test_one_past_cell_passes_exactly_if_all_dies_and_only_early_ones_do():
    puzzle, passing = PUZZLES["one-past-cell"], set()
    for generation in range(6):
        live = after(places(puzzle.start), generation)
        for cell in live:
            passed = puzzle.judge(Spot(cell=list(cell), generation=generation)).passed
            assert passed == (not after(live - {cell}, 16 - generation))
            passing |= {generation} if passed else set()
    assert passing == {0, 1, 2}


def test_a_version_2_file_loads():
    assert [puzzle.id for puzzle in load_puzzles(SAMPLE)] == ["hoop", "pillar", "past"]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("height = 12", "height = 11", "puzzle[1]: a hoop hangs above the height"),
        ("height = 12", "", "need a height"),
        ("at = [1, 1]", "at = [3, 0]", "off the hoop: 2 to the right and 1 behind"),
        ("area = { at = [0, 0], size = [6, 6] }", "", "needs either area or change"),
        ("at = [4, 4]", "at = [0, 9]", "given cells must lie outside the area"),
        ("generation = 2 }", "generation = 9 }", "puzzle[3].example: its generation is above"),
        ("change = true", "cells = 1", "puzzle[3]: a puzzle with a height needs"),
        ('shape = "blinker"', 'shape = "blinkr"', "puzzle[3].given[1].shape: "),
        ("at = [6, 7]", "att = [6, 7]", "example[1].att: unknown key. Did you mean at?"),
    ],
)
def test_a_teachers_mistake_is_reported(tmp_path, right, wrong, words):
    (path := tmp_path / "class.toml").write_text(SAMPLE.read_text().replace(right, wrong))
    with pytest.raises(LifeError, match=re.escape(words)):
        load_puzzles(path)
