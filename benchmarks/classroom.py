"""Forty pupils come to the desk's class at once, on loopback, while the teacher's window plays.

From the checkout, with a display:  python -m benchmarks.classroom
"""

import base64
import itertools
import multiprocessing
import os
import socket
import statistics
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from life3d.catalog import load
from life3d.game import Game
from life3d.learn.classroom.classroom import Classroom
from life3d.saves.save_file import Save
from life3d.web.site.site import site_files
from life3d.window.start import make_window, quick_switching
from life3d.window.window import Window
from tests.web.teacher import ask, fetch

PUPILS, SECONDS = 40, 12
JOURNAL = next(Path("tests/learn/samples/class-v1").glob("pupils/*/progress/*")).read_bytes()


def attend(link: str, number: int, paths: list[str]) -> tuple[float, list[float]]:
    """Fetch the whole site, take a seat, and then send new work every two seconds."""
    began, who = time.perf_counter(), {"name": str(number), "device": f"device {number}"}
    assert all(fetch(link, path, **{"Accept-Encoding": "gzip"})[0] == 200 for path in paths)
    assert ask(link, "class")["roster"] and ask(link, "seat", may_take=True, **who)["name"]
    coming, waits = time.perf_counter() - began, []
    while time.perf_counter() < began + SECONDS:
        soup = load("random", size="16x16", seed=number * 100 + len(waits)).world
        work = {"progress/a.json": JOURNAL + b" " * len(waits)}
        work[f"boards/{len(waits)}.life3d"] = Save.of(Game(soup)).encode()
        files = {
            name: {"data": base64.b64encode(data).decode(), "written": time.time()}
            for name, data in work.items()
        }
        sent = time.perf_counter()
        assert ask(link, "work", files=files, **who)["stamp"]
        waits.append(time.perf_counter() - sent)
        time.sleep(2)
    return coming, waits


def whole_class(link: str, paths: list[str]) -> str:
    with ThreadPoolExecutor(PUPILS) as threads:
        results = list(threads.map(lambda n: attend(link, n + 1, paths), range(PUPILS)))
    wait = statistics.median(wait for _coming, waits in results for wait in waits)
    return f"{max(coming for coming, _waits in results):.1f} s | {wait * 1000:.0f} ms"


def pauses(seconds: float) -> str:
    """How long the window goes without taking an event."""
    loop, timer, times = QEventLoop(), QTimer(interval=2), [time.perf_counter()]
    timer.timeout.connect(lambda: times.append(time.perf_counter()))
    timer.start()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()
    gaps = sorted(later - earlier for earlier, later in itertools.pairwise(times))
    return f"{gaps[len(gaps) * 99 // 100] * 1000:.0f} ms | {gaps[-1] * 1000:.0f} ms"


def show(window: Window, what: str) -> None:
    app = window.app
    if what == "A gun, playing":
        app.perform(app.game.play)
    else:
        app.perform(app.game.pause)
        app.navigation.show("class", "live")
        window.desk.live.show("towers" if what == "The wall of towers" else "pupils")
        app.front.refresh()


def measure(window: Window, folder: Path, what: str, pupils: ProcessPoolExecutor) -> None:
    folder.mkdir()
    Classroom(folder).replan(roster=[f"{n + 1} Pupil" for n in range(PUPILS)])
    window.desk.open_class.open(folder)
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    (server := window.desk.start.server).start(folder, "127.0.0.1", port)
    show(window, what)
    while not server.link:
        assert server.is_running, server.failure
        pauses(0.5)
    paths, alone = list(site_files({})), pauses(SECONDS / 2)
    coming = pupils.submit(whole_class, server.link, paths)
    print(f"| {what} | {alone} | {pauses(SECONDS)} | {coming.result()} |")
    assert all(pupil.earlier.solved for pupil in Classroom(folder).pupils())


def main() -> None:
    spawn = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, spawn) as pupils:
        os.environ["LIFE3D_HOME"] = home
        pupils.submit(os.nice, 10).result()  # real pupils bring their own processors
        _application = QApplication([])
        window = make_window(load("gosper-gun"), language="en")
        window.resize(1280, 720)
        window.show()
        print("| Shown | Alone: 99% | Longest | In class: 99% | Longest | All seated | A reply |")
        print("|---|--:|--:|--:|--:|--:|--:|")
        with quick_switching():
            for what in "A gun, playing", "The live table", "The wall of towers":
                measure(window, Path(home, what), what, pupils)
        window.quit()


if __name__ == "__main__":
    main()
