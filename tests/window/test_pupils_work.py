"""What is done in lessons and puzzles outlasts restarts, second windows and a lost class folder."""

import shutil
from pathlib import Path

import pytest

from life3d.app.commands import exercises
from life3d.home import Home
from life3d.learn.classroom.classroom import Classroom
from life3d.learn.classroom.report import Report
from life3d.learn.classroom.results import listed
from life3d.learn.course import shipped_course
from life3d.learn.lessons.lesson import Lesson
from life3d.saves.my_boards import MyBoards
from life3d.saves.save_file import read_save
from tests.window import pupil
from tests.window.driver import Driver
from tests.worlds import places, soup

UNITS = shipped_course().shipped


def begin(life, id):
    life.app.perform(lambda: exercises.begin(life.app, id))
    life.settle()
    return life


def solve(life, id):
    begin(life, id)
    pupil.answer(life, life.game.exercise.puzzle)
    pupil.check(life)
    life.coach("Back to the free board")


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("life3d.app.writing.autosave._RETRY_DELAY", 0.05)
    (folder := tmp_path / "class").mkdir()
    return folder


def test_every_half_done_puzzle_is_kept(start):
    life = start(soup())
    for x, id in enumerate(("still-4", "blink-3")):
        begin(life, id).click(x, 0)
    life = start(lesson="lesson:rules")
    assert [places(begin(life, id).world) for id in ("still-4", "blink-3")] == [{(0, 0)}, {(1, 0)}]
    assert life.game.timeline.own == {(1, 0, 0)}


def test_the_table_the_score_and_the_guesses_are_kept(start):
    life = start(lesson="lesson:rows")
    life.push("A row of 5")
    pupil.play(life, lambda: life.game.exercise.task.table)
    pupil.predict(begin(life, "lesson:practice"))
    begin(life, "lesson:predict").click(2, 1)
    life = start(lesson="lesson:rows")
    assert life.control("A row of 5").text() == "5 repeats"
    pupil.predict(begin(life, "lesson:practice"))
    assert "2 of 2" in life.texts()
    assert begin(life, "lesson:predict").game.exercise.marks().rings == {(2, 1, 0)}


def test_a_drawing_made_in_a_lesson_is_kept_there_and_in_my_boards(start, home, tmp_path):
    (file := tmp_path / "mine.toml").write_text(
        'version = 1\ntitle = "Mine"\n[[step]]\ndo = "draw"\nsay = "Draw."\ncells = 3\n'
        'board.size = [9, 9]\n[[step]]\ndo = "step"\nsay = "Step."\n'
    )
    life = start(lesson=file)
    for x in (3, 4, 5):
        life.click(x, 4)
    life.press("N")
    life.coach("Next")
    life = start(lesson=file)
    assert (life.game.exercise.step, places(life.world)) == (1, {(4, 3), (4, 4), (4, 5)})
    [board] = MyBoards(Home(home)).boards()
    assert (board.label.name, read_save(board.path).start.population) == ("Mine", 3)


def test_a_finished_lesson_begins_again_and_then_keeps_its_place(start):
    id = min(
        (id for id, unit in UNITS.items() if isinstance(unit, Lesson) and len(unit.step) > 2),
        key=lambda id: len(UNITS[id].step),
    )
    life = start(lesson=id)
    for _step in UNITS[id].step:
        pupil.do_step(life)
        life.coach("Next")
    pupil.do_step(begin(life, id))
    life.coach("Next")
    assert start(lesson=id).game.exercise.step == 1


def test_a_second_window_does_not_take_a_tick_away(start, qtbot):
    start(soup())
    other = start()
    solve(solver := Driver(qtbot), "blink-3")
    solver.close()
    with qtbot.waitActive(other.window):
        other.window.activateWindow()
    other.click(1, 1)
    assert start().game.preferences.solved == {"blink-3"}


def test_the_ticks_in_a_save_of_version_2_carry_over(start, home):
    shutil.copy(Path(__file__).parents[1] / "saves/samples/game-2.life3d", home / "game.life3d")
    start(soup()).close()
    for save in home.glob("game*.life3d"):
        save.unlink()
    life = start()
    assert life.game.preferences.solved == {"still-4"}
    assert places(begin(life, "blink-3").world) == {(0, 0), (1, 0)}


def test_work_waits_here_while_the_class_folder_is_away(start, folder):
    life = start(soup(), pupil=Classroom(folder).pupil("Aoi"))
    away = folder.rename(folder.with_name("away"))
    solve(life, "blink-3")
    life.click(1, 1)
    life.until(lambda: "kept on this computer" in life.sign)
    life.window.close()
    assert (life.window.isHidden(), folder.exists()) == (True, False)

    life = start(pupil=Classroom(folder, may_be_away=True).pupil("Aoi"))
    assert life.game.preferences.solved == {"blink-3"}
    assert places(life.world) == places(soup()) ^ {(1, 1)}
    away.rename(folder)
    life.until(lambda: not life.sign)
    life.close()
    shutil.rmtree(Classroom(folder).outbox)
    [aoi] = Classroom(folder).pupils()
    assert (aoi.earlier.attempts, len(MyBoards(aoi.home).boards())) == ({"blink-3": 1}, 1)


def test_whoever_comes_next_sends_what_a_pupil_left_waiting(start, folder):
    (folder / "pupils").touch()  # nothing can be written under it
    solve(life := start(soup(), pupil=Classroom(folder).pupil("Aoi")), "blink-3")
    life.close()
    (folder / "pupils").unlink()
    (room := Classroom(folder)).join()
    shutil.rmtree(room.outbox)
    assert room.pupil("Aoi").earlier.solved == {"blink-3"}


@pytest.mark.parametrize("in_class", [True, False])
def test_renaming_a_teachers_file_keeps_its_ticks(start, folder, in_class):
    def opened(path):
        return start(lesson=path, pupil=Classroom(folder).pupil("Aoi") if in_class else None)

    (path := folder / "a.toml").write_text(
        'version = 1\ntitle = "T"\n[[step]]\ndo = "step"\nsay = "Step."\n'
        'board.shapes = [{ shape = "tub" }]\n'
    )
    (life := opened(path)).coach("Step")
    life.close()
    life = opened(path.rename(folder / "b.toml"))
    assert life.game.exercise.id in life.game.preferences.solved
    life.close()
    room = Classroom(folder)
    rows = [row[2:4] for row in listed(Report.of(room))[1:]]
    assert rows == [("T", "finished")] * in_class
