import numpy as np
import pytest

from life3d.engine import Cells
from life3d.game import Pose
from life3d.views.drawing.lattice import Lattice
from life3d.views.drawing.projection import Projection
from tests.worlds import named, places, show, soup, viewer_of, world_of


def cells_of(points, frame):
    return {(x, y) for x, y, _z in (np.floor(points).astype(int) + frame.origin).tolist()}


@pytest.mark.parametrize("shape", [(1, 1, 1), (1, 7, 13), (5, 9, 6), (8, 8, 8)])
def test_a_lattice_holds_what_it_was_given(shape):
    chance = np.random.default_rng(1)
    shades = (chance.integers(1, 90, shape) * (chance.random(shape) < 0.1)).astype(np.uint8)
    cells, everywhere = Cells.from_array(shades), np.argwhere(np.ones(shape))[:, ::-1]
    listed = Lattice.from_cells(shape[::-1], cells.xyz, cells.states)
    for lattice in (Lattice.from_array(shades), listed):
        assert lattice.shades_at(everywhere).tolist() == shades.ravel().tolist()
        assert sorted(lattice.cells[0].tolist()) == sorted(cells.xyz.tolist())


def test_zooming_keeps_the_point_under_the_pointer():
    viewer = viewer_of(world_of())
    pixel = viewer.projection.project((3, 12, 0))
    viewer.zoom(2.5, *pixel)
    assert viewer.projection.project((3, 12, 0)) == pytest.approx(pixel, abs=0.01)


@pytest.mark.parametrize("size", [(800, 600), (400, 900)])
@pytest.mark.parametrize("view", ["board", "tower", "doughnut"])
def test_fit_shows_everything_and_little_else(view, size):
    viewer = viewer_of(soup((40, 24, 1)), view, 70)
    viewer.rig.resize(*size)
    pixels = viewer.projection.project(viewer.view.extent()[1]) / size
    assert ((pixels > 0) & (pixels < 1)).all()
    assert np.ptp(pixels, axis=0).max() > 0.75


@pytest.mark.parametrize("elevation", [6, 30, 90])
def test_picking_finds_the_nearest_cube_as_brute_force_does(elevation):
    viewer = viewer_of(soup((10, 10, 10), rule="4555", density=0.1))
    viewer.rig.orbit(17, elevation - viewer.game.look.pose.elevation)
    cubes, found = viewer.game.world.cells().xyz, 0
    for pixel in np.random.default_rng(2).uniform((200, 100), (600, 500), (150, 2)):
        enter, leave = viewer.projection.ray(*pixel).crossing(cubes, cubes + 1)
        distances = np.where(enter.max(axis=1) < leave.min(axis=1), enter.max(axis=1), np.inf)
        if np.isfinite(distances.min()):
            found += 1
            assert viewer.pick(*pixel).cell == tuple(cubes[distances.argmin()])
    assert found > 20


def test_drawing_and_picking_are_exact_far_from_the_origin():
    far = 10**12
    viewer = viewer_of(world_of([(far, -far), (far + 2, -far + 1)], "infinite"))
    frame = viewer.compose()
    assert cells_of(frame.glyphs().centres.astype(np.float32), frame) == places(viewer.game.world)
    for cell in ((far, -far, 0), (far + 5, -far - 3, 0)):
        assert viewer.pick(*viewer.projection.project(np.add(cell, (0.5, 0.5, 0.01)))).cell == cell


def test_two_cells_a_billion_apart_are_both_seen():
    viewer = viewer_of(world_of([(0, 0), (10**9, 10**9)], "infinite"))
    sizes = viewer.compose().glyphs().sizes
    assert len(sizes) == 2
    assert sizes[:, 0].min() > 2 * viewer.projection.cells_per_pixel


@pytest.mark.parametrize("view", ["board", "tower"])
@pytest.mark.parametrize("edge", ["torus", "infinite"])
def test_preview_marks_each_birth_and_death(view, edge):
    viewer = viewer_of(soup(edge=edge), view, 5, preview=True)
    frame, now = viewer.compose(), places(viewer.game.world)
    then = places(viewer.game.world.step())
    assert cells_of(frame.glyphs().rings.centres, frame) == then - now
    assert cells_of(frame.glyphs().crosses.centres, frame) == now - then
    viewer.game.play()
    assert not len(viewer.compose().glyphs().rings.centres)


@pytest.mark.parametrize(("name", "depth"), [("gosper-gun", 64), ("r-pentomino", 600)])
@pytest.mark.desktop("the kernels' speed")
def test_each_layer_of_the_tower_is_a_generation(name, depth):
    viewer = viewer_of(named(name), "tower", 900, layers=depth)
    frame = viewer.compose()
    centres = frame.glyphs().centres
    assert centres[:, 2].max() == depth - 0.5
    for z in (0, depth // 2, depth - 1):
        expected = places(named(name).step(900 - depth + 1 + z))
        assert cells_of(centres[centres[:, 2] == z + 0.5], frame) == expected
    unit, *marks = frame.labels
    assert all(mark.at[2] - 0.5 == int(mark.text) - 901 + depth for mark in marks)
    assert (unit.text, len(marks) > 3) == ("generation", True)


def test_cubes_grow_in_and_shrink_away_only_at_slow_speeds():
    def sizes_after_a_step(seconds):
        viewer = viewer_of(named("blinker"), pace=seconds)
        viewer.game.play()
        viewer.game.go_to(1)
        viewer.animate(0.01)
        return sorted(viewer.compose().glyphs().sizes[:, 0] / 0.88)

    born, _, dying, _, kept = sizes_after_a_step(1)
    assert born < 0.3 < dying < kept == 1
    assert sizes_after_a_step(0.05) == [1, 1, 1]


def test_dying_cells_are_smaller_and_dimmer():
    glyphs = viewer_of(world_of([(4, 4), (5, 4)], rule="/2/3"), generation=1).compose().glyphs()
    dying = glyphs.centres[:, 1] == 4.5
    assert glyphs.sizes[dying].max() < glyphs.sizes[~dying].min()
    assert glyphs.colours[dying].sum(axis=1).max() < glyphs.colours[~dying].sum(axis=1).min()


def test_the_board_rolls_up_without_a_jump():
    viewer = viewer_of(soup())
    centres = [viewer.compose().glyphs().centres]
    show(viewer, "doughnut", glide=True)
    while viewer.animate(0.02):
        centres.append(viewer.compose().glyphs().centres)
    assert np.abs(np.diff(centres, axis=0)).max() < 1.5
    assert np.linalg.norm(centres[-1] - centres[0], axis=1).max() > 5
    assert viewer.view.place(centres[0]) == pytest.approx(centres[-1], abs=0.05)


def test_a_slice_and_a_cutaway_open_a_volume():
    solid = soup((8, 8, 8), rule="4555", density=1)
    assert len(viewer_of(solid, slice=4).compose().glyphs().centres) == 8 * 8 * 5
    assert len(viewer_of(solid, cutaway=True).compose().glyphs().centres) == 8**3 - 4**3


@pytest.mark.parametrize(
    ("name", "follow", "near"), [("glider", "pattern", (250, 250)), ("gosper-gun", "body", (18, 4))]
)
def test_the_camera_follows(name, follow, near):
    viewer = viewer_of(named(name), generation=1000, follow=follow)
    while viewer.animate(0.1):
        pass
    corner = named(name).bounds.corner
    pixel = Projection(viewer.game.look.pose, 800, 600).project(
        (near[0] + corner[0], near[1] + corner[1], 0)
    )
    assert np.abs(pixel - (400, 300)).max() < 200
    assert viewer.game.look.pose.distance < 2 * Pose().distance


def test_the_users_zoom_outlasts_following():
    viewer = viewer_of(named("gosper-gun"), generation=300, follow="pattern")
    viewer.zoom(4, 400, 300)
    distance = viewer.game.look.pose.distance
    while viewer.animate(0.1):
        pass
    assert viewer.game.look.pose.distance == pytest.approx(distance)


def test_zooming_at_a_speck_arrives_at_its_cells():
    viewer = viewer_of(world_of([(0, 0), (10**9, 10**9)], "infinite"))
    aim = viewer.projection.project((10**9, 10**9, 0)) + np.array([3, -2])
    while viewer.game.look.pose.distance > 100:
        viewer.zoom(1.2, *aim)
    assert np.abs(viewer.projection.project((10**9, 10**9, 0)) - aim).max() < 40


def test_a_short_tower_is_framed_as_it_stands_and_kept_in_view_as_it_grows():
    viewer = viewer_of(named("pulsar"), "tower", 10, layers=512)
    assert viewer.game.look.pose.distance < 200
    viewer.game.play()
    viewer.game.go_to(300)
    while viewer.animate(0.1):
        pass
    assert 0 < viewer.projection.project((6, 6, 301))[1] < 150


def test_pointing_at_a_ring_means_its_cell():
    viewer = viewer_of(world_of([(7, 8), (8, 8), (9, 8)]), preview=True)
    viewer.rig.orbit(0, 15)  # from lower down, a cube stands in front of the far ring
    rings = viewer.compose().glyphs().rings.centres
    assert {viewer.pick(*viewer.projection.project(ring)).cell for ring in rings} == {
        (8, 7, 0),
        (8, 9, 0),
    }


def test_a_board_is_shown_whole_even_if_following_is_on():
    poses = [
        viewer_of(named("glider", size="48x48"), follow=f).projection.pose
        for f in ("off", "pattern")
    ]
    assert poses[0] == poses[1]
