"""No ordinary use loses a drawing."""

import pytest
from PySide6.QtWidgets import QListWidget

from life3d.home import Home
from life3d.saves.my_boards import MyBoards
from life3d.saves.save_file import read_save
from tests.window.driver import Driver
from tests.worlds import contents, named, places, soup, world_of

DRAWING = {(8, 8), (9, 8)}


def draw(life):
    life.press("Return", "Right", "Return")
    return life


def kept(home):
    return [places(read_save(board.path).start) for board in MyBoards(Home(home)).boards()]


def test_a_drawing_outlasts_other_patterns_and_is_reopened(start, home):
    draw(start(world_of()))
    start(named("glider"))
    start(fresh=True)
    life = start(named("acorn"))
    assert kept(home) == [DRAWING]
    life.page("Patterns", "My boards")
    life.choose("My boards", "Cells: 2")
    assert places(life.world) == DRAWING


@pytest.mark.parametrize("button", ["Reset", "Random", "Glider gun"])
def test_a_drawing_is_kept_when_it_is_replaced_at_once(start, home, button):
    life = draw(start(world_of()))
    life.push(button)
    life.close()
    assert kept(home) == [DRAWING]


def test_a_drawing_is_kept_whole_when_a_smaller_board_cuts_it(start, home):
    life = start(world_of(size=(64, 64, 1)))
    life.click(1, 1)
    life.click(32, 32)
    life.push("24")
    life.close()
    assert sorted(map(len, kept(home))) == [1, 2]


def test_looking_around_in_another_window_displaces_nothing(start, qtbot, home):
    start(world_of())
    other = start()
    draw(drawer := Driver(qtbot)).close()
    with qtbot.waitActive(other.window):
        other.window.activateWindow()
    other.press("+", "+")
    assert places(start().world) == places(drawer.world) == DRAWING
    assert kept(home) == [DRAWING]


def test_a_resumed_drawing_goes_on_in_its_own_file(start, home):
    draw(start(world_of()))
    life = start()
    life.press("Down", "Return")
    life.close()
    assert kept(home) == [DRAWING | {(9, 9)}]


def test_a_board_is_named_pinned_deleted_and_brought_back(start, home):
    life = draw(start(world_of()))
    life.page("Patterns", "My boards")
    life.until(lambda: kept(home) and "Every board" not in life.texts())
    life.choose("My boards", "Cells: 2")
    life.type("Name this board", "<b>Two</b>")
    life.push("Pin")
    listing = life.control("My boards", QListWidget)
    assert listing.item(0).text().startswith("<b>Two</b>\n")
    assert "Pinned" in listing.item(0).text()
    assert not life.control("Delete").isEnabled()
    life.push("Pin")
    for undo in (lambda: life.push("Undo"), lambda: life.press("Ctrl+Z")):
        life.until(lambda: listing.currentRow() == 0)
        life.push("Delete")
        assert kept(home) == []
        undo()
        assert [b.label.name for b in MyBoards(Home(home)).boards()] == ["<b>Two</b>"]


def test_the_buttons_act_on_the_board_that_is_on_screen(start, home):
    draw(start(world_of()))
    life = start()
    life.page("Patterns", "My boards")
    life.choose("My boards", "Cells: 2")
    life.press("Ctrl+N")
    life.click(1, 1)
    listing = life.control("My boards", QListWidget)
    life.until(lambda: listing.count() == 2)
    life.push("Delete")
    assert kept(home) == [DRAWING]


def test_edits_after_play_spare_the_drawing_and_do_not_flood_the_shelf(start, home):
    life = start(world_of())
    for x in (7, 8, 9):
        life.click(x, 8)
    for _ in range(3):
        life.press("N")
        life.click(1, 1)
    life.close()
    assert len(kept(home)) == 2
    assert {(7, 8), (8, 8), (9, 8)} in kept(home)


def test_a_start_with_another_pattern_says_where_the_drawing_went(start):
    draw(start(world_of()))
    life = start(named("glider"))
    life.push("Show")
    assert life.control("My boards", QListWidget).isVisible()


def test_a_start_inside_a_puzzle_says_so(start):
    life = start(world_of())
    life.app.perform(lambda: life.app.course.begin(life.game, "still-4"))
    life = start()
    assert "Standing still" in life.texts()
    life.push("Back to the free board")
    assert life.app.game.exercise is None


@pytest.mark.parametrize("is_shelved", [False, True])
def test_edits_that_were_undone_make_no_entry(start, home, is_shelved):
    life = draw(start(world_of()))
    life.push("Random")
    life.click(3, 3)
    life.until(lambda: not is_shelved or len(kept(home)) == 2)
    life.press("Ctrl+Z")
    life.push("Random")
    life.close()
    assert kept(home) == [DRAWING]


def test_a_drawing_that_is_redone_comes_back(start, home):
    life = draw(start(world_of()))
    for keys, boards in (([], [DRAWING]), (["Z", "Z"], []), (["Ctrl+Y"] * 2, [DRAWING])):
        life.press(*keys)
        life.until(lambda boards=boards: kept(home) == boards)


def test_a_soup_is_kept_as_it_is_seen_with_one_press(start, home):
    life = start(soup())
    life.press("N", "N")
    life.push("Keep", "Keep")
    life.press("N")
    life.push("Show")
    life.choose("My boards", "Pinned")
    assert (contents(life.world), len(kept(home))) == (contents(soup().step(2)), 1)


def test_a_drawing_that_is_kept_stays_as_it_is(start, home):
    life = draw(start(world_of()))
    life.press("Ctrl+D", "Z", "Z")
    life.close()
    assert kept(home) == [DRAWING]


def test_an_object_of_the_census_is_kept(start, home):
    life = start(world_of([(1, 1), (2, 1), (1, 2), (2, 2), (7, 7), (8, 7), (9, 7)]))
    life.page("Study", "Count objects")
    life.choose("Objects", "Blinker")
    life.push("Keep", "Show")
    life.choose("My boards", "Blinker")
    assert (life.world.population, life.card("signpost")) == (3, None)
