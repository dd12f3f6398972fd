"""The soup search, beside a plain Python loop:  python benchmarks/search.py

Times are on the clock, and include starting the processes.
"""

import time
from collections.abc import Callable
from functools import partial

import psutil

import life3d
from life3d.engine import kernels

SOUPS = 40_000


def rate(soups: int, work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return soups / (time.perf_counter() - began)


def loop() -> None:
    for number in range(60):
        soup = life3d.load(f"soup:b{number}")
        life3d.census(soup.step(life3d.identify(soup).since + 100))


def main() -> None:
    kernels.load()
    plain = rate(60, loop)
    print("| Way | Soups a second | Times the loop |\n|---|--:|--:|")
    print(f"| `identify` and `census` in a loop | {plain:,.0f} | 1 |")
    for jobs in (1, 2):
        its = rate(SOUPS, partial(life3d.search, soups=SOUPS, seed="b", jobs=jobs))
        print(f"| Life, `--jobs {jobs}` | {its:,.0f} | {its / plain:.0f} |")
    for rule in ("B36/S23", "B3/S2-i34q", "3D4,5/5"):
        its = rate(4000, partial(life3d.search, rule, 4000, "b", jobs=2))
        print(f"| {rule}, `--jobs 2` | {its:,.0f} | |")
    for seed in "cde":
        life3d.search(soups=SOUPS, seed=seed, jobs=1)
        print(f"Memory after {SOUPS:,} more: {psutil.Process().memory_info().rss / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
