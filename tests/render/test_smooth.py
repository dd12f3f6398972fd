"""The smooth shape and the glow, in real pictures."""

import numpy as np
import pytest

import life3d

PI = life3d.load("pi-heptomino")


def picture(world, **look):
    return np.asarray(life3d.picture(world, resolution=(200, 200), quality="draft", **look), int)


@pytest.mark.parametrize(("source", "look"), [("pi-heptomino", {"layers": 40}), ("crystal", {})])
def test_a_smooth_surface_covers_the_cubes(source, look):
    world = life3d.load(source).step(0 if look else 12)
    cubes, smooth = (
        picture(world, shape=shape, glow=True, guides=False, **look).max(axis=2) > 130
        for shape in ("cube", "smooth")
    )
    assert (cubes & smooth).sum() > 0.85 * cubes.sum() and 200 < smooth.sum() < 2.5 * cubes.sum()


def test_the_glow_has_the_colour_of_the_cells_and_fades_away_from_them():
    image = picture(PI, layers=40, glow=True, guides=False, palette="forest", colour="time")
    row = image[70]
    edge = np.flatnonzero(row.max(axis=1) > 130)[0]
    near, far = row[edge - 4], row[0]
    assert near.argmax() == 1 and near[1] > far[1] + 15


def test_a_board_and_an_empty_tower_are_drawn_as_ever():
    assert (picture(PI, shape="smooth") == picture(PI)).all()
    nothing = life3d.from_cells([])
    assert (picture(nothing, layers=4, shape="smooth") == picture(nothing, layers=4)).all()
