"""How the program feels: time to start, time to stop, memory, and CPU use while paused.

Needs a display and xdotool:  python benchmarks/feel.py
"""

import compileall
import contextlib
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from stalls import CASES

import life3d

ROUNDS = 7

_BARE_WINDOW = """
import os, pyvistaqt
from PySide6.QtWidgets import QApplication
application = QApplication([])
view = pyvistaqt.QtInteractor(multi_samples=0, auto_update=False)
view.frameSwapped.connect(lambda: os._exit(0))
view.resize(1280, 720)
view.show()
application.exec()
"""

# Runs life3d, and calls `shown(game)` whenever a frame has been put on the screen.
_OUR_WINDOW = """
import os, sys, time
import life3d.window.start
from life3d.cli import main
from life3d.widgets.gl_surface import Canvas, DirectScreen
from PySide6.QtCore import QTimer
def watch(screen, paint):
    def painting(self, event):
        paint(self, event)
        if self.isVisible():
            QTimer.singleShot(0, lambda: shown(self.parent().viewer.game))
    screen.paintEvent = painting
for screen in (Canvas, DirectScreen):
    watch(screen, screen.paintEvent)
main(sys.argv[1:])
"""
_LEAVE_AT_FIRST_FRAME = "shown = lambda game: os._exit(0)"
_REPORT_STOPS = """
was_playing = False
def shown(game):
    global was_playing
    if was_playing != game.playing:
        print(time.time(), flush=True)
    was_playing = game.playing
"""


def seconds(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def compare(name: str, ours: list[str], rival: list[str], most: float) -> None:
    pairs = [(seconds(*ours), seconds(*rival)) for _round in range(ROUNDS)]
    our_time, their_time = map(statistics.median, zip(*pairs, strict=True))
    report(name, our_time / their_time, most, "x", f" ({our_time:.2f} s, {their_time:.2f} s)")


def report(name: str, value: float, most: float, unit: str, remark: str = "") -> None:
    shown = f"{value:.2f}" if value < 10 else f"{value:.0f}"
    print(
        f"| {name} | {shown}{unit}{remark}{' missed' * (value > most)} | {most:g}{unit} |",
        flush=True,
    )


def xdotool(*words: object) -> str:
    return subprocess.check_output(["xdotool", *map(str, words)], text=True, timeout=120).strip()


@contextlib.contextmanager
def window(*arguments: str) -> Iterator[psutil.Popen]:
    command = [sys.executable, "-c", _REPORT_STOPS + _OUR_WINDOW, "--fresh", *arguments]
    with psutil.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            name = xdotool(
                "search",
                "--sync",
                "--all",
                "--onlyvisible",
                "--pid",
                process.pid,
                "--name",
                "life3d",
            )
            xdotool("windowfocus", "--sync", name)
            time.sleep(2)
            yield process
        finally:
            process.kill()


def play_and_stop(process: psutil.Popen) -> tuple[float, float]:
    """The median milliseconds from the key to the stopped picture, and the most megabytes."""
    delays, memory = [], 0
    xdotool("key", "4")
    for _round in range(ROUNDS):
        xdotool("key", "space")
        process.stdout.readline()
        for _sample in range(40):
            time.sleep(0.1)
            memory = max(memory, process.memory_info().rss)
        pressed = time.time()
        xdotool("key", "space")
        delays.append((float(process.stdout.readline()) - pressed) * 1000)
    return statistics.median(delays), memory / 1e6


def main() -> None:
    compileall.compile_dir(Path(life3d.__file__).parent, quiet=1)  # as an install does
    print("| Measure | Result | At most |\n|---|---|---|")
    compare(
        "First frame, against a bare pyvistaqt window",
        ["-c", _LEAVE_AT_FIRST_FRAME + _OUR_WINDOW],
        ["-c", _BARE_WINDOW],
        1.3,
    )
    run = ["-m", "life3d", "run", "glider", "-g", "4"]
    compare("`life3d run glider -g 4`, against `import numpy`", run, ["-c", "import numpy"], 3)
    with window() as process:
        report("Memory, the first window at Fastest", play_and_stop(process)[1], 600, " MB")
        time.sleep(3)
        report("CPU while paused", process.cpu_percent(3), 1, "%")
    with window("random", "--size", "4096x4096", "--seed", "1") as process:
        delay, memory = play_and_stop(process)
        report("Stop, 4096x4096 at Fastest", delay, 200, " ms")
        report("Memory, 4096x4096", memory, 1500, " MB")
    cube = "--size", "256x256x256", "--rule", "4/4/5/M", "--density", "0.1", "--seed", "1"
    with window("random", *cube) as process:
        report("Memory, a 256-cube of five states", play_and_stop(process)[1], 1500, " MB")
    print("\n| Action | Longest wait of the event loop | Memory |\n|---|--:|--:|", flush=True)
    for name in CASES:  # a process each, so that one case's memory is not counted in the next
        subprocess.run([sys.executable, Path(__file__).with_name("stalls.py"), name], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["LIFE3D_HOME"] = home
        main()
