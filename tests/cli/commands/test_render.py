import os
import signal
import subprocess
import sys

import av
import numpy as np
import pytest
import trimesh
from PIL import Image, ImageSequence

import life3d
from life3d.cli import main
from life3d.playback.scene import SHIPPED
from life3d.render.diagnosis import require_offscreen

SCENE = """version = 1
source = "glider"
length = 0.6
camera = { orbit = 40 }
caption = [{ en = "A glider", ja = "グライダー" }]
"""
NO_DISPLAY = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and "VTK_" not in k}
COMMAND = [sys.executable, "-m", "life3d", "render", "--lang", "en"]


@pytest.fixture(scope="module")
def opengl():
    require_offscreen()


@pytest.fixture
def render(tmp_path, monkeypatch, capsys, opengl):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        "life3d.cli.commands.render.require_offscreen", lambda: None
    )  # once is enough
    (tmp_path / "scene.toml").write_text(SCENE, "utf-8")

    def render(words, status=0):
        try:
            ended = main(["render", "--lang", "en", *words.split()])
        except SystemExit as usage:
            ended = usage.code
        out, err = capsys.readouterr()
        assert (ended, out) == (status, ""), err
        return err

    return render


def pixels(name):
    with Image.open(name) as image:
        return np.array([frame.convert("RGB") for frame in ImageSequence.Iterator(image)], int)


def test_a_picture_needs_no_display(tmp_path):
    words = ["pulsar", "--resolution", "333x201", "-o", tmp_path / "絵.PNG"]
    done = subprocess.run([*COMMAND, *words], env=NO_DISPLAY, capture_output=True, timeout=100)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    picture = pixels(tmp_path / "絵.PNG")
    assert picture.shape == (1, 201, 333, 3)
    assert (picture[..., 1] > 180).mean() > 0.005


def test_a_picture_can_be_as_wide_as_8k(render):
    render("pulsar --resolution 7680x64 -o a.png")
    assert pixels("a.png").shape == (1, 64, 7680, 3)


def test_cubes_have_aged_after_the_first_steps(render):
    render("block --size 4x4 --resolution 64x64 -o young.png")
    render("block --size 4x4 -g 20 --resolution 64x64 -o old.png")
    assert pixels("young.png")[..., 1].max() > pixels("old.png")[..., 1].max() + 50


@pytest.mark.parametrize(("view", "kind"), [("board", "png"), ("tower", "stl")])
def test_cycles_are_skipped(render, tmp_path, view, kind):
    for name, generations in (("soon", 101), ("late", 10**18 + 1)):
        render(f"blinker --view {view} -g {generations} --resolution 64x64 -o {name}.{kind}")
    assert (tmp_path / f"soon.{kind}").read_bytes() == (tmp_path / f"late.{kind}").read_bytes()


def test_captions_follow_the_language(render):
    render("scene.toml --resolution 320x180 -o en.png")
    render("scene.toml --resolution 320x180 --lang ja -o ja.png")
    rows = np.flatnonzero((pixels("en.png") != pixels("ja.png")).any(axis=(0, 2, 3)))
    assert rows.min() > 140


def test_a_gif_shows_the_scene_and_is_the_same_each_time(render, tmp_path):
    for name in ("a.gif", "b.gif"):
        render(f"scene.toml --resolution 320x180 -o {name}")
    assert (tmp_path / "a.gif").read_bytes() == (tmp_path / "b.gif").read_bytes()
    film = pixels("a.gif")
    assert film.shape == (12, 180, 320, 3)
    render("scene.toml --resolution 320x180 -o first.png")
    assert np.abs(film[0] - pixels("first.png")[0]).mean() < 2
    assert np.abs(film[0] - film[-1]).mean() > 2


def test_a_run_takes_one_generation_a_frame(render):
    render("blinker --size 5x5 -g 20 --frames 15 --resolution 96x96 -o a.gif")
    film = pixels("a.gif")
    with Image.open("a.gif") as image:
        assert (len(film), image.info["duration"], image.info["loop"]) == (15, 100, 0)
    assert np.abs(film[12] - film[14]).mean() < 1 < np.abs(film[13] - film[14]).mean()


def test_a_still_film_keeps_all_its_frames(render):
    render("block --speed 0 --frames 5 --resolution 64x64 -o a.gif")
    assert len(pixels("a.gif")) == 5


def test_an_mp4_shows_the_scene_and_is_the_same_each_time(render, tmp_path):
    for name in ("a.mp4", "b.mp4", "first.png"):
        render(f"scene.toml --resolution 320x180 -o {name}")
    assert (data := (tmp_path / "a.mp4").read_bytes()) == (tmp_path / "b.mp4").read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")  # so it plays before it has all arrived
    with av.open("a.mp4") as film:
        frames = [frame.to_ndarray(format="rgb24") for frame in film.decode(video=0)]
        assert (len(frames), film.streams.video[0].average_rate) == (18, 30)
    assert np.abs(frames[0] - pixels("first.png")[0]).mean() < 4


def test_the_r_pentomino_tower_prints_in_one_piece(render):
    assert render("r-pentomino --view tower --layers 60 --cell-size 1.5 -o r.stl") == ""
    mesh = trimesh.load("r.stl")
    assert mesh.is_volume
    assert mesh.extents[2] == pytest.approx(61 * 1.5)  # the layers, and the base


def test_loose_pieces_are_counted(render, tmp_path):
    (tmp_path / "apart.rle3").write_text("3D version=1 size=9\nx=1 y=1 z=5 rule=3D4,5/5\no2/o2/o!")
    assert "3 pieces" in render("apart.rle3 -o a.stl")


def test_a_model_has_the_towers_cubes_and_is_no_mirror_image(render):
    render("glider -g 3 --layers 5 --colour time -o a.glb")
    (mesh,) = trimesh.load("a.glb", process=False).geometry.values()
    centres = mesh.vertices.reshape(-1, 8, 3).mean(axis=1)[:, [0, 2, 1]]  # glTF has y up
    glider = life3d.load("glider")
    cubes = np.array([(x, y, z) for z in range(5) for x, y in glider.step(3 + z).coordinates()])
    assert sorted((centres - centres.min(0)).round().tolist()) == sorted(
        (cubes - cubes.min(0)).tolist()
    )
    assert len(np.unique(mesh.visual.vertex_attributes["color"], axis=0)) == 5


def test_a_models_cubes_stand_upright_on_the_doughnut(render):
    render("random --size 40x16 --seed 1 --view doughnut --density 1 -o a.glb")
    corners = trimesh.load("a.glb", force="mesh", process=False).vertices.reshape(-1, 8, 3)
    feet, up = corners[:, ::2].mean(axis=1), corners[:, 1] - corners[:, 0]
    outward = feet * (1, 0, 1)
    radii = np.linalg.norm(outward, axis=1, keepdims=True)
    normals = feet - outward / radii * (radii.min() + radii.max()) / 2
    assert len(feet) == 640
    up, normals = (way / np.linalg.norm(way, axis=1)[:, None] for way in (up, normals))
    assert np.allclose(up, normals, atol=0.02)


@pytest.mark.parametrize("source", ["klein-bottle", "moebius-strip", "sphere", "tube"])
def test_a_model_can_hold_the_surface_that_its_cubes_stand_on(render, source):
    render(f"{source} --view surface --floor -o a.glb")
    cubes, floor = trimesh.load("a.glb", process=False).geometry.values()
    corners = cubes.vertices.reshape(-1, 8, 3)
    assert len(corners) == life3d.load(source).population
    gaps = np.linalg.norm(corners.mean(axis=1)[:, None] - floor.vertices, axis=-1).min(axis=1)
    assert gaps.max() < 2.5 and np.ptp(floor.vertices, axis=0).min() > 8
    assert (floor.visual.material.alphaMode == "BLEND") == (source == "klein-bottle")


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("glider -o a.jpg", "must end in"),
        ("glider -o no/a.png", "no such folder"),
        ("glider --resolution 9000x100 -o a.png", "8192"),
        ("glider --resolution wide -o a.png", "not a resolution"),
        ("glider --resolution 101x100 -o a.mp4", "even"),
        ("glider --frames 0 -o a.gif", "from 1 to"),
        ("glider --frames 3 -o a.png", "only with a film"),
        ("glider --fps nan -o a.gif", "not a number"),
        ("glider --layers 5000 -o a.stl", "not a number from 2"),
        ("glider --view doughnut -o a.png", "needs a board"),
        ("glider --size 9x9 --view doughnut -o a.stl", "cannot be printed"),
        ("diehard -g 130 -o a.glb", "no cells"),
        ("random --size 2000x2000 --density 0.01 -o a.glb", "too large"),
        ("scene.toml --at 5 -o a.png", "past the end"),
        ("gone.toml -o a.png", "cannot be read"),
    ],
)
def test_bad_input_is_explained_and_writes_nothing(render, tmp_path, words, said):
    assert said in render(words, status=2)
    assert [path.name for path in tmp_path.iterdir()] == ["scene.toml"]


@pytest.mark.parametrize(("name", "ending"), [("a.gif", signal.SIGINT), ("a.mp4", signal.SIGTERM)])
def test_an_interrupted_film_leaves_the_old_file(tmp_path, name, ending):
    (tmp_path / name).write_text("old")
    words = ["gosper-gun", "--frames=9999", "--resolution=64x64", "--progress", "-o", name]
    with subprocess.Popen(
        [*COMMAND, *words],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert [process.stdout.readline() for _ in range(3)][-1] == b"2 9999\n"
        process.send_signal(ending)
        assert b"Interrupted" in process.communicate(timeout=30)[1]
    assert process.returncode == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "old")]


@pytest.mark.parametrize("flag", ["--at 4", "--at 0", "--captions both"])
def test_a_flag_that_only_a_scene_has_chooses_the_scene_over_its_preset(render, flag):
    usual = "--resolution 160x90 --quality draft"
    render(f"crystal {flag} {usual} -o named.png")
    render(f"{SHIPPED / 'crystal.toml'} {flag} {usual} -o scene.png")
    render(f"crystal {usual} -o preset.png")
    assert np.array_equal(pixels("named.png"), pixels("scene.png"))
    assert not np.array_equal(pixels("named.png"), pixels("preset.png"))
