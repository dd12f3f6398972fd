"""The camera finds the main body after a jump, and keeps the user's choices from view to view."""

import numpy as np
import pytest

from life3d.engine import Box
from life3d.game import Pose, commands
from life3d.views.drawing.projection import corners_of
from tests.worlds import named, show, soup, viewer_of

pytestmark = pytest.mark.usefixtures("compiled")


def settle(viewer):
    while viewer.animate(0.1):
        pass
    return viewer.projection.pose


def after_go_to(name, generation, view="board"):
    viewer = viewer_of(named(name), view)
    viewer.game.attach(lambda: None)
    viewer.game.head_for(generation, is_jump=True)
    viewer.game.go_to(generation)
    settle(viewer)
    return viewer


def pixels_of(viewer, box):
    corners = corners_of(*viewer.projection.pose.coordinates.points([box.corner, box.end]))
    return viewer.projection.project(corners * (1, 1, 0))


def shows_large(viewer, box, share):
    pixels = pixels_of(viewer, box)
    return viewer.projection.holds(pixels).all() and np.ptp(pixels[:, 0]) > share * 800


@pytest.mark.parametrize("view", ["board", "tower"])
@pytest.mark.parametrize("generation", [1103, 10**6, 2**100])
@pytest.mark.desktop("the kernels' speed")
def test_go_to_shows_the_ash_and_not_the_gliders_that_left_it(generation, view):
    ash = named("r-pentomino").step(5000).cells(Box((-200, -200, 0), (400, 400, 1))).bounds
    assert shows_large(after_go_to("r-pentomino", generation, view), ash, 0.35)


@pytest.mark.desktop("the kernels' speed")
def test_go_to_shows_a_gun_and_not_its_whole_stream():
    assert shows_large(after_go_to("gosper-gun", 10**6), named("gosper-gun").bounds, 0.3)


@pytest.mark.parametrize(("name", "generation"), [("glider", 10**6), ("breeder", 2**100)])
@pytest.mark.desktop("HashLife")
def test_go_to_shows_all_of_what_has_no_main_body(name, generation):
    viewer = after_go_to(name, generation)
    assert shows_large(viewer, viewer.game.world.bounds, 0.05)


@pytest.mark.desktop("the kernels' speed")
def test_the_main_body_stays_in_view_until_fit_shows_everything():
    viewer = after_go_to("r-pentomino", 10**6)
    show(viewer, "tower")
    assert viewer.projection.pose.range < 1000
    viewer.game.reframe()
    assert settle(viewer).range > 100_000


@pytest.mark.parametrize("view", ["tower", "doughnut"])
def test_a_camera_that_nobody_moved_gets_the_best_angle_and_fit_of_each_view(view):
    viewer = viewer_of(soup(), generation=30)
    show(viewer, view, glide=True)
    assert settle(viewer) == viewer_of(soup(), view, 30).projection.pose


@pytest.mark.parametrize("glide", [False, True])
def test_the_users_angle_target_and_scale_outlast_a_change_of_view(glide):
    viewer = viewer_of(soup((64, 64, 1)), generation=80)
    viewer.rig.orbit(70, -10)
    viewer.zoom(3, 300, 250)
    users = viewer.projection.pose
    for view in ("tower", "doughnut"):
        show(viewer, view, glide)
        pose = settle(viewer)
        assert (pose.azimuth, pose.elevation, pose.range) == (80, 38, users.range)
        if view == "tower":
            assert pose.target[:2] == users.target[:2]
            assert viewer.projection.holds(viewer.projection.project((*users.target[:2], 64)))
        else:
            assert viewer.pick(400, 300)
    show(viewer, "board", glide)
    assert settle(viewer) == users


def test_a_tower_is_not_shown_from_straight_above():
    viewer = viewer_of(soup(), generation=30)
    viewer.game.reframe((0, 90))
    settle(viewer)
    show(viewer, "tower")
    assert (viewer.projection.pose.azimuth, viewer.projection.pose.elevation) == (0, 20)
    show(viewer, "board")
    assert viewer.projection.pose.elevation == 90


@pytest.mark.desktop("HashLife")
def test_the_scale_is_kept_where_a_tower_is_drawn_in_other_coordinates():
    viewer = viewer_of(named("breeder"), "board", 2**30, stride=2**27, layers=8)
    viewer.zoom(1.5, 400, 300)
    users = viewer.projection.pose
    show(viewer, "tower")
    assert viewer.projection.pose.range == pytest.approx(users.range)
    assert viewer.compose().cubes.lattice.count


def test_another_world_starts_from_its_views_own_angle():
    viewer = viewer_of(soup())
    viewer.rig.orbit(70, -10)
    commands.open_world(viewer.game, named("glider"), view="tower")
    assert settle(viewer).azimuth == viewer.game.angles[0]


@pytest.mark.parametrize("cell", [(5, 5), (32, 40), (58, 20)])
def test_a_close_camera_finds_its_cells_again_on_the_doughnut(cell):
    viewer = viewer_of(soup((64, 64, 1)))
    viewer.rig.put(Pose((*cell, 0), 15, 10, 48))
    show(viewer, "doughnut", glide=True)
    settle(viewer)
    assert viewer.pick(400, 300).cell[:2] == pytest.approx(cell, abs=5)
