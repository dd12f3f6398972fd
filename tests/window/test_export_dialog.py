import subprocess
import sys
import tempfile

import numpy as np
import psutil
import pytest
import trimesh
from PIL import Image
from PySide6.QtWidgets import QFileDialog

from life3d.app.commands import opening, saving
from life3d.catalog import load
from life3d.game import commands
from life3d.window.dialogs.export import ExportDialog
from tests.worlds import world_of


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def life(start, scratch):
    life = start(load("r-pentomino").world, view="tower", look={"layers": 20, "labels": False})
    life.game.head_for(30)
    life.settle()
    life.app.perform(life.app.clear)
    return life


@pytest.fixture
def dialog(life, scratch):
    life.app.perform(lambda: saving.export(life.app))
    dialog = life.window.findChild(ExportDialog)
    yield dialog
    dialog.hide()
    assert not [*scratch.iterdir(), *renderers()]


def renderers():
    living = (p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE)
    return [process for process in living if "render" in process.cmdline()]


def choose(dialog, kind, resolution="64x64"):
    dialog.kind.setCurrentIndex(dialog.kind.findData(kind))
    dialog.resolution.setCurrentText(resolution)


def test_the_picture_is_what_the_viewport_shows(dialog, life, qtbot, tmp_path):
    viewport = life.window.viewport
    life.window.overlay.close()
    life.window.overlay.refresh = lambda: None
    life.app.viewer.shows_legend = False
    life.app.perform(lambda: life.app.viewer.rig.orbit(70, 10))
    qtbot.waitUntil(lambda: viewport.at_rest, timeout=20_000)
    viewport.grab().save(str(tmp_path / "screen.png"))
    choose(dialog, ".png", f"{viewport.width()}×{viewport.height()}")
    dialog.export_button.click()
    chooser = dialog.findChild(QFileDialog)
    chooser.fileSelected.emit(str(tmp_path / "絵.png"))
    chooser.close()
    qtbot.waitUntil(lambda: not dialog.busy, timeout=90_000)
    assert dialog.message.text() == "Saved 絵.png."
    with Image.open(tmp_path / "絵.png") as made, Image.open(tmp_path / "screen.png") as shown:
        assert np.abs(np.asarray(made, int) - np.asarray(shown.convert("RGB"))).mean() < 1.5


def test_a_print_has_the_chosen_cell_size(dialog, qtbot, tmp_path):
    choose(dialog, ".stl")
    assert dialog.cell_size.isVisible()
    assert not dialog.resolution.isVisible()
    dialog.cell_size.setValue(3)
    dialog.export_to(tmp_path / "a.stl")
    qtbot.waitUntil(lambda: not dialog.busy, timeout=90_000)
    assert trimesh.load(tmp_path / "a.stl").extents[2] == pytest.approx(21 * 3)


def test_a_print_in_loose_pieces_is_warned_of(dialog, life, qtbot, tmp_path):
    apart = world_of([(1, 1, 0), (5, 5, 5)], size=(8, 8, 8), rule="4555")
    life.app.perform(lambda: commands.open_world(life.game, apart))
    choose(dialog, ".stl")
    dialog.export_to(tmp_path / "a.stl")
    qtbot.waitUntil(lambda: not dialog.busy, timeout=90_000)
    saved, warning = dialog.message.text().splitlines()
    assert saved == "Saved a.stl."
    assert "2" in warning
    message = dialog.message
    qtbot.waitUntil(lambda: message.height() >= message.heightForWidth(message.width()))


def test_cancel_stops_a_film_and_leaves_nothing(dialog, qtbot, tmp_path):
    choose(dialog, ".gif")
    dialog.length.setValue(3600)
    dialog.orbit.click()
    dialog.export_to(tmp_path / "a.gif")
    qtbot.waitUntil(lambda: dialog.progress.value() > 1, timeout=90_000)
    assert dialog.progress.maximum() == 3600 * 20
    dialog.cancel_button.click()
    assert (dialog.busy, dialog.isVisible(), list(tmp_path.iterdir())) == (False, True, [])


def test_closing_the_window_ends_the_export(start, scratch, tmp_path):
    driver = start(load("glider").world)
    saving.export(driver.app)
    dialog = driver.window.findChild(ExportDialog)
    choose(dialog, ".mp4")
    dialog.length.setValue(3600)
    dialog.export_to(tmp_path / "a.mp4")
    driver.until(lambda: dialog.progress.value() > 0)
    driver.close()
    assert not [*tmp_path.iterdir(), *scratch.iterdir(), *renderers()]


SCENE = """version = 2
title = "A title"
source = "cells.rle"
length = 1
camera = { orbit = 90 }
caption = [{ en = "A caption" }]
"""


def test_the_film_of_an_open_scene_has_its_words_and_its_camera_move(start, scratch, tmp_path):
    (tmp_path / "cells.rle").write_text("x = 3, y = 1\n3o!")
    (scene := tmp_path / "a.toml").write_text(SCENE)
    life = start()
    opening.open_path(life.app, scene)
    life.settle()
    life.app.scenes.seek(0.5)
    life.settle()
    saving.export(life.app)
    dialog = life.window.findChild(ExportDialog)
    choose(dialog, ".gif", "160x90")
    assert not dialog.orbit.isVisible()
    dialog.export_to(tmp_path / "window.gif")
    life.until(lambda: not dialog.busy)
    assert dialog.message.text() == "Saved window.gif."
    command = [sys.executable, "-m", "life3d", "render", scene, "--at=0.5", "--resolution=160x90"]
    subprocess.run([*command, "--lang=en", "-o", tmp_path / "shell.gif"], check=True)
    assert (tmp_path / "window.gif").read_bytes() == (tmp_path / "shell.gif").read_bytes()
    assert scene.read_text() == SCENE


def test_what_cannot_be_exported_is_explained(dialog, life, qtbot, tmp_path):
    choose(dialog, ".mp4", "101x100")
    dialog.export_to(tmp_path / "a.mp4")
    assert "must be even" in dialog.message.text()
    life.app.perform(lambda: commands.open_world(life.game, load("random", density=0).world))
    choose(dialog, ".glb")
    dialog.export_to(tmp_path / "a.glb")
    qtbot.waitUntil(lambda: not dialog.busy, timeout=90_000)
    assert "no cells" in dialog.message.text()
    assert not list(tmp_path.iterdir())
