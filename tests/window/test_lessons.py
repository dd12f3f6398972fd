import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget

from life3d.i18n import _
from life3d.learn.course import shipped_course
from life3d.learn.discoveries import album
from life3d.learn.lessons.lesson import Lesson
from tests.window import pupil
from tests.worlds import contents, places, soup, world_of

LESSONS = {id: unit for id, unit in shipped_course().units.items() if isinstance(unit, Lesson)}


def unbroken(text):
    return "".join(str(text).split())


@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_lesson_is_finished_through_the_window(start, language):
    life = start(language=language)
    life.game.prefer(reduced_motion=True)
    first = life.world
    life.push(_("Start here"))
    for id, lesson in LESSONS.items():
        for index, step in enumerate(lesson.step[: lesson.length]):
            assert (life.game.exercise.id, life.game.exercise.step) == (id, index)
            assert unbroken(step.say) in unbroken(life.texts())
            assert not life.game.exercise.task.may_go_on, "it waits for the pupil"
            pose = life.game.look.pose
            pupil.check_coach(life)
            pupil.do_step(life)
            assert unbroken(step.then) in unbroken(life.texts())
            assert step.do == "view" or life.game.look.pose == pose
            pupil.check_coach(life)
            if step.do == "practise":
                life.coach("Next lesson")
            else:
                life.coach("Next")
    assert set(LESSONS) == life.game.preferences.solved
    assert (life.game.exercise, life.world) == (None, first)


def test_the_first_window_offers_the_lesson_and_its_keys_work_at_once(start):
    life = start()
    assert life.control("Start here").width() > life.control("Free play").width()
    life.press("N")
    assert life.world.generation == 1
    assert life.card("welcome"), "the plan for a class plays the first board before the lesson"
    life.click(2, 2)
    assert not life.card("welcome")
    assert not start().card("welcome")


def test_a_wrong_count_is_answered_and_nothing_gives_the_right_one_away(start):
    life = start(lesson="lesson:rules")
    life.hover(3, 2)
    life.press("P", "N", "Space")
    life.click(0, 0)
    assert "Live neighbours" not in life.texts()
    assert (life.world.generation, life.world.population, life.game.previewing) == (0, 3, False)
    life.push("Tower")
    assert life.game.view.name == "board"
    life.press("N")
    assert life.notice == "Answer the question first."
    life.coach("3")
    assert "Not 3" in life.texts()
    life.press("2")
    assert "survival" in life.texts()
    assert life.game.preferences.attempts == {"lesson:rules": 2}


def test_each_miss_of_a_prediction_is_shown_with_its_count_and_can_be_mended(start):
    life = start(lesson="lesson:predict")
    assert places(life.world) == {(2, 2), (3, 2)}
    life.hover(2, 2)
    assert "Live neighbours" not in life.texts()
    life.click(2, 2)
    life.click(2, 1)
    assert places(life.world) == {(2, 2), (3, 2)}
    life.coach("Step")
    assert "are misses" in life.texts()
    assert not [label for label in life.window.viewport.frame.labels if "count" in label.style]
    life.press("N")
    assert (life.world.generation, life.game.exercise.task.may_go_on) == (1, False)
    life.coach("Go back and mend")
    numbers = [label for label in life.window.viewport.frame.labels if "count" in label.style]
    origin = life.window.viewport.frame.origin
    assert {(int(n.at[0] + origin[0]), int(n.at[1] + origin[1]), n.text) for n in numbers} == {
        (3, 2, "1"),
        (2, 1, "2"),
    }
    life.click(2, 1)
    life.click(3, 2)
    life.coach("Step")
    assert "Right!" in life.texts()


def test_practice_goes_on_with_fresh_shapes(start):
    life = start(lesson="lesson:practice")
    shapes = set()
    for _round in range(5):
        shapes.add(frozenset(places(life.world)))
        pupil.predict(life)
        life.coach("Next")
    assert len(shapes) > 2
    assert life.world.population > 3


def test_a_wobbly_drag_draws_one_row_and_the_table_takes_it(start):
    life = start(lesson="lesson:rows")
    pose = life.game.look.pose
    life.drag(*(life.pixel(x, y) for x, y in ((2, 0.3), (3, 0.4), (4, 0.6), (5, 0.7), (6, 0.55))))
    assert places(life.world) == {(x, 0) for x in range(2, 7)}
    life.drag(life.pixel(0, 4), life.pixel(8, 6))
    assert (life.world.population, life.game.look.pose) == (5, pose)
    pupil.play(life, lambda: life.game.exercise.task.table)
    assert life.control("A row of 5").text() == "5 repeats"
    assert life.control("A row of 6").text() == "6 ?"


def test_a_straight_drag_gives_a_straight_row_on_the_free_board_too(start):
    life = start(world_of())
    life.press("T")
    life.push("Draw")
    life.drag(*(life.pixel(x, y) for x, y in ((2, 5.3), (4, 5.6), (6, 5.4), (8, 5.8))))
    assert places(life.world) == {(x, 5) for x in range(2, 9)}


def test_a_lesson_is_resumed_and_leaves_the_free_board_as_it_was(start):
    life = start(soup())
    life.game.set_look(labels=True, pace=0.05)
    look = life.game.look
    life.page("Learn")
    life.choose("Lessons", "The four rules")
    for _step in range(5):
        pupil.do_step(life)
        life.coach("Next")
    life = start()
    assert (life.game.exercise.id, life.game.exercise.step) == ("lesson:rules", 5)
    life.coach("Back to the free board")
    assert (contents(life.world), life.game.look) == (contents(soup()), look)


def test_questions_that_were_answered_are_not_asked_again_after_a_restart_or_a_break(start):
    life = start(lesson="lesson:rules")
    life.until(lambda: life.game.exercise)
    for _step in range(2):
        life.settle()
        pupil.do_step(life)
        life.coach("Next")
    life = start()
    assert (life.game.exercise.step, life.notice) == (2, "")
    life.coach("Back to the free board")
    life.page("Learn")
    life.choose("Lessons", "The four rules")
    assert life.game.exercise.step == 2


def test_a_teachers_lesson_opens_from_a_file_and_its_words_stay_text(start, tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        'version = 1\ntitle = "<b>T</b>"\n[[step]]\ndo = "choose"\nsay = "<h1>Big?</h1>"\n'
        'choices = ["A&B", "C"]\nanswer = 1\nboard.shapes = [{ shape = "tub" }]\n'
    )
    life = start(lesson=file)
    life.until(lambda: life.game.exercise)
    life.settle()
    pupil.check_coach(life)
    life.coach("A&B")
    assert life.game.preferences.solved == {"lesson:mine/"}
    assert life.control("Lessons", QListWidget).item(1).text() == "<b>T</b>"


def test_a_drawing_of_ones_own_is_a_discovery_and_a_placed_pattern_is_not(start):
    life = start(world_of(size=(24, 24, 1)))
    life.page("Patterns")
    life.choose("Catalog", "Beehive")
    life.click(18, 18)
    assert life.world.population == 6
    for cell in ((4, 4), (5, 4), (4, 5)):
        life.click(*cell)
    life.press("N", "N")
    life.until(lambda: "Discovered: Block!" in life.texts())
    assert life.game.preferences.discovered == {"block"}
    assert life.control("Catalog", QListWidget).item(2).text() == "Block  ★"
    life.push(f"Discoveries 1/{len(album())}")
    life.drag(life.pixel(4, 12), life.pixel(6, 12), modifier=Qt.ShiftModifier)
    life.press("N", "N")
    life.until(lambda: not life.app.discoverer.is_busy)
    assert (life.world.population, life.game.preferences.discovered) == (13, {"block"})
