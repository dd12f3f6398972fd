"""The teacher's desk, in the real window."""

import csv
import shutil
import socket
from pathlib import Path

import pypdfium2
import pytest
import zxingcpp
from PIL import ImageQt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QTableWidget

from life3d.learn.classroom.classroom import Classroom
from life3d.learn.course import FIRST_LESSON, USUAL_PLAN
from life3d.window.controls.chart import ChartView
from tests.app.pupil import begin, do_steps, miss, seated
from tests.web.teacher import ask, fetch
from tests.window import pupil
from tests.worlds import named, places, world_of

SAMPLES = Path(__file__).parents[1] / "learn/samples"


def open_class(life, folder, *parts):
    life.page("Class", "Prepare", "Open a class folder…")
    life.answer_dialog(folder)
    life.push(*parts)


def rows(life, name):
    table = life.control(name, QTableWidget)
    columns = range(table.columnCount())
    return [[table.item(row, n).text() for n in columns] for row in range(table.rowCount())]


def pick(life, name, text):
    menu = life.control(name, QComboBox)
    menu.activated.emit(menu.findText(text))
    life.settle()


def fill(life, **texts):
    for name, text in texts.items():
        life.click_on(field := life.control(name, QLineEdit))
        field.insert(text)
        life.press("Return")


def pdf_text(life, button, path):
    life.push(button)
    life.answer_dialog(path)
    life.until(path.exists)
    with pypdfium2.PdfDocument(path.read_bytes()) as pdf:
        return pdf[0].get_textpage().get_text_range()


@pytest.fixture
def sample_class(tmp_path):
    return Classroom(shutil.copytree(SAMPLES / "class-v1", tmp_path / "class"))


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_a_class_is_prepared_and_started_and_nothing_listens_before_or_after(start):
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    def is_listening():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    life = start()
    life.page("Class", "Prepare")
    life.control("Roster", QPlainTextEdit).insertPlainText("No\tName\n10\tRen\n2\tAoi\n")
    life.push("Save the roster", "Use the plan for 45 minutes", "Begin", "Network settings")
    pick(life, "Address", "127.0.0.1")
    life.control("Port").setValue(port)
    life.settle()
    assert not is_listening()
    life.push("Start a class")
    life.until(lambda: "#class=" in life.texts())
    link = zxingcpp.read_barcode(ImageQt.fromqpixmap(life.control("QR code").grab())).text
    assert link.startswith(f"http://127.0.0.1:{port}/#class=") and link in life.texts()
    assert fetch(link, "")[0] == 200
    assert ask(link, "class")["roster"] == ["2 Aoi", "10 Ren"]
    ask(link, "seat", name="10", device="tablet", may_take=True)
    life.until(lambda: "picked their names: 1" in life.texts())
    assert "Ren" not in life.texts()
    folder = life.window.desk.open_class.folders[0]
    life.close()
    assert not is_listening()
    assert Classroom(folder).course().today == USUAL_PLAN


def test_the_teacher_sees_who_is_stuck_how_they_answered_and_their_towers(start, tmp_path):
    (room := Classroom(tmp_path)).replan(roster=["1 <i>Aoi", "2 Ren", "3 Sora"])
    life = start()
    open_class(life, tmp_path, "Live")
    aoi, ren = seated(room, "1"), seated(room, "2")
    aoi.push("Reset")
    for cell in (drawn := {(30, 30), (31, 30), (32, 30)}):
        aoi.click(*cell)
    for each in aoi, ren:
        begin(each, FIRST_LESSON)
    do_steps(aoi, 2)
    for _try in range(3):
        miss(ren)
    for each in aoi, ren:
        each.wait(5)
    life.until(lambda: "Have come: 2 · Stuck: 1" in life.texts())
    assert rows(life, "Pupils") == [
        ["1 <i>Aoi", "The four rules", "3 / 10", "not yet", "", "taken"],
        ["2 Ren", "The four rules", "1 / 10", "Stuck: 3 wrong", "", "taken"],
        ["3 Sora", "", "", "did not come", "", "free"],
    ]
    table = life.control("Pupils", QTableWidget)
    life.click_on(table.viewport(), table.visualItemRect(table.item(1, 0)).center())
    life.settle()
    life.push("Free the seat")
    assert room.admit("2", "another device").earlier.attempts == {FIRST_LESSON: 3}
    life.push("Replies")
    assert {"“2” (Right)", "“8” (Wrong)"} <= set(life.texts().splitlines())
    life.push("Gallery")
    life.until(lambda: "Click a tower" in life.texts())
    life.push("1 <i>Aoi")
    assert (places(life.game.timeline.start), life.game.view.name) == (drawn, "tower")
    assert life.app.presentation.is_on
    assert "Aoi" not in life.texts() + life.window.windowTitle()


def test_a_hand_in_counts_once_and_a_strangers_waits_for_the_teacher(start, sample_class, tmp_path):
    (files := tmp_path / "handed in").mkdir()
    for name in "a.life3dwork", "a (1).life3dwork":
        shutil.copy(SAMPLES / "hand-in-v1.life3dwork", files / name)
    (files / "torn.life3dwork").write_bytes(b"PK")
    life = start()
    open_class(life, sample_class.folder)
    life.drop(*files.iterdir())
    assert "torn.life3dwork: This file of work is damaged" in life.texts()
    life.push("Results", "Save as CSV…")
    life.answer_dialog(path := tmp_path / "results.csv")
    life.until(path.exists)
    assert [row[0] for row in rows(life, "Results")] == sample_class.plan.roster
    table = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert [row[8] for row in table[1:]] == ['\'=1+1, "消える"', "", "くり返す"]
    assert len(sample_class.pupil("10").written) == 1

    (other := tmp_path / "other").mkdir()
    Classroom(other).replan(roster=["7 Ren"])
    open_class(life, other)
    life.drop(files / "a.life3dwork")
    assert "with another class's link" in life.texts()
    assert not Classroom(other).pupil("7").written
    pick(life, "Pupil", "7 Ren")
    life.push("Take them in as shown")
    assert Classroom(other).pupil("7").earlier.tried == {"lesson:予想/"}
    life.push("Live")
    table = life.control("Pupils", QTableWidget)
    life.click_on(table.viewport(), table.visualItemRect(table.item(0, 0)).center())
    life.settle()
    life.push("Free it, and remove the work")
    assert rows(life, "Pupils")[0][3] == "did not come"
    assert len(list(other.glob("removed/*/*/progress/*.json"))) == 1


def test_a_puzzle_and_a_lesson_are_made_tried_and_given(start, tmp_path):
    life = start(named("beehive"))
    open_class(life, tmp_path, "Material", "Give it to the class")
    assert life.notice == "First type a title."
    fill(life, Title="はちの巣", **{"Hint (or leave it to life3d)": "<b>六角形"})
    life.push("Try it as a pupil", "Hint")
    assert "Place 6 cells that never change." in life.texts() and "<b>六角形" in life.texts()
    life.coach("Back to the free board")
    life.page("Class", "Material", "Give it to the class", "Lesson")
    fill(life, Title="予想", **{"What the pupil reads": "どうなる？"})
    life.push("Add a card with this board")
    pick(life, "What the pupil does", "Choose an answer")
    fill(life, **{"What the pupil reads": "動く？", "Choice 1": "はい", "Choice 2": "いいえ"})
    pick(life, "Right answer", "The right one is choice 2")
    life.push("Add a card with this board", "Give it to the class")

    life = start(pupil=Classroom(tmp_path).pupil("Aoi"))
    life.choose("Today", "はちの巣")
    pupil.answer(life, life.game.exercise.puzzle)
    pupil.check(life)
    life.coach("Next")
    assert life.world.population == 6
    fill(life, **{"Write it in your own words": "止まる"})
    life.coach("Next")
    life.coach("はい")
    life.coach("いいえ")
    puzzle, lesson = life.app.course.today
    assert (life.game.preferences.solved, life.game.preferences.copied) == ({puzzle}, {lesson})

    life = start()
    life.page("Class", "Prepare")
    life.until(lambda: "Today's list: 2" in life.texts())
    life.push("Take it out of the class")
    assert Classroom(tmp_path).course().today == (puzzle,)


def test_the_worksheet_takes_the_teachers_shapes_and_slips_give_the_codes(start, tmp_path):
    (room := Classroom(tmp_path)).replan(roster=["<b>Aoi</b>"])
    life = start(world_of([(1, 1), (2, 1), (3, 1)]))
    open_class(life, tmp_path)
    usual = pdf_text(life, "Answers…", tmp_path / "usual.pdf")
    life.push("Material", "Worksheet", "Add the shape on the board", "Prepare")
    assert room.current_plan().shapes == ["3o!"]
    assert pdf_text(life, "Answers…", tmp_path / "own.pdf") != usual
    assert "No. ____" in pdf_text(life, "Worksheet…", tmp_path / "sheet.pdf")
    slip = pdf_text(life, "Pupils' slips…", tmp_path / "slips.pdf")
    assert "<b>Aoi</b>" in slip and room.plan.code_for(room.pupil_ids()[0]) in slip


@pytest.mark.skipif(not shutil.which("npm"), reason="needs npm")
def test_a_site_and_a_link_carry_the_material_but_no_name(start, sample_class, tmp_path):
    life = start()
    open_class(life, sample_class.folder, "Begin", "Copy a link with the material")
    life.type("Address of the page", "https://school.example/life/")
    material = (SAMPLES / "material-v1.txt").read_text("ascii").strip()
    assert QGuiApplication.clipboard().text() == f"https://school.example/life/#material={material}"
    life.push("Write a site for this class…")
    life.answer_dialog(tmp_path)
    life.until(lambda: "Put it on a web host" in life.notice)
    assert (tmp_path / "life3d-class/index.html").is_file()


def test_the_teacher_sees_each_pupils_plot(start, tmp_path):
    classroom = Classroom(tmp_path)
    for name in ("Aoi", "Ren"):
        begin(learner := seated(classroom, name), "lesson:traffic")
        do_steps(learner, 3)
        assert learner.app.save_all()
    life = start()
    open_class(life, tmp_path, "Live", "Replies")
    life.control("Question", QComboBox).activated.emit(1)
    life.settle()
    plots = [view.plot for view in life.window.findChildren(ChartView)]
    assert [(plot.x_name, len(plot.series[0].points)) for plot in plots] == [("Density", 9)] * 2
