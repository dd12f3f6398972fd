import operator
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import psutil
import pytest
import trimesh
from PIL import Image
from PySide6.QtWidgets import QFileDialog

from life3d.catalog import load
from life3d.game import Game, Look
from life3d.widgets.viewport import Viewport
from life3d.window import files
from life3d.window.dialogs.export import ExportDialog
from life3d.window.scene_player import ScenePlayer
from tests.worlds import show


@pytest.fixture
def scratch(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("scratch")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture
def viewport(qtbot, scratch):
    game = Game(load("r-pentomino").world, Look(view="tower", layers=20))
    game.go_to(30)
    viewport = Viewport(game)
    viewport.resize(320, 200)
    with qtbot.waitExposed(viewport):
        viewport.show()
    show(viewport.viewer)
    viewport.viewer.rig.orbit(70, 10)
    viewport.refresh()
    yield viewport
    viewport.close()
    viewport.deleteLater()


@pytest.fixture
def dialog(viewport, scratch):
    dialog = ExportDialog(
        viewport, ScenePlayer(viewport, operator.call, viewport), Path.home(), viewport
    )
    dialog.open()
    yield dialog
    dialog.hide()
    assert not [*scratch.iterdir(), *renderers()]


def renderers():
    living = (p for p in psutil.Process().children() if p.status() != psutil.STATUS_ZOMBIE)
    return [process for process in living if "render" in process.cmdline()]


def choose(dialog, kind, resolution="64x64"):
    dialog.kind.setCurrentIndex(dialog.kind.findData(kind))
    dialog.resolution.setCurrentText(resolution)


def test_the_picture_is_what_the_viewport_shows(dialog, viewport, qtbot, tmp_path):
    qtbot.waitUntil(lambda: viewport.at_rest, timeout=20_000)
    viewport.grab().save(str(tmp_path / "screen.png"))
    choose(dialog, ".png", "320×200")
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


def test_a_print_that_would_snap_is_warned_of(dialog, viewport, qtbot, tmp_path):
    viewport.show_game(game := Game(load("blinker").world, Look(view="tower")))
    game.go_to(63)
    choose(dialog, ".stl")
    dialog.export_to(tmp_path / "a.stl")
    qtbot.waitUntil(lambda: not dialog.busy, timeout=90_000)
    saved, warning = dialog.message.text().splitlines()
    assert saved == "Saved a.stl."
    assert "snap at generation 1" in warning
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
    files.export(driver.app)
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
    files.open_path(life.app, scene)
    life.settle()
    life.app.scene_player.seek(0.5)
    life.settle()
    files.export(life.app)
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


def test_what_cannot_be_exported_is_explained(dialog, viewport, qtbot, tmp_path):
    choose(dialog, ".mp4", "101x100")
    dialog.export_to(tmp_path / "a.mp4")
    assert "must be even" in dialog.message.text()
    viewport.show_game(Game(load("random", density=0).world))
    choose(dialog, ".glb")
    dialog.export_to(tmp_path / "a.glb")
    qtbot.waitUntil(lambda: not dialog.busy, timeout=90_000)
    assert "no cells" in dialog.message.text()
    assert not list(tmp_path.iterdir())
