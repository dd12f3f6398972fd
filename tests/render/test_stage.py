from dataclasses import replace

import numpy as np
import pytest
import pyvista

from life3d.errors import LifeError
from life3d.game.looks.look import Probe
from life3d.render.mesh_file import cell_mesh
from life3d.render.offscreen import Offscreen
from life3d.shading import parts
from life3d.views.colours.theme import rgb, theme_of
from tests.worlds import named, soup, viewer_of, world_of


@pytest.fixture
def screen():
    with Offscreen(800, 600, "draft") as offscreen:
        yield offscreen


def picture(screen, viewer, drawer=None):
    screen.stage.shading.forced_drawer = drawer
    return np.asarray(screen.picture(viewer.compose())).astype(int)


def share_alike(one, other):
    return (np.abs(one - other).max(axis=2) <= 12).mean()


def a_tower_too_large_to_inline():
    viewer = viewer_of(named("r-pentomino"), "tower", 400, layers=300)
    viewer.zoom(2, 400, 300)
    assert np.prod(viewer.compose().cubes.lattice.size) > 2**22
    return viewer


def inside_a_volume():
    viewer = viewer_of(soup((24, 24, 24), rule="4555", density=0.03))
    viewer.zoom(9, 400, 300)
    return viewer


@pytest.mark.parametrize(
    "make",
    [
        lambda: viewer_of(soup((50, 37, 1)), generation=9),
        lambda: viewer_of(soup((30, 30, 1), rule="345/2/4"), generation=9),
        lambda: viewer_of(named("gosper-gun"), "tower", 90),
        lambda: viewer_of(soup((21, 18, 23), rule="4/4/5/M", density=0.1), generation=4),
        lambda: viewer_of(named("gosper-gun"), "tower", 90, preview=True),
        lambda: viewer_of(soup((30, 30, 1), rule="345/2/4"), "tower", 24),
        lambda: viewer_of(
            named("r-pentomino"),
            "tower",
            30,
            layers=30,
            probe=Probe(tool="descendants", cell=[1, 1], generation=0),
        ),
        a_tower_too_large_to_inline,
        inside_a_volume,
    ],
)
def test_the_two_drawers_agree(screen, make):
    viewer = make()
    glyphs, voxels = picture(screen, viewer, "glyphs"), picture(screen, viewer, "voxels")
    assert screen.stage.shading.drawer == "voxels"
    assert share_alike(glyphs, voxels) > 0.995
    viewer.game.go_to(viewer.game.world.generation + 1)
    assert share_alike(glyphs, picture(screen, viewer, "voxels")) < 0.99


@pytest.mark.parametrize("drawer", ["glyphs", "voxels"])
@pytest.mark.parametrize("elevation", [5, 45, 90])
def test_marks_read_from_any_angle(screen, drawer, elevation):
    viewer = viewer_of(world_of([(7, 8), (8, 8), (9, 8)]), preview=True)
    viewer.rig.orbit(30, elevation - viewer.game.look.pose.elevation)
    pixels = picture(screen, viewer, drawer)
    for colour in (theme_of(viewer.game).birth, theme_of(viewer.game).death):
        assert (np.abs(pixels - rgb(colour) * 255).max(axis=2) < 3).sum() > 150


def test_a_256_cube_is_drawn_where_its_cells_are(screen):
    viewer = viewer_of(soup((256, 256, 256), rule="4555", density=0.02), colour="height")
    viewer.zoom(6, 400, 300)
    frame = viewer.compose()
    palette = frame.cubes.palette.copy()  # layers are red, green and blue in turn, in any light
    palette[..., :3] = np.eye(3)[np.arange(256) % 3, None]
    pixels = np.asarray(screen.picture(replace(frame, cubes=replace(frame.cubes, palette=palette))))
    assert screen.stage.shading.drawer == "voxels"
    right = 0
    for x, y in np.random.default_rng(1).integers((0, 0), (800, 600), (200, 2)):
        if hit := frame.cubes.first_hit(viewer.projection.ray(x + 0.5, y + 0.5)):
            right += pixels[y, x].argmax() == hit[0][2] % 3
    assert right > 185


def test_the_stage_chooses_by_the_number_of_cubes(screen):
    for size, density, drawer in [
        (96, 0.9, "glyphs"),
        (256, 0.02, "glyphs"),
        (256, 0.3, "voxels"),
        (256, 0.065, "voxels"),
    ]:
        picture(screen, viewer_of(soup((size, size, 1), density=density)))
        assert screen.stage.shading.drawer == drawer


def test_a_lattice_past_the_texture_limit_is_drawn_as_glyphs(screen):
    picture(screen, viewer_of(soup((1100, 8, 1))))  # the stage asks for the driver's limit
    frame = viewer_of(soup((128, 128, 1))).compose()
    frame = replace(frame, floor=replace(frame.floor, glow=None))  # light needs textures too
    screen.stage.shading.forced_drawer, screen.stage.shading.lighting.full = "voxels", False
    expected = np.asarray(screen.picture(frame)).astype(int)
    screen.stage.shading.textures.largest = 64
    assert share_alike(np.asarray(screen.picture(frame)), expected) > 0.99
    assert screen.stage.shading.drawer == "glyphs"


def test_a_shader_that_does_not_compile_falls_back_to_glyphs(screen, monkeypatch):
    viewer = viewer_of(soup((128, 128, 1)))
    expected, source = picture(screen, viewer, "glyphs"), parts.shader_source
    broken = lambda name, **defines: source(name, **defines) + "nonsense" * (name == "voxel.frag")  # noqa: E731
    monkeypatch.setattr(parts, "shader_source", broken)
    assert share_alike(picture(screen, viewer, "voxels"), expected) == 1
    assert screen.stage.shading.shader_failed


def test_an_emptied_board_shows_no_old_cubes(screen):
    empty = picture(screen, viewer_of(world_of(size=(24, 24, 1))))
    assert share_alike(picture(screen, viewer_of(soup())), empty) < 0.9
    assert share_alike(picture(screen, viewer_of(world_of(size=(24, 24, 1)))), empty) == 1


def test_each_shape_looks_different(screen, tmp_path):
    pyvista.Cone(direction=(0, 0, 1), resolution=900).save(cone := tmp_path / "円すい.stl")
    shown = [
        picture(screen, viewer_of(soup((8, 8, 1)), shape=shape))
        for shape in ("cube", "sphere", str(cone))
    ]
    assert all(share_alike(shown[i], shown[i - 1]) < 0.96 for i in range(3))


@pytest.mark.parametrize("name", ["a.stl", "a.obj", "a.ply", "a.vtp", "a.png"])
def test_a_file_that_is_no_mesh_is_refused(tmp_path, name):
    (tmp_path / name).write_text("not a mesh")
    with pytest.raises(LifeError, match=name):
        cell_mesh(str(tmp_path / name))


def test_every_pixel_is_opaque_as_wayland_needs(screen):
    viewer = viewer_of(named("gosper-gun"), "tower", 30, preview=True)
    viewer.rig.orbit(0, -20)
    picture(screen, viewer)
    assert screen.stage.pixels()[..., 3].min() == 255


def test_a_vast_tower_is_whole_from_far_out_and_from_close_by(screen, compiled):
    viewer = viewer_of(named("breeder"), "tower", 2**40)
    is_white = picture(screen, viewer).min(axis=2) > 200
    assert is_white[222:250, 300:460].all()  # the floor does not show through
    while viewer.projection.cells_per_pixel * viewer.view.coordinates.scale > 1 / 20:
        viewer.zoom(1.2, 450, 290)
    distant = picture(screen, viewer)[:200, 200:600]
    assert len(np.unique(distant.reshape(-1, 3), axis=0)) > 200  # nor the sky


@pytest.mark.parametrize("width", [1e-12, 1e-30])
def test_cubes_as_thin_as_needles_cast_no_shadow(screen, width):
    viewer = viewer_of(named("block"), "tower", 20)
    frame = viewer.compose()
    frame = replace(frame, cubes=replace(frame.cubes, pitch=(width, width, 1)))
    screen.stage.shading.lighting.aim(frame, viewer.projection, 0, 8192)
    assert not screen.stage.shading.lighting.defines["SHADOWS"]
