"""The public Python names."""

import sys
import types

import numpy as np
import pytest

import life3d


def test_the_public_names():
    functions = {"load", "from_array", "identify", "save", "show"}
    assert set(life3d.__all__) == functions | {"LifeError", "World", "Fate"}


def test_load_step_identify_and_save(tmp_path):
    world = life3d.load("glider")
    later = world.step(40)
    assert (world.generation, later.generation, later.extent) == (0, 40, (3, 3, 1))
    assert life3d.identify(world) == life3d.Fate("spaceship", 0, 4, (1, 1, 0))
    life3d.save(later, str(tmp_path / "out.rle"))
    again = life3d.load(tmp_path / "out.rle")
    assert again.generation == 40 and again.same_cells(later)


def test_load_passes_warnings_on(tmp_path):
    (tmp_path / "a.rle").write_text("3o")
    with pytest.warns(UserWarning, match="cut short"):
        life3d.load(tmp_path / "a.rle")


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
        "life3d.window.app",
        types.SimpleNamespace(open_window=lambda opened, saving: shown.append(opened)),
    )
    life3d.show(world)
    assert [opened.world for opened in shown] == [world]
