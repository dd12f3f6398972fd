"""Times `World.step` and the window's Go to against Golly's two engines, and shows their scaling.

    python benchmarks/engine.py [--rounds N] [--only TEXT]

Each case runs both sides in turn, and reports medians of simulation time with the compiled code
loaded. The exit status is 1 if two results differ.

QuickLife always runs on its infinite plane, its fastest case. A torus ends differently from the
plane, so there Golly checks our plane, and our plane checks our torus: in a soup repeated like
wallpaper, the middle copy is a torus for as long as the rim is out of reach.
"""

import argparse
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import tracemalloc
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import hashlife
import numpy as np

from life3d.analysis import identify
from life3d.engine import LIFE, Box, Cells, Grid, World, kernels, parse_rule, world_from_array
from life3d.engine.kernels import hashlife_pool
from life3d.formats import pattern_text, read_file
from life3d.game import Game

DENSITY = 0.375
ACORN = np.array([[[0, 1, 0, 0, 0, 0, 0], [0, 0, 0, 1, 0, 0, 0], [1, 1, 0, 0, 1, 1, 1]]], np.uint8)


@dataclass
class Case:
    name: str
    race: Callable[[int], list[float]]


def soup(*shape: int) -> np.ndarray:
    cells = np.random.default_rng(1).integers(0, 256, shape, np.uint8) < DENSITY * 256
    return cells.view(np.uint8)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def our_seconds(world: World, generations: int) -> tuple[float, float]:
    """A bare step, and the window's way, which also keeps the latest generations."""
    game = Game(world)
    hashlife_pool.forget()
    stepping = seconds(lambda: world.step(generations))
    hashlife_pool.forget()
    run, need = game.timeline.run, game.history_need
    times = (
        stepping,
        seconds(
            lambda: game.arrive(
                run.travel((world,), generations, need, hurried=True), refilled=False
            )
        ),
    )
    if not game.world.same_cells(world.step(generations)):
        sys.exit("Go to and step differ.")
    return times


def require_equal(ours: np.ndarray, theirs: np.ndarray) -> None:
    if not np.array_equal(ours, theirs):
        sys.exit("The two sides' results differ.")


def bgolly(start: Path, generations: int, *options: str) -> float:
    """Seconds that Golly spends stepping."""
    command = ["bgolly", "-b", "-m", str(generations), "-i", str(generations), *options, str(start)]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    stamps = re.findall(r"^([\d.e-]+) pop ", report, re.MULTILINE)
    return float(stamps[-1]) - float(stamps[0])


def against_golly(
    make: Callable[[], np.ndarray], rule: str, edge: str, generations: int, rounds: int
) -> list[float]:
    states = make()
    world, plane = (world_from_array(states, parse_rule(rule), e) for e in (edge, "infinite"))
    options = ["-a", "QuickLife" if world.rule.states == 2 else "Generations"]
    with tempfile.TemporaryDirectory() as folder:
        start, end = Path(folder, "start.rle"), Path(folder, "end.rle")
        start.write_text(pattern_text(plane))
        theirs, times = [], []
        for done in range(rounds):
            theirs.append(bgolly(start, generations, *options, *([] if done else ["-o", str(end)])))
            times += [our_seconds(world, generations) for _ in "123"]
        cells = read_file(end).cells
    result = plane.step(generations).cells()
    require_equal(*(listed(side) for side in (result, cells)))
    if edge == "torus":
        check_torus(world, states, generations)
    return [*np.median(times, axis=0), statistics.median(theirs)]


def listed(cells: Cells) -> np.ndarray:
    cells = cells.centred_on((0, 0, 0)).in_reading_order()
    return np.column_stack([cells.xyz, cells.states])


def check_torus(torus: World, states: np.ndarray, generations: int) -> None:
    rim = (generations, generations)
    wallpaper = world_from_array(np.pad(states, ((0, 0), rim, rim), "wrap"), torus.rule, "infinite")
    middle = wallpaper.step(generations).window(Box((*rim, 0), torus.size))
    require_equal(torus.step(generations).to_array(), middle[0])


def three_sums(alive: np.ndarray) -> np.ndarray:
    """One step of 3D4,5/5 on a wrapping volume, the usual numpy way."""
    block = np.pad(alive, 1, "wrap")
    block = block[:-2] + block[1:-1] + block[2:]
    block = block[:, :-2] + block[:, 1:-1] + block[:, 2:]
    block = block[:, :, :-2] + block[:, :, 1:-1] + block[:, :, 2:]
    return ((block == 5) | ((block == 6) & alive.view(bool))).view(np.uint8)


def against_numpy(generations: int, rounds: int) -> list[float]:
    states = soup(128, 128, 128)
    world = world_from_array(states, parse_rule("3D4,5/5"), "torus")

    def rival() -> np.ndarray:
        alive = states
        for _ in range(generations):
            alive = three_sums(alive)
        return alive

    require_equal(world.step(generations).to_array(), rival())
    times = [(*our_seconds(world, generations), seconds(rival)) for _ in range(3 * rounds)]
    return list(np.median(times, axis=0))


def cases() -> Iterator[Case]:
    for side, rule, edge, generations in [
        (1024, "Life", "infinite", 1000),
        (1024, "Life", "infinite", 10_000),
        (1024, "HighLife", "infinite", 1000),
        (1024, "Day & Night", "infinite", 1000),
        (1024, "B3/S2-i34q", "infinite", 1000),
        (1024, "B2-a/S12", "infinite", 1000),
        (256, "Star Wars", "infinite", 200),
        (1024, "Life", "torus", 1000),
        (1024, "HighLife", "torus", 1000),
        (4096, "Life", "torus", 200),
    ]:
        race = partial(against_golly, partial(soup, 1, side, side), rule, edge, generations)
        where = "torus" if edge == "torus" else "soup on the plane"
        yield Case(f"{side}x{side} {where}, {rule}, {generations:,} generations", race)
    race = partial(against_golly, lambda: ACORN, "Life", "infinite", 5206)
    yield Case("Acorn on the plane, 5,206 generations", race)
    yield Case("128-cube, 3D4,5/5, 20 generations (three numpy sums)", partial(against_numpy, 20))


def print_races(rounds: int, only: str) -> None:
    print("| Case | `step`, ms | Go to, ms | Rival, ms | `step` ratio | Go to ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    for case in cases():
        if only in case.name:
            step, go_to, theirs = times = case.race(rounds)
            figures = " | ".join(f"{took * 1e3:.1f}" for took in times)
            print(f"| {case.name} | {figures} | {theirs / step:.1f}x | {theirs / go_to:.1f}x |")


def print_grids(rounds: int) -> None:
    """The fastest of several steps of one soup, each grid in turn. The target is 0.5."""
    grids = "Tn,n", "Kn*,n", "Kn,n*", "Cn,n", "Sn", "Mn,n", "Tn+5,n"
    print("\n| Side | Torus, µs | " + " | ".join(grids[1:]) + " |")
    print("|--:" * (len(grids) + 1) + "|")
    for side, generations in [(64, 4000), (256, 4000), (1024, 1000), (4096, 100)]:
        states = soup(1, side, side)
        sized = (Grid.parse(grid.replace("n", str(side))) for grid in grids)
        worlds = [world_from_array(states, LIFE, grid) for grid in sized]
        steps = [partial(world.step, generations) for world in worlds]
        torus, *others = np.min([list(map(seconds, steps)) for _ in range(5 * rounds)], axis=0)
        ratios = " | ".join(f"{torus / took:.2f}x" for took in others)
        print(f"| {side} | {torus / generations * 1e6:.2f} | {ratios} |", flush=True)


def peak_bytes(work: Callable[[], object]) -> int:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def print_scaling(rounds: int) -> None:
    print("\n| Case | Cells | Time | Peak memory |\n|---|--:|--:|--:|")
    for name, rule, edge, shapes, work in [
        ("Torus", "Life", "torus", [(1, 1024, 1024), (1, 3264, 3264)], lambda w: w.step(1000)),
        ("Plane", "Life", "infinite", [(1, 1024, 1024), (1, 3264, 3264)], lambda w: w.step(1000)),
        ("Plane", "Life", "infinite", [(1, 3264, 3264), (1, 10320, 10320)], lambda w: w.step(200)),
        ("Volume", "4555", "torus", [(119,) * 3, (256,) * 3], lambda w: w.step(20)),
        ("`identify`", "Life", "torus", [(1, 1024, 1024), (1, 3264, 3264)], limited_identify),
    ]:
        figures = []
        for shape in shapes:
            run = partial(work, world_from_array(soup(*shape), parse_rule(rule), edge))
            took = statistics.median(seconds(run) for _ in range(rounds))
            figures.append(np.array([np.prod(shape), took, peak_bytes(run)]))
        cells, took, memory = figures[1] / figures[0]
        sides = f"{shapes[0][-1]} to {shapes[1][-1]} a side"
        peak = f"{memory:.1f}x, to {figures[1][2] / 1e6:.0f} MB"
        print(f"| {name}, {sides} | {cells:.1f}x | {took:.1f}x | {peak} |", flush=True)


def limited_identify(world: World) -> None:
    identify(world, limit=2000)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument(
        "--only", default="", help="run the races whose name has this text, or grids"
    )
    options = parser.parse_args()
    if not shutil.which("bgolly"):
        sys.exit("bgolly is missing: install Golly.")
    kernels.load()
    if options.only != "grids":
        print_races(options.rounds, options.only)
        hashlife.print_races(options.rounds, options.only)
    if options.only in ("", "grids"):
        print_grids(options.rounds)
    if not options.only:
        print_scaling(options.rounds)


if __name__ == "__main__":
    main()
