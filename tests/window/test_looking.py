"""Looking at a board does not change it."""

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from tests.worlds import contents, named, places, soup, world_of


def test_a_click_on_a_tower_edits_only_with_draw(start):
    life = start(named("block", size="16x16"), view="tower")
    life.press(*"NNN")
    before, (x, y) = life.world, min(places(life.world))
    life.click(x, y, 0.9)
    assert (life.world, life.game.look.spotlight.generation) == (before, 3)
    for _click in range(2):  # the first puts the light out
        life.click(2, 2)
    assert (life.world, life.game.look.spotlight) == (before, None)
    assert "choose Draw" in life.notice
    life.push("Draw")
    life.click(x, y, 0.9)
    assert (life.world.generation, life.world.population) == (0, 3)


def test_a_click_from_far_off_edits_only_with_draw(start):
    life = start(world_of([(1, 1)], size=(1024, 1024, 1)))
    life.click(500, 500)
    assert (life.world.population, "choose Draw" in life.notice) == (1, True)
    life.push("Draw")
    life.click(500, 500)
    assert life.world.population == 2


@pytest.mark.parametrize(
    ("way", "name", "right"),
    [
        (("Build", "Change the rule"), "Rule", "B36/S23"),
        (("Study",), "Go to generation", "0"),
        (("Build", "Other speeds"), "Step size", "1e3"),
    ],
)
def test_a_refused_field_keeps_the_focus(start, way, name, right):
    life = start(soup())
    life.page(*way)
    life.type(name, "B9x")
    field = life.control(name, QLineEdit)
    assert (life.app.notices.current.error, field.hasFocus()) == (True, True)
    QTest.keyClicks(field, right)
    life.press("Return")
    assert life.window.viewport.hasFocus()
    assert (places(life.world), life.game.look.pace) == (places(soup()), 0.2)


@pytest.mark.parametrize("world", [soup(rule="B36/S23"), soup((8, 8, 8), rule="3D4,5/5")])
def test_a_new_board_keeps_the_rule(start, world):
    life = start(world)
    life.press("Ctrl+N")
    assert (life.world.rule, life.world.population) == (world.rule, 0)


@pytest.mark.parametrize("rule", ["B3/S23", "/2/3", "B0/S8"])
def test_random_fills_the_selection(start, rule):
    life = start(before := world_of([(1, 1), (5, 5)], rule=rule))
    life.game.prefer(density=1)
    life.game.editor.select((4, 4, 0), (6, 5, 0))
    life.push("Random")
    assert places(life.world) == {(1, 1)} | {(x, y) for x in (4, 5, 6) for y in (4, 5)}
    life.press("Ctrl+Z")
    assert contents(life.world) == contents(before)


@pytest.mark.parametrize("key", ["+", "Ctrl+Left", "Shift+Left"])
def test_a_key_during_a_camera_move_does_not_leave_it_skewed(start, key):
    life = start(soup())
    life.press("T", key, settle=False)
    life.settle()
    pose = life.game.look.pose
    assert (pose.elevation, pose.azimuth % 7.5) == (90, 0)
