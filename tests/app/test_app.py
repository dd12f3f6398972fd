"""The app by itself, with a clock that the tests turn."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from life3d.app.commands import board, opening
from life3d.app.controls import Listing
from life3d.app.input.gestures import MOUSE, Touch
from life3d.app.keys import press_key
from life3d.catalog import Opened, entry
from life3d.game import commands
from tests.app.headless import Headless
from tests.worlds import named, places, soup, world_of


@pytest.mark.desktop("processes")
def test_a_whole_lesson_is_played_with_no_qt_and_no_vtk():
    command = [sys.executable, "-m", "tests.app.first_lesson"]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert (done.stderr, done.stdout) == ("", "[]\n")


def test_the_first_launch_shows_the_main_controls_by_their_names():
    user = Headless()
    assert {"Play", "Random", "Reset", "Glider gun", "Catalog", "Preview"} <= set(user.labels())
    user.push("Play")
    assert "Stop" in user.labels()
    user.push("Catalog")
    assert user.control("Search")


@pytest.mark.parametrize(("speed", "generations"), [("Slow", 3), ("Normal", 15), ("Fast", 60)])
def test_play_keeps_to_the_clock(speed, generations):
    user = Headless(Opened(named("pulsar")))
    user.push(speed, "Play")
    user.wait(2.99)
    assert user.game.world.generation == generations


def test_speed_is_set_in_one_place():
    user, others = Headless(Opened(soup())), {"Seconds a generation", "Step size", "Doubling"}
    user.push("More")
    for page in ("Build", "Study"):
        user.push(page)
        assert others.isdisjoint(user.labels())
    user.push("Other speeds")
    assert others <= {control.label for row in user.panel.transport() for control in row.children}


def test_a_lesson_has_one_set_of_play_controls():
    user = Headless(lesson="lesson:soup")
    assert user.labels().count("Play") + user.labels().count("Step") <= 1
    user.push("Back to the free board")
    assert user.labels().count("Play") == user.labels().count("Step") == 1


@pytest.mark.parametrize(
    ("world", "views"),
    [
        (world_of(), {"Board", "Tower", "Doughnut"}),
        (world_of(edge="infinite"), {"Board", "Tower"}),
        (world_of(size=(8, 8, 8), rule="4555"), set()),
    ],
)
def test_only_the_views_that_can_apply_have_a_button(world, views):
    assert {"Board", "Tower", "Doughnut"} & set(Headless(Opened(world)).labels()) == views


def test_a_catalog_pattern_is_always_added_and_shows_no_paste_modes():
    user = Headless(Opened(world_of([(8, 8)])))
    user.game.editor.set_paste_mode("toggle")
    user.push("Catalog")
    user.control("Search").change("block")
    user.do(lambda: user.control("Search").enter("block"))
    assert "Overwrite" not in user.labels()
    user.click(8, 8)
    assert (8, 8) in places(user.game.world) and user.game.world.population == 4


def test_neighbours_are_counted_only_with_the_preview():
    user = Headless(Opened(world_of([(4, 4), (5, 4)])))
    user.touch(("hover", user.pixel(4, 5)))
    assert "Live neighbours" not in user.words() and "px" not in user.words()
    user.push("Preview")
    assert "Live neighbours: 2" in user.words()


def test_two_fingers_zoom_and_edit_nothing():
    user = Headless(Opened(world_of()))
    commands.take_tool(user.game, "draw")
    distance = user.game.look.pose.distance
    user.touch(("press", (400, 350)), finger=1)
    user.touch(("press", (500, 350)), ("move", (600, 350)), ("lift", (600, 350)), finger=2)
    user.touch(("lift", (400, 350)), finger=1)
    assert user.game.look.pose.distance == pytest.approx(distance / 2)
    assert user.game.world.population == 0


@pytest.mark.parametrize(
    ("name", "offered"), [("a.rle", "a.rle"), ("a.cells", "a.cells"), ("a.txt", "a.rle")]
)
def test_the_open_file_is_in_the_title_and_is_offered_in_save(tmp_path, name, offered):
    (tmp_path / name).write_text("OOO\n" if name.endswith("cells") else "x = 3, y = 1\n3o!")
    user = Headless()
    user.do(lambda: opening.open_path(user.app, tmp_path / name))
    user.click(1, 1)
    press_key(user.app, "Ctrl+S")
    assert (user.app.title, user.offered_name) == (f"life3d · {name}", str(tmp_path / offered))
    user.answer_with_file(tmp_path / "b.rle")
    assert user.app.title == "life3d · b.rle"
    user.push("Random")
    press_key(user.app, "Ctrl+S")
    assert user.app.title == "life3d · The Game of Life"
    assert re.fullmatch(r"Soup_\d+\.rle", user.offered_name)
    user.push("Undo")
    assert user.app.title == "life3d · b.rle"


def test_presenting_locks_editing_until_it_is_asked_for():
    user = Headless(Opened(world_of([(4, 4)])))
    user.push("Full screen")
    assert "Random" not in user.labels()
    user.click(8, 8)
    for key in ("Return", "Ctrl+Z", "Ctrl+N"):
        press_key(user.app, key)
    assert places(user.game.world) == {(4, 4)} and "Editing is locked" in user.words()
    user.push("Edit")
    user.click(8, 8)
    assert places(user.game.world) == {(4, 4), (8, 8)}
    user.push("Edit")
    press_key(user.app, "Esc")
    user.click(4, 4)
    assert places(user.game.world) == {(8, 8)} and "Random" in user.labels()


def test_sound_is_off_at_first():
    user = Headless(Opened(world_of()))
    user.click(1, 1)
    user.game.prefer(sound=True)
    user.click(2, 2)
    user.push("Step")
    assert user.sounds == ["place", "step"]


def test_undo_brings_back_a_deleted_board_even_with_no_edit_to_undo():
    first = Headless(Opened(soup()))
    first.push("Keep")
    first.app.save_all()
    user = Headless(fresh=True)
    user.push("Patterns", "My boards")
    user.do(lambda: listing(user).mark(0))
    user.push("Pin", "Delete")
    assert user.app.records.my_boards.boards() == []
    press_key(user.app, "Ctrl+Z")
    assert len(user.app.records.my_boards.boards()) == 1


def listing(user):
    return next(control for control in user.controls() if isinstance(control, Listing))


def test_going_to_the_fate_shows_the_ash_and_no_stale_hint():
    user = Headless(Opened(named("r-pentomino")))
    assert "Drag to look around" in user.words()
    user.push("Study", "Find the fate", "Go there and count")
    user.wait(1)
    ash = [(x, y) for x, y in places(user.game.world) if max(abs(x), abs(y)) < 100]
    pixels = np.array([user.pixel(*cell) for cell in ash])
    assert len(ash) == 86 and ((pixels > 0) & (pixels < (900, 700))).all()
    assert np.ptp(pixels[:, 0]) > 900 / 3 and "Drag to look around" not in user.words()


def test_a_selection_may_begin_outside_the_board():
    user = Headless(Opened(world_of([(1, 1)])))
    user.push("Top view", "Select")
    pose, end = user.game.look.pose, user.pixel(3, 3)
    user.touch(("press", user.pixel(-2, -2)), ("move", end), ("lift", end))
    assert (user.game.editor.selection.size, user.game.look.pose) == ((4, 4, 1), pose)


def test_a_tap_during_a_write_is_saved_as_soon_as_any_other(monkeypatch):
    user = Headless(Opened(world_of([(4, 4)])))
    my_boards, taps = user.app.records.my_boards, [(8, 4)]
    keep = my_boards.keep

    def keep_slowly(drawing):
        keep(drawing)
        if taps:
            for verb in ("press", "lift"):
                user.app.gestures.touch(Touch(MOUSE, verb, user.pixel(*taps[0])))
            user.app.autosave.save_soon()
            taps.clear()

    monkeypatch.setattr(my_boards, "keep", keep_slowly)
    user.click(6, 4)
    user.app.autosave.save_soon()
    user.wait(0.2)
    assert [kept.label.population for kept in my_boards.boards()] == [3]


def test_no_signpost_covers_the_first_cell_before_it_is_drawn():
    user = Headless(Opened(world_of([], size=(40, 40, 1))))
    for verb in ("press", "lift"):
        user.app.gestures.touch(Touch(MOUSE, verb, user.pixel(20, 20)))
    assert user.game.world.population == 1
    assert "Go to the cells" not in user.labels()


@pytest.mark.parametrize(("name", "warns"), [("glider", False), ("pulsar", True)])
def test_a_pattern_of_the_catalog_asks_for_its_rule_only_if_it_needs_it(name, warns):
    user = Headless(Opened(named("block", rule="B36/S23")))
    user.do(lambda: board.choose_entry(user.app, entry(name)))
    assert ("Open it with its rule" in user.labels()) == warns
