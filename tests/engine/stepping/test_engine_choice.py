"""The choice between the tiles and HashLife follows counted work, and never the clock."""

import itertools
import math

import pytest

from life3d.engine import Stepper
from life3d.engine.stepping.engine_choice import Race
from tests.engine.samples import GUN, soup, world_of

WORDS, FAR = 10_000, 10**9


def test_the_tiles_begin_and_earn_hashlife_its_turn():
    race = Race.over(FAR)
    assert not race.prefers_hashlife(WORDS, FAR)
    assert race.after_turn(WORDS, 100, FAR).prefers_hashlife(WORDS, FAR)


def test_hashlife_is_not_tried_for_what_the_tiles_soon_finish():
    assert not Race(credit=10**12).prefers_hashlife(WORDS, 100)
    assert Race(0).after_turn(WORDS, 100, left=100).credit == 0


def test_a_longer_wait_earns_more_but_at_most_four_times_what_the_tiles_spend():
    races = [Race(0, 0).after_turn(WORDS, 100, left) for left in (10**4, 10**5, FAR, 10**900)]
    assert races[0].credit < races[1].credit < races[2].credit == races[3].credit
    assert races[3].credit == 4 * races[3].turn


def test_only_a_leap_under_way_may_run_into_debt():
    race = Race(1000).after_spending(2000)
    assert not race.prefers_hashlife(WORDS, FAR)
    assert race.prefers_hashlife(WORDS, FAR, is_leaping=True)
    assert not race.after_spending(10**8).prefers_hashlife(WORDS, FAR, is_leaping=True)


def test_a_leap_earns_what_it_saves_and_old_savings_fade():
    assert Race(0).after_leap(WORDS, 64).credit == WORDS * 64
    assert Race(10**15).after_leap(WORDS, 64).credit == 8 * WORDS * 64
    assert not Race(0).after_spending(math.inf).after_leap(WORDS, FAR).prefers_hashlife(WORDS, FAR)


def test_a_world_of_any_size_can_leap():
    assert Race(0.5).after_leap(2**2000, 2**1000).prefers_hashlife(2**2000, 2**1000)


def test_turns_grow_up_to_a_limit():
    race, lengths = Race(0), []
    for _turn in range(20):
        lengths.append(race.turn_length(WORDS))
        race = race.after_turn(WORDS, lengths[-1], FAR)
    assert lengths == sorted(lengths)
    assert lengths[0] < lengths[-2] == lengths[-1]


def path_of(world, goal, seconds_a_batch, monkeypatch):
    """Where each leap begins and how long it is, and the generation after each call."""
    from life3d.engine.kernels import hashlife_pool

    leaps, reached, leap = [], [], type(world).leap
    hashlife_pool.forget()
    stepper = Stepper(1, itertools.count(0, seconds_a_batch).__next__)
    with monkeypatch.context() as patch:
        patch.setattr(
            type(world), "leap", lambda w, n: leaps.append((w.generation, n)) or leap(w, n)
        )
        while world.generation < goal:
            world = stepper.towards(world, goal)
            reached.append(world.generation)
    return leaps, reached


@pytest.mark.parametrize(
    ("world", "goal"),
    [(world_of(GUN), 10**6), (soup("Life", "infinite", (512, 512, 1), 1), 8000)],
    ids=["gun", "soup"],
)
@pytest.mark.desktop("HashLife")
def test_a_quick_machine_and_a_slow_one_take_the_same_leaps(world, goal, compiled, monkeypatch):
    quick_leaps, quick_calls = path_of(world, goal, 0, monkeypatch)
    slow_leaps, slow_calls = path_of(world, goal, 2, monkeypatch)
    assert quick_leaps == slow_leaps != []
    assert len(quick_calls) < len(slow_calls)
    assert quick_calls == sorted(quick_calls)  # a leap that the tiles have passed is dropped
