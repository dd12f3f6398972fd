"""What we write reads back the same, here and in Golly."""

import re
import shutil
import subprocess

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import life3d
from life3d.catalog import load, place, random_world
from life3d.engine import LIFE, PLANE, Box, Cells, Grid, make_world, parse_rule, world_from_array
from life3d.errors import LifeError
from life3d.formats import pattern_text, read_file, read_pattern
from life3d.formats.codecs import rle_encode
from tests.formats.helpers import GLIDER, described, places

FLAT_RULES = ["B3/S23", "B2/S34H", "B2-a/S12", "B013/S23V", "345/2/4", "/2/256"]
SOLID_RULES = ["3D4,5/5", "3D1/2H", "4/4/5/M", "1-2/1,3/200/N"]


def save(world, path, **about):
    life3d.save(life3d.World(world), path, **about)


needs_golly = pytest.mark.skipif(not shutil.which("bgolly"), reason="bgolly is not installed")


@st.composite
def worlds(draw):
    rule = parse_rule(draw(st.sampled_from(FLAT_RULES + SOLID_RULES)))
    solid = rule.dimensions == 3
    edge = draw(st.sampled_from(["torus", "dead"] + ["infinite"] * (not solid)))
    side = st.integers(1, 12 if solid else 90)
    size = (draw(side), draw(side), draw(side) if solid else 1)
    if solid and draw(st.booleans()):
        size = (size[0],) * 3
    rng = np.random.default_rng(draw(st.integers(0, 999)))
    filled = rng.random(size[::-1]) < draw(st.sampled_from([0, 0.005, 0.5, 1]))
    cells = Cells.from_array((filled * rng.integers(1, rule.states, size[::-1])).astype(np.uint8))
    if edge == "infinite":
        far = st.integers(-(10**9), 10**9)
        spread = draw(st.sampled_from([1, 10**8])) if len(cells) < 99 else 1
        cells, size = Cells(cells.xyz * spread, cells.states).moved((draw(far), draw(far), 0)), None
    return make_world(cells, rule, Grid.of(edge, size), draw(st.sampled_from([0, 7, 2**70])))


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(worlds())
def test_any_world_reads_back_the_same(world):
    text = pattern_text(world)
    opened = place(read_pattern(text))
    assert (described(opened.world), opened.warnings) == (described(world), ())
    data = text.split("rule")[1].splitlines()[1:]
    assert all(len(line) <= 70 and re.search(r"[bo.A-X$/!]$", line) for line in data)


@pytest.mark.parametrize(
    ("rule", "size", "density"),
    [
        ("Life", (30, 40, 1), 0.5),
        ("Life", (900, 40, 1), 0.01),
        ("4555", (4, 5, 30), 0.5),
        ("4555", (20, 9, 3), 0.5),
    ],
)
def test_the_pieces_in_which_data_is_encoded_leave_no_seam(monkeypatch, rule, size, density):
    monkeypatch.setattr(rle_encode, "_CHUNK", 64)
    world = random_world(parse_rule(rule), "torus", size, density, 1)
    assert place(read_pattern(pattern_text(world))).world.same_cells(world)


def test_a_glider_is_written_as_everyone_writes_it():
    world = load("glider", size="20x20").world.at_generation(3)
    header = "x = 3, y = 3, rule = B3/S23"
    assert pattern_text(world) == f"#CXRLE Pos=-1,-1 Gen=3\n{header}:T20,20\nbo$2bo$3o!\n"
    assert pattern_text(world, box=world.bounds) == f"{header}\nbo$2bo$3o!\n"
    assert pattern_text(world, box=Box((9, 8, 0), (2, 3, 1))).endswith("\n$bo!\n")
    assert pattern_text(world, box=Box((0, 0, 0), (0, 5, 1))).endswith("\n!\n")


@pytest.mark.parametrize(
    ("options", "banner"),
    [
        ({}, "3D version=1 size=64 pos=31,31,31"),
        ({"size": "101x101x101"}, "3D version=life3d.1 size=101,101,101 edge=torus pos=49,49,49"),
        ({"size": "9x9x8"}, "3D version=life3d.1 size=9,9,8 edge=torus pos=3,3,3"),
        ({"edge": "dead"}, "3D version=life3d.1 size=64,64,64 edge=dead pos=31,31,31"),
        ({"rule": "4/4/5/M"}, "3D version=life3d.1 size=64,64,64 edge=torus pos=31,31,31"),
    ],
)
def test_a_volume_is_plain_rle3_whenever_golly_can_hold_it(options, banner):
    lines = pattern_text(load("bays-5766-glider", **options).world).splitlines()
    assert lines[0] == banner
    assert lines[2] == (".A$2.A$3A/.A$2.A$3A!" if "rule" in options else "bo$2bo$3o/bo$2bo$3o!")
    assert lines[1].startswith("x=3 y=3 z=2 rule=")


@pytest.mark.parametrize("name", ["a.rle", "模様 1.RLE", "a.rle.gz", "a.cells", "a.cells.gz"])
def test_saving_keeps_the_notes_and_lets_none_become_cells(tmp_path, name):
    comments = ["ほし！", "x = 1, y = 1\n9o!\rOOO"]
    save(load("glider").world, tmp_path / name, name="A\n3o!", author="B", comments=comments)
    pattern = read_file(tmp_path / name)
    assert (places(pattern.cells), pattern.about.name, pattern.about.author) == (
        GLIDER,
        "A 3o!",
        "B",
    )
    assert pattern.about.comments == ("ほし！", "x = 1, y = 1", "9o!", "OOO")


@pytest.mark.parametrize(
    ("world", "name", "cause"),
    [
        (load("glider", rule="HighLife").world, "a.cells", "rule B36/S23"),
        (load("glider", size="9x9").world, "a.cells", "size and edge"),
        (load("glider").world.step(), "a.cells", "generation"),
        (place(read_pattern("o99999bo!")).world, "a.cells", "this large"),
        (load("bays-4555-glider").world, "a.cells", "rule 3D"),
        (load("glider").world, "a.rle3", "only volumes"),
        (load("glider").world, "a.lif", "must end in"),
        (load("glider", rule="4555").world, "a.mc", "2D rule"),
        (make_world(Cells.at([(2**48, 2**48, 0)]), LIFE, PLANE), "a.rle", "Save as .mc"),
    ],
)
def test_a_format_that_would_lose_something_is_refused(tmp_path, world, name, cause):
    (tmp_path / name).write_text("precious")
    with pytest.raises(LifeError, match=cause):
        save(world, tmp_path / name)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_a_file_that_cannot_be_written(tmp_path):
    (tmp_path / "taken.rle").mkdir()
    with pytest.raises(LifeError, match=r"taken\.rle: The file cannot be written"):
        save(load("glider").world, tmp_path / "taken.rle")
    with pytest.raises(LifeError, match="no such folder"):
        save(load("glider").world, tmp_path / "gone" / "a.rle")
    assert [path.name for path in tmp_path.iterdir()] == ["taken.rle"]


def run_golly(path, algorithm, generation):
    """The RLE that bgolly writes for that generation, and its last line of progress."""
    out = path.with_name("golly.rle")
    command = ["bgolly", "-a", algorithm, "-m", str(generation), "-i", "1", "-o", out, path]
    printed = subprocess.run(command, capture_output=True, text=True, timeout=30, check=True).stdout
    return read_file(out), re.findall(r"^([\d,]+): ([\d,]+)", printed, re.MULTILINE)


@needs_golly
@pytest.mark.parametrize("edge", ["torus", "dead", "infinite"])
@pytest.mark.parametrize("rule", ["B36/S23", "B2-a/S12", "B2/S34H", "234/34678/40"])
def test_golly_reads_our_rle_to_the_same_future(tmp_path, rule, edge):
    # A patch near one corner of an odd-sized board: a wrong position meets the edge differently.
    rule, states = parse_rule(rule), np.zeros((1, 16, 21), np.uint8)
    states[0, 1:9, 12:19] = np.random.default_rng(3).random((8, 7)) < 0.45
    world = world_from_array(states, rule, edge, generation=100).step(30)
    save(world, tmp_path / "ours.rle", name="試験", comments=["o" * 30_000])
    algorithm = "Generations" if rule.states > 2 else "QuickLife"
    theirs, progress = run_golly(tmp_path / "ours.rle", algorithm, 150)

    later, populations = world.trace(20)
    expected = list(enumerate([world.population, *populations.tolist()], 130))
    assert [(int(g), int(p.replace(",", ""))) for g, p in progress] == expected
    assert (theirs.rule, theirs.grid or PLANE) == (rule, world.grid)
    assert theirs.cells.centred_on((0, 0, 0)).same_as(later.cells().centred_on((0, 0, 0)))


@needs_golly
def test_golly_reads_our_plaintext(tmp_path):
    world = load("pulsar").world
    save(world, tmp_path / "ours.cells", name="3 O's", comments=["x = 1"])
    theirs, _progress = run_golly(tmp_path / "ours.cells", "QuickLife", 3)
    assert (theirs.rule, places(theirs.cells)) == (LIFE, places(world.cells()))
