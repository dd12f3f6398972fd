import numpy as np
import pytest

from life3d.analysis import Fate, FateFinder, Growth, find_fate, identify
from life3d.analysis.fate import finder
from life3d.engine import limits, parse_rule
from life3d.engine.worlds.board import Board
from life3d.errors import LimitError
from life3d.jobs import finish
from tests import reference
from tests.engine.samples import (
    BAYS_4555,
    BLOCK,
    FLAT_FAMILIES,
    GLIDER,
    GUN,
    LWSS,
    PENTADECATHLON,
    R_PENTOMINO,
    cells_of,
    random_rule_text,
    soup,
    world_of,
)

pytestmark = pytest.mark.usefixtures("compiled")


def fate_by_remembering(world, limit):
    """The fate of a bounded world, from a list of all its generations."""
    seen, arrays = {}, []
    for generation in range(limit):
        arrays.append(world.to_array().tobytes())
        key = arrays[-1], world.rule.blinks and generation % 2
        if not world.population:
            return Fate("extinct", generation)
        if key in seen:
            since = seen[key]
            if len(set(arrays[since:])) == 1:
                return Fate("still", since, 1)
            return Fate("oscillator", since, generation - since)
        seen[key], world = generation, world.step()
    return None


@pytest.mark.parametrize(
    ("rle", "fate"),
    [
        ("b", Fate("extinct", 0)),
        ("2o", Fate("extinct", 1)),
        ("6bo$2o$bo3b3o", Fate("extinct", 130)),
        (BLOCK, Fate("still", 0, 1)),
        ("8o", Fate("still", 48, 1)),
        ("9o", Fate("oscillator", 20, 2)),
        ("10o", Fate("oscillator", 2, 15)),
        (GLIDER, Fate("spaceship", 0, 4, (1, 1, 0))),
        (LWSS, Fate("spaceship", 0, 4, (-2, 0, 0))),
    ],
)
def test_known_fates(either_step, rle, fate):
    assert identify(world_of(rle)) == fate


@pytest.mark.parametrize(
    ("rle", "since", "left"), [(R_PENTOMINO, 1103, 116), ("bo$3bo$2o2b3o", 5206, 633)]
)
@pytest.mark.desktop("the kernels' speed")
def test_methuselahs_scatter(rle, since, left):
    world = world_of(rle)
    assert identify(world) == identify(world, limit=since) == Fate("scattered", since)
    assert identify(world, limit=since - 1) == Fate("unsettled", since - 1)
    assert world.step(since).population == left


def test_a_gun_is_unsettled():
    assert identify(world_of(GUN), limit=3000) == Fate("unsettled", 3000, growth=Growth("gun", 30))


@pytest.mark.desktop("the kernels' speed")
def test_the_limit_counts_from_the_start_and_since_does_not():
    start = 10**30
    assert identify(world_of("8o", generation=start), 100) == Fate("still", start + 48, 1)
    assert identify(world_of(GUN, generation=start), 100) == Fate("unsettled", start + 100)
    assert identify(world_of(R_PENTOMINO, generation=start)) == Fate("scattered", start + 1103)


@pytest.mark.parametrize(
    ("others", "fate"),
    [
        ([cells_of(BLOCK, -20, -20)], Fate("scattered", 0)),
        ([cells_of(BLOCK, 10**9, 10**9 + 30)], Fate("scattered", 0)),
        ([cells_of(PENTADECATHLON, 50, 0), cells_of(LWSS, -9, 40)], Fate("scattered", 0)),
        ([cells_of(GLIDER, 10**9, 0)], Fate("spaceship", 0, 4, (1, 1, 0))),
        ([cells_of(BLOCK, 10**9, 10**9)], Fate("unsettled", 600)),
        ([cells_of("3o$o$bo", 10**9, 10**9)], Fate("unsettled", 600)),
        ([cells_of(LWSS, 3 * 10**6, 10**6)], Fate("unsettled", 600)),
    ],
)
def test_a_glider_has_scattered_only_if_it_will_never_hit_anything(others, fate):
    assert identify(world_of(GLIDER, *others), limit=600) == fate


@pytest.mark.parametrize("lane", range(-9, 10))
@pytest.mark.desktop("the kernels' speed")
def test_a_late_collision_is_waited_for(lane):
    world = world_of(GLIDER, cells_of(BLOCK, 300 + lane, 300))
    populations = np.append(world.population, world.trace(6000)[1])
    changes = np.flatnonzero(populations[:-4] != populations[4:])
    fate = identify(world)
    if fate.kind == "scattered":
        assert fate.since == (changes[-1] + 1 if len(changes) else 0)
    else:
        assert fate.kind != "unsettled" and fate.since > 1150


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.desktop("the kernels' speed")
def test_a_soup_on_the_plane_keeps_the_fate_that_it_is_given(seed):
    world = soup("Life", "infinite", (12, 12, 1), seed)
    fate = identify(world)
    populations = np.append(world.population, world.trace(fate.since + 5000)[1])
    changes = np.flatnonzero(populations[:-120] != populations[120:])
    settled = changes[-1] + 1 if len(changes) else 0
    assert settled == fate.since if fate.kind == "scattered" else settled <= fate.since


@pytest.mark.desktop("the kernels' speed")
def test_bounded_worlds_are_compared_unshifted():
    assert identify(world_of(GLIDER, edge="torus", size=(64, 64, 1))) == Fate("oscillator", 0, 256)
    assert identify(world_of(GLIDER, edge="torus", size=(61, 67, 1)), 4 * 61 * 67).period == 16348
    volume = world_of(BAYS_4555, rule="4555", edge="torus", size=(12, 12, 9))
    assert identify(volume) == Fate("oscillator", 0, 48)


@pytest.mark.parametrize("family", [*FLAT_FAMILIES, "3D", "3DF", "3D many states"])
@pytest.mark.desktop("the kernels' speed")
def test_bounded_fates_match_a_list_of_all_generations(family):
    rng, checked = np.random.default_rng(len(family)), 0
    for attempt in range(24):
        size = (3, 3, 3) if "3D" in family else (*rng.integers(3, 7, 2).tolist(), 1)
        world = soup(random_rule_text(family, rng), ["torus", "dead"][attempt % 2], size, rng)
        if expected := fate_by_remembering(world, 400):
            assert identify(world, expected.since + 2 * (expected.period or 0)) == expected, world
            checked += 1
    assert checked >= 8


def test_under_b0_equal_cells_at_odd_and_even_generations_prove_nothing():
    rng, lookalikes = np.random.default_rng(0), 0
    for _ in range(150):
        rule = parse_rule(random_rule_text("B0", rng))
        world = soup(rule, "torus", (3, 2, 1), rng)
        expected = fate_by_remembering(world, 200)
        assert identify(world) == expected
        cells = reference.as_dict(world.cells())
        unchanged = cells == reference.step(cells, rule, "torus", world.size)
        lookalikes += unchanged and expected.since > 0
    assert lookalikes


def test_equal_fingerprints_are_only_a_suspicion(monkeypatch):
    monkeypatch.setattr(Board, "fingerprint", lambda board: board.population)
    glider = world_of(GLIDER, edge="dead", size=(40, 40, 1))
    assert identify(glider) == fate_by_remembering(glider, 400)


@pytest.mark.parametrize(
    ("rle", "known_at"), [("6o", 12), ("4o", 3), ("5o", 8), ("10o", 17), (GLIDER, 4)]
)
def test_step_by_step_a_fate_is_known_at_once(rle, known_at):
    watching = FateFinder(world_of(rle))
    while not watching.fate:
        watching.advance(1)
    assert watching.world.generation == known_at


@pytest.mark.parametrize("pace", [1, 7, 64, 200])
@pytest.mark.parametrize(
    ("edge", "size", "late"), [("infinite", None, 300), ("torus", (48, 48, 1), 0)]
)
@pytest.mark.desktop("the kernels' speed")
def test_any_pace_gives_the_same_populations_and_fate(pace, edge, size, late):
    world = world_of(R_PENTOMINO, edge=edge, size=size)
    watching, populations = FateFinder(world), []
    while not watching.fate:
        populations += watching.advance(pace).tolist()
    assert watching.fate == identify(world)
    assert populations == world.trace(len(populations))[1].tolist()
    assert watching.fate.since <= len(populations) <= watching.fate.since + late + pace + 2


@pytest.mark.desktop("the kernels' speed")
def test_a_long_cycle_is_found_with_few_fingerprints(monkeypatch):
    monkeypatch.setattr(finder, "_MOST_FINGERPRINTS", 16)
    watching = FateFinder(world_of(GLIDER, edge="torus", size=(31, 37, 1)))
    while not watching.fate and watching.world.generation < 10**7:
        watching.advance(1000)
        assert len(watching._seen) <= 16
    assert watching.fate == Fate("oscillator", 0, 4 * 31 * 37)


def test_past_a_limit_the_last_good_generation_is_kept(monkeypatch):
    monkeypatch.setattr(limits, "MAX_POPULATION", 5000)
    watching = FateFinder(world_of("o", rule="012345678/1/3"))
    watching.advance(10)
    with pytest.raises(LimitError):
        watching.advance(1000)
    assert watching.world.generation == 10


def test_the_job_tells_the_generation_reached_and_its_share_of_the_limit():
    told = []
    finish(find_fate(world_of(R_PENTOMINO, generation=1000), 200), told.append)
    assert (told[0].reached, told[-1].reached, told[-1].share) == (1001, 1200, 1)


def test_progress_can_cancel():
    def progress(done):
        if done.reached > 100:
            raise InterruptedError(done.reached)

    with pytest.raises(InterruptedError) as cancelled:
        finish(find_fate(world_of(GUN)), progress)
    assert cancelled.value.args[0] < 1000
