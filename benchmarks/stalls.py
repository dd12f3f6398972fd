"""Slow actions in the real window, and the longest that each keeps its event loop waiting.

feel.py runs these. Alone, with a display:  python benchmarks/stalls.py [CASE ...]
"""

import itertools
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from life3d.app.app import App
from life3d.app.commands import clipboard
from life3d.app.commands.opening import open_path
from life3d.catalog import load
from life3d.engine import Box, as_cell, kernels
from life3d.game import Tool, commands, probing
from life3d.window.start import make_window, quick_switching
from life3d.window.window import Window

Action = Callable[[App], object]

_SCENE = 'version = 1\nsource = "random"\nrule = "Seeds"\nedge = "infinite"\nskip = 20000'
_LONGEST_SECONDS = 10  # then the action is cancelled


def run(window: Window, action: Action) -> tuple[float, float]:
    """Do an action and wait for its end. Returns the longest gap in seconds, and the most bytes."""
    loop, timer, process = QEventLoop(), QTimer(interval=2), psutil.Process()
    app = window.app
    turns, memory = [time.perf_counter()], [0]

    def turn() -> None:
        turns.append(time.perf_counter())
        memory[0] = max(memory[0], process.memory_info().rss)
        if turns[-1] - turns[0] > _LONGEST_SECONDS and (app.is_editing or app.opening.is_busy):
            app.perform(app.cancel_work)
        if not app.is_busy and window.viewport.at_rest:
            loop.quit()

    app.perform(lambda: action(app))
    timer.timeout.connect(turn)
    timer.start()
    loop.exec()
    return max(later - earlier for earlier, later in itertools.pairwise(turns)), memory[0]


def opening(name: str, text: str) -> Iterator[Action]:
    (path := Path(os.environ["LIFE3D_HOME"], name)).write_text(text)
    yield lambda app: open_path(app, path)


def macrocell() -> str:
    """A leaf of 16 cells, repeated 4 ** 10 times."""
    nodes = (f"{level} {' '.join([str(level - 3)] * 4)}" for level in range(4, 14))
    return "\n".join(["[M2]", "**..**$**..**$$$**..**$**..**$", *nodes])


def soup(side: int) -> Action:
    world = load("random", size=(side, side), density=0.5, seed=1).world
    return lambda app: commands.open_world(app.game, world, view="board")


def tracing(side: int, layers: int, tool: Tool, near: tuple[int, int]) -> Iterator[Action]:
    def build(app: App) -> None:
        app.game.set_look(layers=layers)
        app.game.head_for(layers - 1)
        commands.show_view(app.game, "tower", glide=False)

    def probe(app: App) -> None:
        alive = app.game.timeline.trail[1].cells(Box((*near, 0), (8, 8, 1)))
        commands.take_tool(app.game, tool)
        probing.probe_at(app.game, as_cell(alive.xyz[0]), 1)

    yield from (soup(side), build, probe)


def editing(size: int, edit: Action) -> Iterator[Action]:
    yield soup(4096)
    yield lambda app: app.game.editor.select((0, 0, 0), (size - 1, size - 1, 0))
    yield edit


def pasting() -> Iterator[Action]:
    def paste(app: App) -> None:
        clipboard.paste(app)
        app.game.editor.place()

    yield from (soup(4096), clipboard.copy, lambda app: commands.reset(app.game), paste)


# Each case is some actions that prepare it, and then the one that is measured.
CASES: dict[str, Callable[[], Iterator[Action]]] = {
    "A scene that skips 20,000 generations of Seeds": lambda: opening("a.toml", _SCENE),
    "What-if at the edge of a 4096 torus": lambda: tracing(4096, 64, "what-if", (0, 0)),
    "What-if low in a 512-layer tower": lambda: tracing(1024, 512, "what-if", (500, 500)),
    "Descendants in that tower": lambda: tracing(1024, 512, "descendants", (500, 500)),
    "Move a 4096 soup": lambda: editing(4095, lambda a: a.game.editor.move_selection((1, 0, 0))),
    "Rotate a 4096 soup": lambda: editing(4096, lambda app: app.game.editor.reorient("clockwise")),
    "Paste a 4096 soup": pasting,
    "Open a macrocell of 17 million cells": lambda: opening("a.mc", macrocell()),
}


def measure(name: str) -> tuple[float, float]:
    window = make_window(fresh=True)
    window.resize(1280, 720)
    window.show()
    results = [run(window, action) for action in (lambda _app: None, *CASES[name]())]
    window.close()
    return results[-1]


if __name__ == "__main__":
    QApplication([]).setStyle("Fusion")
    kernels.load()
    for name in CASES:
        if any(word in name for word in sys.argv[1:] or [""]):
            with tempfile.TemporaryDirectory() as os.environ["LIFE3D_HOME"], quick_switching():
                gap, memory = measure(name)
            missed = " missed" * (gap > 0.25)
            print(f"| {name} | {gap * 1000:.0f} ms{missed} | {memory / 1e6:.0f} MB |", flush=True)
