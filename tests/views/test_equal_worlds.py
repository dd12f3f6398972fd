"""Equal worlds look, export and save alike, whether tiles or a quadtree hold their cells."""

import io
import zipfile

import numpy as np
import pytest

from life3d.catalog import load
from life3d.engine import Cells, Plane
from life3d.export.solids.stl import export_stl
from life3d.formats import write_pattern
from life3d.game import Game
from life3d.jobs import finish
from life3d.playback.scene_writer import scene_writer
from life3d.saves.save_file import Save
from tests.worlds import named, viewer_of

pytestmark = pytest.mark.usefixtures("compiled")


@pytest.fixture(scope="module")
def gliders(tmp_path_factory):
    """4,900 of them, as they open from RLE and from macrocell."""
    folder, one = tmp_path_factory.mktemp("gliders"), named("glider")
    cells = one.cells().moved(np.negative(one.bounds.corner))
    copies = [cells.moved((64 * x, 64 * y, 0)) for x in range(70) for y in range(70)]
    for name in ("a.rle", "a.mc"):
        write_pattern(Plane.empty(one.rule).edited(Cells.joined(copies)), folder / name)
    tiles, tree = load(folder / "a.rle").world, load(folder / "a.mc").world
    assert tree.is_tree and not tiles.is_tree
    return tiles, tree


@pytest.mark.parametrize(
    ("view", "generation", "look"),
    [
        ("tower", 7, {"layers": 8}),
        ("tower", 7, {"layers": 8, "colour": "kind"}),
        ("tower", 300, {"layers": 32, "follow": "body"}),
        ("board", 40, {"colour": "age", "trails": True}),
        ("board", 20_000, {"colour": "age"}),
    ],
)
def test_the_pictures_are_equal(gliders, view, generation, look):
    viewers = [viewer_of(world, view, generation, **look) for world in gliders]
    one, other = (viewer.compose().glyphs() for viewer in viewers)
    assert len(viewers[0].game.timeline.kept) == len(viewers[1].game.timeline.kept)
    assert np.array_equal(one.centres, other.centres)
    assert np.array_equal(one.colours, other.colours)


def test_the_towers_are_equally_tall_when_memory_is_short(gliders, monkeypatch):
    monkeypatch.setattr("life3d.game.runs.run.TRAIL_BYTES", 4 * gliders[0].nbytes)
    for world in gliders:
        layers = viewer_of(world, "tower", 20, layers=16).game.layers
        assert len(layers) == 16
        assert layers[-1].same_cells(gliders[0].step(20))


def test_the_chart_and_the_fate_are_equal(gliders):
    for game in map(Game, gliders):
        for _generation in range(10):
            game.step(1)
        assert game.timeline.populations()[1].tolist() == [24_500] * 11
        assert (game.timeline.fate.kind, game.timeline.fate.since) == ("spaceship", 0)


def test_the_saves_and_the_scenes_are_equal(gliders, tmp_path):
    saved = []
    for number, game in enumerate(map(Game, gliders)):
        archive = zipfile.ZipFile(io.BytesIO(Save.of(game).encode()))
        worlds = {name: archive.read(name) for name in archive.namelist() if name != "game.json"}
        (folder := tmp_path / str(number)).mkdir()
        scene_writer(game, folder / "scene.toml")()
        saved.append((worlds, {path.name: path.read_bytes() for path in folder.iterdir()}))
    assert saved[0] == saved[1]


def test_a_glider_gives_the_same_solid_however_far_it_has_flown(tmp_path):
    for name, generation in ("near.stl", 0), ("far.stl", 2**50):
        finish(export_stl([named("glider").step(generation)], tmp_path / name))
    assert (tmp_path / "near.stl").read_bytes() == (tmp_path / "far.stl").read_bytes()
