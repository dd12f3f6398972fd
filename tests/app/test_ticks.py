"""A tick has to be earned, and the teacher sees what was right at the first try."""

import time

import pytest

from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.report import Report, is_stuck
from life3d.learn.classroom.results import listed
from life3d.learn.course import FIRST_LESSON, LESSON, shipped_course
from life3d.learn.lessons.lesson import Lesson
from tests.app.headless import Headless
from tests.app.pupil import begin, do_step, do_steps, miss, seated, try_cells
from tests.worlds import changing, places

SHAPES, PREDICT = LESSON + "shapes", LESSON + "predict"


def at_the_last_question(id):
    begin(pupil := Headless(), id)
    do_steps(pupil, pupil.game.exercise.lesson.length - 1)
    assert "Right at the first try earns the tick" in pupil.words()
    return pupil


def test_every_lesson_but_the_practice_ends_with_two_questions_on_boards_of_their_own():
    lessons = {id: unit for id, unit in shipped_course().units.items() if isinstance(unit, Lesson)}
    del lessons[LESSON + "practice"]
    assert len(lessons) == 12
    for lesson in lessons.values():
        boards = [step.board for step in lesson.step]
        assert [step.check for step in lesson.step[-3:]] == [False, True, True]
        assert [boards.count(board) for board in boards[-2:]] == [1, 1]


@pytest.mark.parametrize(("misses", "mark"), [(0, "solved"), (1, "solved"), (2, "copied")])
def test_a_last_question_must_be_right_at_the_first_try(misses, mark):
    pupil = at_the_last_question(SHAPES)
    for _miss in range(misses):
        assert SHAPES not in pupil.game.preferences.solved
        miss(pupil)
        do_step(pupil)
        if not pupil.game.exercise.is_finished:
            pupil.push("Next")
    if misses < 2:
        do_step(pupil)
    done = pupil.game.preferences
    assert [name for name in ("solved", "copied") if getattr(done, name)] == [mark]
    answers = [answer.is_right for answer in done.tasks[SHAPES].answers.values()]
    assert answers.count(False) == misses


def test_a_miss_is_not_wiped_out_by_going_back_or_by_leaving():
    pupil = at_the_last_question(SHAPES)
    miss(pupil)
    pupil.push("Back", "Next", "Back to the free board")
    pupil.wait(5)
    begin(pupil := Headless(), SHAPES)
    do_step(pupil)
    assert "One more question follows" in pupil.words()
    assert not pupil.game.preferences.solved


def test_a_prediction_cannot_be_skipped_by_stepping():
    begin(pupil := Headless(), PREDICT)
    while pupil.game.exercise.lesson.step[pupil.game.exercise.step].do != "predict":
        do_steps(pupil, 1)
    assert "First mark" in pupil.control("Step").why_disabled
    pupil.click(*min(changing(places(pupil.game.world))))
    pupil.push("Step")
    assert "Next" not in pupil.labels()


def test_back_shows_the_card_and_the_board_before():
    begin(pupil := Headless(), FIRST_LESSON)
    assert "Back" not in pupil.labels()
    seen = []
    for _card in range(2):
        seen.append((pupil.game.exercise.sentence, places(pupil.game.world)))
        do_steps(pupil, 1)
    for card in reversed(seen):
        pupil.push("Back")
        assert (pupil.game.exercise.sentence, places(pupil.game.world)) == card
    pupil.push(*["Next"] * 2)
    assert pupil.game.preferences.tasks[FIRST_LESSON].furthest == pupil.game.exercise.step == 2


def test_an_example_that_is_cleared_and_drawn_again_earns_half_and_another_answer_all():
    begin(pupil := Headless(), "still-4")
    pupil.push("Hint", "Hint")
    example = places(pupil.game.world)
    pupil.push("Reset", "Back to the free board")
    pupil.wait(5)
    begin(pupil := Headless(), "still-4")
    try_cells(pupil, *((x + 1, y) for x, y in example))
    assert (pupil.game.preferences.copied, pupil.game.preferences.solved) == ({"still-4"}, set())
    pupil.do(lambda: pupil.app.game.end_exercise())
    begin(pupil, "still-4")
    pupil.push("Reset")
    try_cells(pupil, (2, 1), (1, 2), (3, 2), (2, 3))
    assert pupil.game.preferences.solved == {"still-4"}


def test_an_example_counts_as_learnt_on_another_day(monkeypatch):
    begin(pupil := Headless(), "blink-3")
    pupil.push("Hint", "Hint")
    example, tomorrow = places(pupil.game.world), time.time() + 24 * 3600
    pupil.push("Reset")
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    try_cells(pupil, *example)
    assert pupil.game.preferences.solved == {"blink-3"}


def test_a_tick_from_a_retake_is_told_as_such(tmp_path):
    pupil = seated(room := Classroom(tmp_path), "Aoi")
    for is_retake in False, True:
        begin(pupil, SHAPES)
        do_steps(pupil, pupil.game.exercise.lesson.length - 1)
        while not (is_retake or pupil.game.exercise.is_finished):
            if pupil.game.exercise.task.done:
                pupil.push("Next")
            miss(pupil)
            do_step(pupil)
        if is_retake:
            do_step(pupil)
        pupil.push("Back to the free board")
        pupil.wait(5)
    assert listed(Report.of(room))[1][3] == "finished at a retake"


def test_a_pupil_who_has_left_a_task_is_not_stuck_on_it():
    def is_stuck_later():
        return is_stuck(pupil.game.preferences.tasks["hoop"], time.time() + 300)

    begin(pupil := Headless(), "hoop")
    assert is_stuck_later()
    pupil.push("Back to the free board")
    assert not is_stuck_later()
    begin(pupil, "hoop")
    assert is_stuck_later()


@pytest.mark.parametrize("id", ["still-4", "travel-5", "straight-9"])
def test_a_finger_can_hit_the_squares_of_a_puzzle_on_a_phone(id):
    pupil = Headless()
    pupil.app.viewer.rig.resize(390, 480)
    begin(pupil, id)
    assert pupil.pixel(1, 0)[0] - pupil.pixel(0, 0)[0] > 24
