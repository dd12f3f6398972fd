"""A curator opens a scene, plays and scrubs it, edits its file, and saves it."""

import time
import tomllib

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QSlider

from life3d.app.commands import opening
from life3d.playback.performer import Performer
from life3d.playback.scene import SHIPPED, load_scene
from life3d.views.viewer import Viewer
from tests.worlds import contents, soup

SCENE = """\
# For the east wall.
version = 2
title = "<b>Five</b> cells"
source = "r-pentomino"  # the restless one
speed = 4
length = 20
change = [{ at = 15, view = "tower" }]

[camera]
orbit = 7
keyframe = [
    { at = 18, zoom = 2 },  # the close-up
]

[[caption]]
en = "First"

[[caption]]
at = 8
en = "Second"
"""


@pytest.fixture
def path(tmp_path):
    (tmp_path / "a.toml").write_text(SCENE)
    return tmp_path / "a.toml"


@pytest.fixture
def life(start, path):
    life = start(soup())
    life.app.perform(lambda: opening.open_path(life.app, path))
    life.settle()
    return life


def rest(life):
    life.settle()
    life.until(lambda: not life.app.scenes.is_busy)
    life.settle()


def scrub(life, seconds):
    life.control("Scene timeline", QSlider).setValue(round(10 * seconds))
    rest(life)


def words(life):
    return [line for text in life.window.captions.words for line in text.lines]


def test_it_opens_paused_and_plays_with_its_captions(life):
    assert (life.world.generation, words(life)) == (0, ["<b>Five</b> cells", "First"])
    scrub(life, 7.5)
    life.push("Play", settle=False)
    life.until(lambda: "Second" in words(life))
    life.press("Space", settle=False)
    rest(life)
    player = life.app.scenes
    assert not player.playing
    assert life.world.generation == player.scene.generation_at(player.seconds) >= 32
    with_words = life.picture()[-120:, :300]
    life.push("Leave the scene")
    assert words(life) == []
    assert np.abs(life.picture()[-120:, :300] - with_words).max() > 100


def test_it_stops_at_the_end_and_plays_again_from_the_start(life):
    scrub(life, 19.7)
    life.press("Space", settle=False)
    life.until(lambda: life.world.generation == 80)
    rest(life)
    assert "20.0 of 20 seconds" in life.texts()
    life.press("Space", settle=False)
    life.until(lambda: 0 < life.world.generation < 40)


def test_scrubbing_either_way_gives_what_a_film_shows(life, path):
    for seconds, view in ((12, "board"), (17, "tower"), (3, "board")):
        scrub(life, seconds)
        scene = load_scene(path)
        film = Performer(scene, Viewer(scene.game(), *life.window.viewport.size().toTuple()))
        film.skip_to(seconds)
        assert (life.game.view.name, contents(life.world)) == (view, contents(film.game.world))
        pose = film.game.look.pose
        assert life.game.look.pose.eye == pytest.approx(pose.eye, abs=pose.distance / 50)
    life.press("Ctrl+Z")
    assert contents(life.world) == contents(soup())
    assert "a.toml" not in life.texts()


def test_a_long_skip_leaves_the_window_alive_and_can_be_taken_back(life, path):
    restless = 'source = "random"\nrule = "B2/S"\nsize = "700x700"\ndensity = 0.2'
    path.write_text(f"version = 2\n{restless}\nspeed = 500\nlength = 9000")
    life.until(lambda: life.world.size == (700, 700, 1))
    rest(life)
    beats, timer = [time.monotonic()], QTimer(interval=10)
    timer.timeout.connect(lambda: beats.append(time.monotonic()))
    timer.start()
    life.control("Scene timeline", QSlider).setValue(80_000)
    life.until(lambda: len(beats) > 30)
    timer.stop()
    assert "Going to 8000.0" in life.texts()
    assert np.diff(beats).max() < 1
    scrub(life, 0.1)
    assert life.world.generation == 50


def test_it_follows_its_file_through_renames_and_mistakes(life, path):
    def replace(text):
        path.with_name("new").write_text(text)
        path.with_name("new").replace(path)

    scrub(life, 10)
    replace(SCENE.replace("Second", "Later"))
    life.until(lambda: "Later" in words(life))
    assert life.world.generation == 40
    replace(SCENE.replace("speed", "sped"))
    life.until(lambda: "Did you mean speed?" in life.notice)
    scrub(life, 9)
    assert (life.world.generation, words(life)[1]) == (36, "Later")
    path.unlink()
    life.until(lambda: "cannot be read" in life.notice)
    path.write_text(SCENE.replace("speed = 4", "speed = 2"))
    life.until(lambda: life.world.generation == 18)
    assert life.notice == "Reloaded a.toml."
    assert "cannot be read" not in life.texts()
    life.press("Ctrl+Z")
    assert contents(life.world) == contents(soup())


@pytest.mark.parametrize("seconds", [0, 6.3, 19])
def test_a_kept_camera_is_what_playing_gives(life, path, seconds):
    scrub(life, seconds)
    life.drag(QPoint(700, 300), QPoint(600, 330), QPoint(500, 340))
    life.press("+")
    pose = life.game.look.pose
    life.push("Keep this camera here")
    rest(life)
    assert "Kept the camera" in life.notice
    assert "# the close-up" in path.read_text()
    scene = load_scene(path)
    film = Performer(scene, Viewer(scene.game(), 1080, 1920))
    for _frame in range(round(seconds * 10)):
        film.advance(0.1 + 1e-9)
    for played in (film.game.look.pose, life.game.look.pose):
        assert (*played.eye, *played.target) == pytest.approx((*pose.eye, *pose.target), abs=0.01)


def test_saving_the_open_scene_midway_does_not_move_its_start(life, path, tmp_path):
    life.app.perform(lambda: life.game.set_look(trails=True))
    scrub(life, 16)
    life.push("Save as a scene…")
    life.answer_dialog(tmp_path / "b.toml")
    rest(life)
    assert (tmp_path / "b.toml").read_text().replace("trails = true\n", "") == SCENE
    assert load_scene(tmp_path / "b.toml").script.trails
    assert (life.notice, life.app.scenes.path.name) == ("Saved b.toml.", "b.toml")
    assert path.read_text() == SCENE


def test_a_step_away_from_the_scene_is_shown_and_does_not_move_its_start(life, path):
    scrub(life, 10)
    life.app.perform(lambda: life.game.step(1))
    rest(life)
    assert "The board is at generation 41, but the scene is at 40." in life.texts()
    assert (words(life), "left the scene" in life.notice) == ([], True)
    life.push("Back to the scene")
    rest(life)
    assert (life.world.generation, words(life)[1]) == (40, "Second")
    assert "but the scene" not in life.texts()
    life.app.perform(lambda: life.game.step(1))
    rest(life)
    life.push("Save as a scene…")
    life.answer_dialog(copy := path.with_name("b.toml"))
    rest(life)
    assert (copy.read_text(), "It begins as it did" in life.notice) == (SCENE, True)


def test_a_resize_is_not_saved_as_a_move_of_the_camera(life, path, tmp_path):
    life.window.resize(1000, 700)
    life.until(lambda: life.window.viewport.height() == 700)
    rest(life)
    life.push("Save as a scene…")
    life.answer_dialog(tmp_path / "b.toml")
    assert (tmp_path / "b.toml").read_text() == SCENE


def test_an_edit_ends_the_scene_and_its_words_are_still_saved(life, path, tmp_path):
    life.press("Space", settle=False)
    life.until(lambda: life.world.generation > 0)
    life.click(5, 5)
    edited = life.world
    assert (life.app.scenes.scene, life.app.scenes.is_busy) == (None, False)
    assert words(life) == []
    life.push("Save as a scene…")
    life.answer_dialog(tmp_path / "b.toml")
    saved = load_scene(tmp_path / "b.toml")
    assert saved.game().world.same_cells(edited)
    assert saved.script.caption == load_scene(path).script.caption
    life.press("Ctrl+Z", "Ctrl+Z")
    assert contents(life.world) == contents(soup())
    life.push("Save as a scene…")
    life.answer_dialog(tmp_path / "c.toml")
    assert "caption" not in tomllib.loads((tmp_path / "c.toml").read_text())


def test_a_probe_is_traced_at_each_moment(start):
    life = start(load_scene(SHIPPED / "ancestry.toml"))
    life.press("Space", settle=False)
    life.until(lambda: life.app.scenes.seconds > 0.3)
    scrub(life, 12)
    assert life.game.probe
    assert not life.game.tracing
