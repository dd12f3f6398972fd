"""How reading and writing RLE scale: a soup of about 1 MB, and one ten times as large.

Run `python benchmarks/reading.py`. The status is 1 if a target is missed or a world changes.
"""

import statistics
import time
from collections.abc import Callable

from life3d.catalog import place, random_world
from life3d.engine import LIFE
from life3d.formats import pattern_text, read_pattern

SIDES = (1160, 3668)  # soups at 50% take about 0.76 bytes a cell
MOST_SECONDS = 2.0
MOST_GROWTH = 1.5  # the time per byte of the large file, over that of the small


def median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return statistics.median(times)


def measure(edge: str, side: int) -> tuple[float, float]:
    """Print one row. Returns the megabytes, and the seconds from bytes to a world."""
    world = random_world(LIFE, edge, (side, side, 1), 0.5, seed=1)
    data = pattern_text(world).encode()
    if not place(read_pattern(data)).world.same_cells(world):
        raise SystemExit("The world that was read is not the one that was written.")
    writing = median_seconds(lambda: pattern_text(world))
    reading = median_seconds(lambda: read_pattern(data))
    opening = median_seconds(lambda: place(read_pattern(data)))
    megabytes = len(data) / 1e6
    print(
        f"{edge:9} {megabytes:5.1f} MB {world.population:>10,} cells   "
        f"write {writing:.3f} s   read {reading:.3f} s   read into a world {opening:.3f} s"
    )
    return megabytes, opening


def main() -> int:
    missed = False
    for edge in ("torus", "infinite"):
        (small, quick), (large, slow) = (measure(edge, side) for side in SIDES)
        met = slow < MOST_SECONDS and slow / quick < MOST_GROWTH * large / small
        missed |= not met
        verdict = "met" if met else "MISSED"
        print(f"{large / small:.1f} times the bytes, {slow / quick:.1f} times the time: {verdict}")
    return int(missed)


if __name__ == "__main__":
    raise SystemExit(main())
