"""Tables, Larger than Life and Lenia, beside bgolly:  python benchmarks/rules.py [JVN_FOLDER]

Times are CPU seconds of simulation, with an empty memory on each side. Golly's is that of a whole
run at its best step, less that of one which only loads the file. JVN_FOLDER holds the tables of
JvN29, Nobili32 and Hutton32; without it, their replicators are left out.
"""

import math
import resource
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from life3d.catalog import load, place, random_world
from life3d.engine import Cells, Grid, World, kernels
from life3d.engine.kernels import hashlife_pool
from life3d.formats import RuleFinder, read_bytes, read_pattern, write_pattern
from life3d.game import Game

GOLLY = Path("/usr/share/golly")
SOUPS = [  # a rule, the side of its soup, and the generations
    ("WireWorld", 512, 100),
    ("LifeHistory", 512, 300),
    ("Codd", 512, 100),
    ("Langtons-Loops", 512, 100),
    ("Tempesti", 512, 50),
    ("R5,C0,M1,S34..58,B34..45,NM", 1024, 100),
    ("R5,C0,M1,S34..58,B34..45,NM:T1024,1024", 1024, 100),
    ("R10,C255,M1,S123..212,B123..170,NM:T1024,1024", 1024, 100),
    ("R8,C0,M1,S45..75,B45..60,NN:T1024,1024", 1024, 100),
    ("R13,C0,M1,S162..276,B162..214,NC:T1024,1024", 1024, 50),
    ("R100,C0,M1,S10000..20200,B10000..20200,NM:T1024,1024", 1024, 50),
]
LONG_RUNS = [  # and the exponent of the generation
    ("WireWorld/primes.mc", 20),
    ("Self-Rep/Devore/Devore-rep.rle", 24),
    ("Self-Rep/Codd/Goucher-replicator.mc.gz", 20),
    ("Self-Rep/JvN/sphinx.mc.gz", 20),
    ("Self-Rep/JvN/N-compressed-replicator.rle", 24),
    ("Self-Rep/JvN/Hutton-replicator.rle", 16),
    ("Loops/Evoloop.rle", 11),
]


def algorithm_for(world: World) -> str:
    if not world.rule.can_leap:
        return "Larger than Life"
    return "JvN" if str(world.rule) in ("JvN29", "Nobili32", "Hutton32") else "RuleLoader"


def bgolly(file: Path, world: World, end: int, step: int, *more: str, most: float = 120) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    options = ["-a", algorithm_for(world), "-s", f"{GOLLY}/Rules/", "-M", "1024", "-q", "-q"]
    try:
        command = ["bgolly", *options, "-m", str(end), "-i", str(step), *more, str(file)]
        subprocess.run(command, capture_output=True, check=True, timeout=most)
    except subprocess.TimeoutExpired:
        return math.inf
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(name: str, file: Path, world: World, n: int, steps: list[int], folder: Path) -> None:
    hashlife_pool.forget()
    began = time.process_time()
    ours = world.step(n)
    seconds, end = time.process_time() - began, world.generation + n
    best = math.inf, 1
    for step in steps:
        best = min(best, (bgolly(file, world, end, step, most=min(120, 2 * best[0] + 1)), step))
    theirs = best[0] - bgolly(file, world, world.generation, 1)
    out = folder / ("end.mc" if world.can_leap else "end.rle")
    bgolly(file, world, end, best[1], "-o", str(out))
    assert is_same(ours, place(read_pattern(read_bytes(out), rule=world.rule)).world), name
    print(f"| {name} | {seconds:.2f} | {theirs:.2f} | {theirs / seconds:.1f}x |", flush=True)


def is_same(one: World, other: World) -> bool:
    if one.can_leap:
        return one.same_shape(other)
    return Cells.same_as(*(each.cells().centred_on((0, 0, 0)) for each in (one, other)))


def lenia() -> None:
    """As the window plays it, one generation after another, but with no drawing."""
    game = Game(random_world(load("orbium").world.rule, "torus", (256, 256, 1), 0.35, 1))
    began = time.perf_counter()
    for _generation in range(300):
        game.step(1)
    print(f"\nLenia, 256x256: {300 / (time.perf_counter() - began):.0f} generations a second")


def main() -> None:
    kernels.load()
    tables = Path(sys.argv[1]) if sys.argv[1:] else None
    print("| Case | life3d, s | Golly, s | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        for text, side, n in SOUPS:
            rule, grid = RuleFinder().parse(text)
            world = random_world(rule, grid or Grid.of("infinite", None), (side, side, 1), 0.5, 1)
            write_pattern(world, file := folder / "soup.rle")
            steps = [n, 1] if world.can_leap else [1]
            compare(f"{side}x{side} soup, {text}, {n} generations", file, world, n, steps, folder)
        for name, exponent in LONG_RUNS:
            if tables or "JvN" not in name:
                file = GOLLY / "Patterns" / name
                world = place(read_pattern(read_bytes(file), folder=tables)).world
                steps = [2**exponent, 2 ** (exponent - 4)]
                compare(f"{file.name}, 2^{exponent}", file, world, 2**exponent, steps, folder)
    lenia()


if __name__ == "__main__":
    main()
