"""Frame times in the real window, against the usual pyvista way and against an empty frame.

All three draw the same number of pixels, after the same warm-up.

Needs a display of at least 1280x720:  python benchmarks/frames.py [--json] [CASE ...]
"""

import argparse
import json
import math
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
from PySide6.QtCore import QSize
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication, QWidget
from pyvistaqt import QtInteractor

from life3d.catalog import Opened, random_world, starters
from life3d.engine import LIFE, Size, World, parse_rule
from life3d.game import PACES
from life3d.views.drawing.projection import VIEW_ANGLE
from life3d.window.start import make_window
from life3d.window.window import Window

WINDOW = QSize(1280, 720)
ROUNDS, WARM_UP, FRAMES = 5, 2, 5


@dataclass(frozen=True)
class Case:
    size: Size
    density: float
    tower: bool = False
    named: bool = False  # the first board, with labels


CASES = {
    "board-96": Case((96, 96, 1), 0.3),
    "board-256": Case((256, 256, 1), 0.3),
    "board-1024": Case((1024, 1024, 1), 0.3),
    "tower-96x64": Case((96, 96, 1), 0.3, tower=True),
    "tower-named": Case((64, 64, 1), 0, tower=True, named=True),
    "volume-128": Case((128, 128, 128), 0.25),
    "volume-128-sparse": Case((128, 128, 128), 0.001),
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
        # Like stepping, this is not drawing.
        window.viewport.animator.recognise_first(window.viewport.viewer, math.inf)
    else:
        trail = (*game.timeline.trail, soup(case, game.world.generation + 1))
        game.timeline.kept = game.timeline.trail = trail[-game.history_need.length :]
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


def raised(window: QWidget, size: QSize) -> None:
    window.resize(size)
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


def glyphed(centres: np.ndarray) -> Any:
    cloud = pyvista.PolyData(centres)
    cloud["height"] = centres[:, 2]
    return cloud.glyph(geom=pyvista.Cube(), scale=False, orient=False)


def timed(plotter: Any, draw: Callable[[], object], prepare: Callable[[], object]) -> list[float]:
    times = []
    for _frame in range(WARM_UP + FRAMES):
        prepare()
        times.append(milliseconds(plotter, draw))
    return times[WARM_UP:]


def measure(name: str, stock: Any, blank: Any) -> dict[str, Any]:
    case = CASES[name]
    opened = Opened(starters.welcome() if case.named else soup(case, 0))
    window = make_window(opened, view="tower" if case.tower else "board", fresh=True)
    app, game, viewport = window.app, window.app.game, window.viewport
    app.clear()
    viewport.adapts = False  # every pixel is drawn, however slow
    game.attach(None)  # the benchmark moves the game itself
    app.loop.due.clear()
    game.set_look(pace=PACES["fast"], labels=case.named)
    game.play()
    raised(window, WINDOW)
    for _generation in range(game.history_need.length):
        advance(window, case)
    game.reframe(glide=False)
    app.viewer.obey()
    app.viewer.rig.put(game.look.pose)  # a camera that still follows would draw a second frame
    mirror, pose = np.array([1, -1, 1]), game.look.pose
    cubes = glyphed(centres_of(window, case))
    stock.add_mesh(cubes, name="cells", show_scalar_bar=False, render=False)
    stock.camera_position = [pose.eye * mirror, pose.target * mirror, (0, 0, 1)]
    stock.camera.view_angle = VIEW_ANGLE

    def draw_ours() -> None:
        app.show_change()
        viewport.draw()

    def draw_baseline() -> None:
        cubes.shallow_copy(glyphed(centres_of(window, case)))
        stock.reset_camera_clipping_range()
        stock.render()

    ours, baseline, empty = [], [], []
    for _round in range(ROUNDS):
        raised(window, WINDOW)
        ours += timed(viewport.plotter, draw_ours, lambda: advance(window, case))
        size = tuple(viewport.plotter.render_window.GetSize())
        drawn = app.viewer.compose().cubes.lattice.cells[0]
        expected = np.floor(centres_of(window, case) * mirror)
        if not np.array_equal(np.unique(drawn, axis=0), np.unique(expected, axis=0)):
            sys.exit(f"{name}: the two sides do not show the same cells")
        while not viewport.at_rest:  # or its smoothed picture would be drawn in the baseline's time
            QApplication.processEvents()
        window.hide()
        raised(stock, viewport.size())
        baseline += timed(stock, draw_baseline, lambda: advance(window, case))
        stock.hide()
        raised(blank, viewport.size())
        empty += timed(blank, blank.render, lambda: None)
        blank.hide()
        if any(tuple(side.render_window.GetSize()) != size for side in (stock, blank)):
            sys.exit(f"{name}: the sides do not draw the same pixels")
    if name == "board-96" and viewport.stage.shading.drawer != "glyphs":
        sys.exit("board-96 was not drawn as glyphs")
    window.close()
    times = {"ours_ms": ours, "baseline_ms": baseline, "empty_ms": empty}
    medians = {key: round(statistics.median(values), 1) for key, values in times.items()}
    return {"case": name, **medians, "pixels": size[0] * size[1]}


def table(results: list[dict[str, Any]]) -> str:
    lines = [
        "| Case | Ours, ms | Baseline, ms | Empty, ms | Speed-up | Empty frames |",
        "|---|--:|--:|--:|--:|--:|",
    ]
    for name, ours, baseline, empty, _pixels in map(dict.values, results):
        ratios = f"{baseline / ours:.1f}x | {ours / empty:.1f}"
        lines.append(f"| `{name}` | {ours} | {baseline} | {empty} | {ratios} |")
    return "\n".join(lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", metavar="CASE", help=", ".join(CASES))
    parser.add_argument("--json", action="store_true")
    arguments = parser.parse_args()
    QApplication([]).setStyle("Fusion")
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIFE3D_HOME"] = home
        stock, blank = (QtInteractor(multi_samples=0, auto_update=False) for _ in range(2))
        results = [measure(name, stock, blank) for name in arguments.cases or CASES]
        stock.close()
        blank.close()
    print(json.dumps(results) if arguments.json else table(results))


if __name__ == "__main__":
    main()
