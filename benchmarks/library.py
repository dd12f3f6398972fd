"""The library in the real window, and the longest that each action keeps its event loop waiting.

With a display:  python benchmarks/library.py [--files 5000]
"""

import argparse
import itertools
import os
import tempfile
import time
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

import numpy as np
import psutil
from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget
from stalls import macrocell

from life3d.catalog import entries
from life3d.engine import LIFE, kernels, world_from_array
from life3d.formats import pattern_text
from life3d.library.folders import LibraryFolders
from life3d.window.start import make_window, quick_switching
from life3d.window.window import Window

Step = Callable[[], object]


def soup_text(side: int, seed: int) -> str:
    cells = np.random.default_rng(seed).random((side, side)) < 0.4
    return pattern_text(world_from_array(cells[None].view(np.uint8), LIFE, "infinite"))


def fill(folder: Path, count: int) -> None:
    """Catalog patterns and soups in 50 folders; one in 50 is damaged, and three are huge."""
    texts = [f"x = 0, y = 0, rule = {entry.rule}\n{entry.rle}!" for entry in entries()]
    texts += [soup_text(side, side) for side in range(20, 520, 20)]
    stories = [entry.story.en for entry in entries()]
    for number in range(count - 3):
        text = texts[number % len(texts)] if number % 50 else "x = 3, y = 1\n3o?!"
        path = folder / f"part {number // 100 % 50}" / f"pattern-{number}.rle"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#C {stories[number % len(stories)]}\n" * 4 + text, "utf-8")
    (folder / "part 49/huge-1.rle").write_text(soup_text(2300, 1))  # just small enough to preview
    (folder / "part 49/huge-2.rle").write_text(soup_text(8000, 2))
    (folder / "part 49/huge-3.mc").write_text(macrocell())


def run(window: Window, name: str, steps: Iterable[Step]) -> None:
    """Take a step every 30 ms, and then wait for the last preview."""
    loop, timer, process = QEventLoop(), QTimer(interval=2), psutil.Process()
    turns, left, due, memory = [time.perf_counter()], list(steps), 0.0, 0

    def turn() -> None:
        nonlocal due, memory
        turns.append(time.perf_counter())
        memory = max(memory, process.memory_info().rss)
        is_done = window.viewport.at_rest and window.is_up_to_date
        if turns[-1] > due and left:
            left.pop(0)()
            due = time.perf_counter() + 0.03
        elif turns[-1] > due and is_done and not window.pages.library.is_busy:
            loop.quit()

    timer.timeout.connect(turn)
    timer.start()
    loop.exec()
    gap = max(later - earlier for earlier, later in itertools.pairwise(turns))
    figures = f"{gap * 1000:.0f} ms{' missed' * (gap > 0.25)} | {turns[-1] - turns[0]:.1f} s"
    if name:
        print(f"| {name} | {figures} | {memory / 1e6:.0f} MB |", flush=True)


def measure(window: Window) -> None:
    def show(part: str) -> Step:
        return partial(window.app.perform, partial(window.app.navigation.show, "patterns", part))

    run(window, "", [])
    run(window, "Open the Patterns page", [show("catalog")])
    run(window, "Open the library", [show("library")])
    search, rows = (
        next(filter(kind.isVisible, window.findChildren(kind))) for kind in (QLineEdit, QListWidget)
    )
    bar = rows.verticalScrollBar()

    def typing(text: str) -> list[Step]:
        return [partial(search.setText, text[:n]) for n in range(1, len(text) + 1)]

    def scrolling(stride: int) -> list[Step]:
        return [partial(bar.setValue, n * stride) for n in range(101)]

    run(window, "Preview the three huge files", [partial(search.setText, "huge")])
    run(window, "", [search.clear])
    run(window, "Drag from the first file to the last", scrolling(bar.maximum() // 100))
    run(window, "Scroll a row at a time", scrolling(46))
    run(window, "Type a search, and clear it", [*typing("pattern conway 1970"), search.clear])
    run(window, "Leave, and come back", [show("catalog"), show("library")])
    print(f"Files listed: {rows.count():,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--files", type=int, default=5000)
    count = parser.parse_args().files
    QApplication([]).setStyle("Fusion")
    kernels.load()
    with tempfile.TemporaryDirectory() as os.environ["LIFE3D_HOME"], quick_switching():
        home = Path(os.environ["LIFE3D_HOME"])
        fill(home / "patterns", count)
        LibraryFolders(home).add(home / "patterns")
        window = make_window(fresh=True)
        window.resize(1280, 720)
        window.show()
        print("| Action | Longest gap | In all | Memory |\n|---|---|---|---|")
        measure(window)
        window.close()


if __name__ == "__main__":
    main()
