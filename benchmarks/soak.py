"""Is the kiosk's memory flat? Runs the real one through scene changes and simulated visitors.

    python benchmarks/soak.py [--minutes 30] [--screen 640x360] [--csv FILE]

It needs Xvfb and xdotool. The shipped scenes are hurried through in a few seconds each. The status
is 1 if the display restarted, skipped a scene, kept nothing, or grew by 10 MB after the warm-up.
"""

import argparse
import contextlib
import itertools
import json
import os
import random
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import tomlkit
from PySide6.QtCore import QSize

from life3d.exhibit.buttons import tile_side
from life3d.formats.toml.tables import read_toml
from life3d.playback.files.keys import MAX_SPEED
from life3d.playback.playlist import DEFAULT_PLAYLIST, load_playlist

SCENE_SECONDS = 2.5
VISITOR_EVERY = 58  # seconds from one's last touch to the next one's first
WARM_UP = 0.25  # of the run
MOST_GROWTH_MB = 10


def hurried(data, factor):
    """A scene's keys, with everything happening `factor` times sooner."""
    if isinstance(data, list):
        return [hurried(item, factor) for item in data]
    if not isinstance(data, dict):
        return data
    keys = {key: hurried(value, factor) for key, value in data.items()}
    keys |= {key: keys[key] / factor for key in ("at", "until", "length") if key in keys}
    return keys | ({"speed": min(keys["speed"] * factor, MAX_SPEED)} if "speed" in keys else {})


def write_playlist(folder):
    scenes = load_playlist(DEFAULT_PLAYLIST).scenes
    for path in scenes:
        data = read_toml(path)
        text = tomlkit.dumps(hurried(data, data["length"] / SCENE_SECONDS))
        (folder / path.name).write_text(text, "utf-8")
    kiosk = {"idle": 18, "countdown": 3, "fade": 0.5, "gallery": 2, "museum": "Museum"}
    kiosk |= {"keepsakes": "kept", "keepsakes_mb": 20, "keepsake_url": "https://museum.example/"}
    playlist = {"version": 2, "scenes": [path.name for path in scenes], "kiosk": kiosk}
    (folder / "soak.toml").write_text(tomlkit.dumps(playlist), "utf-8")
    return folder / "soak.toml"


def visitor(chance, width, height):
    """The xdotool commands of one visit: every button and gesture, and last a drawing."""
    side = tile_side(QSize(width, height))

    def somewhere():
        return chance.randrange(width // 4, width * 3 // 4), chance.randrange(side, height // 2)

    def button(place):
        pitch = min(side * 1.15, width / 7)
        return f"mousemove {round(width / 2 + (place - 3) * pitch)} {height - side // 2} click 1"

    def stroke():
        points = ["mousemove {} {}".format(*somewhere()) for _point in range(4)]
        return " ".join([points[0], "mousedown 1", *points[1:], "mouseup 1"])

    yield stroke()
    for _step in range(12):
        others = (
            stroke(),
            f"click {chance.choice((4, 5))}",
            f"key {chance.choice(('space', 'Left'))}",
        )
        yield chance.choice([*[button(chance.randrange(7))] * 3, *others])
    yield from [f"sleep 0.3 {button(0.5)}", f"sleep 0.3 {button(0.2)}", stroke()]


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def soak(minutes, screen, folder, log):
    """The status twice a second, and the number of visits."""
    width, height = map(int, screen.split("x"))
    status, samples, visits, chance = folder / "status.json", [], 0, random.Random(1)
    xvfb = [
        "Xvfb",
        "-displayfd",
        "1",
        "-screen",
        "0",
        f"{screen}x24",
        "-nolisten",
        "tcp",
        "-noreset",
    ]
    kiosk = [sys.executable, "-m", "life3d", "exhibit", write_playlist(folder)]
    with running(xvfb, stdout=subprocess.PIPE, text=True) as server:
        number = server.stdout.readline().strip()
        environment = os.environ | {"DISPLAY": f":{number}", "LIFE3D_HOME": str(folder)}
        environment.pop("WAYLAND_DISPLAY", None)
        with running([*kiosk, "--status-file", status], env=environment) as supervisor:
            began = time.monotonic()
            due, moves = began + VISITOR_EVERY, iter(())
            while (now := time.monotonic()) < began + 60 * minutes:
                if supervisor.poll() is not None:
                    sys.exit("The kiosk has ended.")
                if now > due:
                    moves, visits = visitor(chance, width, height), visits + 1
                if move := next(moves, None):
                    subprocess.run(["xdotool", *move.split()], env=environment, check=True)
                    due = now + VISITOR_EVERY
                if status.exists():
                    own = psutil.Process(supervisor.pid).memory_info().rss / 2**20
                    sample = {"seconds": round(now - began, 1), "supervisor_mb": round(own, 1)}
                    samples.append(sample | json.loads(status.read_text()))
                    print(*samples[-1].values(), sep=",", file=log, flush=True)
                time.sleep(0.4)
    return samples, visits


def growth(samples, key):
    """Medians of the first and the last fifth after the warm-up: several rounds of scenes each."""
    values = [sample[key] for sample in samples[round(len(samples) * WARM_UP) :]]
    fifth = max(1, len(values) // 5)
    return statistics.median(values[:fifth]), statistics.median(values[-fifth:]), max(values)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=30)
    parser.add_argument("--screen", default="640x360")
    parser.add_argument("--csv", default=os.devnull, help="write every sample there as it is taken")
    arguments = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that its processes end too
    with tempfile.TemporaryDirectory() as folder, Path(arguments.csv).open("w") as log:
        samples, visits = soak(arguments.minutes, arguments.screen, Path(folder), log)
        kept = len(list(Path(folder).glob("kept/*.rle")))
        skipped = Path(folder, "exhibit.log").read_text("utf-8").count("Skipping")

    changes = sum(a["scene"] != b["scene"] for a, b in itertools.pairwise(samples))
    last = samples[-1]
    print(f"{last['seconds'] / 60:.1f} minutes at {arguments.screen}: {changes} scene changes,")
    print(f"{visits} visitors, {last['frames']} frames, {last['restarts']} restarts,")
    print(f"{skipped} scenes skipped, {kept} keepsakes in the folder")
    flat = kept > 0 and not (last["restarts"] or skipped)
    for name, key in (("display", "rss_mb"), ("supervisor", "supervisor_mb")):
        early, late, peak = growth(samples, key)
        print(f"{name}: {early:.1f} MB after warm-up, {late:.1f} at the end", end=" ")
        print(f"({late - early:+.1f}), peak {peak:.1f}")
        flat &= late - early < MOST_GROWTH_MB
    return 0 if flat else 1


if __name__ == "__main__":
    sys.exit(main())
