"""The public Python names."""

import re
import sys
import types
from pathlib import Path

import numpy as np
import pytest

import life3d

MANUAL = (Path(__file__).parents[2] / "docs/python.md").read_text("utf-8")


def test_the_public_names():
    making = {"load", "loads", "from_array", "from_cells", "save", "dumps"}
    functions = making | {"identify", "census", "picture", "to_mesh", "show"}
    classes = {"LifeError", "World", "Fate", "Growth", "Object", "SearchResult", "Find"}
    assert set(life3d.__all__) == functions | classes | {"search"}
    assert set(life3d.__all__) <= set(dir(life3d))
    assert all(getattr(life3d, name).__name__ == name for name in life3d.__all__)
    assert not hasattr(life3d, "no_such_name")


@pytest.mark.parametrize("example", MANUAL.split("```python\n")[1:], ids=["first", "collisions"])
def test_the_manuals_examples_print_what_it_says(example, capsys, monkeypatch, tmp_path):
    code, printed = re.match(r"(.*?)```\s*```text\n(.*?)```", example, re.S).groups()
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert capsys.readouterr().out == printed


def test_load_step_identify_and_save(tmp_path):
    world = life3d.load("glider")
    later = world.step(40)
    assert (world.generation, later.generation, later.extent) == (0, 40, (3, 3, 1))
    assert life3d.identify(world) == life3d.Fate("spaceship", 0, 4, (1, 1, 0))
    life3d.save(later, str(tmp_path / "out.rle"))
    again = life3d.load(tmp_path / "out.rle")
    assert again.generation == 40 and again == later


def test_load_passes_warnings_on(tmp_path):
    (tmp_path / "a.rle").write_text("3o")
    with pytest.warns(UserWarning, match="cut short"):
        life3d.load(tmp_path / "a.rle")


def test_loads_takes_the_choices_of_load():
    world = life3d.loads("x = 3, y = 1, rule = B3/S23\n3o!", rule="B36/S23", size=(5, 3))
    assert (str(world.rule), world.edge, world.size) == ("B36/S23", "torus", (5, 3, 1))
    assert world.coordinates().tolist() == [[1, 1], [2, 1], [3, 1]]
    assert "#N Row" in life3d.dumps(world, name="Row")
    with pytest.raises(life3d.LifeError, match="not a pattern"):
        life3d.loads("glider")


def test_cells_come_as_any_iterable_and_may_repeat():
    pairs = [(70, 2), (0, 1), (70, 2)]
    worlds = {life3d.from_cells(cells) for cells in (pairs, iter(pairs), np.array(pairs, float))}
    assert [world.coordinates().tolist() for world in worlds] == [[[0, 1], [70, 2]]]
    assert life3d.from_cells(pairs, edge="dead").size == (87, 64, 1)
    assert life3d.from_cells([], rule="3D4,5/5").coordinates().shape == (0, 3)


@pytest.mark.parametrize(
    ("cells", "options"),
    [
        *[(bad, {}) for bad in (None, [1, 2], [(1, 2), (3,)], [(0.5, 1)], [("1", "2")])],
        *[(bad, {}) for bad in ([(np.nan, 1)], [(np.inf, 1)], [(1, 2, 3)], [(None, 1)])],
        ([(1, 2)], {"rule": "3D4,5/5"}),
        ([(8, 0)], {"size": "8x8"}),
        ([(0, 0)], {"size": "8x8", "edge": "infinite"}),
    ],
)
def test_bad_cells_are_refused(cells, options):
    with pytest.raises(life3d.LifeError):
        life3d.from_cells(cells, **options)


def test_a_census_gives_each_object_its_cells_and_its_own_direction():
    glider = life3d.load("glider")
    parts = {
        ("glider", "spaceship", 4, (1, 1, 0)): glider.moved(100, 100),
        ("glider", "spaceship", 4, (-1, -1, 0)): glider.rotated(2).moved(-100, -100),
        ("block", "still", 1, None): life3d.load("block").moved(0, 100),
        ("blinker", "oscillator", 2, None): life3d.load("blinker").moved(100, 0),
        (None, "unsettled", None, None): life3d.from_cells([(0, 0)]),
    }
    world = life3d.from_cells(np.concatenate([part.coordinates() for part in parts.values()]))
    objects = life3d.census(world)
    assert [thing.code for thing in objects[:2]] == ["xq4_153"] * 2
    assert parts == {
        (o.name, o.kind, o.period, o.displacement): life3d.from_cells(o.coordinates)
        for o in objects
    }


@pytest.mark.parametrize("dtype", [bool, np.uint8, np.int64, float])
@pytest.mark.parametrize("edge", ["torus", "dead", "infinite"])
def test_an_array_comes_back_and_is_not_shared(dtype, edge):
    cells = np.array([[0, 1, 0, 1], [1, 1, 0, 0]], dtype)
    world, expected = life3d.from_array(cells, edge=edge), cells.tolist()
    cells[:] = 0
    assert (world.to_array().dtype, world.to_array().tolist()) == (np.uint8, expected)


def test_a_volume_from_an_array():
    cells = np.arange(24).reshape(2, 3, 4) % 5
    world = life3d.from_array(cells, rule="4/4/5/M")
    assert world.size == (4, 3, 2) and np.array_equal(world.to_array(), cells)


@pytest.mark.parametrize(
    "cells",
    [
        [1, 0],
        [[1], [1, 0]],
        [[2]],
        [[256]],
        [[-1]],
        [[0.5]],
        [[np.nan]],
        [["1"]],
        None,
        [[]],
        np.ones((2, 2, 2)),
    ],
)
def test_a_bad_array_is_refused(cells):
    with pytest.raises(life3d.LifeError):
        life3d.from_array(cells)


def test_show_says_why_no_window_can_open(monkeypatch):
    monkeypatch.setattr("life3d.widgets.diagnosis.window_problem", lambda: "No display.")
    with pytest.raises(life3d.LifeError, match="No display"):
        life3d.show(life3d.load("glider"))


def test_show_hands_the_world_to_the_window(monkeypatch):
    shown, world = [], life3d.load("glider")
    monkeypatch.setattr("life3d.widgets.diagnosis.window_problem", lambda: None)
    monkeypatch.setitem(
        sys.modules,
        "life3d.window.start",
        types.SimpleNamespace(open_window=lambda opened, saving: shown.append(opened)),
    )
    life3d.show(world)
    assert [life3d.World(opened.world) for opened in shown] == [world]
