import shutil
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QLineEdit, QListWidget, QWidget

from life3d.learn.classroom.classroom import Classroom
from life3d.window.dialogs.pupils import PupilDialog
from tests.window import pupil
from tests.worlds import places

SAMPLES = Path(__file__).parents[1] / "learn/samples"


def test_each_pupil_has_their_own_board_and_progress_and_no_advanced_page(start, tmp_path, home):
    (folder := tmp_path / "class").mkdir()
    room = Classroom(folder)
    life = start(pupil=room.pupil("Aoi"))
    tabs = life.window.findChild(QWidget, "rail").findChildren(QAbstractButton)
    assert [tab.text() for tab in tabs] == [
        "Build",
        "Learn",
        "Patterns",
        "View",
        "Models",
        "日本語",
        "Help",
    ]
    life.press("F6")
    life.push("Reset")
    life.click(3, 3)
    life.page("Learn", "Puzzles")
    life.choose("Puzzles", "Blink")
    pupil.answer(life, life.game.exercise.puzzle)
    pupil.check(life)
    life.coach("Back to the free board")

    life = start(pupil=room.pupil("Ren"))
    assert (life.world.population, life.game.preferences.solved) == (241, set())
    assert life.control("Start here").isVisible()
    life = start(pupil=room.pupil("aoi"))
    assert (places(life.world), life.game.preferences.solved) == ({(3, 3)}, {"blink-3"})
    life.close()
    assert [p.earlier.attempts for p in room.pupils() if p.name == "Aoi"] == [{"blink-3": 1}]
    assert not list(home.glob("*.life3d"))


def test_what_the_teacher_adds_is_offered_and_a_broken_file_spoils_nothing(start, tmp_path):
    (folder := tmp_path / "class").mkdir()
    life = start(pupil=Classroom(folder).pupil("Aoi"))
    life.page("Learn")
    shutil.copy(SAMPLES / "lesson-v1.toml", folder)
    shutil.copy(SAMPLES / "puzzles-v2.toml", folder)
    (folder / "broken.toml").write_text("version = 1\n[[step]]\n")
    (folder / "今日の盤.rle").write_text("x = 3, y = 1\n3o!")
    life.press("F2", "F3")
    assert "broken.toml" in life.texts()
    life.choose("Lessons", "今日の盤")
    assert life.world.population == 3
    life.choose("Lessons", "タブ")
    for _step in range(6):
        assert "lesson:lesson-v1/" not in life.game.preferences.solved
        pupil.do_step(life)
        life.coach("Next")
    assert "lesson:lesson-v1/" in life.game.preferences.solved
    life.push("Puzzles")
    life.choose("Puzzles", "A hoop")
    assert life.game.exercise.id == "puzzles-v2/hoop"


def test_a_name_is_typed_or_picked(qtbot, tmp_path):
    qtbot.addWidget(first := PupilDialog(Classroom(tmp_path)))
    first.show()
    QTest.keyClick(field := first.findChild(QLineEdit), Qt.Key_Return)
    assert (first.pupil, first.isVisible()) == (None, True)
    QTest.keyClicks(field, "<b>Ren\r")
    assert (first.pupil.name, first.isVisible()) == ("<b>Ren", False)

    qtbot.addWidget(second := PupilDialog(Classroom(tmp_path)))
    second.show()
    names = second.findChild(QListWidget)
    QTest.mouseClick(
        names.viewport(), Qt.LeftButton, pos=names.visualItemRect(names.item(0)).center()
    )
    QTest.keyClick(second, Qt.Key_Return)
    assert second.pupil.home.folder == first.pupil.home.folder
