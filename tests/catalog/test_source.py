"""SOURCE and WORLD: which world a source and the user's choices come to."""

import io

import pytest

from life3d.catalog import load, place
from life3d.catalog.soup import random_cells
from life3d.engine import Box
from life3d.errors import LifeError, NoRoomError
from life3d.formats import Pattern, read_pattern
from tests.formats.helpers import GLIDER, places, shifted

ON_A_GRID = "#CXRLE Pos=-9,-4 Gen=5\nx = 3, y = 3, rule = B36/S23:P20,10\nbo$2bo$3o!"


@pytest.fixture
def file(tmp_path):
    def write(text):
        (tmp_path / "a.rle").write_text(text)
        return tmp_path / "a.rle"

    return write


@pytest.mark.parametrize(
    ("source", "options", "edge", "size"),
    [
        ("glider", {}, "infinite", None),
        ("xq4_153", {}, "infinite", None),
        ("Glider", {"size": "30×20"}, "torus", (30, 20, 1)),
        ("glider", {"size": (30, 20), "edge": "dead"}, "dead", (30, 20, 1)),
        ("glider", {"edge": "dead"}, "dead", (64, 64, 1)),
        ("glider", {"rule": "B3/S23:P9,8"}, "dead", (9, 8, 1)),
        ("glider", {"rule": "B3/S23:P9,8", "edge": "infinite"}, "infinite", None),
        ("glider", {"rule": "5766"}, "torus", (64, 64, 64)),
        ("bays-4555-glider", {}, "torus", (64, 64, 64)),
        ("random", {}, "torus", (64, 64, 1)),
        ("random", {"rule": "4555", "edge": "dead"}, "dead", (64, 64, 64)),
        ("random", {"size": "9x9", "edge": "infinite"}, "infinite", None),
    ],
)
def test_the_world_of_a_source(source, options, edge, size):
    world = load(source, **options).world
    assert (world.edge, world.size) == (edge, size)


@pytest.mark.parametrize(
    ("options", "rule", "edge", "size", "corner"),
    [
        ({}, "B36/S23", "dead", (20, 10, 1), (1, 1)),
        ({"rule": "Life"}, "B3/S23", "dead", (20, 10, 1), (1, 1)),
        ({"edge": "torus"}, "B36/S23", "torus", (20, 10, 1), (1, 1)),
        ({"edge": "infinite"}, "B36/S23", "infinite", None, (-9, -4)),
        ({"size": "40x20"}, "B36/S23", "torus", (40, 20, 1), (11, 6)),
        ({"size": "5x5"}, "B36/S23", "torus", (5, 5, 1), (1, 1)),
    ],
)
def test_a_choice_beats_the_file_and_leaves_the_rest(file, options, rule, edge, size, corner):
    world = load(file(ON_A_GRID), **options).world
    assert (str(world.rule), world.edge, world.size, world.generation) == (rule, edge, size, 5)
    assert places(world.cells()) == shifted(GLIDER, *corner)


def test_a_choice_replaces_only_that_part_of_a_rule_that_we_cannot_run(file):
    path = file("x = 3, y = 1, rule = Private:T9,9\nABA!")
    assert load(path, rule="/2/3").world.size == (9, 9, 1)
    with pytest.raises(LifeError, match="Private"):
        load(path, size="9x9")
    path = file("x = 3, y = 1, rule = B36/S23:K9*,9*\n3o!")
    assert str(load(path, size="9x9").world.rule) == "B36/S23"
    with pytest.raises(LifeError, match="Klein"):
        load(path, rule="Life")


def test_a_large_pattern_gets_more_room():
    assert place(read_pattern("100o!"), edge="torus").world.size == (116, 64, 1)
    assert place(read_pattern("100o!"), rule="4555").world.size == (116, 116, 116)


def test_a_pattern_too_large_for_the_board_says_what_it_needs():
    with pytest.raises(NoRoomError, match=r"gosper-gun: .*36x9.*24x24") as refusal:
        load("gosper-gun", size="24x24")
    assert load("gosper-gun", size=refusal.value.needed).world.population == 36


def test_cells_beyond_a_files_own_grid_are_dropped_with_a_warning(file):
    path = file("x = 11, y = 1, rule = B3/S23:T8,6\n11o!")
    world, _pattern, (warning,) = load(path)
    assert world.population == 8 and warning.startswith("3 cells outside")
    assert load(path, size="20x20").world.population == 11


@pytest.mark.parametrize("edge", ["dead", "infinite"])
def test_cells_placed_by_pieces_all_arrive(monkeypatch, edge):
    monkeypatch.setattr("life3d.engine.worlds.create._BATCH", 7)
    cells = random_cells(Box((0, 0, 0), (64, 64, 1)), 0.5, 1)
    assert places(place(Pattern(cells), edge=edge).world.cells()) == places(cells)


def test_standard_input(monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(ON_A_GRID.encode("utf-16"))))
    assert load("-").world.population == 5


def test_a_file_beats_an_id_but_a_folder_does_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "glider").write_text("3o!")
    (tmp_path / "block").mkdir()
    assert (load("glider").world.population, load("block").world.population) == (3, 4)


def test_random_follows_its_density_and_seed():
    first, again, other = (load("random", density=0.25, seed=seed).world for seed in (1, 1, 2))
    assert first.same_cells(again) and not first.same_cells(other)
    assert first.population == pytest.approx(1024, rel=0.1)
    assert [load("random", density=d).world.population for d in (0, 1)] == [0, 4096]
    box = Box((-5, 7, 0), (4, 3, 1))
    assert random_cells(box, 1, 0).bounds == box


@pytest.mark.parametrize(
    ("source", "options", "cause"),
    [
        ("gilder", {}, "Did you mean glider"),
        ("", {}, "no such file"),
        ("a\0b", {}, "no such file"),
        ("a" * 5000 + ".rle", {}, "cannot be read|no such file"),
        ("gone.rle", {}, "gone.rle: There is no such file"),
        (None, {}, "A source is"),
        ("glider", {"size": "64"}, "must look like"),
        ("glider", {"size": (6.5, 4)}, "must look like"),
        ("glider", {"size": "0x5"}, "shorter than one"),
        ("glider", {"size": "9x9x9"}, "flat board"),
        ("glider", {"size": "9x9", "edge": "infinite"}, "no size"),
        ("glider", {"edge": "wrap"}, "not wrap"),
        ("glider", {"rule": "B9/S"}, "B9/S"),
        ("bays-4555-glider", {"rule": "Life"}, "three-dimensional"),
        ("bays-4555-glider", {"edge": "infinite"}, "needs a volume"),
        ("random", {"rule": "4555", "size": "32x32"}, "32x32x32"),
        ("random", {"density": 50}, "from 0 to 1"),
        ("random", {"density": float("nan")}, "from 0 to 1"),
        ("random", {"seed": -1}, "seed"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_refusals(source, options, cause):
    with pytest.raises(LifeError, match=cause):
        load(source, **options)
