import pytest
import tomlkit
from PySide6.QtWidgets import QLabel, QListWidget

from life3d.i18n import _
from life3d.learn.puzzles.puzzle import load_puzzles
from life3d.learn.puzzles.writer import puzzle_from
from tests.window import pupil
from tests.worlds import contents, named, places, soup, world_of

PUZZLES = {puzzle.id: puzzle for puzzle in load_puzzles()}


def begin(start, title):
    life = start(world_of())
    life.page("Learn", "Puzzles")
    life.choose("Puzzles", title)
    return life


def said(life, tone):
    labels = life.card("exercise").findChildren(QLabel, tone)
    return "".join(label.text() for label in labels if label.isVisible())


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_puzzle_is_solved_through_the_window(start, language):
    life = start(soup(), language=language)
    life.page(_("Learn"), _("Puzzles"))
    life.choose(_("Puzzles"), str(PUZZLES["still-4"].title))
    for id, puzzle in PUZZLES.items():
        pose = life.game.look.pose
        assert (life.game.exercise.id, pose.azimuth) == (id, 0)
        life.coach("Hint")
        pupil.check_coach(life)
        pupil.answer(life, puzzle)
        assert id not in life.game.preferences.solved
        pupil.check(life)
        assert id in life.game.preferences.solved, life.texts()
        assert life.game.look.pose == pose
        pupil.check_coach(life)
        life.coach("Next")
    assert contents(life.world) == contents(soup())
    assert start().game.preferences.solved == set(PUZZLES)


def test_a_near_miss_is_explained_and_neither_the_list_nor_the_answer_is_disturbed(start):
    life = begin(start, "Standing still")
    listing = life.control("Puzzles", QListWidget)
    place = listing.mapTo(life.window, listing.visualItemRect(listing.item(3)).center())
    for x in range(4):
        assert f"{4 - x} {'cell' if x == 3 else 'cells'} left to place" in life.texts()
        life.click(x, 0)
    pupil.check(life)
    assert "generation 2" in said(life, "bad")
    assert listing.mapTo(life.window, listing.visualItemRect(listing.item(3)).center()) == place
    life.coach("Try again")
    life.choose("Puzzles", "Standing still")
    assert places(life.world) == {(x, 0) for x in range(4)}
    life.coach("Reset")
    assert life.world.population == 0


def test_a_copied_answer_earns_another_tick_than_ones_own(start):
    life = begin(start, "Standing still")
    life.coach("Hint")
    assert str(PUZZLES["still-4"].clue) in life.texts()
    life.coach("Hint")
    pupil.check(life)
    done = life.game.preferences
    assert (done.solved, done.copied, done.hints) == (set(), {"still-4"}, {"still-4": 2})
    life.choose("Puzzles", "The traveller")
    life.page("Patterns")
    life.choose("Catalog", "Glider")
    pupil.check(life)
    assert life.game.preferences.copied == {"still-4", "travel-5"}
    life.page("Learn")
    life.choose("Puzzles", "Standing still")
    life.coach("Reset")
    for cell in ((1, 0), (0, 1), (2, 1), (1, 2)):
        life.click(*cell)
    pupil.check(life)
    assert life.game.preferences.solved == {"still-4"}


def test_a_glider_that_misses_its_hoop_is_told_by_how_much_and_moved(start):
    life = begin(start, "Through the hoop")
    life.click(14, 12)
    assert (life.world.population, life.notice) == (0, "Cells go inside the yellow frame.")
    life.click(3, 12)
    life.press("R", "R", "R")
    pupil.check(life)
    assert "off the hoop: 3 to the left and 2 in front" in said(life, "bad")
    assert len(life.game.exercise.marks().gaps) == 1
    life.coach("Try again")
    life.drag(life.pixel(3, 12), life.pixel(5, 11), life.pixel(6, 10))
    pupil.check(life)
    assert said(life, "good") == "Solved!"
    assert life.game.preferences.attempts == {"hoop": 2}


def test_the_given_cells_of_a_tower_puzzle_cannot_be_changed(start):
    life = begin(start, "Save the pillar")
    given = places(life.world)
    life.click(10, 3, 1)
    life.drag(life.pixel(8, 9), life.pixel(0, 13))
    assert places(life.world) > given
    life.coach("Reset")
    assert places(life.world) == given


def test_a_teachers_puzzle_file_opens_and_is_solved(start, tmp_path):
    life = start()
    keys = {"version": 2, "puzzle": [puzzle_from(named("beacon"), "灯台")]}
    (tmp_path / "灯台.toml").write_text(tomlkit.dumps(keys), "utf-8")
    life.page("Learn")
    life.push("Open a teacher's file…")
    life.answer_dialog(tmp_path / "灯台.toml")
    life.choose("Puzzles", "灯台")
    assert "Place 8 cells that repeat every 2 generations." in life.texts()
    pupil.answer(life, life.game.exercise.puzzle)
    pupil.check(life)
    assert life.game.preferences.solved == {"灯台/1"}


def test_an_answer_and_who_made_it_outlast_another_puzzle_and_a_restart(start):
    life = begin(start, "Blink")
    pupil.answer(life, PUZZLES["blink-3"])
    life.choose("Puzzles", "Standing still")
    life.coach("Hint")
    life.coach("Hint")
    life.choose("Puzzles", "Blink")
    life.page("Patterns")
    life.choose("Catalog", "Glider")
    life.press("Esc")
    life = start()
    pupil.check(life)
    assert life.game.preferences.solved == {"blink-3"}
    life.choose("Puzzles", "Standing still")
    life.coach("Hint")
    life.coach("Hint")
    life = start()
    pupil.check(life)
    assert life.game.preferences.copied == {"still-4"}


def test_a_glider_that_flies_away_is_to_be_turned(start):
    life = begin(start, "Through the hoop")
    life.click(6, 10)
    pupil.check(life)
    assert "Rotate it" in said(life, "bad")
    pupil.check_coach(life)
    placed = places(life.game.timeline.start)
    life.coach("Try again")
    life.push("Rotate", "Rotate", "Rotate", "Rotate", "Place")
    assert places(life.world) == placed
