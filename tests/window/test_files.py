import shutil
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QInputDialog, QLabel

from life3d.catalog import Opened
from life3d.formats import About, read_file, write_pattern
from life3d.game import Pose
from life3d.window.faults import reporting_faults
from life3d.window.start import make_window
from tests.worlds import contents, named, places, soup, world_of

GLIDER = "#N <h1>ひこう</h1>\n#O A. Author\n#C <img src=x>\nx = 3, y = 3\nbo$2bo$3o!"


def test_a_dropped_file_opens_and_its_text_stays_text(start, tmp_path):
    life = start(world_of())
    (path := tmp_path / "模様.rle").write_bytes(GLIDER.encode("cp932"))
    life.drop(path)
    assert (life.world.population, life.world.edge) == (5, "infinite")
    assert "<h1>ひこう" in life.texts()
    assert {label.textFormat() for label in life.card("counts").findChildren(QLabel)} == {
        Qt.PlainText
    }
    life.page("File")
    assert "A. Author\n<img src=x>" in life.control("About this pattern").toPlainText()
    life.push("New board")
    life.choose("Recent files", "模様.rle")
    assert life.world.population == 5


@pytest.mark.parametrize("name", ["broken.rle", "broken.toml"])
def test_a_file_that_cannot_be_read_leaves_the_board_as_it_was(start, tmp_path, name):
    life = start(soup())
    before = life.world
    (path := tmp_path / name).write_text("Dear Life,")
    life.drop(path)
    assert name in life.notice
    assert life.world is before


def test_what_is_saved_opens_again(start, tmp_path):
    life = start(soup())
    life.press("N", "Ctrl+S")
    life.answer_dialog(tmp_path / "out")
    assert contents(named(tmp_path / "out.rle")) == contents(soup().step())
    life.push("Reset")
    life.press("Ctrl+O")
    life.answer_dialog(tmp_path / "out.rle")
    assert contents(life.world) == contents(soup().step())


def test_a_saved_scene_brings_back_the_view_and_camera(start, tmp_path):
    life = start(soup(), view="surface")
    life.press("N", "Shift+Left")
    pose = life.game.look.pose
    life.page("File")
    life.push("Save as a scene…")
    life.answer_dialog(tmp_path / "mine.toml")
    life.push("New board")
    life.drop(tmp_path / "mine.toml")
    assert (life.game.view.name, contents(life.world)) == ("surface", contents(soup().step()))
    assert life.game.look.pose.eye == pytest.approx(pose.eye, abs=0.01)


def test_a_board_saved_as_a_scene_can_be_opened_as_one_at_once(start, tmp_path):
    life = start(soup())
    life.page("File", "Save as a scene…")
    life.answer_dialog(tmp_path / "mine.toml")
    life.push("Open it as a scene")
    assert life.app.scenes.path.name == "mine.toml"


def test_the_chart_and_its_csv_hold_each_population(start, tmp_path):
    life = start(named("r-pentomino"))
    life.page("Study")
    life.press("N", "N", "N")
    life.until(
        lambda: np.array_equal(life.chart.series[0].points[:, 1], [0.5, 0.6, 0.7, 0.9])
    )  # of 10
    life.push("Save as CSV…")
    life.answer_dialog(tmp_path / "p.csv")
    assert (tmp_path / "p.csv").read_text() == "generation,population\n0,5\n1,6\n2,7\n3,9\n"


def ask_for_csv(life, spacing=None):
    life.push("Save as CSV…")
    dialog = next(d for d in life.window.findChildren(QInputDialog) if d.isVisible())
    dialog.setTextValue(spacing or dialog.textValue())
    dialog.accept()


def test_the_csv_of_a_run_that_leapt_reaches_the_present(start, tmp_path):
    life = start(named("gosper-gun"))
    life.page("Study")
    life.type("Go to generation", "3000010")
    ask_for_csv(life, "3")
    life.settle()
    assert "4 or more" in life.notice
    ask_for_csv(life, "3e5")
    life.answer_dialog(tmp_path / "p.csv")
    rows = np.loadtxt(tmp_path / "p.csv", int, delimiter=",", skiprows=1).tolist()
    assert rows[:-1] == [[g, 36 + g // 6] for g in range(0, 3_000_001, 300_000)]  # 5 cells in 30
    assert rows[-1] == [3_000_010, life.world.population]
    life.until(lambda: 1 in life.chart.series[1].points[:, 1])
    assert life.chart.series[1].style == "dots"


def test_a_long_csv_is_cancelled_and_leaves_no_file(start, tmp_path):
    life = start(named("gosper-gun"))
    life.page("Study")
    life.type("Go to generation", "1e6")
    ask_for_csv(life, "1")
    life.answer_dialog(tmp_path / "p.csv", settle=False)
    life.until(lambda: life.card("progress"))
    life.push("Cancel")
    assert (life.notice, list(tmp_path.iterdir())) == ("", [])


def test_pasting_under_another_rule_says_so(start):
    life = start(world_of())
    QApplication.clipboard().setText("  x = 3, y = 1, rule = B36/S23\n  3o!")
    life.press("Ctrl+V")
    assert "B36/S23" in life.notice
    life.push("Open it with its rule")
    life.press("Ctrl+C")
    assert "rule = B36/S23" in QApplication.clipboard().text()
    QApplication.clipboard().setText("see you tomorrow")
    life.press("Ctrl+V")
    assert "clipboard" in life.notice


def test_the_next_start_continues_paused_and_offers_a_new_board(start):
    life = start(soup())
    life.press("N", "N", "1", "P", "Shift+Up")
    pose = life.game.look.pose
    life = start()
    assert contents(life.world) == contents(soup().step(2))
    assert (life.game.look.pose, life.game.playing, life.game.look.preview) == (pose, False, True)
    assert "Welcome back" in life.notice
    life.press("Ctrl+N")
    assert life.world.population == 0
    life.push("Undo", "Back to generation 0")
    assert contents(life.world) == contents(soup())


def test_the_first_start_has_something_to_play_and_a_hint(start):
    life = start()
    assert (life.world.size, life.world.edge) == ((64, 64, 1), "torus")
    assert places(life.world) != places(life.world.step(200))
    life.push("Free play")
    assert "Drag" in life.notice
    assert life.game.look.pose != Pose()


def test_fresh_leaves_the_save_alone_until_something_changes(start):
    start(soup())
    assert start(fresh=True).world.size == (64, 64, 1)
    assert contents(start().world) == contents(soup())


def test_an_unexpected_error_is_logged_and_shown_once(start, home, monkeypatch):
    life = start(soup())
    monkeypatch.setattr(life.game.editor, "replace", lambda *_args: 1 / 0)
    with reporting_faults(life.app.notices):
        life.push("Reset")
        assert "Something went wrong" in life.notice
        life.push("Close", "Reset")
    assert life.notice == ""
    assert (home / "life3d.log").read_text().count("ZeroDivisionError") == 1
    assert contents(life.world) == contents(soup())


def test_a_board_replaced_from_the_command_line_can_be_opened_again(start, home):
    start(soup()).press("Return", "Return", "N")
    life = start(named("glider"))
    [kept] = home.glob("boards/*.life3d")
    life.drop(kept)
    assert contents(life.world) == contents(soup().step())


def test_a_script_that_shows_a_world_leaves_the_save_alone(start):
    start(soup())
    start(named("glider"), saving=False).press("N")
    assert contents(start().world) == contents(soup())


def test_time_never_runs_backward_while_the_tower_is_filled(start, monkeypatch):
    life = start(soup((40, 40, 1), rule="B34/S34"), view="tower")
    life.app.game.head_for(300)
    life.settle()
    monkeypatch.setattr("life3d.app.play.player._REPORT_SECONDS", 0)  # as on a very large board
    life.close()
    window, seen = make_window(), set()
    monkeypatch.setattr(
        window.app.front, "redraw", lambda: seen.add(window.app.game.world.generation)
    )
    life.until(lambda: not window.app.player.is_busy)
    assert (seen, len(window.app.game.timeline.trail)) == ({300}, 64)
    window.close()


def test_the_tower_fills_when_it_is_chosen_during_play(start):
    life = start(soup((40, 40, 1), rule="B34/S34"))
    life.game.set_look(layers=500)
    life.app.game.head_for(600)
    life.settle()
    life.press("3", "Space", settle=False)
    life.push("Tower", settle=False)
    life.until(lambda: len(life.game.timeline.trail) > 100)
    assert len(life.game.timeline.trail) == 500


SAMPLES = Path(__file__).parents[1] / "formats/samples"


def test_saving_onto_a_partly_read_file_offers_another_name(start, tmp_path):
    path = Path(shutil.copy(SAMPLES / "marks-and-second.rle", tmp_path / "post.rle"))
    start(world_of()).drop(path)
    life = start()
    life.press("Ctrl+S")
    life.answer_dialog(path, replacing=True)
    life.push("Save as post-2.rle")
    assert path.read_bytes() == (SAMPLES / "marks-and-second.rle").read_bytes()
    assert contents(named(tmp_path / "post-2.rle")) == contents(life.world)


@pytest.mark.parametrize("keys", [["Ctrl+C"], ["Ctrl+A", "Ctrl+C"]])
def test_comments_and_scripts_survive_edits_copy_paste_and_save(start, tmp_path, keys):
    about = About("Mine", "A. Author", ("Found in 1970.", "[[ ZOOM 4 ]]", "[[ unclosed", "more"))
    write_pattern(named("block"), tmp_path / "a.rle", about)
    (life := start(world_of())).drop(tmp_path / "a.rle")
    life.press(*["Return"] * 8, "N", "Return", *keys, "Ctrl+N", "Ctrl+V", "R", "Return")
    life.press("Ctrl+V", "Return", "Ctrl+S")
    life.answer_dialog(tmp_path / "b.rle")
    assert read_file(tmp_path / "b.rle").about == about


def test_a_paste_adds_its_credits_to_the_boards(start):
    life = start(Opened(named("block"), About("Block", comments=("Still.",))))
    QApplication.clipboard().setText(GLIDER)
    life.press("Ctrl+V", "Return")
    comments = ("Still.", "<h1>ひこう</h1>", "A. Author", "<img src=x>")
    assert life.game.timeline.about == About("Block", comments=comments)


def test_a_format_that_cannot_hold_the_world_is_refused_at_once(start, tmp_path):
    life = start(soup((8, 8, 8), rule="4555"))
    life.press("Ctrl+S")
    life.answer_dialog(tmp_path / "a.mc", settle=False)
    assert "2D rule" in life.notice
