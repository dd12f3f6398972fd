"""`World.step` and Go to beside bgolly's HashLife at its best step. `engine.py` runs this too.

Times are CPU seconds of simulation, the least of some rounds, each side with an empty memory.
Golly's is that of a whole run, less that of one which only loads the file.
"""

import contextlib
import math
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil

from life3d.catalog import load
from life3d.engine import LIFE, Stepper, limits, world_from_array
from life3d.engine.kernels import hashlife_pool
from life3d.errors import LimitError
from life3d.formats import write_pattern
from life3d.game import Game

GOLLY = Path("/usr/share/golly/Patterns")
CASES = [  # and the exponent of the generation
    ("Life/Breeders/breeder.lif", 30),
    ("Life/Methuselahs/lidka-predecessor.rle", 15),
    ("soup", 14),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 20),
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/metapixel-p216-gun.mc.gz", 18),
    ("HashLife/loafer-gun-p8388608-linear.mc.gz", 20),
    ("HashLife/linear-propagator-p237228340.mc.gz", 20),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 18),
    ("HashLife/catacryst.mc", 20),
    ("HashLife/metacatacryst.mc", 28),
    ("HashLife/gotts-dots.mc", 48),
    ("HashLife/hexadecimal.mc.gz", 14),
    ("HashLife/jagged.mc", 24),
    ("HashLife/mosquito5.mc", 21),
    ("HashLife/unlimited-novelty.mc", 18),
]
SLOW_ENOUGH = 0.1  # seconds of Golly's, for a case to count
LEAST_RATIO, LEAST_MEAN = 0.7, 2


def bgolly(file, generations, step, *options, timeout=None):
    """CPU seconds, and what it prints."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = ["bgolly", "-a", "HashLife", "-M", "1024", "-m", str(generations), "-i", str(step)]
    try:
        done = subprocess.run(
            [*command, *options, file], capture_output=True, text=True, check=True, timeout=timeout
        )
    except subprocess.TimeoutExpired:
        return math.inf, ""
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, done.stdout


def gollys_best(file, exponent, rounds):
    """Its seconds at the best of some steps, that step's exponent, and the population."""
    loading = min(bgolly(file, 0, 1, "-q", "-q")[0] for _round in range(rounds))
    times = {}
    for power in range(exponent, max(exponent - 13, 0), -3):
        patience = 1 + 2 * min(times.values()) if times else None
        times[power] = bgolly(file, 2**exponent, 2**power, "-q", "-q", timeout=patience)[0]
    best = min(times, key=times.get)
    again = [bgolly(file, 2**exponent, 2**best, "-q", "-q")[0] for _round in range(rounds - 1)]
    report = bgolly(file, 2**exponent, 2**best)[1]
    population = int(re.findall(r"(?m): ([\d,]+)$", report)[-1].replace(",", ""))
    return min(times[best], *again, math.inf) - loading, best, population


def our_seconds(work, file, rounds):
    """And the population."""
    times = []
    for _round in range(rounds):
        world = load(file).world
        hashlife_pool.forget()
        began = time.process_time()
        later = work(world)
        times.append(time.process_time() - began)
    return min(times), later.population


def gone_to(world, generation):
    game = Game(world)
    result = game.timeline.run.travel((world,), generation, game.history_need, hurried=True)
    game.arrive(result, refilled=False)
    return game.world


def start_of(name, soup_side=512):
    if name != "soup":
        return load(GOLLY / name).world.at_generation(0)
    cells = np.random.default_rng(1).random((1, soup_side, soup_side)) < 0.5
    return world_from_array(cells.view(np.uint8), LIFE, "infinite")


def race(name, exponent, rounds):
    """Prints a row, and returns Golly's seconds and those of `step`."""
    world = start_of(name)
    with tempfile.TemporaryDirectory() as folder:
        write_pattern(world, file := Path(folder, "start.mc"))
        theirs, best, population = gollys_best(file, exponent, rounds)
        step, stepped = our_seconds(lambda world: world.step(2**exponent), file, rounds)
        go_to, gone = our_seconds(lambda world: gone_to(world, 2**exponent), file, rounds)
    if not population == stepped == gone:
        sys.exit(f"{name}: the populations differ.")
    ratio = f"{theirs / step:.1f}x" if theirs > SLOW_ENOUGH else ""
    figures = f"{step:.2f} | {go_to:.2f} | {theirs:.2f} (2^{best}) | {ratio}"
    print(f"| {Path(name).name.split('.')[0]} | 2^{exponent} | {figures} |", flush=True)
    return theirs, step


def print_races(rounds, only):
    print("\n| Pattern | Generations | `step`, s | Go to, s | Golly, s (its step) | Ratio |")
    print("|---|--:|--:|--:|--:|--:|")
    times = [race(name, n, rounds) for name, n in CASES if only in f"HashLife {name}"]
    if ratios := [theirs / ours for theirs, ours in times if theirs > SLOW_ENOUGH]:
        least, mean = min(ratios), statistics.geometric_mean(ratios)
        print(
            f"Least {least:.2f}x (target {LEAST_RATIO}), geometric mean {mean:.2f}x ({LEAST_MEAN})"
        )

    if only in "HashLife patience":
        print_patience()


def print_patience(seconds=20):
    """Cancel takes effect between two calls of the stepper, so the longest call is its delay."""
    print("\n| Run towards 2^40 | Cap, MB | Growth, MB | Longest call, ms |\n|---|--:|--:|--:|")
    process = psutil.Process()
    for name, cap in (("HashLife/hexadecimal.mc.gz", 128), ("soup", 128), ("soup", 1024)):
        world, stepper, gaps = start_of(name, 2048), Stepper(), []
        hashlife_pool.forget()
        limits.set_memory(cap)
        before = most = process.memory_info().rss
        with contextlib.suppress(LimitError):
            while sum(gaps) < seconds and world.generation < 2**40:
                began = time.perf_counter()
                world = stepper.towards(world, 2**40)
                gaps.append(time.perf_counter() - began)
                most = max(most, process.memory_info().rss)
        figures = f"{cap} | {(most - before) / 2**20:.0f} | {1000 * max(gaps):.0f}"
        print(f"| {Path(name).name.split('.')[0]} | {figures} |", flush=True)
