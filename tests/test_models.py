"""Models with chance and experiments, against a plain reference and against known values."""

import math
import random
import re
from pathlib import Path

import numpy as np
import pytest

from life3d.analysis import WhatIf, identify
from life3d.catalog import load, place
from life3d.engine.rules.chance import draws
from life3d.errors import LifeError, LimitError
from life3d.experiments import Experiment
from life3d.formats import read_pattern
from life3d.formats.models.keys import Sentence
from life3d.game import Game
from life3d.jobs import finish
from tests.worlds import named

SAMPLES = Path(__file__).with_name("samples")
RUMOUR = (SAMPLES / "model-v1.toml").read_text("utf-8")


def trials_of(world, key, values, trials, generations):
    experiment = Experiment(world, key, values, trials, generations)
    experiment.check()
    return experiment, [finish(experiment.trial(*planned)) for planned in experiment.plan()]


def by_hand(world):
    """One generation on a torus, cell by cell."""
    rule, old = world.rule, world.to_array()
    (height, width), new, arrivals = old.shape, old.copy(), {}
    for (y, x), state in np.ndenumerate(old):
        round_it = [old[(y + dy) % height, (x + dx) % width] for dx, dy, _dz in rule.offsets]
        ahead = y, (x + 1) % width
        for number, each in enumerate(rule.transitions):
            luck = draws(np.array([y * width + x]), rule.seed, world.generation, number)[0]
            has_room = not (each.moves and old[ahead])
            if (
                state == each.cell
                and each.beside in (None, *round_it)
                and has_room
                and luck < each.chance
            ):
                new[y, x] = 0 if each.moves else each.becomes
                arrivals |= {ahead: each.becomes} if each.moves and each.becomes else {}
                break
    for cell, state in arrivals.items():
        new[cell] = state
    return new


@pytest.mark.parametrize("seed", range(8))
def test_random_sentences_do_what_they_say(seed):
    chance, world = random.Random(seed), named("epidemic", size="9x7", edge="torus", density=0.7)
    ids = [each.id for each in world.rule.model.state]
    sentences = [
        Sentence(
            cell=(cell := chance.choice(ids)),
            beside=chance.choice([None, *ids]),
            moves=cell != "empty" and chance.random() < 0.3,
            becomes=chance.choice(ids),
            chance=chance.choice([0, 0.3, 1, "infection"]),
        )
        for _sentence in range(12)
    ]
    rule = world.rule.changed(transition=sentences, neighbours=(4, 8)[seed % 2])
    start = world = world.recoded(rule, np.arange(256, dtype=np.uint8))
    for _generation in range(6):
        assert world.step().to_array().tolist() == by_hand(world).tolist()
        world = world.step()
    assert start.step(6).same_cells(world) and not start.same_cells(world)


def test_the_fire_crosses_half_of_all_forests_at_the_threshold():
    forest = named("forest-fire", size="64x64")
    _experiment, trials = trials_of(forest, "density", [0.55, 0.593, 0.64], 60, 2000)
    crossed = [sum(t.reaches[3] == 64 for t in trials[first::3]) for first in range(3)]
    assert crossed[0] <= 6 and 22 <= crossed[1] <= 38 and crossed[2] >= 54


@pytest.mark.parametrize("dawdle", [0, 0.25, 0.5])
@pytest.mark.parametrize("density", [0.2, 0.5, 0.7])
def test_traffic_flows_by_its_two_laws(density, dawdle):
    road = named("traffic", size="4000x1", density=density, parameters={"dawdle": dawdle})
    later = road.step(2000)
    flow = np.mean([later.step(n).state_counts[1] for n in range(0, 50, 5)]) / 4000
    law = (1 - math.sqrt(1 - 4 * (1 - dawdle) * density * (1 - density))) / 2
    assert flow == (
        pytest.approx(law, abs=0.006) if dawdle else pytest.approx(min(density, 1 - density))
    )
    assert later.population == road.population == 4000 * density


def test_a_repeat_is_no_fate_while_chance_is_left():
    slow = named("epidemic", size="5x5", parameters={"infection": 0, "recovery": 0.0005})
    fate = identify(slow, 100_000)
    assert (fate.kind, slow.step(fate.since).state_counts[2]) == ("still", 0)
    assert slow.step(fate.since - 1).state_counts[2] == 1 and fate.since > 1000
    game = Game(slow)
    game.go_to(10**12)
    assert game.world.same_cells(slow.step(fate.since))


def test_stepping_back_and_what_if_meet_the_same_luck():
    game = Game(named("epidemic", size="24x24"))
    trail = tuple(game.world.step(n) for n in range(8))
    game.go_to(40)
    game.go_to(7)
    assert game.world.same_cells(trail[-1])
    what_if = WhatIf((0, 0, 0), 2)  # far from the ill
    finish(what_if.follow(trail))
    assert [each.count for each in what_if.through(trail).values()] == [1] * 6


def test_a_stored_run_goes_on_as_it_did():
    world = place(read_pattern((SAMPLES / "model-v1.rle").read_text())).world
    assert (world.rule.seed, world.generation, world.rule.model.value_of("gossip")) == (7, 3, 0.4)
    assert world.step(9).state_counts == [0, 53, 40, 23]


def test_the_manuals_model_is_the_sample():
    assert RUMOUR in (SAMPLES.parents[1] / "docs/models.md").read_text("utf-8")
    assert load(SAMPLES / "model-v1.toml").world.step(20).state_counts[3] > 9


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('beside = "telling"', 'beside = "teling"', "transition[1].beside: should be one of"),
        ('chance = "gossip"', 'chance = "talk"', "transition[1].chance: should be one of"),
        ("chance = 0.1", "chance = 10", "transition[2].chance: should be at most 1"),
        ("value = 0.5", "value = 0.5, most = 0.2", "parameter[2].value"),
        ('"#ff9a2e"', '"orange"', "state[3].colour"),
        ('id = "bored"', 'id = "telling"', "state[4].id"),
        ('{ cell = "telling",', '{ cell = "empty", moves = true,', "transition[2].moves"),
        ("size =", "sise =", "Did you mean size?"),
        ("version = 1", "version = 2", "newer life3d"),
        ("[48, 48]", "[48, 9999]", "too large"),
        ("size =", 'edge = "infinite"\nsize =', "four edges"),
    ],
)
def test_a_mistake_is_named_with_its_key(tmp_path, old, new, words):
    (path := tmp_path / "rumour.toml").write_text(RUMOUR.replace(old, new), "utf-8")
    with pytest.raises(LifeError, match=re.escape(words)):
        load(path)


@pytest.mark.parametrize(("trials", "generations"), [(10_001, 1), (100, 10**9)])
def test_an_experiment_past_its_limit_is_refused(trials, generations):
    with pytest.raises(LimitError):
        Experiment(named("traffic"), "density", [0.5], trials, generations).check()
