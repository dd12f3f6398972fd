import io
import os
from pathlib import Path

import pytest

from life3d.catalog import load
from life3d.engine import Cells
from life3d.errors import LifeError
from life3d.formats import About
from life3d.game import Game, Look, Pose, Preferences, Snapshot, commands, probing
from life3d.playback.scene import load_scene
from life3d.playback.scene_writer import scene_writer

SAMPLE = Path(__file__).parent / "samples/scene-v1.toml"


@pytest.fixture
def write(tmp_path):
    def write(text):
        path = tmp_path / "scene.toml"
        path.write_text(f"version = 1\n{text}", "utf-8")
        return path

    return write


def test_the_version_2_sample_opens():
    look = load_scene(SAMPLE.with_name("scene-v2.toml")).game().look
    assert (look.colour, look.labels, look.trails, look.explain) == ("kind", True, True, [6, 7])
    assert [(own.object, own.place) for own in look.label] == [("glider", None), (None, [0, 0])]
    assert (look.spotlight.cell, look.spotlight.generation) == ([6, 7], 20)


@pytest.mark.parametrize(("version", "colouring"), [(1, "time"), (2, "kind")])
def test_only_a_new_scenes_tower_is_coloured_by_kind(tmp_path, version, colouring):
    (path := tmp_path / "a.toml").write_text(
        f'version = {version}\nsource = "acorn"\nview = "tower"'
    )
    assert load_scene(path).game().colouring == colouring


def test_the_version_1_sample_opens():
    scene = load_scene(SAMPLE)
    game = scene.game(Preferences(sound=True))
    assert (scene.title.en, scene.title.ja) == ("A glider", "グライダー")
    assert (game.world.size, game.world.generation, game.world.population) == ((20, 16, 1), 4, 5)
    assert (game.view.name, game.look.layers, game.look.theme) == ("tower", 24, "light")
    assert len(game.timeline.trail) == 5
    assert (game.look.pace, game.preferences.sound) == (0.1, True)
    assert (game.look.pose.azimuth, game.look.pose.elevation, scene.has_camera) == (20, 30, False)


def test_changes_set_the_generation_of_each_moment():
    scene = load_scene(SAMPLE)
    moments = (0, 0.9, 1, 2, 2.3, 4, 10)
    assert [scene.generation_at(seconds) for seconds in moments] == [4, 4, 5, 5, 8, 25, 34]


def test_a_file_is_found_beside_the_scene_as_notepad_saves_it(tmp_path):
    folder = tmp_path / "展示"
    (folder / "模様").mkdir(parents=True)
    (folder / "模様/列.rle").write_text("x = 3, y = 1\n3o!")
    for encoding in ("utf-8-sig", "utf-16", "cp932"):
        text = 'version = 1\r\nsource = "模様/列.rle"\r\n'
        (folder / "a.toml").write_bytes(text.encode(encoding))
        assert load_scene(folder / "a.toml").start.population == 3


def test_a_playlist_is_not_taken_for_a_scene():
    with pytest.raises(LifeError, match="is a playlist"):
        load_scene(SAMPLE.with_name("playlist-v1.toml"))


def test_an_apgcode_brings_its_rule(write):
    assert str(load_scene(write('source = "xq4_153/b36s23"')).start.rule) == "B36/S23"


def test_a_soup_is_the_same_each_time(write):
    path = write('source = "random"\ndensity = 0.3')
    assert load_scene(path).start.same_cells(load_scene(path).start)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('source = "glider"\nsped = 3', "sped: unknown key. Did you mean speed?"),
        ('source = "glider"\n[camera]\norbitt = 3', "camera.orbitt: unknown key. Did you mean orb"),
        ('source = "glidr"', "Did you mean glider?"),
        ('source = "gone.rle"', "source: There is no file"),
        ('source = "a\\u0000b"', "source: a name cannot"),
        ('source = "glider"\nlenght = 3', "Did you mean length?"),
        ("speed = 3", "source: give either"),
        ('source = "glider"\nrle = "o!"', "source: give either"),
        ('rle = "x = 1, y = 1\\n3o?!"', "rle: "),
        ('source = "glider"\nrule = "B9"', "rule: "),
        ('source = "glider"\nsize = "big"', "size: The size must look like"),
        ('source = "glider"\nview = "doughnut"', "view: the surface view needs"),
        ('source = "crystal"\n[[change]]\nat = 1\nview = "tower"', "change[1].view: a volume"),
        ('source = "glider"\n[[caption]]\nat = 31\nen = "x"', "caption[1].at: this is after"),
        ('source = "glider"\n[[caption]]\nat = 3\nuntil = 2\nen = "x"', "caption[1]: until"),
        ('source = "glider"\nchange = [{at = 2}, {at = 1}]', "number 2 does not"),
        ('source = "glider"\ncamera = {zoom = 2, distance = 9}', "camera: give distance"),
        ('source = "glider"\nchange = [{at = 1, source = "glidr"}]', "change[1].source: glidr"),
        ('source = "glider"\nchange = [{at = 1, rule = "B2/S"}]', "change[1].source: give either"),
        ('source = "glider"\nchange = [{at = 1, rle = "o!", size = "big"}]', "change[1].size: The"),
        ('source = "glider"\nchange = [{at = 1, explain = true}]', "change[1].explain: should"),
        ('source = "glider"\nchange = [{at = 1, explain = [1]}]', "change[1].explain: has too few"),
        ('source = "glider"\nchange = [{at = 1, lables = true}]', "Did you mean labels?"),
        (
            'source = "glider"\nchange = [{at = 1, source = "crystal"}, {at = 2, view = "tower"}]',
            "change[2].view: a volume",
        ),
        (
            'rle = "o!"' + "".join(f'\n[[change]]\nat = {at}\nrle = "o!"' for at in range(25)),
            "change: a scene can cut to another world up to 24 times",
        ),
        ('source = "glider"\nshape = "cone"', "shape: should be"),
        ('source = "glider"\nslice = 3', "slice: should be"),
        ('source = "glider"\nprobe = {tool = "what-if", cell = [0, 0], generation = 0}', "probe."),
    ],
)
def test_a_mistake_is_named_with_its_file_and_key(write, text, said):
    with pytest.raises(LifeError) as caught:
        load_scene(write(text))
    assert "scene.toml: " in str(caught.value)
    assert said in str(caught.value)


@pytest.mark.parametrize("source", ["-", os.devnull])
def test_a_scene_reads_only_ordinary_files(write, monkeypatch, source):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"3o!")))
    with pytest.raises(LifeError, match="no file"):
        load_scene(write(f"source = '{source}'"))


def far_glider():
    world = load("glider").world
    far = world.cells().moved((10**11, -(10**10), 0))
    return world.edited(Cells.at(world.cells().xyz, 0)).edited(far)


@pytest.mark.parametrize(
    ("world", "look"),
    [
        (far_glider(), {"view": "tower", "layers": 20, "follow": "pattern"}),
        (load("random", size="30x20", seed=1).world, {"view": "doughnut", "preview": True}),
        (load("brians-brain").world, {"pace": 0, "shape": "sphere"}),
        (load("random", rule="B0123478/S01234678", size="9x9", seed=2).world, {"theme": "light"}),
        (load("pulse-waves").world, {"colour": "state", "cutaway": True, "slice": 7}),
        (load("random", density=0).world, {"pace": 60, "colour_blind": True}),
    ],
)
def test_a_saved_scene_reopens_equal(tmp_path, world, look):
    game = Game(Snapshot.of(world, About('a "name" \\ 名', "me", ('"""',))), Look(**look))
    game.go_to(25)
    game.set_look(pose=Pose((1e11 + 0.25, -1e10, 3.5), 77.7, 123.4, 12.3))
    scene_writer(game, tmp_path / "saved.toml")()
    scene = load_scene(tmp_path / "saved.toml")
    again = scene.game()
    assert scene.has_camera
    assert again.look == game.look
    assert again.timeline.about == game.timeline.about
    assert len(again.timeline.trail) == len(game.timeline.trail)
    for one, other in zip(again.timeline.trail, game.timeline.trail, strict=True):
        assert one.same_cells(other)
        assert (one.rule, one.edge, one.size) == (other.rule, other.edge, other.size)
        assert one.generation == other.generation


@pytest.mark.parametrize("tool", ["ancestors", "descendants", "what-if"])
def test_a_saved_tower_keeps_its_probe(tmp_path, tool):
    game = Game(load("r-pentomino").world, Look(view="tower"))
    game.go_to(10)
    commands.take_tool(game, tool)
    cell = tuple(game.timeline.trail[5].cells().xyz[0].tolist())
    probing.probe_at(game, cell, 5)
    scene_writer(game, tmp_path / "saved.toml")()
    again = load_scene(tmp_path / "saved.toml").game()
    assert (again.tool, again.probe.cell, again.probe.generation) == (tool, cell, 5)


def test_a_large_world_is_saved_beside_its_scene(tmp_path):
    game = Game(load("random", size="1400x1400", seed=1).world)
    scene_writer(game, tmp_path / "big.toml")()
    assert (tmp_path / "big.toml").stat().st_size < 1000
    assert load_scene(tmp_path / "big.toml").game().world.same_cells(game.world)


def test_saving_into_a_missing_folder_says_so(tmp_path):
    with pytest.raises(LifeError, match="cannot be written"):
        scene_writer(Game(load("glider").world), tmp_path / "no/a.toml")()
