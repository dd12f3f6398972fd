"""The files are read back by trimesh, which shares no code with the writers."""

import json
import struct
from itertools import product

import numpy as np
import pytest
import trimesh

from life3d.cli import main
from life3d.engine import LIFE, PLANE, Cells, Grid, make_world, parse_rule, world_from_array
from life3d.errors import LifeError, LimitError
from life3d.export.solids.glb import export_glb
from life3d.export.solids.stl import export_stl
from life3d.jobs import finish

R_PENTOMINO = [(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)]


def plane(places):
    return make_world(Cells.at([(x, y, 0) for x, y in places]), LIFE, PLANE)


def volume(filled):
    return world_from_array(np.asarray(filled, np.uint8), parse_rule("4555"), "dead")


def tower(world, count):
    layers = [world]
    while len(layers) < count:
        layers.append(layers[-1].step())
    return layers


def count_fans(mesh):
    """A manifold has one fan of triangles at each vertex; a pinched vertex has more."""
    following = {(a, b): c for face in mesh.faces.tolist() for a, b, c in rotations(face)}
    fans = 0
    while following:
        (centre, _start), spoke = following.popitem()
        while (centre, spoke) in following:
            spoke = following.pop((centre, spoke))
        fans += 1
    return fans


def rotations(face):
    return [face[i:] + face[:i] for i in range(3)]


def count_shells(mesh):
    shell = {vertex: {vertex} for vertex in range(len(mesh.vertices))}
    for a, b in mesh.edges_unique.tolist():
        small, large = sorted((shell[a], shell[b]), key=len)
        if small is not large:
            large |= small
            shell.update(dict.fromkeys(small, large))
    return len({id(members) for members in shell.values()})


def printed(layers, folder, **options):
    """The mesh, with equal vertices merged, once it has passed every check; and its pieces."""
    pieces = finish(export_stl(layers, folder / "solid.stl", **options))
    mesh = trimesh.load_mesh(folder / "solid.stl")
    assert mesh.is_watertight
    assert mesh.is_volume
    assert mesh.area_faces.min() > 0
    assert count_fans(mesh) == len(mesh.vertices)
    assert count_shells(mesh) == pieces
    return mesh, pieces


def test_the_r_pentomino_tower_is_one_piece(tmp_path):
    mesh, pieces = printed(tower(plane(R_PENTOMINO), 60), tmp_path)
    assert pieces == 1
    assert mesh.bounds[:, 2].tolist() == [0, 2 * 61]


def test_a_board_is_to_scale_and_not_mirrored(tmp_path):
    far = 10**12
    letter_l = [(far + x, y - far) for x, y in [(0, 0), (0, 1), (0, 2), (1, 2)]]
    mesh, _ = printed([plane(letter_l)], tmp_path, cell_mm=5)
    assert mesh.extents.tolist() == [20, 25, 10]
    assert mesh.volume == pytest.approx((4 * 5 + 4) * 5**3)
    top = {(x, y) for x, y, z in mesh.vertices.tolist() if z == 10}
    assert top == {(5, 5), (15, 5), (15, 10), (10, 10), (10, 20), (5, 20)}


@pytest.mark.parametrize(("second", "strut"), [((1, 0, 1), 0.6**2), ((1, 1, 1), 0.6**3)])
def test_a_strut_is_thick_enough_to_print(tmp_path, second, strut):
    filled = np.zeros((2, 2, 2))
    filled[0, 0, 0] = filled[second] = 1
    mesh, pieces = printed([volume(filled)], tmp_path, cell_mm=1)
    assert pieces == 1
    within_cubes = 2 * 0.3**2 * (0.3 if second[1] else 1)
    base = 4 * (3 + second[1])
    assert mesh.volume == pytest.approx(base + 2 + strut - within_cubes)


def test_every_arrangement_of_eight_cubes_is_one_sound_piece(tmp_path):
    filled = np.zeros((4, 48, 48))
    filled[0, 0, 0] = 1  # holds the base down, away from the 255 others
    for i, bits in enumerate(product((0, 1), repeat=8)):
        y, x = 3 * (i // 16), 3 * (i % 16)
        filled[2:, y : y + 2, x : x + 2] = np.reshape(bits, (2, 2, 2))
    assert printed([volume(filled)], tmp_path)[1] == 1 + 255


@pytest.mark.parametrize("density", [0.1, 0.25, 0.5, 0.8])
def test_soups_are_sound(tmp_path, density):
    filled = np.random.default_rng(1).random((9, 9, 9)) < density
    mesh, _ = printed([volume(filled)], tmp_path, cell_mm=1)
    assert mesh.volume > filled.sum() + 11 * 11


def test_a_hollow_is_filled_with_all_that_floats_in_it(tmp_path):
    box = np.pad(np.pad(np.ones((1, 1, 1)), 1), 1, constant_values=1)
    mesh, pieces = printed([volume(box)], tmp_path, cell_mm=1)
    assert (pieces, mesh.volume) == (1, pytest.approx(5**3 + 7**2))


@pytest.mark.parametrize("places", [[(0, 0), (0, 1), (1, 0), (1, 1)], R_PENTOMINO[:4]])
def test_a_tall_print_can_be_tipped_15_degrees(tmp_path, places):
    mesh, _ = printed(tower(plane(places), 100), tmp_path)
    (low, high), centre = mesh.bounds[:, :2], mesh.center_mass
    reach = min(*(centre[:2] - low), *(high - centre[:2]))
    assert 15 <= np.degrees(np.arctan(reach / centre[2])) < 30


@pytest.mark.parametrize(("width", "cell_mm", "base_mm"), [(100, 2, 4), (3, 0.25, 1), (3, 2, 2)])
def test_a_base_is_thick_enough_for_its_width(tmp_path, width, cell_mm, base_mm):
    mesh, _ = printed([plane([(0, 0), (width, 0)])], tmp_path, cell_mm=cell_mm)
    assert mesh.extents[2] == pytest.approx(base_mm + cell_mm)


def test_a_glider_that_wraps_round_leaves_a_loose_piece(tmp_path):
    glider = Cells.at([(1, 0, 0), (2, 1, 0), (0, 2, 0), (1, 2, 0), (2, 2, 0)]).moved((5, 1, 0))
    layers = tower(make_world(glider, LIFE, Grid("torus", (10, 20, 1))), 30)
    assert printed(layers, tmp_path)[1] == 2


@pytest.mark.parametrize(
    ("layers", "cell_mm", "error", "words"),
    [
        (lambda: [plane([])], 2, LifeError, "no cells"),
        (lambda: [plane(R_PENTOMINO)], 0, LifeError, "0.1 to 100 mm"),
        (lambda: [plane(R_PENTOMINO)], float("nan"), LifeError, "0.1 to 100 mm"),
        (lambda: [plane([(0, 0), (10**11, 10**11)])], 2, LimitError, "too wide"),
        (lambda: [plane([(0, 0), (400, 400)])], 2, LimitError, "too wide"),
        (lambda: [volume(np.ones((101, 100, 100)))], 2, LimitError, "1,010,000"),
    ],
)
def test_refusals(tmp_path, layers, cell_mm, error, words):
    with pytest.raises(error, match=words):
        finish(export_stl(layers(), tmp_path / "solid.stl", cell_mm))
    assert list(tmp_path.iterdir()) == []


def small_stl(path):
    return export_stl([plane(R_PENTOMINO)], path)


def small_glb(path):
    return export_glb(np.zeros((1, 3)), np.ones((1, 3)), np.zeros((1, 3), np.uint8), None, path)


@pytest.mark.parametrize("write", [small_stl, small_glb])
def test_cancelling_at_the_last_moment_keeps_the_old_file(tmp_path, write):
    def cancel(progress):
        if progress.share == 1:
            raise KeyboardInterrupt

    path = tmp_path / "solid"
    path.write_text("old")
    with pytest.raises(KeyboardInterrupt):
        finish(write(path), cancel)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("write", [small_stl, small_glb])
def test_a_missing_folder_is_a_life_error(tmp_path, write):
    with pytest.raises(LifeError, match=r"nowhere.*cannot be written"):
        finish(write(tmp_path / "nowhere/solid"))


def test_glb_has_y_up_and_keeps_its_hand(tmp_path):
    path = tmp_path / "box.glb"
    finish(
        export_glb(
            np.array([[1, 2, 3]]), np.array([[2, 4, 6]]), np.zeros((1, 3), np.uint8), None, path
        )
    )
    mesh = trimesh.load_mesh(path)
    assert mesh.bounds.tolist() == [[0, 0, -4], [2, 6, 0]]
    assert mesh.is_volume
    assert mesh.volume == pytest.approx(48)


def test_glb_turns_boxes_by_their_axes(tmp_path):
    turn, size = np.array([0.5, 0.1, -0.7, 0.5]), np.array([1, 2, 5])
    path = tmp_path / "box.glb"
    axes = trimesh.transformations.quaternion_matrix(turn)[:3, :3].T
    finish(export_glb(np.zeros((1, 3)), size[None], np.zeros((1, 3), np.uint8), axes[None], path))
    z_up_to_y_up = trimesh.transformations.rotation_matrix(-np.pi / 2, (1, 0, 0))
    box = trimesh.creation.box(size, z_up_to_y_up @ trimesh.transformations.quaternion_matrix(turn))
    assert np.allclose(np.sort(trimesh.load_mesh(path).vertices, 0), np.sort(box.vertices, 0))


def test_glb_colours_are_linear_and_not_metallic(tmp_path):
    path = tmp_path / "boxes.glb"
    colours = np.array([(255, 128, 0), (0, 0, 255)], np.uint8)
    finish(export_glb(np.array([(0, 0, 0), (5, 0, 0)]), np.ones((2, 3)), colours, None, path))

    data = path.read_bytes()
    length, text_length = struct.unpack_from("<II", data, 8)
    assert (length, text_length % 4) == (len(data), 0)
    [material] = json.loads(data[20 : 20 + text_length])["materials"]
    assert material["pbrMetallicRoughness"]["metallicFactor"] == 0

    [mesh] = trimesh.load_scene(path).geometry.values()
    shades = mesh.visual.vertex_attributes["color"]
    assert np.allclose(shades[mesh.vertices[:, 0] < 2], (1, 0.2159, 0), atol=1e-4)
    assert np.allclose(shades[mesh.vertices[:, 0] > 2], (0, 0, 1))


@pytest.mark.parametrize("ending", ["stl", "glb"])
def test_a_smooth_tower_is_one_closed_surface_round_its_cells(tmp_path, ending):
    path, options = tmp_path / f"tower.{ending}", ["--layers", "40", "--shape", "smooth"]
    assert main(["render", "r-pentomino", *options, "--cell-size", "1", "-o", str(path)]) == 0
    mesh = trimesh.load(path, force="mesh")
    cubes = sum(layer.population for layer in tower(plane(R_PENTOMINO), 40))
    assert mesh.is_volume and cubes < mesh.volume < 4 * cubes
    assert mesh.extents.max() == pytest.approx(41, abs=1.5)
    assert (np.abs(mesh.face_normals).max(axis=1) < 0.99).mean() > 0.7, "it is no stack of cubes"
