import numpy as np
import pytest

from life3d.app.input.pointer import Pointer
from life3d.catalog import census, entry
from life3d.engine import LIFE, Box, Cells, Clip, Grid, empty_world, make_world
from life3d.engine.editing import clip
from life3d.errors import NotNowError
from life3d.game import Game, commands, selection
from life3d.jobs import finish
from life3d.learn.course import shipped_course
from tests.worlds import contents, named, places, soup, viewer_of, world_of

WHOLE = Box((0, 0, 0), (40, 40, 1))
INSIDE = np.s_[10:20, 8:30]
BLINKERS = [(x, y) for x in (1, 2, 3) for y in (2, 9)]


@pytest.fixture(params=[(10**6, 10**6), (20, 10**6), (20, 0)], ids=["list", "array", "bands"])
def any_way(request, monkeypatch):
    monkeypatch.setattr(clip, "MANY_CELLS", request.param[0])
    monkeypatch.setattr(clip, "_LARGEST_ARRAY", request.param[1])


@pytest.fixture(params=["torus", "dead", "infinite"])
def game(request, any_way):
    """A soup with dying cells, of which `INSIDE` is selected."""
    game = Game(soup((40, 40, 1), request.param, "345/2/4").step(2))
    game.editor.select((8, 10, 0), (29, 19, 0))
    return game


def states(world):
    return world.window(WHOLE)[0]


def stepped(array, like):
    return states(empty_world(like.rule, like.grid).edited(Cells.from_array(array[None])).step())


def test_the_selection_advances_alone_and_keeps_to_its_box(game):
    before, alone = game.world, np.zeros((40, 40), np.uint8)
    expected = states(before)
    alone[INSIDE] = expected[INSIDE]
    assert selection.population(game) == np.count_nonzero(alone)
    expected[INSIDE] = stepped(alone, before)[INSIDE]
    selection.advance(game)
    assert np.array_equal(states(game.world), expected)
    selection.advance(game)
    game.editor.undo()
    assert np.array_equal(states(game.world), expected)
    game.editor.undo()
    assert game.world is before


def test_the_rest_advances_as_if_the_selection_were_empty(game):
    kept = states(game.world)[INSIDE]
    others = game.world.edited(Cells.at(game.world.cells(game.editor.selection).xyz, 0))
    expected = states(others.step())
    expected[INSIDE] = kept
    selection.advance_outside(game)
    assert np.array_equal(states(game.world), expected)
    assert game.world.generation == 0


def test_clearing_outside_leaves_only_the_selection(game):
    before = game.world
    selection.clear_outside(game)
    assert game.world.cells().same_as(before.cells(game.editor.selection))
    assert game.world.grid == before.grid


@pytest.mark.parametrize("mode", ["add", "overwrite", "toggle"])
def test_a_paste_adds_overwrites_or_toggles(game, mode):
    before, editor = game.world, game.editor
    paste = finish(Clip.cut(before, Box((15, 25, 0), (22, 10, 1))))
    expected, ours = states(before), states(before)[25:35, 15:37]
    under = expected[INSIDE].copy()
    expected[INSIDE] = {
        "add": np.where(ours, ours, under),
        "overwrite": ours,
        "toggle": np.where((ours > 0) & (under > 0), 0, ours + under),
    }[mode]
    editor.set_paste_mode(mode)
    editor.hold(paste, editor.selection.middle, "paste")
    foretold = places(editor.paste.removes(before, mode))
    editor.place()
    assert np.array_equal(states(game.world), expected)
    assert foretold == places(before) - places(game.world)


@pytest.mark.parametrize(
    ("how", "change"),
    [
        ("clockwise", lambda array: np.rot90(array, -1)),
        ("anticlockwise", np.rot90),
        ("left-right", np.fliplr),
        ("up-down", np.flipud),
    ],
)
def test_each_turn_and_flip(game, how, change):
    expected = change(states(game.world)[INSIDE])
    selection.clear_outside(game)
    game.editor.reorient(how)
    assert np.array_equal(game.world.window(game.editor.selection)[0], expected)


@pytest.mark.parametrize("view", ["board", "tower", "doughnut"])
def test_a_paste_lies_under_the_pointer_in_each_view(view):
    viewer = viewer_of(world_of(BLINKERS, size=(40, 20, 1)), view, generation=5)
    pointer, editor = Pointer(viewer), viewer.game.editor
    pointer.pick_up(Clip.of(entry("block").cells, viewer.game.world.rule), is_paste=True)
    pointer.hover(tuple(viewer.projection.project(viewer.view.place(np.array([25.5, 17.5, 0])))))
    assert editor.paste.box.middle == (25, 17, 0)


def test_a_catalog_pattern_is_added_whatever_the_paste_mode():
    editor = Game(world_of([(7, 7)])).editor
    editor.set_paste_mode("toggle")
    editor.hold(entry("block").cells, (8, 8, 0))
    editor.place()
    assert editor.world.population == 4


def test_a_selection_across_a_whole_torus_advances_over_the_seam():
    game = Game(world_of([(15, 5), (0, 5), (1, 5)]))
    game.editor.select((0, 0, 0), (15, 8, 0))
    selection.advance(game)
    assert places(game.world) == {(0, 4), (0, 5), (0, 6)}


def test_a_floating_selection_advances_without_what_lies_under_it():
    game = Game(world_of([(1, 2), (2, 2), (3, 2), (6, 1)]))
    game.editor.select((1, 1, 0), (3, 3, 0))
    game.editor.move_selection((5, 0, 0))
    selection.advance(game)
    game.editor.move_selection((0, 5, 0))
    assert places(game.world) == {(7, 6), (7, 7), (7, 8), (6, 1)}


def test_undo_takes_the_selection_back_with_its_cells():
    game = Game(world_of(BLINKERS))
    game.editor.select((1, 2, 0), (3, 2, 0))
    game.editor.reorient("clockwise")
    game.editor.move_selection((5, 0, 0))
    game.editor.undo()
    assert game.editor.selection == Box((1, 2, 0), (3, 1, 1))


def test_advancing_a_still_life_is_no_edit():
    game = Game(world_of([(1, 1), (2, 1), (1, 2), (2, 2)]))
    selection.select_all(game)
    selection.advance(game)
    assert game.editor.history.past == []


def test_select_all_and_shrink_find_the_box_round_the_cells():
    game = Game(world_of(BLINKERS))
    selection.select_all(game)
    assert game.editor.selection == Box((1, 2, 0), (3, 8, 1))
    game.editor.select((0, 5, 0), (12, 12, 0))
    selection.shrink(game)
    assert (game.editor.selection, game.editor.history.past) == (Box((1, 9, 0), (3, 1, 1)), [])


@pytest.mark.parametrize(
    ("command", "rule", "corner", "reason"),
    [
        (selection.advance, "B3/S23", None, "First select"),
        (selection.advance, "B3/S23", (0, 0, 0), "no cells in"),
        (selection.advance, "B013/S01", (5, 5, 0), "flashes"),
        (selection.advance_outside, "B013/S01", (5, 5, 0), "flashes"),
        (selection.clear_outside, "B3/S23", (12, 12, 0), "no cells outside"),
        (commands.small_soup, "B3/S23", None, "needs a volume"),
    ],
)
def test_what_does_not_apply_says_why(command, rule, corner, reason):
    game = Game(world_of(BLINKERS, rule=rule))
    if corner:
        game.editor.select((0, 0, 0), corner)
    with pytest.raises(NotNowError, match=reason):
        command(game)
    shipped_course().begin(game, "still-4")
    with pytest.raises(NotNowError, match="free board"):
        command(game)


@pytest.mark.parametrize("mirrors", range(4))
@pytest.mark.parametrize("side", [7, 8, 30])
def test_a_small_soup_keeps_to_the_middle_and_to_its_mirrors(side, mirrors):
    game = Game(start := soup((20, 16, 12), "dead", "4555"))
    game.prefer(soup_side=side, soup_mirrors=mirrors)
    commands.small_soup(game)
    size = np.minimum(side, (20, 16, 12))
    cube = game.world.window(Box.between(low := ((20, 16, 12) - size) // 2, low + size))
    assert cube.sum() == game.world.population > 0
    symmetric = [np.array_equal(cube, np.flip(cube, axis)) for axis in (2, 1, 0)]
    assert symmetric == [axis < mirrors for axis in range(3)]
    game.editor.undo()
    assert contents(game.world) == contents(start)


SEAMED = ["T0,11", "T11,0", "T12,12", "T12+3,12", "K12*,12", "K12,12*", "M14,12", "C14,14", "S18"]


def ships_across_the_seams(spelling):
    grid = Grid.parse(spelling)
    ship = entry("lwss").cells
    ship = ship.moved(np.negative(ship.bounds.corner))
    corners = [(-2, 5, 0)] * bool(grid.periods[0]) + [(5, -2, 0)] * bool(grid.periods[1])
    return [make_world(Cells.at(grid.locate(ship.moved(at).xyz)), LIFE, grid) for at in corners]


def codes(world):
    return [(row.code, row.count) for row in census(world)]


@pytest.mark.parametrize("how", ["clockwise", "anticlockwise", "left-right", "up-down"])
@pytest.mark.parametrize("spelling", SEAMED)
@pytest.mark.desktop("the kernels' speed")
def test_a_selected_ship_across_a_seam_is_turned_and_flipped_whole(spelling, how):
    for world in ships_across_the_seams(spelling):
        game = Game(world)
        selection.select_all(game)
        for _press in range(2):
            game.editor.reorient(how)
            assert codes(game.world) == codes(world) == [("xq4_6frc", 1)]
        commands.undo(game)
        assert game.world.same_cells(world)


@pytest.mark.parametrize("name", ["glider", "lwss"])
def test_a_ship_is_not_clipped_by_the_selection_that_advances_it(name):
    game = Game(start := named(name))
    selection.select_all(game)
    selection.move_back(game)
    for _step in range(10):
        selection.advance(game)
    assert places(game.world) == places(start.step(9))
