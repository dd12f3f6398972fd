from pathlib import Path

import numpy as np
import pytest

from life3d.game import Pose
from life3d.playback.narration import words_at
from life3d.playback.performer import Performer
from life3d.playback.scene import load_scene, scene_of
from life3d.views.viewer import Viewer


def performer(picture=(640, 360), **keys):
    scene = scene_of({"version": 1} | keys, Path("scene.toml"))
    return Performer(scene, Viewer(scene.game(), *picture))


def seconds_until_finished(playing):
    while not playing.finished:
        playing.advance(0.25)
    return playing.seconds


def sees_every_cell(playing):
    viewer = playing.viewer
    pixels = viewer.projection.project(viewer.view.place(playing.game.world.cells().xyz + 0.5))
    return ((pixels > 0) & (pixels < (viewer.rig.width, viewer.rig.height))).all()


def test_captions_come_and_go_in_the_language_on_show():
    captions = [{"at": 1, "until": 3, "en": "one", "ja": "一"}, {"at": 4, "en": "two"}]
    playing, seen = performer(source="glider", length=8, caption=captions), []
    for moment in (0.5, 1.2, 2, 3.5, 6, 8):
        playing.skip_to(moment)
        said = words_at(playing.scene.script, playing.seconds, playing.game.world, ["ja"])
        seen.append([(words.lines[0], round(words.opacity, 2)) for words in said])
    assert seen == [[], [("一", 0.5)], [("一", 1)], [], [("two", 1)], []]


def test_a_change_to_the_tower_brings_its_layers():
    playing = performer(source="glider", speed=10, change=[{"at": 3, "view": "tower", "speed": 0}])
    for _step in range(40):
        playing.advance(0.1)
    assert (playing.game.view.name, len(playing.game.timeline.trail)) == ("tower", 31)


def test_a_tower_that_rises_begins_on_the_floor():
    change = [{"at": 3, "view": "tower", "rise": True, "layers": 50}]
    playing = performer(source="glider", speed=10, change=change)
    playing.advance(4)
    layers = playing.game.timeline.layers(playing.game.look.layers)
    assert [world.generation for world in layers] == list(range(30, 41))
    assert layers[-1].same_cells(playing.scene.start.step(40))


def test_a_change_sets_only_what_it_names():
    label = [{"place": [1, 1], "en": "here"}]
    change = [
        {"at": 1, "explain": [1, 2], "label": label, "colour": "kind", "labels": True},
        {"at": 2, "trails": True},
        {"at": 3, "explain": False, "label": [], "labels": False},
    ]
    playing, seen = performer(source="glider", change=change), []
    for _second in change:
        playing.advance(1)
        look = playing.game.look
        seen.append((look.explain, len(look.label), look.labels, look.trails, look.colour))
    assert seen == [
        ([1, 2], 1, True, False, "kind"),
        ([1, 2], 1, True, True, "kind"),
        (None, 0, False, True, "kind"),
    ]


@pytest.mark.parametrize("steps", [1, 50])
def test_a_cut_brings_another_world_at_its_own_generation(steps):
    change = [{"at": 1, "source": "pulsar"}, {"at": 3, "source": "crystal", "skip": 2}]
    playing = performer(source="glider", speed=2, skip=9, explain=[0, 0], change=change)
    for _step in range(steps):
        playing.advance(5 / steps)
    assert playing.game.world.generation == 6
    assert playing.game.world.same_cells(playing.scene.cuts[3].world.step(6))
    assert playing.game.look.explain is None
    assert sees_every_cell(playing)


def test_the_camera_jumps_to_the_keyframe_of_a_cut():
    camera = {"target": [0, 0, 0], "distance": 20, "keyframe": [{"at": 4, "distance": 80}]}
    playing = performer(source="glider", camera=camera, change=[{"at": 4, "source": "pulsar"}])
    playing.advance(3.75)
    assert playing.game.look.pose.distance == 20
    playing.advance(0.25)
    assert playing.game.look.pose.distance == 80


@pytest.mark.parametrize(("size", "azimuth"), [((640, 360), 10), ((360, 640), 80)])
def test_the_camera_turns_for_a_portrait_screen(size, azimuth):
    playing = performer(size, source="pulsar", camera={"azimuth": 10, "portrait_turn": 70})
    assert playing.game.look.pose.azimuth == azimuth


@pytest.mark.parametrize(("fps", "grows"), [(30, True), (5, False)])
def test_cubes_grow_in_only_where_there_are_frames_to_show_it(fps, grows):
    playing, sizes = performer(source="blinker", speed=5), []
    for _frame in range(fps):
        playing.advance(1 / fps)
        playing.viewer.animate(1 / fps)
        sizes.append(playing.viewer.motion.growth)
    assert (min(sizes) < 1, max(sizes)) == (grows, 1)


def test_the_camera_passes_through_its_keyframes():
    keyframes = [{"at": 4, "azimuth": 400, "distance": 80}, {"at": 6, "target": [9, 9, 0]}]
    camera = {"azimuth": 0, "elevation": 30, "target": [1, 2, 0], "distance": 20}
    playing = performer(source="glider", camera=camera | {"keyframe": keyframes})
    assert playing.game.look.pose == Pose((1, 2, 0), 20, 0, 30)
    playing.advance(2)
    assert playing.game.look.pose == Pose((1, 2, 0), 40, 200, 30)
    playing.advance(9)
    assert playing.game.look.pose == Pose((9, 9, 0), 80, 400, 30)


def test_an_orbit_turns_steadily():
    playing = performer(source="pulsar", camera={"azimuth": 10, "orbit": -3})
    playing.advance(5)
    assert playing.game.look.pose.azimuth == -5


@pytest.mark.parametrize("size", [(640, 360), (360, 640)])
@pytest.mark.parametrize(
    "keys",
    [
        {"source": "lwss", "speed": 30},
        {"source": "glider", "speed": 1000, "length": 2},
        {"source": "glider", "view": "tower", "layers": 20},
        {"source": "bays-4555-glider"},
    ],
)
@pytest.mark.desktop("the kernels' speed")
def test_a_following_camera_keeps_the_pattern_in_sight(size, keys):
    playing = performer(size, **{"length": 12, "camera": {"follow": "pattern"}} | keys)
    while not playing.finished:
        playing.advance(0.1)
        assert sees_every_cell(playing)


def test_following_starts_from_a_saved_pose():
    camera = {"target": [0, 0, 0], "distance": 50, "follow": "pattern"}
    playing = performer(source="glider", camera=camera, speed=20)
    assert playing.game.look.pose == Pose((0, 0, 0), 50)
    playing.skip_to(20)
    assert sees_every_cell(playing)
    assert np.min(playing.game.look.pose.target[:2]) > 80


@pytest.mark.parametrize(
    ("keys", "seconds"),
    [
        ({"source": "glider"}, 30),
        ({"source": "blinker"}, 30),
        ({"source": "glider", "size": "8x8"}, 30),
        ({"rle": "6o!", "speed": 4}, 3 + 1),  # gone at generation 12
        ({"rle": "5o!", "speed": 4}, 2 + 4),  # blinkers from 6, which is known at 8
        ({"source": "block", "speed": 4}, 0.25 + 4),
        ({"rle": "o!", "change": [{"at": 9, "source": "glider"}]}, 30),
        ({"source": "glider", "speed": 4, "change": [{"at": 9, "source": "block"}]}, 9.25 + 4),
        ({"source": "block", "caption": [{"at": 5, "until": 12, "en": "x"}]}, 12),
        ({"source": "random", "density": 0, "speed": 0, "caption": [{"en": "x"}]}, 1),
    ],
)
def test_a_scene_that_dies_or_settles_ends_early(keys, seconds):
    assert seconds_until_finished(performer(**keys)) == seconds


def test_a_scene_of_version_3_has_no_ruler_and_releases_a_pattern_clear_of_the_others():
    scene = load_scene(Path(__file__).with_name("samples") / "scene-v3.toml")
    performer = Performer(scene, Viewer(scene.game(), 64, 64))
    performer.skip_to(4)
    game, frame = performer.game, performer.viewer.compose()
    assert (game.world.population, len(game.layers), game.look.palette) == (9, 21, "gold")
    assert frame.is_smooth and not (len(frame.lines) or frame.labels or frame.has_floor)
