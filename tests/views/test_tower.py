"""A tower's ruler stands beside its cubes, where its numbers are true for them."""

import numpy as np
import pytest

from life3d.views.marks.highlights import Attention
from tests.worlds import named, viewer_of, world_of


@pytest.mark.parametrize("turn", [0, 100, 215])
def test_the_ruler_reads_true_for_a_pillar_in_the_middle_of_a_wide_board(turn):
    block = world_of([(40, 50), (41, 50), (40, 51), (41, 51)], size=(96, 96, 1))
    viewer = viewer_of(block, "tower", 63)
    viewer.rig.orbit(turn, 0)
    _unit, *numbers = viewer.compose().labels
    assert len(numbers) > 2
    for number in numbers:
        cube = (41, 51, int(number.text) + 0.5)
        across, down = viewer.projection.project(cube) - viewer.projection.project(number.at)
        assert 10 < across < 60
        assert abs(down) * viewer.projection.cells_per_pixel < 1


@pytest.mark.parametrize("turn", [0, 100, 215])
def test_the_ruler_is_in_the_picture_and_left_of_every_cube(turn):
    viewer = viewer_of(named("gosper-gun"), "tower", 120)
    viewer.rig.orbit(turn, 0)
    frame = viewer.compose()
    foot, top = ends = viewer.projection.project(viewer.view.ruler)
    x, y = viewer.projection.project(frame.glyphs().centres + frame.origin).T
    assert viewer.projection.holds(ends).all()
    assert (x > np.interp(y, (top[1], foot[1]), (top[0], foot[0]))).all()


def test_the_number_of_a_layer_that_is_pointed_at_stands_on_the_ruler():
    viewer = viewer_of(named("block", size="96x96"), "tower", 40)
    cell = tuple(viewer.game.world.cells().xyz[0].tolist())
    viewer.attend = lambda _frame: Attention(cube=(cell, 17))
    label = next(label for label in viewer.compose().labels if label.text == "17")
    on_ruler = np.add(viewer.view.ruler[0], (0, 0, 17.5))
    assert np.abs(np.subtract(*viewer.projection.project([label.at, on_ruler]))).max() < 40


def test_a_tower_without_guides_marks_the_cube_that_is_pointed_at_and_writes_no_number():
    viewer = viewer_of(named("block"), "tower", 40, guides=False)
    cell = tuple(viewer.game.world.cells().xyz[0].tolist())
    viewer.attend = lambda _frame: Attention(cube=(cell, 17))
    frame = viewer.compose()
    assert frame.highlights
    assert "17" not in [label.text for label in frame.labels]
