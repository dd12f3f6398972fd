"""Towers with a stride, and cameras on worlds of any size."""

import numpy as np
import pytest

from life3d.app.input.pointer import Pointer
from life3d.engine import Cells, state_at
from life3d.errors import NotNowError
from life3d.game import Game, Look, Snapshot, commands
from life3d.saves.save_file import Save
from tests.worlds import named, soup, viewer_of, world_of

pytestmark = pytest.mark.usefixtures("compiled")


def pixels_of_cubes(viewer):
    frame = viewer.compose()
    pixels = viewer.projection.project(frame.glyphs().centres + frame.origin)
    return pixels[((pixels > 0) & (pixels < (800, 600))).all(axis=1)]


@pytest.mark.parametrize("start", [soup(), named("gosper-gun")], ids=["board", "plane"])
def test_the_layers_are_a_stride_apart_under_the_present(start):
    game = Game(start.at_generation(5), Look(view="tower", stride=7, layers=4))
    for goal, generations in [
        (12, [5, 12]),
        (50, [33, 40, 47, 50]),
        (54, [33, 40, 47, 54]),
        (20, [5, 12, 19, 20]),
    ]:
        game.go_to(goal)
        assert [world.generation for world in game.layers] == generations
        assert all(world.same_cells(start.step(world.generation - 5)) for world in game.layers)
    game.set_look(stride=1)
    assert [world.generation for world in game.layers] == [17, 18, 19, 20]


@pytest.mark.parametrize(
    ("name", "view", "stride"),
    [("breeder", "board", 1), ("breeder", "tower", 2**94), ("gosper-gun", "board", 1)],
    ids=["breeder", "its tower", "a thin stream"],
)
@pytest.mark.desktop("HashLife")
def test_a_zoom_goes_from_the_whole_to_a_cube_that_can_be_picked_and_erased(name, view, stride):
    viewer = viewer_of(named(name), view, 2**100, stride=stride, layers=8)
    game, pixels = viewer.game, pixels_of_cubes(viewer)
    assert np.ptp(pixels, axis=0).max() > 300
    x, y = pixels[-1] if view == "tower" else pixels[len(pixels) // 3]
    while viewer.projection.pose.range > 400 or viewer.projection.pose.coordinates.scale > 1:
        viewer.zoom(4, x, y)
        assert viewer.compose().cubes.lattice.count

    frame, projection = viewer.compose(), viewer.projection
    cubes = (
        viewer.view.cube_at(frame, projection.ray(*pixel))
        for pixel in pixels_of_cubes(viewer)[::-1]
    )
    cell, generation = next(filter(None, cubes))
    assert generation == 2**100 and max(map(abs, cell)) > 2**90 and state_at(game.world, cell)
    before = game.world
    game.editor.toggle(cell)
    assert (game.world.population, state_at(game.world, cell)) == (before.population - 1, 0)
    saved = Save.decode(Save.of(game).encode()).game()
    assert saved.world.same_cells(game.world) and saved.look == game.look
    commands.undo(game)
    game.step(-1)
    assert game.world.step(2**100 - game.world.generation).same_cells(before)


def test_a_threshold_keeps_the_squares_that_are_full_enough():
    full = [(x, y) for x in range(8) for y in range(8)]
    half, few = [(x + 8, y) for x, y in full[::2]], [(17, 1), (20, 5)]
    viewer = viewer_of(world_of(full + half + few, size=(32, 8, 1)), "tower", grain=8)
    counts = []
    for threshold in (0, 0.1, 0.5, 0.6):
        viewer.game.set_look(threshold=threshold)
        counts.append(viewer.compose().cubes.lattice.count)
    assert counts == [98, 96, 96, 64]


@pytest.mark.desktop("HashLife")
def test_a_selection_far_out_is_moved_and_copied():
    game, far = Game(named("glider").step(2**82)), 2**80
    game.editor.draw(Cells.at([(0, 0, 0)]))
    game.editor.select((far - 5, far - 5, 0), (far + 9, far + 9, 0))
    game.editor.move_selection((3, 0, 0))
    game.editor.copy((texts := []).append)
    assert game.world.bounds.end[0] == far + 3 + named("glider").bounds.end[0]
    assert (game.world.population, texts[0].splitlines()[0]) == (6, "x = 15, y = 15, rule = B3/S23")


@pytest.mark.desktop("HashLife")
def test_a_tower_of_a_world_too_large_to_list_has_labels():
    start = named("gosper-gun")
    viewer = viewer_of(start, "tower", labels=True, colour="kind", layers=8)
    commands.open_snapshot(viewer.game, Snapshot.of(start.step(30 * 2**35)), viewer.game.look)
    viewer.game.step(7)
    assert "Gosper glider gun" in [label.text for label in viewer.compose().labels]


@pytest.mark.parametrize("tool", ["ancestors", "descendants", "what-if", "spotlight"])
@pytest.mark.desktop("HashLife")
def test_a_tool_works_on_a_distant_glider_and_says_why_not_on_a_remote_one(tool):
    def click_the_glider(generation):
        viewer = viewer_of(named("glider").step(generation), "tower", generation + 3)
        commands.take_tool(viewer.game, tool)
        Pointer(viewer).click(tuple(pixels_of_cubes(viewer)[0]))
        viewer.compose()
        return viewer.game.look

    assert (look := click_the_glider(2**40)).probe or look.spotlight
    with pytest.raises(NotNowError, match="too far from the origin"):
        click_the_glider(2**60)


@pytest.mark.parametrize("tool", ["orbit", "what-if", "spotlight"])
@pytest.mark.desktop("HashLife")
def test_a_click_from_far_out_changes_nothing_and_asks_for_a_zoom(tool):
    viewer = viewer_of(named("breeder").step(2**30), "tower", 2**30)
    commands.take_tool(viewer.game, tool)
    with pytest.raises(NotNowError, match="Zoom in"):
        Pointer(viewer).click((400, 300))
    assert (viewer.game.world.generation, viewer.game.probe) == (2**30, None)
