import random
import re
from pathlib import Path

import pytest
import tomlkit

from life3d.catalog import census, entry
from life3d.cli import main
from life3d.engine import LIFE, PLANE, Cells, make_world
from life3d.errors import LifeError
from life3d.game import Bookmark, Game
from life3d.jobs import finish
from life3d.learn.course import shipped_course
from life3d.learn.discoveries import find_discoveries
from life3d.learn.lessons.lesson import SHIPPED, Lesson, load_lesson
from life3d.learn.lessons.prediction import changes, small_shape
from life3d.learn.puzzles.puzzle import load_puzzles
from life3d.learn.puzzles.writer import puzzle_from
from tests.learn.puzzles.test_puzzles import cells, step
from tests.worlds import named, places, world_of

SAMPLE = Path(__file__).parents[1] / "samples" / "lesson-v1.toml"
LESSONS = [unit for unit in shipped_course().units.values() if isinstance(unit, Lesson)]


@pytest.mark.desktop("the command line")
def test_check_passes_the_shipped_lessons_the_sample_and_the_manuals(tmp_path, capsys):
    manual = (SHIPPED.parents[3] / "docs/lessons.md").read_text("utf-8")
    (path := tmp_path / "manual.toml").write_text(
        manual.split("```toml")[1].split("```")[0], "utf-8"
    )
    assert main(["check", "--lang", "en", *map(str, [SAMPLE, path, *SHIPPED.iterdir()])]) == 0
    assert capsys.readouterr().out.count("a lesson of ") == 15


@pytest.mark.desktop("the command line")
def test_check_passes_the_examples_of_the_japanese_reference(tmp_path):
    manual = (SHIPPED.parents[3] / "docs/authoring.ja.md").read_text("utf-8")
    lesson, puzzles = re.findall("```toml(.*?)```", manual, re.DOTALL)
    for text in lesson, puzzles:
        (path := tmp_path / "a.toml").write_text(text, "cp932")
        assert main(["check", str(path)]) == 0


def discovered(*board):
    return finish(find_discoveries(*board))


def test_every_shipped_sentence_is_short_and_in_both_languages():
    steps = [step for lesson in LESSONS for step in lesson.step]
    for words in [*(s.say for s in steps), *(s.then for s in steps), *(x.title for x in LESSONS)]:
        assert len(words.en) <= 100
        assert len(words.ja) <= 55
        assert not re.search("[a-z]", words.ja)


@pytest.mark.desktop("the kernels' speed")
def test_no_lesson_shows_the_answer_to_a_puzzle_except_the_glider():
    """A soup may leave anything, as may the pupil's own rows and drawings."""
    puzzles, shown = [puzzle for puzzle in load_puzzles() if not puzzle.height], []
    for lesson in LESSONS:
        for each in lesson.step:
            world = each.board.world() if each.board else None if each.sets_board else shown[-1]
            if world is None or (each.board and (each.board.soup or each.board.model)):
                break
            world = world.edited(each.outlined(world.grid.box)) if each.outline else world
            shown += [world, world.step()] if each.do in ("step", "predict") else [world]
    objects = [cells for world in shown for row in census(world) for cells in row.objects]
    shapes = [*objects, *(world.cells() for world in shown)]
    answered = {puzzle.id for shape in shapes for puzzle in puzzles if puzzle.judge(shape).passed}
    assert answered == {"travel-5"}  # the glider, which the puzzles in the tower need
    assert len(shown) > 40


@pytest.mark.parametrize(
    ("right", "wrong", "words"),
    [
        ("point = [3, 3]", "", 'step[1]: do = "count" needs point'),
        ("point = [3, 3]", "point = [7, 3]", "step[1].point: this lies outside the board"),
        ("until = 4", "cells = 4", 'step[4]: do = "play" takes no cells'),
        ("board = {", "# {", "step[1].board: this step needs a board"),
        ("size = [7, 7]", "size = [4, 4]", "a shape lies outside"),
        ("answer = 2", "answer = 3", "step[2]: answer counts the choices from 1"),
        ('to = "tower"', 'to = "doughnut"', "step[5]: the surface view needs"),
        ('to = "tower"', 'to = "board"', "step[5].to: this view is shown already"),
        ('"count"', '"cuont"', 'Did you mean "count"?'),
        ('say = "Press Play."', 'run = "import os"', "step[4].run: unknown key"),
        (
            "until = 4",
            'until = 4\nsay = "x"\n[[step]]\ndo = "step"\nuntil = 3',
            "4 has been reached",
        ),
        (
            "until = 4",
            'say = "x"\n[[step]]\ndo = "step"\nuntil = 6',
            "step[5].until: after free play",
        ),
        ("until = 4", "until = 2", "step[6]: there is no tower to trace yet"),
        ('"Yes"', '"It turns round and round for ever"', "choices[1]: a choice can have up to 28"),
        ("version = 1", "version = 3", "newer life3d"),
    ],
)
def test_a_teachers_mistake_is_reported(tmp_path, right, wrong, words):
    path = tmp_path / "lesson.toml"
    path.write_text(SAMPLE.read_text("utf-8").replace(right, wrong), "utf-8")
    with pytest.raises(LifeError, match=re.escape(words)):
        load_lesson(path)


@pytest.mark.parametrize("encoding", ["cp932", "utf-8-sig", "utf-16"])
def test_a_lesson_reads_the_same_however_notepad_saves_it(tmp_path, encoding):
    (path := tmp_path / "a.toml").write_text(SAMPLE.read_text("utf-8"), encoding, newline="\r\n")
    assert load_lesson(path) == load_lesson(SAMPLE)


@pytest.mark.parametrize("count", range(3, 8))
def test_a_shape_to_predict_has_a_birth_and_a_death_and_the_edge_changes_nothing(count):
    chance = random.Random(count)
    for _shape in range(20):
        live = places(world := small_shape(chance, count))
        births, deaths = ({cell[:2] for cell in both} for both in changes(world))
        assert (births, deaths) == (step(live) - live, live - step(live))
        assert len(live) == count
        assert births
        assert deaths


@pytest.mark.parametrize(
    ("rle", "age", "found"),
    [("5o", 9, {"traffic-light", "blinker"}), ("4o", 2, {"beehive"}), ("2o", 1, set())],
)
def test_a_drawing_discovers_what_it_has_become(rle, age, found):
    start = make_world(cells(rle), LIFE, PLANE)
    assert set(discovered(start, start.cells().places, start.step(age))) == found


def test_what_other_cells_made_is_no_discovery():
    drawn = entry("r-pentomino").cells
    start = make_world(Cells.joined([drawn, entry("pulsar").cells.moved((50, 0, 0))]), LIFE, PLANE)
    assert discovered(start, drawn.places, start.step(1)) == ["r-pentomino"]


@pytest.mark.desktop("HashLife")
def test_a_drawing_that_has_flown_too_far_to_be_counted_is_passed_over():
    start = named("glider")
    assert discovered(start, start.cells().places, start.step(2**72)) == []


def write_puzzle(world, path):
    path.write_text(
        tomlkit.dumps({"version": 2, "puzzle": [puzzle_from(world, path.stem)]}), "utf-8"
    )


@pytest.mark.parametrize(
    "name", ["loaf", "toad", "glider", "diehard", "r-pentomino", "thunderbird"]
)
def test_any_board_makes_a_puzzle_that_its_cells_solve_and_others_do_not(name, tmp_path):
    write_puzzle(world := named(name), path := tmp_path / 'a "b".toml')
    [puzzle] = load_puzzles(path)
    assert (puzzle.title, puzzle.cells) == ('a "b"', world.population)
    assert puzzle.judge(world.cells().rotated()).passed
    assert not puzzle.judge(Cells.at([(3 * x, 0, 0) for x in range(world.population)])).passed


def test_a_shape_across_the_seam_of_a_torus_makes_the_same_puzzle(tmp_path):
    write_puzzle(world_of([(0, 3), (15, 3), (0, 4), (15, 4)]), path := tmp_path / "a.toml")
    assert load_puzzles(path)[0].task.en == "Place 4 cells that never change."


def test_the_free_board_can_be_edited_after_any_step_of_any_lesson():
    course = shipped_course()
    for id, unit in course.shipped.items():
        for index in range(len(getattr(unit, "step", ()))):
            game = Game(world_of())
            game.left_at = {id: Bookmark(id=id, step=index)}
            course.begin(game, id)
            assert game.exercise.step == index
            game.end_exercise()
            game.editor.toggle((0, 0, 0))
            assert game.world.population == 1
