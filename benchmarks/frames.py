"""Frame times in the real window, against the usual pyvista way and against an empty frame.

Needs a display of at least 1280x720:  python benchmarks/frames.py [--json] [CASE ...]
"""

import argparse
import json
import os
import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyvista
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget
from pyvistaqt import QtInteractor

from life3d.catalog import Opened, random_world
from life3d.engine import LIFE, Size, World, parse_rule
from life3d.game.settings import SPEEDS
from life3d.views.lens import VIEW_ANGLE
from life3d.window.app import make_window
from life3d.window.window import Window

WIDTH, HEIGHT = 1280, 720
ROUNDS, FRAMES = 9, 5
MOST_EMPTY_FRAMES = 3


@dataclass(frozen=True)
class Case:
    size: Size
    density: float
    target: float  # times the baseline's speed
    tower: bool = False


CASES = {
    "board-96": Case((96, 96, 1), 0.3, 1.5),
    "board-256": Case((256, 256, 1), 0.3, 5),
    "board-1024": Case((1024, 1024, 1), 0.3, 40),
    "tower-96x64": Case((96, 96, 1), 0.3, 10, tower=True),
    "volume-128": Case((128, 128, 128), 0.25, 80),
    "volume-128-sparse": Case((128, 128, 128), 0.001, 1),
}


def soup(case: Case, generation: int) -> World:
    rule = LIFE if case.size[2] == 1 else parse_rule("4555")
    return random_world(rule, "torus", case.size, case.density, generation).at_generation(
        generation
    )


def advance(window: Window, case: Case) -> None:
    """Give the game new cells, untimed. A fresh soup each time keeps the density as stated."""
    game = window.app.game
    if case.tower:
        game.go_to(game.world.generation + 1)
    else:
        trail = (*game.timeline.trail, soup(case, game.world.generation + 1))
        game.timeline.trail = trail[-game.kept_generations :]
        game.timeline.furthest += 1


def milliseconds(plotter: Any, draw: Callable[[], object]) -> float:
    """From the call until Qt has put the frame on the screen."""
    began = time.perf_counter()
    draw()
    QApplication.processEvents()
    QGuiApplication.sync()  # the X server has the pixels
    plotter.render_window.MakeCurrent()
    plotter.render_window.WaitForCompletion()
    return (time.perf_counter() - began) * 1000


def raised(window: QWidget) -> None:
    window.resize(WIDTH, HEIGHT)
    window.show()
    window.raise_()
    while not window.windowHandle().isExposed():
        QApplication.processEvents()
    for _event in range(5):
        QApplication.processEvents()


def centres_of(window: Window, case: Case) -> np.ndarray:
    """Straight from the worlds, so that the baseline owes nothing to our views."""
    layers = window.app.game.timeline.trail if case.tower else [window.app.game.world]
    z, y, x = np.nonzero(
        np.concatenate([world.to_array().reshape(case.size[::-1]) for world in layers])
    )
    return np.column_stack([x + 0.5, -y - 0.5, z + 0.5])


def draw_the_usual_way(plotter: Any, centres: np.ndarray) -> None:
    cloud = pyvista.PolyData(centres)
    cloud["height"] = centres[:, 2]
    cubes = cloud.glyph(geom=pyvista.Cube(), scale=False, orient=False)
    plotter.add_mesh(cubes, name="cells", show_scalar_bar=False, reset_camera=False, render=False)
    plotter.reset_camera_clipping_range()
    plotter.render()


def measure(name: str, stock: Any) -> dict[str, Any]:
    case = CASES[name]
    opened = Opened(soup(case, 0))
    window = make_window(opened, view="tower" if case.tower else "board", fresh=True)
    app, game = window.app, window.app.game
    app.noticed.emit(None)
    app.viewport.adapts = False  # every pixel is drawn, however slow
    game.settings.seconds_per_generation, game.playing = SPEEDS["fast"], True
    raised(window)
    for _generation in range(game.settings.tower_depth if case.tower else 12):
        advance(window, case)

    def draw() -> None:
        app.changed.emit()
        app.viewport.draw()

    mirror, pose = np.array([1, -1, 1]), game.pose
    stock.camera_position = [pose.eye * mirror, pose.target * mirror, (0, 0, 1)]
    stock.camera.view_angle = VIEW_ANGLE
    ours, baseline, empty = [], [], []
    for _round in range(ROUNDS):
        raised(window)
        for frame in range(FRAMES + 2):
            advance(window, case)
            took = milliseconds(app.viewport.plotter, draw)
            ours += [took] * (frame >= 2)  # the first ones change over from the picture at rest
        drawn = app.viewer.compose().cubes.lattice.cells[0]
        if not np.array_equal(
            *(np.unique(c, axis=0) for c in (drawn, np.floor(centres_of(window, case) * mirror)))
        ):
            sys.exit(f"{name}: the two sides do not show the same cells")
        window.hide()
        raised(stock)
        empty += [milliseconds(stock, stock.render) for _frame in range(FRAMES)]
        baseline.append(
            milliseconds(stock, lambda: draw_the_usual_way(stock, centres_of(window, case)))
        )
        stock.remove_actor("cells")
        stock.hide()
    if name == "board-96" and app.viewport.stage.drawer != "glyphs":
        sys.exit("board-96 was not drawn as glyphs")
    window.close()
    medians = (round(statistics.median(times), 1) for times in (ours, baseline, empty))
    return {"case": name, **dict(zip(("ours_ms", "baseline_ms", "empty_ms"), medians, strict=True))}


def table(results: list[dict[str, Any]]) -> str:
    lines = [
        "| Case | Ours, ms | Baseline, ms | Empty, ms | Speed-up (target) | Empty frames (3) |",
        "|---|---|---|---|---|---|",
    ]
    for result in results:
        name, ours, baseline, empty = result.values()
        target = CASES[name].target
        speed_up = f"{baseline / ours:.1f}x ({target}x)" + " missed" * (baseline / ours < target)
        frames = f"{ours / empty:.1f}" + " missed" * (ours / empty > MOST_EMPTY_FRAMES)
        lines.append(f"| `{name}` | {ours} | {baseline} | {empty} | {speed_up} | {frames} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIFE3D_HOME"] = home
        stock = QtInteractor(multi_samples=0, auto_update=False)
        results = [measure(name, stock) for name in arguments.cases or CASES]
        stock.close()
    print(json.dumps(results) if arguments.json else table(results))


if __name__ == "__main__":
    main()
