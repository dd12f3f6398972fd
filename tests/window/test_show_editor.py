"""A curator makes a show in the real window, with no text editor."""

import datetime

import numpy as np
import pytest
from PIL import Image
from PySide6.QtWidgets import QAbstractSpinBox

from life3d.playback.hours import WEEKDAYS, is_open
from life3d.playback.playlist import load_playlist
from life3d.playback.scene import SHIPPED, load_scene
from tests.worlds import world_of


def new_show(start, path):
    life = start(world_of())
    life.page("File", "Exhibition")
    life.push("New show…", settle=False)
    life.answer_dialog(path)
    return life


def test_a_show_gets_its_order_name_logo_colours_and_hours(start, tmp_path):
    life = new_show(start, path := tmp_path / "hall.toml")
    life.choose("Scenes", "Creatures of numbers")
    life.push("Earlier")
    life.choose("Scenes", "Spirals of time")
    life.push("Remove", "Undo")
    assert [scene.stem for scene in load_playlist(path).scenes][2:] == ["circuit"]
    life.push("Remove")
    typed = {"Name": "Our <hall>", "Background": "FFFFFF", "Every day": "9:30-17:00", "Mon": " "}
    for label, text in (typed | {"Sat": "10:00-20:00", "Sun": "noon"}).items():
        life.type(label, text)
    assert "should be like" in life.notice
    life.type("Credit line", "Ours")
    assert not life.notice and "should be like" in life.texts()
    Image.new("RGB", (8, 8)).save(logo := tmp_path / "logo.png")
    life.push("Choose…", settle=False)
    life.answer_dialog(logo)
    show = load_playlist(path)
    kiosk = show.kiosk
    assert [scene.stem for scene in show.scenes] == ["creatures", "garden"]
    assert (kiosk.museum, kiosk.background, kiosk.logo) == ("Our <hall>", "#ffffff", str(logo))
    moments = (3, 12), (4, 12), (8, 19), (9, 12), (9, 19)  # from a Monday
    found = [is_open(datetime.datetime(2031, 3, *at), kiosk.hours, kiosk.closed) for at in moments]
    assert found == [False, True, True, True, False]


def test_a_shipped_scene_is_copied_and_gets_its_words_and_length(start, tmp_path):
    (other := tmp_path / "circuit-1.toml").write_text("# another show's")
    life = new_show(start, path := tmp_path / "garden.toml")
    life.choose("Scenes", "Spirals of time")
    life.push("Edit")
    life.type("English", "Our lamp")
    life.push("Remove")
    length = life.control("Seconds", QAbstractSpinBox)
    length.setFocus()
    length.selectAll()
    life.press("1", "4", "Return")
    life.until(lambda: life.app.scenes.scene.script.length == 14)
    copy = tmp_path / "circuit-2.toml"
    script = load_scene(copy).script
    scenes = load_playlist(path).scenes
    assert copy in scenes and scenes[0] == SHIPPED / "garden.toml" and other.read_text()[0] == "#"
    assert (script.title.en, script.title.ja) == ("Our lamp", "時間のらせん")
    assert [(each.at, each.until) for each in script.caption] == [(7.5, 10.5)]


@pytest.mark.parametrize("software", [True, False])
def test_the_window_shows_the_garden(start, monkeypatch, software):
    monkeypatch.setattr("life3d.widgets.viewport.draws_in_software", lambda: software)
    life = start(world_of())
    life.drop(SHIPPED / "garden.toml")
    life.settle()
    assert (np.ptp(life.picture(), axis=2) > 80).mean() > 0.1
    life.click_at(life.window.viewport.rect().center())
    assert life.app.scenes.scene and life.world.population == 0


def test_a_curator_is_told_that_the_full_screen_would_be_black(start, tmp_path):
    life = new_show(start, tmp_path / "hall.toml")
    assert "Closed now" not in life.texts()
    life.app.request(lambda: life.app.show.set(closed=list(WEEKDAYS)))
    life.until(lambda: "Closed now" in life.texts())
