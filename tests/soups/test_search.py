"""The soup search, against the plain way: find each soup's fate, and take its census."""

import json
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np
import psutil
import pytest

import life3d
from life3d.catalog.hashed_soup import SYMMETRIES, soup_states
from life3d.cli import main
from life3d.soups.tally import read_tally

SAMPLES = Path(__file__).with_name("samples")


def counts(result):
    return Counter({find.code: find.count for find in result.census})


def plainly(ids, rule):
    found = Counter()
    for id in ids:
        soup = life3d.load(f"soup:{id}", rule=rule)
        ash = soup.step(life3d.identify(soup).since + 300)
        found.update(thing.code for thing in life3d.census(ash))
    return found


def test_a_soup_is_catagolues():
    soup = life3d.load("soup:k_life3d0")
    assert (soup.population, soup.step(30_000).population) == (123, 37)
    assert "".join(map(str, soup.to_array()[0, :8])) == "00100101"


@pytest.mark.parametrize(
    ("rule", "symmetry", "soups"),
    [
        ("B3/S23", "C1", 25),
        ("B3/S23", "D8_1", 12),
        ("B3/S2-i34q", "C2_4", 10),
        ("B2/S34H", "C1", 10),
        ("B3/S23/3", "C1", 20),
    ],
)
def test_the_tally_is_that_of_the_census(rule, symmetry, soups):
    result = life3d.search(rule, soups, "t", symmetry=symmetry, jobs=1)
    ids = [f"t{n}" + f"/{symmetry}" * (symmetry != "C1") for n in range(soups)]
    assert counts(result) == plainly([id for id in ids if id not in result.unsettled], rule)
    assert len(result.unsettled) <= soups // 5 and counts(result)
    rarest = result.census[-1]
    assert rarest.code in plainly([rarest.soup], rule)


def test_life_leaves_what_catagolue_has_counted_on_any_number_of_cores():
    one, two = (life3d.search(soups=1500, seed="abc", jobs=jobs) for jobs in (1, 2))
    assert one == two and not one.unsettled
    total = sum(counts(one).values())
    shares = [find.count / total for find in one.census[:5]]
    assert shares == pytest.approx([0.309, 0.287, 0.164, 0.088, 0.048], abs=0.01)
    assert total / 1500 == pytest.approx(21.84, rel=0.06)
    id, lifespan = one.longest[0]
    assert life3d.identify(life3d.load(f"soup:{id}")).since == lifespan


@pytest.mark.parametrize("rule", ["3D4,5/5", "3D5..7/6", "B3/S23/3"])
def test_the_codes_of_volumes_and_of_dying_cells_open_again(rule):
    result = life3d.search(rule, 150, "v", jobs=1)
    assert len(result.census) >= 3
    for find in result.census[-6:]:
        for opened in (life3d.load(find.code, rule=rule), life3d.load(f"{find.code}/{rule}")):
            assert [thing.code for thing in life3d.census(opened.step(3))] == [find.code]


@pytest.mark.parametrize("name", SYMMETRIES)
def test_a_soup_has_just_its_symmetry(name):
    solid = name.startswith("D2h")
    states = soup_states(f"s1/{name}", 2 + solid)
    turned = [np.rot90(states, n, (1, 2)) for n in range(4)]
    images = [*turned, *(each[:, ::-1] for each in turned)]
    same = sum(np.array_equal(states, image) for image in images)
    assert same == (4 if solid else int(name[1]))
    assert np.array_equal(states, states[::-1]) and states.shape[1] % 2 == name.endswith(
        ("1", "_2", "4_+2")
    ) * (name != "C1")


def test_an_exploding_rule_is_told_and_its_soups_are_listed(capsys):
    assert (
        main(["search", "--rule", "Seeds", "--seed", "x", "--json", "--jobs", "1", "--lang", "en"])
        == 2
    )
    out, err = capsys.readouterr()
    assert "explodes" in err and json.loads(out)["unsettled"] == [f"x{n}" for n in range(20)]


def test_a_killed_search_leaves_no_process_and_goes_on_from_its_folder(tmp_path):
    command = [
        sys.executable,
        "-m",
        "life3d",
        "search",
        "--seed",
        "k",
        "--jobs",
        "2",
        "-o",
        tmp_path,
    ]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not ((kept := read_tally(tmp_path)) and kept.soups):
            time.sleep(0.1)
        helpers = psutil.Process(process.pid).children()
        process.kill()
    psutil.wait_procs(helpers, 30)
    assert len(helpers) == 2
    assert not [each for each in helpers if each.is_running() and each.status() != "zombie"]
    soups = read_tally(tmp_path).soups + 50
    assert life3d.search(soups=soups, folder=tmp_path, jobs=1) == life3d.search(
        soups=soups, seed="k"
    )
    with pytest.raises(life3d.LifeError, match="another search"):
        life3d.search("HighLife", folder=tmp_path)


def test_a_stored_search_opens():
    kept = read_tally(SAMPLES)
    assert (kept.soups, kept.id_of(3), kept.sorts["xs4_33"].name) == (10, "old3", "block")
