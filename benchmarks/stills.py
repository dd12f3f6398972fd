"""Times a 1920x1080 still at each quality, as whole processes.

python benchmarks/stills.py
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROUNDS = 3
SCENE = Path(__file__).parent.parent / "docs/images/tower.toml"


def seconds(quality: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--quality", quality, "-o", Path(folder, "still.png")]
        began = time.perf_counter()
        subprocess.run([sys.executable, "-m", "life3d", "render", SCENE, *options], check=True)
        return time.perf_counter() - began


if __name__ == "__main__":
    pairs = [(seconds("normal"), seconds("studio")) for _round in range(ROUNDS)]
    normal, studio = map(statistics.median, zip(*pairs, strict=True))
    print(f"normal {normal:.1f} s, studio {studio:.1f} s: {studio / normal:.1f}x")
