"""Saving into a scene that someone wrote by hand."""

import shutil

import pytest

from life3d.catalog import load
from life3d.errors import LifeError
from life3d.game import Game, Look, Pose
from life3d.playback.performer import Performer
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist
from life3d.playback.scene import SHIPPED, load_scene
from life3d.playback.scene_writer import keep_camera, open_scene_writer, scene_writer
from life3d.views.viewer import Viewer

HEAD = """\
# For the east wall.
version = 1
title = { en = "Soup # 1", ja = "スープ" }  # agreed with the director
source = "random"  # any will do
size = "20x20"
speed = 0
length = 44
counter = true
change = [{ at = 3, speed = 5 }]
"""
CAMERAS = [
    "",
    "camera.orbit = 3  # slowly\ncamera.zoom = 2\n",
    "camera.orbit = 3\ntrails = true\ncamera.keyframe = [{ at = 9, zoom = 2 }]\n",
    "camera = { orbit = 3, zoom = 2 }  # slowly\n",
    "camera = { keyframe = [{ at = 1 }, { at = 9 }] }\n",
    "[camera]\nspan = [9, 9, 9]  # tight\nkeyframe = [\n  # first\n  { at = 5 },  # wait\n]\n",
    "[camera]\norbit = 3\n\n# first\n[[camera.keyframe]]\nat = 5  # wait\nazimuth = 4\n",
    "[[camera.keyframe]]\nat = 1\n\n# last\n[[camera.keyframe]]\nat = 9\nzoom = 2\n",
]
CAPTION = '\n# Read aloud.\n[[caption]]\nja = "これは、でたらめな盤面です。"\n'
POSE = Pose((1, 2, 3), 50, 200, 30)


def comments(text):
    return {line.rpartition("# ")[2] for line in text.splitlines() if "# " in line}


def assert_words_kept(before, after):
    for key in ("title", "caption", "change", "length", "counter"):
        assert getattr(after, key) == getattr(before, key)
    assert after.camera.orbit == before.camera.orbit


@pytest.mark.parametrize("camera", CAMERAS)
def test_saving_over_a_scene_keeps_all_that_was_written(tmp_path, camera):
    (path := tmp_path / "a.toml").write_text(text := HEAD + camera + CAPTION, "utf-8")
    before = load_scene(path).script
    game = Game(load("glider").world, Look(view="tower", pose=POSE))
    for _again in range(2):
        assert "now begins with this board" in scene_writer(game, path)()
        saved = load_scene(path)
        assert_words_kept(before, saved.script)
        assert (saved.script.camera.keyframe, saved.script.speed) == (before.camera.keyframe, 0)
        assert saved.game().look == game.look
        assert saved.start.same_cells(game.world)
        assert comments(path.read_text("utf-8")) >= comments(text)


@pytest.mark.parametrize("camera", CAMERAS)
def test_a_keyframe_goes_into_any_layout(tmp_path, camera):
    (path := tmp_path / "a.toml").write_text(text := HEAD + camera + CAPTION, "utf-8")
    before = load_scene(path).script
    for at in (5, 20, 0.5, 5):
        keep_camera(path, at, POSE, Pose())
    after = load_scene(path).script
    assert_words_kept(before, after)
    assert [key.at for key in after.camera.keyframe if key.distance == 50] == [0.5, 5, 20]
    assert comments(path.read_text("utf-8")) >= comments(text)


@pytest.mark.parametrize("shipped", load_playlist(DEFAULT_PLAYLIST).scenes, ids=lambda p: p.stem)
@pytest.mark.desktop("HashLife")
def test_each_shipped_scene_takes_a_keyframe_and_a_board(tmp_path, shipped):
    shutil.copy(shipped, path := tmp_path / "a.toml")
    keep_camera(path, 2.2, POSE, Pose())
    scene_writer(load_scene(path).game(), path)()
    assert_words_kept(load_scene(shipped).script, load_scene(path).script)


@pytest.mark.parametrize("name", ["glider", "spaceships", "bays-glider"])
def test_a_kept_camera_goes_on_following(tmp_path, name):
    def performed(seconds):
        scene = load_scene(path)
        performer = Performer(scene, Viewer(scene.game(), 1280, 720))
        performer.skip_to(seconds)
        return performer

    shutil.copy(SHIPPED / f"{name}.toml", path := tmp_path / "a.toml")
    staged = performed(15).game.look.pose
    pose = staged.orbited(20, 5).zoomed(0.7, staged.target)
    keep_camera(path, 15, pose, staged)
    kept = performed(15).game.look.pose
    assert (kept.azimuth % 360, kept.elevation) == pytest.approx(
        (pose.azimuth, pose.elevation), abs=0.01
    )
    assert kept.range == pytest.approx(pose.range, rel=0.1)  # a following camera lags
    viewer = performed(load_scene(path).script.length).viewer
    pixels = viewer.projection.project(viewer.game.world.cells().xyz)
    assert ((pixels > 0) & (pixels < (1280, 720))).all()


def test_a_file_from_windows_keeps_its_line_ends_and_its_japanese(tmp_path):
    (path := tmp_path / "a.toml").write_text(HEAD + CAPTION, "shift_jis", newline="\r\n")
    keep_camera(path, 1, POSE, Pose())
    assert path.read_bytes().count(b"\n") == path.read_bytes().count(b"\r\n")
    assert CAPTION in path.read_text("utf-8")


def test_a_copy_in_another_folder_still_finds_its_pattern(tmp_path):
    (tmp_path / "sub").mkdir()
    (tmp_path / "p.rle").write_text("x = 3, y = 1\n3o!")
    (origin := tmp_path / "a.toml").write_text('version = 2\nsource = "p.rle"  # mine')
    game = load_scene(origin).game()
    open_scene_writer(game, tmp_path / "sub/b.toml", origin, game.look, with_camera=True)()
    assert (tmp_path / "sub/b.toml").read_text() == 'version = 2\nsource = "../p.rle"  # mine\n'


@pytest.mark.parametrize(
    "text",
    [
        "title = = 3",
        'version = 1\nscenes = ["gun"]',
        "[project]\nname = 'x'",
        "\0\1\2",
        HEAD + "lenght = 3",
        HEAD.replace("speed = 5", "view = 'doughnut'"),  # which the plane does not have
    ],
)
def test_what_cannot_take_the_board_is_left_alone(tmp_path, text):
    (path := tmp_path / "a.toml").write_text(text, "utf-8")
    with pytest.raises(LifeError, match="Nothing was saved"):
        scene_writer(Game(load("glider").world), path)()
    assert [file.read_text("utf-8") for file in tmp_path.iterdir()] == [text]


@pytest.mark.parametrize("longest_inline", [2**20, 10])
@pytest.mark.parametrize("before", ["", HEAD], ids=["new", "over another"])
@pytest.mark.desktop("HashLife")
def test_a_world_too_large_for_rle_is_saved_as_a_scene(
    tmp_path, monkeypatch, before, longest_inline
):
    monkeypatch.setattr("life3d.playback.scene_writer._LONGEST_INLINE", longest_inline)
    game = Game(load("gosper-gun").world.step(2**40), Look(view="tower", stride=2**36))
    game.step(3)
    (path := tmp_path / "a.toml").write_text(before, "utf-8")
    scene_writer(game, path)()
    again = load_scene(path).game()
    assert again.world.generation == game.world.generation
    assert again.world.same_cells(game.world)


def test_a_label_can_be_added_to_a_new_scene_by_hand(tmp_path):
    scene_writer(Game(load("glider").world), path := tmp_path / "a.toml")()
    path.write_text(path.read_text() + '[[label]]\nen = "Here"\nplace = [1, 1]\n')
    assert [label.en for label in load_scene(path).game().look.label] == ["Here"]
