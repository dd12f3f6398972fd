"""A hobbyist's evening in the real window: search, identify, and the bench."""

import pytest
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QAbstractButton, QListWidget, QPlainTextEdit

from life3d.catalog import census, load
from life3d.engine import unmarked
from life3d.engine.editing.move_rotate import placed
from life3d.formats import read_file
from life3d.soups.tally import read_tally
from tests.engine.golly import GOLLY, needs_golly
from tests.worlds import named, places, world_of


def test_a_find_is_opened_kept_and_traced_to_its_soup(start, home):
    life = start(world_of())
    life.page("Soups", "Search soups")
    search = life.window.search
    life.until(
        lambda: "Rare" in [button.text() for button in life.window.findChildren(QAbstractButton)]
    )
    life.push("Stop searching")
    life.until(lambda: not search.jobs.is_busy)
    life.push("Ships")
    life.choose("Finds", "Glider")
    assert [row.name for row in census(life.world)] == ["glider"]
    life.push("Keep")
    assert len(list((home / "boards").iterdir())) == 1
    life.push("Its soup")
    probe, trail = life.game.probe, life.game.timeline.trail
    assert life.game.view.name == "tower" and "born at generation" in life.notice
    assert probe.through(trail)[probe.generation].population == 5 and len(probe.through(trail)) > 1
    soups = read_tally(next((home / "searches").iterdir())).soups
    life = start(world_of())
    life.page("Soups")
    assert f"Soups: {soups:,}" in life.texts() and life.control("Finds", QListWidget).count()


@pytest.mark.parametrize("rule", ["Life", "LifeHistory"])
def test_a_selected_ship_is_identified_and_moved_back(start, rule):
    life = start(placed(named("block", rule=rule), named("lwss", rule=rule), (20, 0, 0)))
    life.press("T", "Shift+S")
    life.drag(life.pixel(18, -2), life.pixel(26, 6))
    before = life.world
    life.page("Study", "Identify the selection", "Copy the code")
    assert "Lightweight spaceship" in life.texts()
    assert "Heat 11 · Mod 2" in life.control("Details").toPlainText()
    assert QGuiApplication.clipboard().text() == "xq4_6frc" + "/LifeHistory" * (rule != "Life")
    life.press(*["Shift+I"] * 5)
    assert places(life.world) != places(before) == places(unmarked(life.world.step(5)))


@needs_golly
def test_lidka_resolves_when_it_is_given_longer(start):
    life = start(load(next(GOLLY.rglob("lidka-predecessor.rle"))))
    life.page("Study", "Find the fate", "Look as far as 200,000")
    assert "Settled at generation 29055" in life.texts()


def test_the_clipboard_opens_as_a_board_whose_name_and_comments_are_edited(start, tmp_path):
    life = start(world_of([(1, 1)]))
    QGuiApplication.clipboard().setText("x = 3, y = 1, rule = B36/S23\n3o!")
    life.press("Ctrl+Shift+O")
    life.page("File", "Edit the name and comments")
    life.type("Name", "Three")
    life.click_on(box := life.control("Comments", QPlainTextEdit))
    box.setFocus()
    box.insertPlainText("Found\ntoday")
    life.press("Ctrl+S")
    life.until(lambda: life.game.timeline.about.comments)
    life.answer_dialog(tmp_path / "a.rle")
    saved = read_file(tmp_path / "a.rle")
    assert (str(saved.rule), saved.about.name, saved.about.comments) == (
        "B36/S23",
        "Three",
        ("Found", "today"),
    )


def test_a_soup_shows_the_seed_that_makes_it_again(start):
    life = start(world_of())
    life.push("Random")
    seed = int(life.words_on("counts").split("Soup ")[1].split()[0])
    again = named("random", size="16x16", seed=seed, density=life.game.preferences.density)
    assert again.same_cells(life.world)


def test_what_if_takes_a_block_away_or_puts_one_in(start):
    life = start(world_of([(3, 3), (4, 3), (3, 4), (4, 4)], "dead"))
    life.push("Tower", "Step", "Top view")
    life.press("W")
    life.page("View", "A click takes a whole object")
    life.click(3, 3, 1)
    assert "Only in the real run: 4" in life.texts()
    life.push("Add a block")
    life.click(10, 10)
    life.push("Step")
    assert "New: Block." in life.texts() and life.world.population == 4


def test_the_rule_is_chosen_on_the_soups_page(start):
    life = start(named("glider", rule="WireWorld"))
    life.page("Soups")
    life.type("Rule", "HighLife")
    assert "B36/S23 · Soups: 0" in life.texts()
