"""Frames a second of the real kiosk at 1920x1080, beside those of another checkout.

    git worktree add ../before COMMIT
    python benchmarks/kiosk.py ../before [SCENE...] [--seconds 8]

It needs Xvfb. Both play that checkout's scene files, from their beginning and after the same
warm-up, and neither may draw more plainly to keep up.
"""

import argparse
import contextlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

WARM_UP_SECONDS = 3
XVFB = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
# What each checkout's Python runs first, so that its pictures keep all their pixels and light.
PIN = """
import importlib, importlib.util
place = "life3d.shading" if importlib.util.find_spec("life3d.shading") else "life3d.widgets"
importlib.import_module(f"{place}.detail")._SLOW_FRAMES = 1e9
"""


@contextlib.contextmanager
def running(command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def frame_rate(checkout, scene, seconds, display):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "sitecustomize.py").write_text(PIN)
        status = Path(folder, "status.json")
        environment = os.environ | {"DISPLAY": display, "LIFE3D_HOME": folder}
        environment["PYTHONPATH"] = os.pathsep.join(
            [str(checkout), folder, os.getenv("PYTHONPATH", "")]
        )
        command = [sys.executable, "-P", "-m", "life3d", "exhibit", scene, "--status-file", status]

        def next_count():
            """The frames so far, as soon as that number changes, and the time."""
            first = None
            while kiosk.poll() is None:
                frames = json.loads(status.read_text())["frames"] if status.exists() else 0
                if first is not None and frames != first:
                    return frames, time.monotonic()
                first = frames
                time.sleep(0.02)
            sys.exit(f"The kiosk of {checkout} has ended. Are its dependencies installed?")

        with running(command, env=environment, stderr=subprocess.DEVNULL) as kiosk:
            next_count()
            time.sleep(WARM_UP_SECONDS)
            before, began = next_count()
            time.sleep(seconds)
            after, ended = next_count()
    return (after - before) / (ended - began)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("older", type=lambda path: Path(path).resolve())
    parser.add_argument("scenes", nargs="*")
    parser.add_argument("--seconds", type=float, default=8)
    arguments = parser.parse_args()
    files = sorted(arguments.older.glob("scenes/*.toml"))
    files = [
        file for file in files if file.stem in (arguments.scenes or {file.stem} - {"playlist"})
    ]
    ratios = []
    with running(XVFB, stdout=subprocess.PIPE, text=True) as server:
        display = f":{server.stdout.readline().strip()}"
        for file in files:
            old, new = (
                frame_rate(checkout, file, arguments.seconds, display)
                for checkout in (arguments.older, Path(__file__).parents[1])
            )
            ratios.append(new / old)
            print(f"{file.stem:14} {old:5.1f} {new:5.1f} {new / old:5.2f}x", flush=True)
    print(f"least {min(ratios):.2f}x, geometric mean {statistics.geometric_mean(ratios):.2f}x")


if __name__ == "__main__":
    main()
