"""Tables, trees, Larger than Life and Wolfram's rules, cell for cell against Golly."""

import random
import shutil
import zipfile

import numpy as np
import pytest

from life3d.catalog import load, place
from life3d.engine import world_from_array
from life3d.errors import LifeError
from life3d.formats import RuleFinder, write_pattern
from life3d.jobs import finish
from tests.engine.golly import GOLLY, JVN, algorithm_for, are_alike, golly_runs, needs_golly
from tests.formats.helpers import SHARED

pytestmark = needs_golly

SYMMETRIES = {
    "vonNeumann": (4, "none permute rotate4 rotate4reflect reflect_horizontal"),
    "Moore": (8, "none permute rotate4 rotate4reflect reflect_horizontal rotate8 rotate8reflect"),
    "hexagonal": (6, "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    "oneDimensional": (2, "none permute reflect"),
}


def check(folder, rule_text, states, generations):
    """Step a soup both ways, and by HashLife too where that can."""
    rule, grid = RuleFinder(folder=folder).parse(rule_text)
    start = world_from_array(states[None].astype(np.uint8), rule, grid or "infinite")
    write_pattern(start, path := folder / "start.rle")
    theirs = golly_runs(path, rule, generations, folder).cells
    assert are_alike(start.step(generations).cells(), theirs), rule_text
    if start.can_leap:
        assert finish(start.leap(generations)).same_cells(start.step(generations)), rule_text
    return len(theirs)


def random_table(chance, neighbourhood, symmetry, states):
    lines = [f"n_states:{states}", f"neighborhood:{neighbourhood}", f"symmetries:{symmetry}"]
    names = ["a", "B", "c1", "Z", *(f"any{n}" for n in range(8))]
    for name in names:
        members = chance.sample(
            range(states), states if "any" in name else chance.randint(2, states)
        )
        lines.append(f"var {name}={{{','.join(map(str, members))}}}")
    size = SYMMETRIES[neighbourhood][0]
    for _line in range(25):
        ring = [f"any{n}" for n in range(size)]
        for index in chance.sample(range(size), chance.randint(1, min(size, 4))):
            ring[index] = chance.choice([*names[:4], *range(states)])
        entries = [chance.choice([*names[:4], *range(states)]), *ring]
        entries[chance.randrange(size + 1)] = chance.randrange(1, states)  # so space stays empty
        outputs = [*range(states), *(entry for entry in entries if entry in names[:4])]
        lines.append(",".join(map(str, [*entries, chance.choice(outputs)])))
    return "\n".join(["@RULE Random", "@TABLE", *lines, ""])


@pytest.mark.parametrize(
    ("neighbourhood", "symmetry"),
    [(name, each) for name, (_size, all) in SYMMETRIES.items() for each in all.split()],
)
def test_random_tables(tmp_path, use_kernels, neighbourhood, symmetry):
    chance = random.Random(neighbourhood + symmetry)
    for attempt, grid in enumerate(["", ":T23,17", ":K23*,17", ""]):
        use_kernels(attempt % 2 == 0)
        states = chance.randint(3, 6)
        (tmp_path / "Random.rule").write_text(random_table(chance, neighbourhood, symmetry, states))
        soup = np.random.default_rng(attempt).integers(states, size=(17, 23))
        assert check(tmp_path, "Random" + grid, soup, chance.randint(1, 9))


@pytest.mark.parametrize("name", [path.stem for path in sorted(GOLLY.glob("Rules/*.rule"))])
def test_a_soup_under_each_of_gollys_rule_files(tmp_path, use_kernels, name):
    states = RuleFinder().rule(name).states
    chance = np.random.default_rng(len(name))
    for is_compiled in True, False:
        use_kernels(is_compiled)
        soup = chance.integers(states, size=(40, 40)) * (chance.random((40, 40)) < 0.7)
        assert check(tmp_path, name, soup, 3)


@pytest.mark.parametrize("name", ["WireWorld", "Langtons-Ant"])
def test_our_own_rule_files_are_gollys_rules(tmp_path, name):
    ours = load(name.lower()).world.rule
    chance = np.random.default_rng(1)
    soup = chance.integers(ours.states, size=(1, 60, 60), dtype=np.uint8)
    if name == "Langtons-Ant":  # Golly's settles otherwise what two ants do on one square
        soup[...] = chance.integers(2, size=soup.shape)
        soup[0, 5::10, 5::10] = chance.integers(2, 10, size=(6, 6))
    one, other = (
        world_from_array(soup, r, "infinite").step(4) for r in (ours, RuleFinder().rule(name))
    )
    assert ours != other.rule and one.same_cells(other)


@pytest.mark.parametrize("grid", ["", ":T90,70", ":P90,70"])
@pytest.mark.parametrize("shape", "MNC")
def test_random_ranges(tmp_path, shape, grid):
    chance = random.Random(shape + grid)
    for reach in 1, 2, 5, 8, 13, 30:  # a tally of one byte would overflow from 8
        middle, states = chance.randint(0, 1), chance.choice([0, 0, 3, 25, 255])
        size = RuleFinder().rule(f"R{reach},C0,M0,S1..1,B1..1,N{shape}").neighbours.sum()
        s, b = (max(1, int(size * chance.uniform(0.15, 0.4))) for _side in "sb")
        text = f"R{reach},C{states},M{middle},S{s}..{s + size // 3},B{b}..{b + size // 5},N{shape}"
        soup = np.random.default_rng(reach).random((70, 90)) < 0.4
        assert str(RuleFinder().rule(text)) == text
        assert sum(check(tmp_path, text + grid, soup, generations) for generations in (1, 3))


def test_every_wolfram_rule(tmp_path):
    for number in range(0, 256, 2):
        row = np.random.default_rng(number).random((2, 30)) < 0.5
        assert check(tmp_path, f"W{number}", row, 7)


PATTERNS = [path for path in sorted(GOLLY.glob("Patterns/**/*.*")) if path.suffix != ".lua"]
ONLY_A_SCRIPT = "unit-fraction-orthogonal-spaceships.zip"


@pytest.mark.parametrize("path", PATTERNS, ids=lambda path: path.name)
def test_each_of_gollys_patterns(tmp_path, compiled, home, path):
    if SHARED.is_dir():
        shutil.copytree(SHARED / "rules/jvn", home / "rules")
    if path.name == ONLY_A_SCRIPT:
        with pytest.raises(LifeError, match="runs no scripts"):
            load(path)
        return
    try:
        world = load(path).world
    except LifeError as error:
        assert not SHARED.is_dir() and any(f"no {name}.rule" in str(error) for name in JVN)
        return
    if path.suffix == ".zip":
        with zipfile.ZipFile(path) as archive:
            archive.extractall(tmp_path)
        files = [each for each in map(tmp_path.joinpath, archive.namelist()) if each.is_file()]
        path = min(
            (each for each in files if each.suffix in ("", ".rle", ".mc") and each.name[0] != "."),
            key=lambda each: (len(each.parts), not each.suffix),
        )
    generations = 2 if world.rule.reach > 100 else 16
    end = world.generation + generations
    if world.can_leap and algorithm_for(world.rule) != "QuickLife":
        theirs = place(golly_runs(path, world.rule, end, tmp_path, "mc")).world
        assert finish(world.leap(generations)).same_shape(theirs)
    if not world.is_deep:
        theirs = golly_runs(path, world.rule, end, tmp_path)
        assert are_alike(world.step(generations).cells(), theirs.cells)
