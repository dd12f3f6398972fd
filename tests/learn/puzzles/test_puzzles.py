import re
from collections import Counter
from itertools import combinations, product
from pathlib import Path

import pytest

from life3d import i18n
from life3d.engine import Cells
from life3d.errors import LifeError
from life3d.formats import read_pattern
from life3d.formats.toml.tables import localized
from life3d.learn.puzzles.puzzle import SHIPPED, load_puzzles

SAMPLE = Path(__file__).parents[1] / "samples" / "puzzles-v1.toml"
PUZZLES = dict(enumerate(load_puzzles(), start=1))
BOX = list(product(range(4), repeat=2))


def cells(rle):
    return read_pattern(f"{rle}!").cells


def at(places):
    return Cells.at([(x, y, 0) for x, y in places])


def step(live):
    around = product(live, product((-1, 0, 1), repeat=2))
    counts = Counter((x + dx, y + dy) for (x, y), (dx, dy) in around if dx or dy)
    return {cell for cell, count in counts.items() if count == 3 or (count == 2 and cell in live)}


def test_the_shipped_file_passes_the_checks_of_a_teachers_file():
    puzzles = load_puzzles(SHIPPED)
    assert [puzzle.cells for puzzle in puzzles[:9]] == [4, 3, 5, 6, 6, None, 9, 5, None]
    assert [bool(puzzle.height) for puzzle in puzzles[9:]] == [True] * 7
    texts = [text for puzzle in puzzles for text in (puzzle.title, puzzle.task, puzzle.clue)]
    assert all(text.en.isascii() != text.ja.isascii() for text in texts)


@pytest.mark.parametrize("number", range(1, 10))
def test_the_example_passes_anywhere_and_in_any_orientation(number):
    puzzle = PUZZLES[number]
    for answer in (puzzle.solution.rotated(), puzzle.solution.flipped().moved((-(10**9), 63, 0))):
        verdict = puzzle.judge(answer)
        assert verdict.passed
        assert 0 < verdict.generations <= 130


@pytest.mark.parametrize(
    ("number", "rle"),
    [
        (1, "bo$obo$bo"),
        (4, "2o$o2bo$2b2o"),
        (4, "2obo$ob2o"),
        (5, "2o$o$3bo$2b2o"),
        (5, "2bo$o2bo$o2bo$bo"),
        (6, "14o"),
        (6, "15o"),
    ],
)
def test_other_answers_pass(number, rle):
    assert PUZZLES[number].judge(cells(rle)).passed


@pytest.mark.parametrize(
    ("number", "rle", "words", "generation"),
    [
        (1, "4o", "only become still", 2),
        (1, "obobobo", "stays just as it is", 1),
        (2, "2o$o", "comes back in the same place", 1),
        (3, "2o$obo$bo", "travels", 0),
        (5, "3o5b3o", "2 separate objects", 0),
        (5, "5o4bo", "only begin to repeat later", 6),
        (6, "2o", "too soon", 1),
        (6, "7o", "every cell to vanish", 14),
        (7, "bo$2bo$3o5bobobobo", "at a slant", 1),
        (8, "bo$2bo$3o", "not restless", 0),
        (8, "5o", "still be restless at generation 100", 6),
        (9, "9o", "period of 15", 20),
    ],
)
def test_a_near_miss_is_told_what_happened_and_when(number, rle, words, generation):
    verdict = PUZZLES[number].judge(cells(rle))
    assert not verdict.passed
    assert words in verdict.message
    assert re.search(rf"generation {generation}\b", verdict.message)
    assert generation <= verdict.generations <= generation + 20


@pytest.mark.parametrize(
    ("number", "places", "words"),
    [
        (1, [(0, 0)], "exactly 4 cells, not 1"),
        (2, BOX[:4], "exactly 3 cells, not 4"),
        (6, [], "one row"),
        (6, [(0, 0), (2, 0)], "no gaps"),
        (6, [(0, 0), (1, 1)], "one row"),
        (6, [(0, 0), (1, 0), (0, 1), (1, 1)], "one row"),
        (9, [(0, y) for y in range(25)], "up to 24"),
    ],
)
def test_objections_come_before_any_play(number, places, words):
    objection = PUZZLES[number].objection(at(places))
    verdict = PUZZLES[number].judge(at(places))
    assert words in objection
    assert (verdict.passed, verdict.message, verdict.generations) == (False, objection, 0)


def passing_placements(puzzle):
    return [p for p in combinations(BOX, puzzle.cells) if puzzle.judge(at(p)).passed]


@pytest.mark.desktop("the kernels' speed")
def test_every_placement_of_four_cells_in_a_4x4_box():
    still = [p for p in combinations(BOX, 4) if step(set(p)) == set(p)]
    assert len(still) == 9 + 4  # blocks and tubs
    assert passing_placements(PUZZLES[1]) == still


def test_every_placement_of_three_cells_in_a_4x4_box():
    blinking = [p for p in combinations(BOX, 3) if step(step(set(p))) == set(p) != step(set(p))]
    assert len(blinking) == 16
    assert passing_placements(PUZZLES[2]) == blinking


def test_every_row():
    def lengths(puzzle):
        return [n for n in range(1, 25) if puzzle.judge(at((0, y) for y in range(n))).passed]

    def history(length):
        states = [{(x, 0) for x in range(length)}]
        for _ in range(130):
            states.append(step(states[-1]))
        return states

    histories = {length: history(length) for length in range(1, 25)}
    assert lengths(PUZZLES[6]) == [n for n, h in histories.items() if h[9] and not h[-1]]
    assert lengths(PUZZLES[9]) == [n for n, h in histories.items() if h[-16] == h[-1] != h[-2]]


def test_texts_and_verdicts_follow_the_language(monkeypatch):
    monkeypatch.setattr(i18n, "_language", "ja")
    assert str(PUZZLES[1].title) == "じっと動かない"
    assert PUZZLES[1].judge(cells("4o")).message.startswith("世代2で")


def test_a_version_1_file_loads_and_one_language_serves_both():
    boat, late_glider, row = load_puzzles(SAMPLE)
    title, task, clue = map(localized, (boat.title, boat.task, boat.clue))
    assert title.en == title.ja == "ボート"
    assert task.en == task.ja
    assert clue.en != clue.ja
    assert localized(late_glider.title).ja == "A late starter"
    assert "too soon" in row.judge(cells("3o")).message


def test_the_example_in_the_manual_loads(tmp_path):
    manual = (SHIPPED.parents[3] / "docs/puzzles.md").read_text(encoding="utf-8")
    path = tmp_path / "class.toml"
    path.write_text("".join(re.findall(r"(?s)```toml(.*?)```", manual)), encoding="utf-8")
    assert [len(puzzle.solution) for puzzle in load_puzzles(path)] == [5, 5]


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ('"5o!"', '"6o!"', "puzzle[3].example: this does not solve its own puzzle. All the cells"),
        ("cells = 5", "cells = 4", "exactly 4 cells, not 5"),
        ("earliest = 5", "latest = 5", "too late"),
        ('"diagonal"', '"straight"', "at a slant"),
        ('"5o!"', '"a row of five"', "puzzle[3].example: "),
        ('"5o!"', '"x = 5, y = 1, rule = B36/S23\\n5o!"', "B3/S23 only"),
        ('"5o!"', '"201o!"', "up to 200 cells"),
        ("class-2b-row", "class-2b-boat", "puzzle[3].id: an earlier puzzle has the same id"),
        ("row = true", "", "puzzle[3]: give one of: cells"),
        ("title.en", "titel.en", "puzzle[2].titel: unknown key. Did you mean title?"),
        ('clue = "Try an odd number."', "clue = {}", "puzzle[3].clue: give en, ja or both"),
        ("task.ja", "task.jp", "puzzle[1].task.jp: unknown key"),
        ('"oscillator"', '"oscilator"', 'Did you mean "oscillator"?'),
        ("latest = 0", "period = 2", "puzzle[1].goal: period needs"),
        ("earliest = 1", "earliest = 9", "latest is before earliest"),
        ("\nversion = 1", "\nversion = 3", "newer life3d"),
    ],
)
def test_a_teachers_mistake_is_reported(tmp_path, right, wrong, words):
    path = tmp_path / "class.toml"
    path.write_text(SAMPLE.read_text(encoding="utf-8").replace(right, wrong), encoding="utf-8")
    with pytest.raises(LifeError, match=re.escape(words)):
        load_puzzles(path)
