import itertools
import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QScrollArea,
    QWidget,
)

from life3d.app.navigation import TABS
from life3d.catalog import entry, presets
from life3d.game import commands
from tests.worlds import contents, named, places, soup, world_of


def row(length):
    return world_of([(x + 20, 30) for x in range(length)], size=(64, 64, 1))


@pytest.mark.parametrize(
    ("length", "speed", "generation", "words"),
    [(6, "3", 12, "all cells are gone"), (8, "4", 48, "nothing changes")],
)
def test_play_stops_by_itself_and_says_why(start, length, speed, generation, words):
    life = start(row(length))
    life.press(speed)
    life.push("Play", settle=False)
    life.until(lambda: words in life.notice)
    assert (life.world.generation, life.game.playing) == (generation, False)


def test_a_cycle_is_shown_and_play_goes_on_until_stopped(start):
    life = start(row(10))
    life.press("4", "Space", settle=False)
    life.until(lambda: "Period 15, from generation 2" in life.texts())
    assert life.game.playing
    life.press("Space", settle=False)
    stopped = life.world
    life.settle()
    assert life.world is stopped
    life.push("Back to generation 0")
    assert contents(life.world) == contents(row(10))


def test_steps_and_the_timeline_reach_any_generation(start):
    life = start(soup())
    life.press(*"NNNNNB")
    assert contents(life.world) == contents(soup().step(4))
    life.page("Study")
    life.type("Go to generation", "100")
    assert contents(life.world) == contents(soup().step(100))
    slider = life.control("Timeline")
    handle = slider.mapTo(life.window, slider.rect().center())
    life.drag(handle + QPoint(slider.width() // 2 - 6, 0), handle + QPoint(40, 0))
    assert 60 < life.world.generation < 90
    life.click_on(slider)
    life.settle()
    assert 40 < life.world.generation < 60
    assert contents(life.world) == contents(soup().step(life.world.generation))


def test_a_long_jump_shows_progress_and_can_be_cancelled(start):
    life = start(soup((64, 64, 1), rule="B34/S34"))  # it never settles, so nothing can be skipped
    life.app.game.head_for(10**12)
    life.until(lambda: life.world.generation > 0 and life.card("progress"))
    life.push("Cancel")
    assert 0 < life.world.generation < 10**12


def test_random_clear_and_the_gun_can_all_be_undone(start):
    life = start(named("glider", size="24x24"))
    life.push("Random")
    assert 0.4 < life.world.population / 24**2 < 0.6
    life.push("Reset")
    assert life.world.population == 0
    life.push("Glider gun")
    assert (life.world.population, life.world.edge, life.world.size) == (36, "dead", (48, 48, 1))
    assert "dead" in life.notice
    assert "48 × 48" in life.notice
    life.push("Undo", "Undo", "Undo")
    assert contents(life.world) == contents(named("glider", size="24x24"))


def test_resizing_says_when_cells_fall_off(start):
    life = start(world_of([(0, 0), (32, 32)], size=(64, 64, 1)))
    life.push("24")
    assert places(life.world) == {(12, 12)}
    assert "1 cell that no longer fits was removed" in life.notice
    life.click(3, 3)
    assert life.notice == ""  # its Undo would now take back the click
    life.press("Ctrl+Z")
    life.push("More")
    life.type("Such as 200x120", "300x1")
    assert (life.world.size, places(life.world)) == ((300, 1, 1), {(150, 0)})
    life.type("Such as 200x120", "9999x9")
    assert "4096" in life.notice.replace(",", "")


def test_other_surfaces_are_chosen_from_a_menu_and_named_on_the_card(start):
    life = start(named("glider", size="40x24"))

    def choose(name):
        menu = life.control("Other surfaces", QComboBox)
        menu.activated.emit(menu.findText(name))
        life.settle()

    choose("Klein bottle")
    assert life.world.grid.suffix == ":K40,24*"
    assert "40×24 Klein bottle" in life.texts()
    choose("Sphere")
    assert life.world.grid.suffix == ":S40" and "40 × 40" in life.notice
    choose("Tube")
    assert "∞×40 Tube" in life.texts()
    life.push("24")
    assert (life.world.grid.suffix, life.world.population) == (":T0,24", 5)


def test_a_catalog_pattern_is_moved_turned_and_placed(start):
    life = start(world_of(size=(24, 24, 1)))
    life.page("Patterns")
    life.choose("Catalog", "Blinker")
    assert life.world.population == 0
    life.push("Rotate", "Flip")
    life.hover(9, 9)
    assert life.game.editor.ghost.box.middle == (9, 9, 0)
    life.click(4, 6)
    assert places(life.world) == {(4, 5), (4, 6), (4, 7)}
    life.type("Search", "gosper")
    assert "too large" in life.notice
    life.push("Use a larger board")
    life.press("Down", "Return")
    assert life.world.population == 3 + 36


def test_a_methuselah_offers_the_plane_where_its_census_is_the_famous_one(start):
    life = start(world_of())
    life.page("Patterns")
    life.type("Search", "r-pentomino")
    life.push("Open it on the infinite plane")
    life.page("Study")
    life.push("Find the fate", "Go there and count")
    life.settle()
    assert (life.world.generation, life.world.population) == (1103, 116)
    assert life.control("Objects", QListWidget).count() == 7
    life.choose("Objects", "8 × Block")
    assert [box.size for box in life.app.pointer.marked[1]] == [(2, 2, 1)] * 8


def test_a_rule_is_toggled_typed_or_refused(start):
    life = start(soup())
    life.push("Change the rule")
    life.push("Birth on 6")
    assert str(life.world.rule) == "B36/S23"
    life.type("Rule", "MyTable")
    assert "MyTable" in life.notice
    life.type("Rule", "Brian's Brain")
    assert (str(life.world.rule), places(life.world)) == ("/2/3", places(soup()))
    life.type("Rule", rule := "MAP" + "Ik+/b" * 17 + "A")
    assert str(life.world.rule) == rule
    assert rule[:31] + "…" in life.texts()


def test_every_preset_starts(start):
    life = start(world_of())
    life.window.resize(life.window.minimumSize())  # drawing takes most of the time
    life.game.prefer(reduced_motion=True)
    life.push("Change the rule")
    for page, name, group in (
        ("Build", "2D rules", "rule"),
        ("Build", "3D rules", "volume"),
        ("View", "Towers", "tower"),
    ):
        life.page(page)
        for index, preset in enumerate(p for p in presets() if p.group == group):
            life.control(name, QComboBox).activated.emit(index)
            life.settle()
            assert (life.world.rule, life.game.view.name == "tower") == (
                preset.rule,
                group == "tower",
            )


def test_keys_alone_edit_look_and_reach_the_panel(start):
    life = start(world_of())
    life.press("Return", "Right", "Return", "Up", "Left", "Left", "Return")
    assert places(life.world) == {(8, 8), (9, 8), (7, 7)}
    assert "Live neighbours" not in life.texts()
    life.press("P")
    assert "Live neighbours: 1" in life.texts()
    pose = life.game.look.pose
    life.press("W", "S", "3", "E", "Q", "V", "C")
    assert life.game.look.pose == pose
    life.press("Shift+Left", "+")
    assert (
        life.game.look.pose.azimuth != pose.azimuth,
        life.game.look.pose.distance < pose.distance,
    ) == (
        True,
        True,
    )
    life.press("T", "Esc")
    assert life.game.look.pose.elevation == 90
    while QApplication.focusWidget().accessibleName() != "Reset":
        life.press("Tab")
    life.press("Space")
    assert (life.world.population, life.game.playing) == (0, False)


def test_a_clicked_button_leaves_the_keys_with_the_view_and_a_field_keeps_its_own(start):
    life = start(world_of())
    life.page("Patterns")
    life.click_on(life.control("Search"))
    life.press("N", "P", "Left")
    assert (life.world.generation, life.game.look.preview) == (0, False)
    life.push("Fast")
    life.press("N", "P")
    assert (life.world.generation, life.game.look.preview) == (1, True)


def test_f1_lists_keys_and_gestures(start):
    life = start(world_of())
    life.press("F1")
    listed = [label.text() for label in life.window.findChild(QDialog).findChildren(QLabel)]
    assert {"Ctrl+Z", "Undo", "← → ↑ ↓", "Shift+drag"} <= set(listed)


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("language", ["en", "ja"])
def test_every_page_fits_is_named_and_is_in_one_language(start, language, large):
    life = start(world_of(edge="infinite"), language=language, view="tower")
    life.app.perform(lambda: life.game.prefer(large_text=large))
    life.settle()
    volume = world_of(size=(8, 8, 8), rule="4555")
    parts = ["learn/puzzles", "learn/rules", "patterns/boards", "view/settings"]
    for world, name in itertools.product(
        (life.world, volume), [*(tab.page for tab in TABS), *parts]
    ):
        life.app.perform(lambda world=world: commands.open_world(life.game, world))
        life.app.perform(lambda name=name: life.app.navigation.show(*name.split("/")))
        life.settle()
        page = next(s for s in life.window.panel.findChildren(QScrollArea) if s.isVisible())
        assert page.widget().width() <= page.viewport().width(), name
        assert large or name != "build" or not page.verticalScrollBar().isVisible()
        assert life.window.height() == 720
        for widget in filter(QWidget.isVisible, life.window.findChildren(QWidget)):
            check_control(widget, language)


def check_control(widget, language):
    kinds = (
        QAbstractButton | QAbstractSlider | QAbstractSpinBox | QComboBox | QLineEdit | QListWidget
    )
    if isinstance(widget, kinds) and widget.focusPolicy() & Qt.TabFocus and not widget.focusProxy():
        assert widget.accessibleName()
    text = widget.text() if isinstance(widget, QAbstractButton | QLabel) else ""
    if isinstance(widget, QAbstractButton):
        assert widget.fontMetrics().horizontalAdvance(text) <= widget.width() - 2, text
    for words in (text, widget.toolTip(), widget.accessibleName()):
        is_english = re.search("[a-z]{3}", words) and not re.search("[ぁ-ヿ一-鿿]", words)
        assert language == "en" or words == "English" or not is_english


def test_the_language_switches_during_play(start):
    life = start(named("pulsar"))
    life.press("Space", settle=False)
    life.push("日本語", settle=False)
    life.until(lambda: "世代" in life.texts())
    assert life.game.playing
    life.push("停止")
    assert str(entry("block").name) == "ブロック"
    assert "世代" in start(language=None).texts()


def test_each_of_the_six_pages_is_one_key_away_under_the_same_transport(start):
    life, shown = start(soup()), []
    for key in ("F3", "F4", "F5", "F6", "F7", "F2"):
        life.press(key)
        shown.append(life.app.navigation.page)
        assert life.control("Back to generation 0").text() == "Back to generation 0"
        assert life.control("Preview").text() == "Preview"
    assert shown == ["learn", "patterns", "view", "study", "file", "build"]


def test_a_disabled_control_says_why(start):
    life = start(soup())
    life.push("Undo", "Undo")
    assert life.notice == life.control("Undo").toolTip() == "There is nothing to undo."
    life.app.perform(lambda: life.app.course.begin(life.game, "still-4"))
    for label in ("Random", "48"):
        life.press("Esc")
        life.push(label)
        assert "for the free board" in life.notice


def test_another_rule_is_named_in_the_corner_and_life_is_a_word_away(start):
    life = start(soup(rule="B36/S23"))
    assert "B36/S23" in life.words_on("counts")
    life.push("Change the rule")
    life.type("Rule", "Life")
    assert (str(life.world.rule), places(life.world)) == ("B3/S23", places(soup()))


def test_the_catalog_begins_with_the_classics_and_asks_before_a_volume(start):
    life = start(soup())
    life.page("Patterns")
    listing = life.control("Catalog", QListWidget)
    rows = [listing.item(row).text() for row in range(listing.count())]
    assert (rows[:2], rows[17]) == (["The classics", "Glider"], "Still life")
    assert "Traffic light" in rows
    life.choose("Catalog", "Bays' glider (4555)")
    assert contents(life.world) == contents(soup())
    life.push("Open it with its rule")
    assert life.game.is_volume
    life.control("Search").setText("ぐらいだー")
    life.settle()
    assert listing.item(0).text() == "Glider"


def test_a_ships_ghost_shows_where_it_will_fly(start):
    def arrows():
        marks = life.window.viewport.frame.highlights
        return [mark.faces.mean(axis=(0, 1)) for mark in marks if len(mark.faces) == 10]

    life = start(world_of(size=(48, 48, 1)))
    life.page("Patterns")
    life.choose("Catalog", "Glider")
    middle = np.subtract(life.game.editor.ghost.box.middle, life.window.viewport.frame.origin)
    for heading in ((1, 1), (-1, 1)):
        assert tuple(np.sign(arrows()[0] - middle)[:2]) == heading
        life.press("R")
    life.choose("Catalog", "Block")
    assert arrows() == []


def test_the_chart_keeps_the_settling_and_marks_its_end(start):
    life = start(row(9))
    life.page("Study")
    life.type("Go to generation", "50,000,000")
    life.until(lambda: life.chart.settled_at and life.chart.x_ticks[-1][1] == "5e7")
    chart = life.chart
    (x, shares), (height, label) = chart.series[0].points.T, chart.y_ticks[-1]
    counts = shares / height * int(label)
    assert counts[:21] == pytest.approx([row(9).step(n).population for n in range(21)])
    assert (x[0], x[20], x[-1], chart.settled_at) == (0, 0.6, 1, 0.6)
    assert [text for _x, text in chart.x_ticks] == ["0", "20", "5e7"]


def test_a_japanese_census_shows_codes_only_when_asked(start):
    life = start(world_of([(1, 1), (2, 1), (1, 2), (2, 2)]), language="ja")
    life.page("調べる")
    life.push("形を数える")
    assert life.control("形", QListWidget).item(0).text() == "1 × ブロック"
    life.push("識別コードも表示")
    assert life.control("形", QListWidget).item(0).text() == "1 × ブロック  xs4_33"


def test_a_square_moebius_strip_offers_a_size_that_suits_it_and_stays_in_the_picture(start):
    life = start(world_of([(23, 24), (24, 24), (25, 24)], "moebius", (48, 48, 1)))
    life.push("Möbius", "Make it 105 × 21")
    assert (life.world.grid.suffix, life.world.population) == (":M105,21", 3)
    projection = life.app.viewer.projection
    pixels = projection.project(life.window.viewport.frame.floor.points)
    assert (pixels > 0).all() and (pixels < (projection.width, projection.height)).all()
    assert np.ptp(pixels[:, 0]) > projection.width * 0.6


def test_full_screen_is_the_picture_alone_with_a_bar_that_fades(start, monkeypatch):
    monkeypatch.setattr("life3d.app.presentation._BAR_SECONDS", 0.3)
    life = start(soup())
    life.press("F11")
    assert life.window.isFullScreen() and life.window.viewport.size() == life.window.size()
    assert not life.card("counts") and not life.window.viewport.frame.legend
    life.until(lambda: not life.card("bar"))
    monkeypatch.setattr("life3d.app.presentation._BAR_SECONDS", 60)
    life.hover(3, 3)
    life.push("Step", "Leave full screen")
    assert life.world.generation == 1 and life.window.panel.isVisible()
