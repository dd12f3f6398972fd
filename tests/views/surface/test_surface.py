"""The curved surfaces: seams meet, cubes keep their shape, and rays find their cells."""

import numpy as np
import pytest

from life3d.catalog import entry, presets
from life3d.catalog.soup import random_cells
from life3d.engine import LIFE, Box, Cells, Grid, make_world
from life3d.views.drawing.projection import Ray
from life3d.views.surface.shapes import surface_shape_of
from tests.worlds import named, show, viewer_of

GRIDS = ["T40,20", "T20+3,44", "T44,20-3", "T0,20", "T20,0", "M90,14", "S30"]
GRIDS += ["K60,26*", "K26*,60", "K26*+1,60", "K60,26*+1"]


def soup_on(text, density=0.3):
    grid = Grid.parse(text)
    return make_world(
        random_cells(Box((0, 0, 0), grid.size_or((30, 30, 1))), density, 1), LIFE, grid
    )


@pytest.mark.parametrize("text", GRIDS)
def test_it_begins_as_the_flat_board_and_bends_without_a_jump(text):
    grid, places = Grid.parse(text), soup_on(text).cells().xyz + 0.5
    steps = np.array(
        [surface_shape_of(grid, roll).points(places) for roll in np.linspace(0, 1, 201)]
    )
    assert steps[0] == pytest.approx(places * (1, 1, 0), abs=0.02)
    assert np.linalg.norm(np.diff(steps, axis=0), axis=-1).max() < max(grid.sides) / 25


@pytest.mark.parametrize("text", GRIDS)
def test_cells_that_are_neighbours_over_a_seam_touch_in_space(text):
    grid = Grid.parse(text)
    surface_shape, (width, height, _depth) = (
        surface_shape_of(grid, 1, (0.7, 0.3)),
        grid.size_or((9, 9, 1)),
    )
    cells = np.array([(x, y, 0) for x in range(width) for y in range(height)])
    ways = np.array([(1, 0, 0), (-1, 0, 0), (0, 1, 0), (0, -1, 0)])
    crossings = 0
    for way in ways:
        leaving = cells[~grid.holds(cells + way) & grid.holds(grid.locate(cells + way))]
        border = surface_shape.points(leaving + 0.5 + way / 2)
        borders_there = surface_shape.points(grid.locate(leaving + way) + 0.5 + ways[:, None] / 2)
        assert (np.linalg.norm(borders_there - border, axis=-1).min(axis=0) < 0.05).all()
        crossings += len(leaving)
    assert crossings >= 18


@pytest.mark.parametrize("text", GRIDS)
def test_a_ships_path_is_continuous_in_space_across_every_seam(text):
    grid = Grid.parse(text)
    ship = entry("lwss" if grid.edge == "moebius" else "glider").cells
    world = make_world(ship.moved((12, 3, 0)), LIFE, grid)
    surface_shape, leaps = surface_shape_of(grid), []
    for _period in range(130):
        before, world = world.cells().xyz + 0.5, world.step(4)
        after = world.cells().xyz + 0.5
        assert len(after) == len(ship)
        leaps.append(np.linalg.norm(after.mean(axis=0) - before.mean(axis=0)))
        assert (
            np.linalg.norm(np.subtract(*(surface_shape.points(p).mean(0) for p in (before, after))))
            < 3.6
        )
    assert max(leaps) > 5  # on the flat board it did jump


@pytest.mark.parametrize("text", [*GRIDS, "K40*,20", "M30,30", "T1,1", "S1", "K2,1*", "M1,9"])
def test_cubes_stay_nearly_cubes_and_pass_through_what_has_one_side(text):
    viewer = viewer_of(soup_on(text, 1), "surface")
    frame = viewer.compose()
    cubes, grid = frame.glyphs(), viewer.game.world.grid
    assert len(cubes.centres) == viewer.game.world.population
    if min(grid.size_or((9, 9, 1))[:2]) > 2:
        assert (cubes.sizes.max(axis=1) / cubes.sizes.min(axis=1)).max() < 1.8 + 1e-9
        feet = viewer.view.place(cubes.cells + np.array([0.5, 0.5, 0])) - frame.origin
        lift = ((cubes.centres - feet) * cubes.axes[:, 2]).sum(axis=1) / cubes.sizes[:, 2]
        assert lift == pytest.approx(0 if grid.edge in ("klein", "moebius") else 0.5, abs=0.01)
    assert np.isfinite([cubes.centres, cubes.sizes]).all()


@pytest.mark.parametrize("text", GRIDS)
def test_the_pixel_of_a_picked_cell_shows_that_cell(text):
    viewer = viewer_of(soup_on(text, 0), "surface")
    frame, view, projection, hits = viewer.compose(), viewer.view, viewer.projection, 0
    for pixel in np.random.default_rng(1).random((150, 2)) * (projection.width, projection.height):
        if hit := view.pick(frame, projection.ray(*pixel)):
            corners = view.place(
                np.add(hit.cell, [(0, 0, 0), (1, 1, 0), (1, 0, 0), (0, 1, 0)]) * 1.0
            )
            reach = np.linalg.norm(corners - corners.mean(axis=0), axis=1).max()
            assert np.linalg.norm(hit.point - corners.mean(axis=0)) < reach + 0.3
            hits += 1
    assert hits > 15


def test_a_click_reaches_the_exact_cell_where_a_cube_stands_for_several():
    empty, full = (viewer_of(soup_on("T301,301", density), "surface") for density in (0, 1))
    rays = [full.projection.ray(x, 400) for x in range(300, 500, 23)]
    exact, picked = (
        [viewer.view.pick(frame, ray).cell for ray in rays]
        for viewer, frame in ((empty, empty.compose()), (full, full.compose()))
    )
    assert picked == exact


@pytest.mark.parametrize("elevation", [24, -30, -70])
def test_a_tubes_arrows_run_across_the_picture_from_above_and_below(elevation):
    viewer = viewer_of(soup_on("T0,20"), "surface")
    viewer.game.reframe((0, elevation), glide=False)
    viewer.obey()
    frame = viewer.compose()
    columns = viewer.projection.project(frame.highlights[0].faces + frame.origin)[..., 0]
    assert columns.min() < 0 < viewer.projection.width < columns.max()


def test_a_cube_inside_the_bottle_is_seen_but_a_click_takes_the_wall_before_it():
    world = make_world(Cells.at([(52, 13, 0)]), LIFE, Grid.parse("K60,26*"))
    viewer = viewer_of(world, "surface")
    frame = viewer.compose()
    ray = Ray.toward(viewer.projection.pose.eye, frame.glyphs().centres[0])
    assert viewer.view.cube_at(frame, ray) == ((52, 13, 0), 0)
    assert viewer.view.pick(frame, ray).cell[0] < 20


def arrows_of(viewer):
    return [
        h.faces for h in viewer.compose().highlights if h.colour in viewer.compose().theme.seams
    ]


@pytest.mark.parametrize(
    "text", [text for text in GRIDS if "0," not in text[1:3] and text != "T20,0"]
)
def test_the_arrows_of_joined_edges_come_together_as_the_board_closes(text):
    viewer = viewer_of(soup_on(text, 0))

    def gaps():
        halves = (np.split(faces, 2) for faces in arrows_of(viewer))
        return [
            np.linalg.norm(one[-6:, 0, None] - other[-12:, 0], axis=-1).min(axis=1).max()
            for one, other in halves
        ]

    assert len(gaps()) == len(viewer.game.world.grid.seams) and min(gaps()) > 5
    show(viewer, "surface")
    assert max(gaps()) < 0.5
    viewer.game.set_look(arrows=False)
    assert not arrows_of(viewer)


@pytest.mark.parametrize(
    "preset", [p for p in presets() if p.group == "surface" and p.id != "tube"], ids=lambda p: p.id
)
def test_the_ships_of_each_start_never_crash(preset):
    world = named(preset.id)
    populations = world.trace(1200)[1]
    assert (populations[3::4] == world.population).all() and len(set(populations)) <= 2
    assert not world.step(40).same_cells(world)
