"""Light and marks, as pixels."""

import numpy as np
import pytest

from life3d.engine import Cells
from life3d.render.offscreen import Offscreen
from life3d.views.colours.theme import rgb, theme_of
from tests.render.test_stage import picture
from tests.worlds import named, soup, viewer_of, world_of

both_drawers = pytest.mark.parametrize("drawer", ["glyphs", "voxels"])
BLINKER = [(7, 8), (8, 8), (9, 8)]


@pytest.fixture
def screen():
    with Offscreen(800, 600, "draft") as offscreen:
        yield offscreen


def seen_at(pixels, viewer, place):
    x, y = viewer.projection.project(place).astype(int)
    return pixels[y - 1 : y + 2, x - 1 : x + 2].mean(axis=(0, 1))


def coloured(pixels, colour):
    """The (x, y) of the pixels that have it."""
    return np.argwhere(np.abs(pixels - rgb(colour) * 255).max(axis=2) < 3)[:, ::-1]


@both_drawers
@pytest.mark.parametrize("height", [4, 9])
def test_a_shadow_falls_along_the_light_and_so_shows_the_height(screen, drawer, height):
    plate = np.argwhere(np.ones((3, 3, 1))) + np.array([11, 11, height])
    viewer = viewer_of(soup((24, 24, 12), rule="4555", density=0).edited(Cells.at(plate)))
    pixels, key = picture(screen, viewer, drawer), screen.stage.shading.lighting.key
    slide = key[:2] / key[2] * (height + 0.5)
    shadow, opposite = (seen_at(pixels, viewer, (*12.5 + way * slide, 0)) for way in (-1, 1))
    assert shadow.sum() < 0.8 * opposite.sum()


@both_drawers
def test_a_trail_fades_along_a_gliders_path(screen, drawer):
    viewer = viewer_of(named("glider"), generation=60, trails=True)
    viewer.zoom(0.5, 400, 300)
    glowing = picture(screen, viewer, drawer)
    viewer.game.set_look(trails=False)
    gain = glowing - picture(screen, viewer, drawer)
    old, recent, beside = (
        seen_at(gain, viewer, (*place, 0)).sum() for place in [(5, 5), (12, 12), (12, 4)]
    )
    assert recent > old > 10
    assert abs(beside) < 2


@both_drawers
@pytest.mark.parametrize(("turn", "elevation"), [(0, 90), (40, 45), (90, 12), (200, 25)])
def test_a_ring_lies_on_its_own_square(screen, drawer, turn, elevation):
    viewer = viewer_of(world_of(BLINKER), preview=True)
    viewer.rig.orbit(turn, elevation - viewer.game.look.pose.elevation)
    ring = coloured(picture(screen, viewer, drawer), theme_of(viewer.game).birth)
    squares = np.array([(8, 7, 0), (8, 9, 0)])
    assert len(ring) > 60
    for pixel in ring:  # each is seen through a thin tile on one of the two squares
        enter, leave = viewer.projection.ray(*pixel + 0.5).crossing(
            squares, np.add(squares, (1, 1, 0.15))
        )
        assert (enter.max(axis=1) < leave.min(axis=1)).any()


@both_drawers
def test_a_cube_in_front_hides_a_highlight(screen, drawer):
    viewer = viewer_of(world_of([(8, 8), (8, 10)]))
    pose = viewer.game.look.pose
    viewer.rig.orbit(-pose.azimuth, 15 - pose.elevation)
    plain = picture(screen, viewer, drawer)
    viewer.game.set_look(explain=[8, 8])
    change = np.abs(picture(screen, viewer, drawer) - plain)
    assert seen_at(change, viewer, (8.5, 10.5, 0.6)).sum() == 0
    assert seen_at(change, viewer, (7.4, 9.5, 0)).sum() > 30


def test_far_out_cells_outshine_the_grid(screen):
    blocks = [
        (x + i, y + j) for x in range(0, 6000, 150) for y in (0, 3000) for i, j in np.ndindex(2, 2)
    ]
    viewer = viewer_of(named("block").edited(Cells.at([(x, y, 0) for x, y in blocks])))
    assert (picture(screen, viewer).sum(axis=2) > 430).sum() > 60


def test_studio_light_is_softer_and_the_same_each_time():
    frame = viewer_of(named("gosper-gun"), "tower", 40).compose()
    shots = []
    for quality in ("draft", "studio", "studio"):
        with Offscreen(240, 180, quality) as offscreen:
            shots.append(np.asarray(offscreen.picture(frame)).astype(int))
    assert np.array_equal(shots[1], shots[2])
    assert (np.diff(shots[1], axis=1) ** 2).sum() < 0.8 * (np.diff(shots[0], axis=1) ** 2).sum()
