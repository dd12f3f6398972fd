import itertools
import random

import numpy as np
import pytest

from life3d.analysis import checkpoints
from life3d.engine import MAX_COORDINATE, PLANE, make_world, parse_rule
from life3d.errors import LimitError
from life3d.game import Game, HistoryNeed, Run, Snapshot
from life3d.game.runs import populations
from life3d.game.runs.populations import Populations
from tests.engine.samples import cells_of
from tests.worlds import contents, named, places, soup, world_of


def row(length, **options):
    return world_of([(x + 20, 30) for x in range(length)], size=(64, 64, 1), **options)


def halts(game, goal):
    """Play toward `goal` as the player does, and tell whether play stopped by itself."""
    result = game.timeline.run.travel(game.timeline.kept, goal, game.history_need, halting=True)
    game.arrive(result, refilled=False)
    return result.halted


@pytest.mark.parametrize("stride", [1, 7, 100_000])
@pytest.mark.parametrize(("length", "kind", "since"), [(6, "extinct", 12), (8, "still", 48)])
def test_play_halts_on_the_very_generation_at_any_speed(stride, length, kind, since):
    game = Game(row(length))
    while not halts(game, game.world.generation + stride):
        assert game.world.generation <= since
    assert game.world.generation == since
    assert (game.timeline.fate.kind, game.timeline.fate.since) == (kind, since)


def test_play_on_a_still_life_halts_where_it_is():
    game = Game(row(4))
    game.go_to(9)
    assert halts(game, 10)
    assert game.world.generation == 9


def test_a_cycle_is_told_and_play_goes_on():
    game = Game(row(10))
    assert not halts(game, 200)
    assert (game.timeline.fate.period, game.timeline.fate.since) == (15, 2)
    game.go_to(1)
    assert game.timeline.fate is None


def test_the_fate_counts_from_the_start_after_resuming_later():
    start = row(10)
    game = Game(start)
    game.timeline.restore(Snapshot(start, start.step(500)))
    for _ in range(20):
        game.go_to(game.world.generation + 1)
    assert (game.timeline.fate.period, game.timeline.fate.since) == (15, 2)


@pytest.mark.desktop("the kernels' speed")
def test_any_generation_comes_back_within_a_small_budget(monkeypatch):
    start = soup((40, 40, 1), rule="B34/S34")
    monkeypatch.setattr(checkpoints, "CHECKPOINT_BYTES", 6 * start.nbytes)
    game, chance = Game(start), random.Random(1)
    for generation in [900, 899, *chance.choices(range(1000), k=12), 0]:
        game.go_to(generation)
        assert contents(game.world) == contents(start.step(generation))
        assert len(game.timeline.run._checkpoints) <= 6


def test_a_seek_that_is_given_up_leaves_the_world_on_screen():
    game = Game(soup())
    seeking = game.seek(5000)
    assert 0 < next(seeking).share < next(seeking).share < 1
    seeking.close()
    assert game.world.generation == 0
    game.go_to(50)
    assert contents(game.world) == contents(soup().step(50))


def test_travel_comes_back_on_time_with_what_it_has():
    start, clock = soup(rule="B34/S34"), itertools.count().__next__
    result = Run(start, lambda: 0).travel((start,), 10**6, HistoryNeed(1), 3, clock=clock)
    assert result.trail[-1].generation == 1 + 2 + 4 + 8  # batches that double
    assert contents(result.trail[-1]) == contents(start.step(15))


@pytest.mark.parametrize("seconds_a_batch", [0, 1])
def test_the_fate_is_the_same_on_a_quick_machine_and_a_slow_one(seconds_a_batch):
    run = Run(row(10), itertools.count(0, seconds_a_batch).__next__)
    run.travel((run.start,), 300, HistoryNeed(1))
    assert (run.fate.period, run.fate.since) == (15, 2)


def test_a_cycle_makes_any_generation_near():
    game = Game(row(10))
    game.go_to(10**30 + 5)
    assert game.world.generation == 10**30 + 5
    assert places(game.world) == places(row(10).step(15 + (10**30 + 5) % 15))


@pytest.mark.desktop("HashLife")
def test_a_ship_is_flown_to_where_it_would_be_however_far():
    game = Game(named("glider"))
    game.go_to(4 * 10**9)
    assert places(game.world) == {(x + 10**9, y + 10**9) for x, y in places(named("glider"))}
    game.go_to(4 * 10**40)
    assert game.world.bounds == named("glider").bounds.moved((10**40, 10**40, 0))


def test_a_run_that_meets_a_limit_keeps_its_last_good_generation():
    game = Game(make_world(cells_of("2B$2A"), parse_rule("/2/3"), PLANE))
    with pytest.raises(LimitError):
        game.go_to(10**40)
    assert (game.world.population, game.world.bounds.reach) == (4, MAX_COORDINATE)


@pytest.mark.parametrize("start", [row(10), row(6), soup()], ids=["cycle", "extinct", "soup"])
@pytest.mark.parametrize("remembered", [50, 10_000])
def test_populations_are_those_of_each_generation(start, remembered, monkeypatch):
    monkeypatch.setattr(populations, "REMEMBERED", remembered)
    game = Game(start)
    game.go_to(700)
    first, counts = game.timeline.populations()
    assert len(counts) >= min(remembered, 701)
    assert counts.tolist() == [start.population, *start.trace(700)[1].tolist()][first:]


def test_an_answer_from_before_an_edit_is_dropped():
    game = Game(row(3))
    result = game.timeline.run.travel(game.timeline.trail, 5, game.history_need)
    game.editor.toggle((0, 0, 0))
    assert not game.timeline.arrive(result)
    assert (game.world.generation, game.world.population) == (0, 4)


@pytest.mark.desktop("the kernels' speed")
def test_populations_are_right_when_the_finder_sees_a_cycle_coming():
    starts = [
        named("glider", size="16x16"),
        *(soup((8, 8, 1), density=0.3, seed=n) for n in range(80)),
    ]
    for start in starts:
        game = Game(start)
        game.go_to(400)
        assert game.timeline.populations()[1].tolist()[1:] == start.trace(400)[1].tolist()


def test_populations_that_are_forgotten_leave_samples_from_the_start(monkeypatch):
    monkeypatch.setattr("life3d.game.runs.populations.REMEMBERED", 5000)
    record = Populations(0, 0)
    for first in range(1, 40_000, 1000):
        record.extend(np.arange(first, first + 1000))
    kept_from, _counts = record.until(40_000, None)
    generations, counts = record.sampled.T
    assert generations.tolist() == counts.tolist()
    assert np.diff([0, *generations, kept_from]).max() < 1000 < kept_from
