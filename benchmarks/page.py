"""The page in Chromium: its size, its start, the cost of a generation, and its memory.

From the checkout:  python -m benchmarks.page [--minutes 10]
"""

import argparse
import contextlib
import gzip
import json
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from life3d.catalog import load
from life3d.game import Game, Look
from life3d.saves.links import write_link
from life3d.web.site.site import site_files, write_site
from tests.web.browser import Host, Tab, device, hosting, launch

SCHOOL_NETWORK = 20e6 / 8  # bytes a second

# Runs in the page's Python. The other timers, for the panel and the save, are not fired.
TIMED_STEPS = """
import js, json, time
session, times = js.session, []
session.app.viewer.objects.deferred = False  # so that finding the objects is timed too
for _generation in range(60):
    began = time.perf_counter()
    session.app.perform(lambda: session.app.game.step(1))
    session.picture.draw()
    times.append(time.perf_counter() - began)
session.app.viewer.objects.deferred = True
json.dumps(times)
"""


class SlowHost(Host):
    """All of its answers share one line."""

    line = threading.Lock()

    def copyfile(self, source, output) -> None:
        while chunk := source.read(2**16):
            with self.line:
                time.sleep(len(chunk) / SCHOOL_NETWORK)
            output.write(chunk)


def browsers_processes() -> list[psutil.Process]:
    return [each for each in psutil.Process().children(recursive=True) if "chrom" in each.name()]


@contextlib.contextmanager
def slowed_four_times() -> Iterator[None]:
    """Hold all of the browser for 30 ms in every 40. Its own throttle would spare the worker."""
    has_ended = threading.Event()

    def hold() -> None:
        rounds = 0
        while not has_ended.wait(0.01):
            if rounds % 25 == 0:
                processes = browsers_processes()
            rounds += 1
            for pause in (psutil.Process.suspend, psutil.Process.resume):
                for process in processes:
                    with contextlib.suppress(psutil.NoSuchProcess):
                        pause(process)
                time.sleep(0.03 if pause is psutil.Process.suspend else 0)

    thread = threading.Thread(target=hold)
    thread.start()
    try:
        yield
    finally:
        has_ended.set()
        thread.join()


def two_visits(browser: Browser, address: str) -> list[float]:
    """The seconds to the first paint, to taking input, and to that again on a second visit."""
    context, seconds = device(browser, service_workers="allow"), []
    for _visit in range(2):
        page = context.new_page()
        page.goto(address, wait_until="commit")
        page.wait_for_selector("html[data-generation]", state="attached")
        seconds.append(page.evaluate("performance.now()") / 1000)
        if len(seconds) == 1:
            paint = "performance.getEntriesByName('first-contentful-paint')[0].startTime"
            seconds.insert(0, page.evaluate(paint) / 1000)
            page.evaluate("navigator.serviceWorker.ready.then(() => 0)")
        page.close()
    context.close()
    return seconds


def report_start(name: str, browser: Browser, address: str, rounds: int) -> None:
    times = zip(*(two_visits(browser, address) for _round in range(rounds)), strict=True)
    print(f"| {name} | " + " | ".join(f"{statistics.median(each):.1f} s" for each in times) + " |")


def soup_link(**look: object) -> str:
    game = Game(load("random", size="64x64", density=0.375, seed=1).world, Look(**look))
    game.go_to(100)
    return f"board={write_link(game, 1)}"


def report_steps(tab: Tab) -> None:
    print("\n| A step and its frame | Cubes | Median | Slowest tenth |\n|---|--:|--:|--:|")
    for name, look in {
        "64x64 board": {"trails": True},
        "The same, with names": {"trails": True, "labels": True},
        "Its 48-layer tower, by time": {"view": "tower", "layers": 48, "colour": "time"},
        "The same, by kind": {"view": "tower", "layers": 48, "colour": "kind"},
    }.items():
        tab.links_to(soup_link(**look))
        tab.push("Fit")
        answer = tab.worker.evaluate("code => pyodide.runPython(code)", TIMED_STEPS)
        times = sorted(json.loads(answer))
        cubes = tab.ask("viewer.frame.cubes.lattice.count")
        print(f"| {name} | {cubes:,} | {times[30] * 1000:.1f} ms | {times[54] * 1000:.1f} ms |")


def report_memory(tab: Tab, minutes: float) -> None:
    print(
        "\n| Minute of play | Generation | Python's heap | All of the browser |\n|--:|--:|--:|--:|"
    )
    tab.links_to("source=random")  # a bounded board, or the world itself would grow
    tab.push("Glider gun", "Tower", "Fast")
    tab.push("Play", settle=False)
    for fifth in range(1, 6):
        tab.page.wait_for_timeout(minutes * 60_000 / 5)
        heap = tab.worker.evaluate("pyodide._module.HEAPU8.length") / 1e6
        whole = sum(process.memory_full_info().pss for process in browsers_processes()) / 1e6
        print(f"| {minutes * fifth / 5:g} | {tab.counts[0]:,} | {heap:.0f} MB | {whole:.0f} MB |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=float, default=10, help="of play, for the memory")
    minutes = parser.parse_args().minutes
    files = site_files({})
    print(f"{sum(len(gzip.compress(data)) for data in files.values()) / 1e6:.1f} MB gzipped\n")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        write_site(Path(folder), files)
        browser = launch(playwright)
        with hosting(folder) as address, hosting(folder, SlowHost) as slow_address:
            print("| Start | First paint | Takes input | Second visit |\n|---|--:|--:|--:|")
            report_start("From the same machine", browser, address, 3)
            report_start("Over 20 Mbit/s", browser, slow_address, 1)
            with slowed_four_times():
                report_start("Processor slowed four times", browser, address, 1)
            tab = Tab(device(browser, reduced_motion="reduce")).open(address)
            report_steps(tab)
            if minutes:
                report_memory(tab, minutes)


if __name__ == "__main__":
    main()
