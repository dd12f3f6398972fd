import tracemalloc

import numpy as np
import pytest

from life3d.analysis import explain
from life3d.catalog import entry, starters
from life3d.engine import LIFE, Box, parse_rule
from life3d.engine.editing import transform
from life3d.errors import NoRoomError
from life3d.game import Game
from life3d.game.editing import undo
from life3d.learn.puzzles.puzzle import load_puzzles
from life3d.learn.puzzles.session import PuzzleSession
from tests.worlds import contents, named, places, soup, world_of


def test_a_stroke_is_an_unbroken_line_and_one_edit():
    editor = Game(world_of()).editor
    editor.begin_stroke((1, 1, 0))
    editor.continue_stroke((1, 1, 0), (7, 1, 0))
    editor.continue_stroke((7, 1, 0), (10, 4, 0))
    editor.end_stroke()
    assert places(editor.world) == {*((x, 1) for x in range(1, 8)), (8, 2), (9, 3), (10, 4)}
    editor.undo()
    assert editor.world.population == 0


@pytest.mark.parametrize(
    ("mirror", "expected"),
    [
        ("left-right", {(1, 2), (14, 2)}),
        ("up-down", {(1, 2), (1, 13)}),
        ("both", {(1, 2), (14, 2), (1, 13), (14, 13)}),
    ],
)
def test_mirror_drawing(mirror, expected):
    editor = Game(world_of()).editor
    editor.mirror = mirror
    editor.toggle((1, 2, 0))
    assert places(editor.world) == expected


def test_a_selection_moves_turns_flips_and_deletes_only_its_own_cells():
    editor = Game(world_of([(2, 2), (3, 2), (4, 2), (2, 3), (12, 12)])).editor
    editor.select((2, 2, 0), (4, 4, 0))
    editor.move_selection((1, 0, 0))
    assert places(editor.world) == {(3, 2), (4, 2), (5, 2), (3, 3), (12, 12)}
    editor.reorient("clockwise")
    assert places(editor.world) == {(5, 2), (5, 3), (5, 4), (4, 2), (12, 12)}
    editor.reorient("left-right")
    assert places(editor.world) == {(3, 2), (3, 3), (3, 4), (4, 2), (12, 12)}
    editor.move_selection((-50, 0, 0))
    assert editor.world.population == 5
    editor.delete_selection()
    assert places(editor.world) == {(12, 12)}


def test_a_ghost_is_placed_whole_even_at_the_rim():
    editor = Game(world_of()).editor
    editor.hold(entry("pulsar").cells, (0, 15, 0))
    editor.place()
    assert editor.world.population == 48
    with pytest.raises(NoRoomError, match="36 × 9"):
        editor.hold(entry("gosper-gun").cells, (8, 8, 0))


def test_undo_keeps_to_its_budget_but_always_has_the_last_edit(monkeypatch):
    monkeypatch.setattr(undo, "UNDO_BYTES", 1)
    editor = Game(world_of()).editor
    for x in range(5):
        editor.toggle((x, 0, 0))
    assert len(editor.history.past) == 1
    editor.undo()
    assert editor.world.population == 4


def test_resizing_keeps_the_cells_centred():
    world = world_of([(8, 8), (0, 0)])
    assert places(transform.reshaped(world, "dead", (32, 20, 1))) == {(16, 10), (8, 2)}
    assert places(transform.reshaped(world, "dead", (4, 4, 1))) == {(2, 2)}


def test_a_rule_of_fewer_states_drops_the_dying_cells():
    world = soup(rule="/2/3").step(3)
    assert transform.with_rule(world, LIFE).population == (world.to_array() == 1).sum()
    assert transform.with_rule(world, parse_rule("4/4/5/M")).population == world.population


@pytest.mark.parametrize("size", [(24, 24), (48, 48), (64, 64), (96, 96), (200, 48), (50, 130)])
@pytest.mark.desktop("the kernels' speed")
def test_the_gun_keeps_firing(size):
    world = starters.with_gun(world_of(size=(*size, 1)))
    gun = places(world)
    assert world.edge == "dead"
    assert gun < places(world.step(3000))


@pytest.mark.parametrize(
    ("others", "alive", "outcome"),
    [
        (3, False, "birth"),
        (2, False, "empty"),
        (2, True, "survival"),
        (1, True, "underpopulation"),
        (4, True, "overcrowding"),
    ],
)
def test_a_cell_is_explained_across_the_edge_of_a_torus(others, alive, outcome):
    around = [(15, 15), (0, 15), (15, 0), (1, 1)][:others]
    explanation = explain(world_of(around + [(0, 0)] * alive), (0, 0, 0))
    assert (explanation.count, explanation.outcome) == (others, outcome)
    assert len(explanation.neighbours) == 8


@pytest.mark.parametrize("rule", ["B2-a/S12", "345/2/4", "B2/S34H", "B013/S01", "3D4..7/5,6"])
@pytest.mark.parametrize("edge", ["torus", "dead"])
def test_the_explanation_is_what_then_happens(rule, edge):
    size = (5, 4, 3 if rule.startswith("3D") else 1)
    world = soup(size, edge, rule).step(1)
    lives = {cell for cell, state in contents(world.step())[0].items() if state == 1}
    for cell in ((x, y, z) for x in range(5) for y in range(4) for z in range(size[2])):
        assert (explain(world, cell).outcome in ("birth", "survival")) == (cell in lives)


def test_a_methuselah_keeps_its_figure_in_the_game():
    game = Game(named("r-pentomino"))
    game.go_to(2500)
    assert (game.timeline.fate.kind, game.timeline.fate.since) == ("scattered", 1103)


def test_making_room_keeps_the_ghost():
    editor = Game(world_of(size=(48, 12, 1))).editor
    editor.hold(entry("gosper-gun").cells, (24, 6, 0))
    with pytest.raises(NoRoomError) as refusal:
        editor.reorient("clockwise")
    editor.enlarge(refusal.value.needed)
    editor.reorient("clockwise")
    editor.place()
    assert editor.world.extent == (9, 36, 1)


def test_in_a_puzzle_every_edit_is_to_the_players_own_cells():
    game = Game(world_of())
    PuzzleSession(game, load_puzzles()[7])
    game.editor.replace(named("r-pentomino"))
    game.go_to(50)
    game.editor.hold(entry("block").cells, (40, 40, 0))
    game.editor.place()
    assert game.timeline.start.population == 5 + 4


def test_a_thin_box_on_the_plane_is_read_without_its_tiles():
    world = world_of([(0, 5), (5_000_000, 5)], "infinite")
    tracemalloc.start()
    assert world.to_array().nonzero()[1].tolist() == [0, 5_000_000]
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 20_000_000


def test_a_moved_selection_keeps_what_it_passes_over_and_is_one_undo_step():
    two_blocks = {(x, y) for x in (0, 1, 5, 6) for y in (0, 1)}
    editor = Game(world_of(two_blocks, "infinite")).editor
    editor.select((0, 0, 0), (1, 1, 0))
    for _step in range(9):
        editor.move_selection((1, 0, 0))
        editor.reorient("clockwise")
    editor.place()
    assert places(editor.world) == {(x, y) for x in (5, 6, 9, 10) for y in (0, 1)}
    editor.undo()
    assert (places(editor.world), editor.history.past) == (two_blocks, [])


def test_a_floating_selection_is_copied_and_deleted_without_what_lies_under_it():
    editor, copied = Game(world_of([(0, 0), (5, 1)])).editor, []
    editor.select((0, 0, 0), (1, 1, 0))
    editor.move_selection((4, 0, 0))
    editor.copy(copied.append)
    editor.delete_selection()
    assert (copied[0].split()[-1], places(editor.world)) == ("o!", {(5, 1)})


def test_an_empty_selection_picks_nothing_up_on_its_way():
    editor = Game(world_of([(3, 0)])).editor
    editor.select((0, 0, 0), (1, 1, 0))
    for _step in range(6):
        editor.move_selection((1, 0, 0))
    assert (places(editor.world), editor.history.past) == ({(3, 0)}, [])


@pytest.mark.parametrize("edge", ["dead", "infinite"])
@pytest.mark.parametrize(("many", "largest"), [(10**6, 10**6), (20, 10**6), (20, 0)])
def test_lists_arrays_and_bands_move_cells_alike(monkeypatch, edge, many, largest):
    monkeypatch.setattr("life3d.engine.editing.clip.MANY_CELLS", many)
    monkeypatch.setattr("life3d.engine.editing.clip._LARGEST_ARRAY", largest)
    world = soup((40, 40, 1), edge, "345/2/4").step(2)
    whole = Box((0, 0, 0), (40, 40, 1))
    editor, expected = Game(world).editor, world.window(whole)[0]
    editor.select((10, 10, 0), (29, 19, 0))
    editor.reorient("clockwise")
    editor.reorient("left-right")
    editor.move_selection((3, 2, 0))
    lifted = expected[10:20, 10:30].T.copy()
    expected[10:20, 10:30] = 0
    expected[7:27, 18:28] = np.where(lifted, lifted, expected[7:27, 18:28])
    assert np.array_equal(editor.world.window(whole)[0], expected)
