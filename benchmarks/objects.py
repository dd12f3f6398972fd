"""Times the census and the object tracker, in CPU time with the compiled steps loaded.

python benchmarks/objects.py [--only census|tracker]
"""

import argparse
import time
from collections.abc import Callable
from functools import partial

from life3d import catalog
from life3d.catalog.starters import welcome
from life3d.engine import LIFE, Box, Trail, World, kernels, parse_rule
from life3d.jobs import finish

LAYERS, FURTHER = 64, 48


def seconds(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return time.process_time() - start


def soup(side: int, generation: int) -> World:
    return catalog.random_world(LIFE, "torus", (side, side, 1), 0.35, 1).step(generation)


def run_of(world: World, length: int) -> Trail:
    worlds = [world]
    while len(worlds) < length:
        worlds.append(worlds[-1].step())
    return tuple(worlds)


def time_census(ash: World) -> None:
    first, again = (seconds(partial(catalog.census, ash)) for _round in range(2))
    objects = sum(row.count for row in catalog.census(ash))
    print(f"Census of {objects:,} objects: {first:.2f} s, and again {again:.2f} s")


def time_tracker(name: str, world: World, box: Box | None = None) -> None:
    run, tracker = run_of(world, LAYERS + FURTHER), catalog.object_tracker()
    tower = seconds(partial(finish, tracker.follow(run[:LAYERS], box)))
    trails = (run[age : age + LAYERS] for age in range(1, FURTHER + 1))
    steps = [1000 * seconds(partial(finish, tracker.follow(trail, box))) for trail in trails]
    print(f"{name:<32}{tower:>9.2f} s{sum(steps) / FURTHER:>10.1f} ms{max(steps):>9.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=("census", "tracker"))
    only = parser.parse_args().only
    kernels.load()
    ash = soup(1024, 30_000)
    if only != "tracker":
        time_census(ash)
    if only != "census":
        print(f"{'Tracker':<32}{f'{LAYERS} layers':>11}{'then each':>13}{'at worst':>12}")
        time_tracker("first board", welcome())
        time_tracker("first board, second time", welcome())
        time_tracker("Gosper gun", catalog.load("gosper-gun").world)
        time_tracker("256x256 soup", soup(256, 0))
        time_tracker("256x256 soup, generation 500", soup(256, 500))
        time_tracker("1024x1024 ash", ash)
        time_tracker(
            "2048x2048 soup, 128x128 in view", soup(2048, 500), Box((0, 0, 0), (128, 128, 1))
        )
        brain = catalog.random_world(parse_rule("/2/3"), "torus", (128, 128, 1), 0.35, 1)
        time_tracker("128x128 Brian's Brain", brain)
        volume = catalog.random_world(parse_rule("4555"), "torus", (48, 48, 48), 0.2, 1)
        time_tracker("48x48x48 soup, rule 4555", volume)


if __name__ == "__main__":
    main()
