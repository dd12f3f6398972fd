"""Is the kiosk's memory flat, and what does a full garden cost?

    xvfb-run -s "-screen 0 1920x1080x24" python -m benchmarks.visits [--visits 1000]

Simulated visitors use the real kiosk, on a clock that runs as fast as it can draw.
"""

import argparse
import gc
import os
import random
import statistics
import tempfile
import time
from pathlib import Path

import psutil
from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QApplication

from life3d.exhibit.visitor import end_card, visit
from life3d.render.garden.seeds import own_tower
from tests.exhibit.stand import Stand


def memory(folder, visits):
    kept = {"keepsakes": str(folder / "kept"), "page_url": "https://museum.example/"}
    show, chance = (
        Stand(folder, ["garden", "last"], (640, 360), kept | {"gallery": 100}),
        random.Random(1),
    )
    visit._PACE, visit._ADMIRING_SECONDS, end_card._PICTURE = 0.01, 0, (270, 338)  # to be quick
    gc.freeze()  # as the display does
    print("| Visits | Memory, MB |\n|--:|--:|")
    for count in range(1, visits + 1):
        show.grow(*(QPoint(chance.randrange(640), chance.randrange(300)) for _point in range(4)))
        show.kiosk.viewport.draw()
        QApplication.processEvents()
        show.press("done")
        if count % (visits // 10) == 0:
            print(f"| {count} | {psutil.Process().memory_info().rss / 2**20:.0f} |", flush=True)
    show.kiosk.stop()


def frame_times(folder):
    """The garden with 100 visitors' towers, and the same kiosk showing one tower as a scene."""
    for scene in ("garden", "tower"):
        show = Stand(folder, [scene], (1920, 1080), {})
        show.kiosk.viewport.adapts = False
        show.kiosk.viewport.garden.towers = [own_tower(number) for number in range(100)]
        times = []
        for _frame in range(90):
            began = time.perf_counter()
            show.wait(1 / 30, 1 / 30)
            QApplication.processEvents()
            times.append(time.perf_counter() - began)
        print(f"{scene}: {1000 * statistics.median(times[30:]):.1f} ms a frame")
        show.kiosk.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--visits", type=int, default=1000)
    visits, _application = parser.parse_args().visits, QApplication([])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LIFE3D_HOME"] = folder
        frame_times(Path(folder))
        memory(Path(folder), visits)


if __name__ == "__main__":
    main()
